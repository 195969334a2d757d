#include "core/report/report.h"
#include "app/cli/command.h"
#include "app/cli/options.h"
#include "app/cli/terminal.h"
#include "core/base/problem.h"
#include "core/engines/engine.h"
#include "core/report/export.h"
#include "core/report/writers.h"

#include <fmt/format.h>

#include <fstream>

namespace inquest::cli {
namespace {

/// Writing a report again loses nothing, and neither does filling an empty file.
bool isEmptyOrAReport(const std::filesystem::path& path)
{
    if (!std::filesystem::is_regular_file(path))
        return false;
    std::string end(std::min<std::uintmax_t>(std::filesystem::file_size(path), 100), '\0');
    const auto size = static_cast<std::streamsize>(end.size());
    std::ifstream(path, std::ios::binary).seekg(-size, std::ios::end).read(end.data(), size);
    return end.empty() || end.find(report::colophon) != std::string::npos;
}

Exit runReport(const Arguments& arguments)
{
    const std::filesystem::path output = arguments.required("--output");
    const report::Format format = report::formatOf(output);
    if (format == report::Format::Pdf)
        fail("Only the window writes PDF.", "Name an .html or .md file, or use File > Write a report in the window.");
    if (std::filesystem::is_directory(output))
        fail(fmt::format("{} is a folder.", output.string()), "Name an .html or .md file.");
    const bool exists = std::filesystem::exists(output);
    if (exists && isCaseFile(output))
        fail(fmt::format("{} is a case, and a report never replaces one.", output.string()));
    if (exists && !arguments.has("--replace") && !isEmptyOrAReport(output))
        fail(fmt::format("{} exists, and is not a report.", output.string()), "Give --replace to write over it.");

    report::Request request = report::requestFor(CaseFile::open(arguments.required("CASE"), CaseFile::Access::Read));
    request.masked = !arguments.has("--show-values");
    request.showsAnswers = arguments.has("--show-answers");
    if (const std::optional<std::string> engine = arguments.optional("--engine"))
        request.engine = findEngine(*engine).id();
    request.key = keyOption(arguments);
    const report::Document document = report::buildReport(request, {});
    const bool isMarkdown = format == report::Format::Markdown;
    writeWholeFile(output, isMarkdown ? toMarkdown(document) : toHtml(document),
                   exists ? PendingFile::Existing::Replace : PendingFile::Existing::Keep);

    if (arguments.has("--json"))
        printJson(
            {{"file", output.string()}, {"format", isMarkdown ? "markdown" : "html"}, {"masked", request.masked}});
    else
        printLine(fmt::format("Wrote {}, with its values {}.", output.string(), request.masked ? "masked" : "shown"));
    return Exit::Healthy;
}

const Registration
    reportCommand({"report",
                   "Write a case's postmortem as HTML or Markdown, with its values masked",
                   {{"CASE", Parameter::Use::Required, "An .inquest file"},
                    {"--output", Parameter::Use::Required, "An .html or .md file"},
                    {"--show-values", Parameter::Use::Flag, "Do not mask the values"},
                    {"--show-answers", Parameter::Use::Flag, "Go on past a mystery's question"},
                    {"--engine", Parameter::Use::Optional,
                     "For the join that is suggested where the case has none (default: hive-2.3)"},
                    keyFileParameter(" for a join that encrypts"),
                    {"--replace", Parameter::Use::Flag, "Write over a file that is not an earlier report"}},
                   runReport});

} // namespace
} // namespace inquest::cli
