#pragma once

#include "core/report/exhibit.h"
#include "core/report/report.h"

namespace inquest::report {

/// What a report has to say, before it is laid out.
struct Inquiry {
    Story story;                   ///< With its figures filled in.
    bool withholdsAnswer = false;  ///< The story then ends at the question that conceals, and nothing is concluded.
    std::vector<Exhibit> steps;    ///< One for each step of the story.
    std::vector<Exhibit> findings; ///< One for each subject, with its conclusions.
    std::vector<Exhibit> scans;    ///< One for each table, unless the story has conclusions of its own.
};

Inquiry inquire(Bench& bench, const Request& request, const Progress& progress);

} // namespace inquest::report
