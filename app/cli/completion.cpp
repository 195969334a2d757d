#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/base/problem.h"
#include "core/engines/engine.h"
#include "core/read/open.h"
#include "core/samples/catalogue.h"
#include "core/splits/loader.h"
#include "core/warehouse/script.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace inquest::cli {
namespace {

// Each gets the arms of a `case`, which set `offers`; where none does, the shell offers files.
constexpr std::string_view bashScript = R"(_inquest_cli() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} offers=
    case "${{COMP_WORDS[*]:1:COMP_CWORD-1}}|$current" in
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$current")
}}
complete -o default -F _inquest_cli inquest-cli
)";

constexpr std::string_view zshScript = R"(#compdef inquest-cli
local offers=
case "${{words[2,CURRENT-1]}}|$PREFIX" in
{}esac
if [[ -n $offers ]]; then compadd -- ${{=offers}}; else _files; fi
)";

/// Patterns for "EARLIER WORDS|CURRENT WORD", which both shells match alike.
std::string completionArms()
{
    std::string arms;
    const auto offer = [&](const std::string& pattern, const auto& words) {
        arms += fmt::format("        {}) offers='{}' ;;\n", pattern, fmt::join(words, " "));
    };
    const auto offerEach = [&](const std::string& pattern, const auto& things, auto nameOf) {
        std::vector<std::string_view> names;
        std::ranges::transform(things, std::back_inserter(names), nameOf);
        offer(pattern, names);
    };
    offerEach("*' --engine|'*", allEngines(), &Engine::id);
    offerEach("*' --kind|'*", allJoinKinds, joinKindId);
    offerEach("*' --format|'*", readFormats(), &ReadFormat::name);
    offerEach("*' --fix|'*", splits::fixes(), &splits::FixInfo::id);
    offerEach("'sample|'|'sample|'[!-]*", samples(), &Sample::id);
    offerEach("'warehouse sql|'|'warehouse sql|'[!-]*", warehouse::allQuestions, warehouse::questionId);

    std::map<std::string, std::set<std::string>> wordsAfter{{"", {"--help", "--version"}}};
    for (const auto& [name, command] : commands()) {
        const std::size_t space = name.find(' ');
        wordsAfter[""].insert(name.substr(0, space));
        if (space != std::string::npos)
            wordsAfter[name.substr(0, space)].insert(name.substr(space + 1));

        std::vector<std::string> options{"--help", "--json"};
        for (const Parameter& parameter : command.parameters)
            if (parameter.name.starts_with('-'))
                options.push_back(parameter.name);
        offer(fmt::format("'{}'*'|-'*", name), options);
    }
    for (const auto& [earlier, words] : wordsAfter)
        offer(fmt::format("'{}|'*", earlier), words);
    return arms;
}

Exit printCompletion(const Arguments& arguments)
{
    const std::string& shell = arguments.required("SHELL");
    if (shell != "bash" && shell != "zsh")
        fail(fmt::format("There is completion for bash and zsh, but not for '{}'.", shell));
    const std::string script = fmt::format(fmt::runtime(shell == "bash" ? bashScript : zshScript), completionArms());
    if (arguments.has("--json"))
        printJson({{"script", script}});
    else
        printBlock(script, 0);
    return Exit::Healthy;
}

const Registration completionCommand({"completion",
                                      "Print the script with which a shell completes these commands",
                                      {{"SHELL", Parameter::Use::Required, "bash or zsh"}},
                                      printCompletion});

} // namespace
} // namespace inquest::cli
