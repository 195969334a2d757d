#include "core/report/exhibit.h"

namespace inquest::report {

std::shared_ptr<const TableScan> Bench::scanOf(const std::string& table, const Progress& progress)
{
    if (!scans.contains(table))
        scans.emplace(table, std::make_shared<const TableScan>(scanTable(*file->openTable(table), {}, progress)));
    return scans.at(table);
}

Table Bench::findingsTable(std::span<const Finding> findings) const
{
    Table table{.columns = {{"Finding"}, {"Certainty"}}};
    for (const Finding& finding : findings) {
        const Entry certainty = finding.severity == Severity::Fault      ? Entry(words("proven"), Tone::Bad)
                                : finding.severity == Severity::Possible ? Entry(words("possible"), Tone::Unsure)
                                                                         : Entry(words("note"));
        table.rows.push_back({words(masker.sentence(finding.summary)), certainty});
    }
    return table;
}

} // namespace inquest::report
