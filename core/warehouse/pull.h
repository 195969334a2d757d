#pragma once

// Rows from the server into a case. Either all the tables of a pull arrive, or none.

#include "core/splits/view.h"
#include "core/store/case_file.h"
#include "core/warehouse/script.h"
#include "core/warehouse/server.h"

namespace inquest::warehouse {

struct PulledJoin {
    BySide<TableInfo> tables;
    JoinView view; ///< The same join on them.
};

/// `question` is Backfill or Sample, and `join` comes from `withColumns`.
PulledJoin pullJoin(CaseFile& file, const Server& server, const SourceJoin& join, Question question,
                    const Progress& progress);

inline constexpr int maxPathRuns = 50;

/// Counts the rows of each file of a table, several times over.
struct PathRuns {
    std::string table;
    std::string partitionColumns; ///< With commas between them.
    std::string filter;
    int runs = 5;

    bool operator==(const PathRuns&) const = default;
};

Script pathScript(const PathRuns& request);

/// One table for each run, and the view of the Splits page that compares them.
splits::View pullPathRuns(CaseFile& file, const Server& server, const PathRuns& request, const Progress& progress);

} // namespace inquest::warehouse
