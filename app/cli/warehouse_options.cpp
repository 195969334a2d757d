#include "app/cli/warehouse_options.h"

#include "app/cli/options.h"
#include "core/base/problem.h"
#include "core/base/words.h"

#include "core/join/steps.h"
#include "core/store/story.h"
#include "core/warehouse/view.h"

#include <fmt/format.h>

namespace inquest::cli {
namespace {

using Use = Parameter::Use;

warehouse::SourceJoin joinFromCase(const Arguments& arguments)
{
    const auto file = CaseFile::open(arguments.required("--case"), CaseFile::Access::Read);
    const Json saved = file->setting(viewSetting("join"));
    JoinView view = saved.is_null() ? JoinView() : joinViewFromJson(saved);
    if (view.spec.tables.left.empty() || view.spec.tables.right.empty())
        fail(fmt::format("{} has no join.", arguments.required("--case")),
             "Set one up on the Join page, or name the columns with --on.");
    if (arguments.has("--engine"))
        view.spec.engine = findEngine(arguments.required("--engine")).id();
    return warehouse::joinOfCase(*file, view, nullptr, {});
}

void nameKeyColumns(JoinSpec& spec, const std::vector<std::string>& pairs)
{
    if (spec.keys.empty())
        spec.keys.resize(pairs.size(), {{.typeIsGuessed = true}, {.typeIsGuessed = true}});
    if (!pairs.empty() && pairs.size() != spec.keys.size())
        fail(fmt::format("The case's join has {}, and --on names {}.", counted(spec.keys.size(), "key column"),
                         pairs.size()));
    for (std::size_t key = 0; key < pairs.size(); ++key)
        std::tie(spec.keys[key].left.column, spec.keys[key].right.column) = columnPair(pairs[key]);
}

} // namespace

std::vector<Parameter> withServerOptions(std::vector<Parameter> parameters)
{
    parameters.insert(parameters.end(),
                      {{"--server", Use::Required, "The coordinator's address, such as https://trino.example.com:8443"},
                       {"--user", Use::Optional, "The user name (default: $USER)"},
                       {"--protocol", Use::Optional, "trino (default), presto or openlookeng"},
                       {"--password-file", Use::Optional, "A file that holds the password; needs https"},
                       {"--token-file", Use::Optional, "A file that holds an access token; needs https"},
                       {"--ca-file", Use::Optional, "Trust the certificates in this PEM file, and not the system's"},
                       {"--timeout", Use::Optional, "Seconds to wait for a silent or busy server (default: 120)"}});
    return parameters;
}

warehouse::Server serverFromArguments(const Arguments& arguments)
{
    using Login = warehouse::Server::Login;
    constexpr std::uint32_t day = 86'400;
    if (arguments.has("--password-file") && arguments.has("--token-file"))
        fail("--password-file and --token-file cannot both be given.");
    warehouse::Server server{.url = arguments.required("--server"),
                             .protocol = warehouse::findProtocol(arguments.optional("--protocol").value_or("trino")),
                             .caFile = arguments.optional("--ca-file").value_or("")};
    server.patience =
        std::chrono::seconds(numberOption(arguments, "--timeout", 1, day).value_or(server.patience.count()));
    for (const auto& [option, login] :
         {std::pair{"--password-file", Login::Password}, std::pair{"--token-file", Login::Token}}) {
        if (arguments.has(option)) {
            server.login = login;
            const std::string& path = arguments.required(option);
            const Result<SharedKey> secret = attempt([&] { return readKeyFile(path); });
            if (!secret)
                fail(fmt::format("{} does not name a file that can be read and holds 1 to 4,096 bytes.", option));
            server.secret = *secret;
        }
    }
    // A token says who its user is.
    const char* const own = server.login == Login::Token ? nullptr : std::getenv("USER");
    server.user = arguments.optional("--user").value_or(own ? own : "");
    warehouse::checkServer(server);
    return server;
}

std::vector<Parameter> withSourceJoinOptions(std::vector<Parameter> parameters)
{
    parameters.insert(
        parameters.end(),
        {{"LEFT", Use::Required, "The left table's real name"},
         {"RIGHT", Use::Required, "The right table's real name"},
         {"--case", Use::Optional, "Take the join, with its steps and its fix, from this case's Join page"},
         {"--on", Use::Repeated, "LCOL=RCOL; repeat it for a composite key"},
         {"--engine", Use::Optional, "The engine that runs the real query"},
         {"--kind", Use::Optional, "inner (default), left, anti or not-in"},
         {"--left-where", Use::Optional, "A condition that picks partitions of the left table"},
         {"--right-where", Use::Optional, "The same for the right table"},
         {"--step", Use::Repeated,
          "A step of the fix, on both sides, such as lower: keys that it makes equal are the same"},
         {"--cast", Use::Optional, "The fix ends with a cast to this type"},
         {"--with-fix", Use::Flag, "Check the join with its fix, not as it is written"},
         {"--prepared", Use::Flag, "The key columns hold what the join's steps give, up to the one that encrypts"},
         {"--one-in", Use::Optional, "A sample is one of this many parts (default: 1000)"},
         {"--part", Use::Optional, "Which of them, from 0 (default: 0)"}});
    return parameters;
}

warehouse::SourceJoin sourceJoinFromArguments(const Arguments& arguments)
{
    warehouse::SourceJoin join;
    if (arguments.has("--case"))
        join = joinFromCase(arguments);
    else if (arguments.has("--on") && arguments.has("--engine"))
        join.spec.engine = findEngine(arguments.required("--engine")).id();
    else
        fail("Give the join with --on and --engine, or with --case.");
    nameKeyColumns(join.spec, arguments.all("--on"));
    join.spec.tables = {arguments.required("LEFT"), arguments.required("RIGHT")};
    if (arguments.has("--kind"))
        join.spec.kind = findJoinKind(arguments.required("--kind"));

    if (arguments.has("--step") || arguments.has("--cast")) {
        Json named = Json::array();
        for (const std::string& step : arguments.all("--step"))
            named.push_back({{"step", step}});
        std::vector<Step> steps = stepsFromJson(named);
        for (const Step& step : steps) {
            if (isCast(step.kind) || step.kind == StepKind::Encrypt || step.kind == StepKind::TakePart ||
                step.kind == StepKind::StripPhonePrefix)
                fail(fmt::format("The step {} has settings, which --step cannot give.", stepId(step.kind)),
                     "Set the join up on the Join page, and use --case.");
        }
        if (arguments.has("--cast"))
            steps.push_back({StepKind::Cast, findType(arguments.required("--cast"))});
        join.fix.assign(join.spec.keys.size(), {steps, steps});
    }
    join.checksFix = arguments.has("--with-fix");
    join.isPrepared = arguments.has("--prepared");
    join.filters = {arguments.optional("--left-where").value_or(""), arguments.optional("--right-where").value_or("")};
    join.oneIn = numberOption(arguments, "--one-in", 1, warehouse::maxSampleParts).value_or(join.oneIn);
    join.part = numberOption(arguments, "--part", 0, join.oneIn - 1).value_or(0);
    return join;
}

} // namespace inquest::cli
