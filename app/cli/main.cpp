#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/base/problem.h"
#include "core/base/words.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <list>

namespace inquest::cli {
namespace {

struct BoundCommand {
    const Command* command = nullptr;
    CLI::App* parser = nullptr;
    Arguments arguments;
};

CLI::App* addSubcommand(CLI::App& program, const Command& command)
{
    const std::size_t space = command.name.find(' ');
    if (space == std::string::npos)
        return program.add_subcommand(command.name, command.summary);

    const std::string groupName = command.name.substr(0, space);
    const std::string member = command.name.substr(space + 1);
    const auto existing = program.get_subcommands([&](CLI::App* app) { return app->get_name() == groupName; });
    CLI::App* group = existing.empty() ? program.add_subcommand(groupName)->require_subcommand(1) : existing.front();
    group->description((existing.empty() ? "Commands: " : group->get_description() + ", ") + member);
    return group->add_subcommand(member, command.summary);
}

void addParameter(BoundCommand& bound, const Parameter& parameter)
{
    std::vector<std::string>& values = bound.arguments.values[parameter.name];
    if (parameter.use == Parameter::Use::Flag) {
        bound.parser->add_flag_callback(
            parameter.name, [&values] { values.emplace_back(); }, parameter.help);
        return;
    }
    const auto keep = [&values](const CLI::results_t& given) {
        values = given;
        return true;
    };
    CLI::Option* option = bound.parser->add_option(parameter.name, keep, parameter.help);
    option->required(parameter.use == Parameter::Use::Required)->type_name(option->get_positional() ? "" : "VALUE");
    if (parameter.use == Parameter::Use::Repeated)
        option->take_all();
}

/// It names an unknown option but no value, which may be a key or a password that was given by mistake.
std::string usageProblem(const CLI::App& program, const CLI::ParseError& error)
{
    std::string typed = program.get_name();
    const CLI::App* reached = &program;
    while (!reached->get_subcommands().empty()) {
        reached = reached->get_subcommands().front();
        typed += ' ' + reached->get_name();
    }
    std::vector<std::string> commandNames;
    for (const CLI::App* command : reached->get_subcommands({}))
        commandNames.push_back(command->get_name());
    const std::vector<std::string> unknown = program.remaining(true);
    const auto option = std::ranges::find_if(unknown, [](const std::string& word) { return word.starts_with("--"); });

    std::string problem = error.what();
    if (!commandNames.empty())
        problem = fmt::format("{} of the commands {}", unknown.empty() ? "Name one" : "That is not one",
                              listed(commandNames, "or"));
    else if (option != unknown.end())
        problem = "There is no option " + option->substr(0, option->find('='));
    else if (dynamic_cast<const CLI::ExtrasError*>(&error))
        problem = "There are more arguments than the command takes";
    else if (dynamic_cast<const CLI::ArgumentMismatch*>(&error))
        problem = problem.substr(0, problem.find(':')) + " takes one value";
    return fmt::format("{}. See {} --help.", problem, typed);
}

Exit runCommandLine(int argc, char** argv)
{
    CLI::App program("Finds out why a query ran without an error and gave the wrong rows.", "inquest-cli");
    program.set_version_flag("--version", "inquest-cli " INQUEST_VERSION);
    program.footer("Exit status: 0 healthy, 1 not healthy, 2 bad usage or input.");
    program.require_subcommand(1);

    std::list<BoundCommand> choices;
    for (const auto& [name, command] : commands()) {
        BoundCommand& bound = choices.emplace_back(BoundCommand{&command, addSubcommand(program, command)});
        for (const Parameter& parameter : command.parameters)
            addParameter(bound, parameter);
        addParameter(bound, {"--json", Parameter::Use::Flag, "Print one JSON object"});
    }

    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0)
            return static_cast<Exit>(program.exit(error));
        printError(usageProblem(program, error));
        return Exit::BadInput;
    }

    const auto chosen = std::ranges::find_if(choices, [](const BoundCommand& bound) { return bound.parser->parsed(); });
    const Result<Exit> result = attempt([&] { return chosen->command->run(chosen->arguments); });
    if (!result)
        printError(result.error().sentence());
    return result.value_or(Exit::BadInput);
}

} // namespace
} // namespace inquest::cli

int main(int argc, char** argv)
{
    return static_cast<int>(inquest::cli::runCommandLine(argc, argv));
}
