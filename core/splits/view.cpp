#include "core/splits/view.h"

#include "core/base/problem.h"
#include "core/splits/typed_counts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace inquest::splits {
namespace {

template <typename T>
void readField(const Json& json, const char* key, T& field)
{
    if (const auto found = json.find(key); found != json.end() && !found->is_null())
        found->get_to(field);
}

template <typename T>
void readField(const Json& json, const char* key, std::optional<T>& field)
{
    if (const auto found = json.find(key); found != json.end() && !found->is_null())
        field = found->get<T>();
}

/// Row counts are text, so that no reader of the JSON rounds them.
void readCounts(const Json& json, const char* key, std::vector<std::uint64_t>& counts)
{
    std::optional<std::string> text;
    readField(json, key, text);
    if (text)
        counts = parseNumbers(*text, "the saved view");
}

} // namespace

Json viewToJson(const View& view)
{
    Json json = {{"tab", view.tab == View::Tab::WhatIf ? "what-if" : "recorded"},
                 {"evidence", view.evidence},
                 {"path_tables", view.pathTables},
                 {"patterns", view.patterns},
                 {"query", view.query},
                 {"compare", view.compare},
                 {"threads", view.scenario.threads},
                 {"rows", fmt::format("{}", fmt::join(view.scenario.rows, ","))},
                 {"names", view.scenario.names},
                 {"fix", infoOf(view.scenario.fix).id},
                 {"seen", fmt::format("{}", fmt::join(view.seen, ","))},
                 {"from", view.from},
                 {"to", view.to}};
    if (view.rowsTable)
        json["rows_table"] = *view.rowsTable;
    if (view.schedule)
        json["schedule"] = *view.schedule;
    if (view.playhead)
        json["playhead"] = *view.playhead;
    return json;
}

View viewFromJson(const Json& json)
try {
    View view;
    std::string tab;
    std::string fix = "none";
    readField(json, "tab", tab);
    readField(json, "evidence", view.evidence);
    readField(json, "path_tables", view.pathTables);
    readField(json, "patterns", view.patterns);
    readField(json, "rows_table", view.rowsTable);
    readField(json, "query", view.query);
    readField(json, "compare", view.compare);
    readField(json, "threads", view.scenario.threads);
    readCounts(json, "rows", view.scenario.rows);
    readField(json, "names", view.scenario.names);
    readField(json, "fix", fix);
    readCounts(json, "seen", view.seen);
    readField(json, "schedule", view.schedule);
    readField(json, "playhead", view.playhead);
    readField(json, "from", view.from);
    readField(json, "to", view.to);
    view.tab = tab == "what-if" ? View::Tab::WhatIf : View::Tab::Recorded;
    view.scenario.fix = parseFix(fix);
    view.scenario.check();
    return view;
} catch (const Json::exception& error) {
    fail(fmt::format("The saved view of the Splits page is damaged: {}.", error.what()));
}

} // namespace inquest::splits
