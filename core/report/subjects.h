#pragma once

// What a report is about where no story says.

#include "core/report/exhibit.h"

namespace inquest::report {

struct PageView {
    std::string page;
    Json view;
    bool suggested = false;
};

/// The views that the case has saved. Where it has no join and no log: its `$path` results, or else the joins that
/// its first tables suggest, on `engine`.
std::vector<PageView> viewsToReport(Bench& bench, const Json& settings, const std::string& engine,
                                    const Progress& progress);

/// Adds the columns that the view works on to `bench.columnsInPlay`.
void noteColumnsInPlay(Bench& bench, const PageView& shown);

} // namespace inquest::report
