#include "app/cli/command.h"
#include "app/cli/terminal.h"

#include <fmt/format.h>

namespace inquest::cli {
namespace {

/// So that nothing in it is read as a request or an escape.
std::string roff(std::string_view text)
{
    std::string safe = "\\&";
    for (const char byte : text)
        safe += byte == '\\' ? "\\e" : byte == '-' ? "\\-" : std::string(1, byte);
    return safe;
}

std::string usageOf(const Parameter& parameter)
{
    const bool takesValue = parameter.name.starts_with('-') && parameter.use != Parameter::Use::Flag;
    return parameter.name + (takesValue ? " VALUE" : "") + (parameter.use == Parameter::Use::Repeated ? " ..." : "");
}

std::string sectionOf(const Command& command)
{
    std::string synopsis = command.name;
    std::string entries;
    for (const Parameter& parameter : command.parameters) {
        if (parameter.use == Parameter::Use::Required)
            synopsis += ' ' + usageOf(parameter);
        else if (!parameter.name.starts_with('-'))
            synopsis += " [" + usageOf(parameter) + ']';
        entries += fmt::format(".TP\n.B {}\n{}\n", roff(usageOf(parameter)), roff(parameter.help));
    }
    return fmt::format(".SS {}\n{}.\n{}", roff(synopsis), roff(command.summary), entries);
}

Exit printManual(const Arguments& arguments)
{
    std::string page = R"(.TH INQUEST\-CLI 1 "" Inquest "User Commands"
.SH NAME
inquest\-cli \- find out why a query ran without an error and gave the wrong rows
.SH SYNOPSIS
.B inquest\-cli
.IR COMMAND " [" ARGUMENTS ]
.SH DESCRIPTION
Runs the analyses of
.BR inquest (1)
in a terminal or a pipeline.
Each command prints for people, or one JSON object with
.BR \-\-json ,
and describes itself with
.BR \-\-help .
A table is a file, a folder of part files, or
.IR CASE : TABLE .
.SH COMMANDS
)";
    for (const auto& [name, command] : commands())
        page += sectionOf(command);
    page += R"(.SH EXIT STATUS
0 if all is healthy, 1 if not, and 2 for bad usage or input, with the reason on standard error.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
.BR inquest (1)
)";
    if (arguments.has("--json"))
        printJson({{"page", page}});
    else
        printBlock(page, 0);
    return Exit::Healthy;
}

const Registration manualCommand({"manual", "Print the man page, for man -l -", {}, printManual});

} // namespace
} // namespace inquest::cli
