#include "core/warehouse/view.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/warehouse/user_sql.h"

#include <fmt/format.h>

namespace inquest::warehouse {
namespace {

const std::string pathsId = "paths";

const char* sideId(Side side)
{
    return side == Side::Left ? "left" : "right";
}

} // namespace

Json viewToJson(const View& view)
{
    Json json{{"query", view.question ? questionId(*view.question) : pathsId},
              {"engine", view.engine},
              {"kind", view.kind ? joinKindId(*view.kind) : ""},
              {"on_trino", view.onTrino},
              {"with_fix", view.checksFix},
              {"prepared", view.isPrepared},
              {"one_in", view.oneIn},
              {pathsId,
               {{"table", view.paths.table},
                {"partitions", view.paths.partitionColumns},
                {"filter", view.paths.filter},
                {"runs", view.paths.runs}}}};
    for (const Side side : bothSides)
        json[sideId(side)] = {
            {"table", view.tables[side]}, {"key", view.keyColumns[side]}, {"filter", view.filters[side]}};
    return json;
}

View viewFromJson(const Json& json)
{
    View view;
    const std::string query = json.value("query", "audit");
    view.question = query == pathsId ? std::nullopt : std::optional(findQuestion(query));
    if (const std::string engine = json.value("engine", ""); !engine.empty())
        view.engine = findEngine(engine).id();
    if (const std::string kind = json.value("kind", ""); !kind.empty())
        view.kind = findJoinKind(kind);
    view.onTrino = json.value("on_trino", false);
    view.checksFix = json.value("with_fix", false);
    view.isPrepared = json.value("prepared", false);
    view.oneIn = json.value("one_in", view.oneIn);
    const Json paths = json.value(pathsId, Json::object());
    view.paths = {paths.value("table", ""), paths.value("partitions", ""), paths.value("filter", ""),
                  paths.value("runs", view.paths.runs)};
    for (const Side side : bothSides) {
        const Json table = json.value(sideId(side), Json::object());
        view.tables[side] = table.value("table", "");
        view.keyColumns[side] = table.value("key", "");
        view.filters[side] = table.value("filter", "");
    }
    return view;
}

SourceJoin withView(SourceJoin join, const View& view)
{
    for (const Side side : bothSides) {
        if (!view.tables[side].empty())
            join.spec.tables[side] = view.tables[side];
        if (view.keyColumns[side].empty())
            continue;
        const std::vector<std::string> columns = splitNames(view.keyColumns[side], ',');
        if (join.spec.keys.empty())
            join.spec.keys.resize(columns.size(), {{.typeIsGuessed = true}, {.typeIsGuessed = true}});
        if (columns.size() != join.spec.keys.size())
            fail(fmt::format("The {} key names {}, and the join has {}.", sideId(side),
                             counted(columns.size(), "column"), join.spec.keys.size()));
        for (std::size_t key = 0; key < columns.size(); ++key)
            join.spec.keys[key][side].column = columns[key];
    }
    if (!view.engine.empty())
        join.spec.engine = view.engine;
    join.spec.kind = view.kind.value_or(join.spec.kind);
    join.dialect = view.onTrino ? "trino" : "";
    join.filters = view.filters;
    join.checksFix = view.checksFix;
    join.isPrepared = view.isPrepared;
    join.oneIn = view.oneIn;
    return join;
}

} // namespace inquest::warehouse
