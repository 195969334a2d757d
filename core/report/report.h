#pragma once

#include "core/cipher/secret_key.h"
#include "core/report/document.h"
#include "core/store/case_file.h"
#include "core/store/story.h"

#include <array>

namespace inquest::report {

/// The pages that give a verdict. Their saved views stand in for a story.
inline constexpr std::array<std::string_view, 3> reportedPages{"bytes", "join", "splits"};

struct Request {
    std::shared_ptr<const CaseFile> file;
    std::string caseName;
    Story story;
    Json settings; ///< As `CaseFile::settings` gives them. A window's may be newer than the file's.
    SharedKey key; ///< May be null.
    bool masked = true;
    std::string engine;        ///< For joins that the report has to suggest; empty for the default.
    bool showsAnswers = false; ///< Otherwise the report of a mystery ends at its question.
};

/// With the story and the settings that the file holds.
Request requestFor(std::shared_ptr<const CaseFile> file);

/// A view that can no longer be drawn, as when its table has gone, says so in its place.
Document buildReport(const Request& request, const Progress& progress);

enum class Format { Html, Markdown, Pdf };

/// By the ending: .md or .markdown, .pdf, and otherwise HTML.
Format formatOf(const std::filesystem::path& path);

} // namespace inquest::report
