#include "core/samples/lessons.h"

#include "core/store/query.h"
#include "core/store/story.h"
#include "core/store/table_view.h"

namespace inquest {
namespace {

constexpr auto lessonTexts = std::to_array<std::string_view>({
#include "lessons.inc"
});

void addLessonTable(CaseFile& file, const Json& table)
{
    std::vector<ColumnInfo> columns;
    for (const Json& column : table.at("columns"))
        columns.push_back({column.at(0), column.at(1)});
    Batch cells(columns.size());
    for (const Json& row : table.at("rows")) {
        for (std::size_t column = 0; column < columns.size(); ++column)
            cells[column].append(row.at(column).is_null() ? Cell() : row[column].get<std::string_view>());
    }
    MemoryTable rows(table.at("name"), std::move(columns), std::move(cells));
    file.addTable(rows, {.origin = {.name = "made-up rows for a lesson"}});
}

/// A step names a table, a query, or a page with what to set in the view that the case opens that page with.
Json withWholeView(Json step, const CaseFile& file)
{
    if (step.contains("table")) {
        step["page"] = "tables";
        step["view"] = tableViewToJson({.table = step["table"], .showsDetails = false});
    } else if (step.contains("sql")) {
        step["page"] = "sql";
        step["view"] = queryViewToJson({.draft = step["sql"], .query = step["sql"]});
    } else if (step.contains("page")) {
        step["view"] = file.setting(viewSetting(step["page"].get<std::string>()));
        const Json changes = step.value("set", Json::object());
        for (const auto& change : changes.items())
            step["view"][Json::json_pointer(change.key())] = change.value();
    }
    return step;
}

Sample lessonFrom(const Json& json)
{
    const Sample base =
        json.contains("sample") ? findSample(json["sample"].get<std::string>()) : Sample{.title = json.at("title")};
    const auto fill = [json, base](CaseFile& file, const Progress& progress) {
        if (base.fill)
            base.fill(file, progress);
        for (const Json& table : json.value("tables", Json::array()))
            addLessonTable(file, table);
        if (json.contains("join"))
            file.setSetting(viewSetting("join"), {{"join", json["join"]}});
        Json story{{"title", base.title}, {"lesson", json.at("id")}};
        for (const Json& step : json.at("steps"))
            story["steps"].push_back(withWholeView(step, file));
        file.setStory(storyToJson(storyFromJson(story)));
    };
    return {json.at("id"), "tables", base.title, json.at("summary"), fill, base.demoKey};
}

} // namespace

const std::vector<Sample>& lessons()
{
    static const std::vector<Sample> all = [] {
        std::vector<Sample> read;
        read.reserve(lessonTexts.size());
        for (const std::string_view text : lessonTexts)
            read.push_back(lessonFrom(Json::parse(text)));
        return read;
    }();
    return all;
}

} // namespace inquest
