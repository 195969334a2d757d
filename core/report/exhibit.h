#pragma once

// A page's view, drawn for a report from the same findings that the page draws.

#include "core/report/masker.h"
#include "core/splits/scene.h"
#include "core/store/join_state.h"
#include "core/text/scan.h"

namespace inquest::report {

struct Exhibit {
    /// The same for all views of one join or loader. Empty for a view that is only evidence.
    std::string subject;
    std::string title;
    int weight = 0; ///< Of two views of one subject that show a fault, the heavier is the better proof.
    Text setting;   ///< What was run, for a reader who was not there.
    Card verdict;   ///< It has no headline where the evidence speaks for itself.
    Blocks evidence;
    Text remedy; ///< The fix in a sentence.
    Blocks impact;
    Blocks cause;
    Blocks fix;
};

/// Impact, cause and fix try other engines and fixes on all the rows, so they are drawn only where they are printed.
enum class Depth { Evidence, Conclusions };

/// What the exhibits of one report share.
struct Bench {
    std::shared_ptr<const CaseFile> file;
    SharedKey key;
    Masker masker;
    /// By table, those that some view joins, inspects, sorts or searches. No other column is shown.
    std::map<std::string, std::set<std::string>> columnsInPlay;

    // Work that the next exhibit may need again.
    JoinState join;
    splits::Scene scene;
    std::map<std::string, std::shared_ptr<const TableScan>> scans;

    [[nodiscard]] Card card(const Verdict& verdict) const
    {
        return {verdict.tone, masker.sentence(verdict.headline), masker.sentence(verdict.explanation)};
    }
    std::shared_ptr<const TableScan> scanOf(const std::string& table, const Progress& progress);
    [[nodiscard]] Table findingsTable(std::span<const Finding> findings) const;
};

inline constexpr std::size_t rowsShown = 8;

Exhibit joinExhibit(Bench& bench, const JoinView& view, Depth depth, const Progress& progress);
Exhibit bytesExhibit(Bench& bench, const Json& saved, Depth depth, const Progress& progress);
/// Of one column, or of the whole table where `column` is empty.
Exhibit scanExhibit(Bench& bench, const std::string& table, const std::string& column, const Progress& progress);
Exhibit splitsExhibit(Bench& bench, const splits::View& view, Depth depth, const Progress& progress);
Exhibit tableExhibit(Bench& bench, const Json& saved, const Progress& progress);
Exhibit queryExhibit(Bench& bench, const Json& saved, const Progress& progress);
Exhibit castsExhibit(Bench& bench, const Json& saved);

/// Some rows of a table, with its columns in play, or else its first.
Table rowsTable(const Bench& bench, const StoredTable& table, std::span<const RowNumber> rows);

} // namespace inquest::report
