#include "core/warehouse/result_page.h"

#include "core/base/json.h"
#include "core/read/json_cursor.h"
#include "core/text/base64.h"

namespace inquest::warehouse {
namespace {

using read::JsonCursor;

Batch readCells(std::string_view data, const std::vector<ColumnInfo>& columns)
{
    Batch cells;
    JsonCursor cursor(data, true);
    const auto require = [&](bool holds) {
        if (!holds)
            throw JsonCursor::Error{cursor.position(), "a value for each column"};
    };
    cursor.sequence('[', ']', [&] {
        cells.resize(columns.size());
        std::size_t column = 0;
        cursor.sequence('[', ']', [&] {
            require(column < columns.size());
            const Cell cell = cursor.value();
            if (cell && columns[column].declaredType == "varbinary") {
                const std::optional<std::string> bytes = fromBase64(*cell);
                require(bytes.has_value());
                cells[column++].appendText(*bytes);
            } else {
                cells[column++].append(cell);
            }
        });
        require(column == columns.size() && column > 0);
    });
    return cells;
}

std::optional<double> fractionOf(const Json& stats)
{
    const double total = stats.value("totalSplits", 0.0);
    if (!stats.value("scheduled", true) || total <= 0)
        return std::nullopt;
    return std::clamp(stats.value("completedSplits", 0.0) / total, 0.0, 1.0);
}

ResultPage readDocument(std::string_view json, const std::vector<ColumnInfo>& columns)
{
    ResultPage page{.columns = columns};
    std::string_view data;
    JsonCursor cursor(json, true);
    cursor.members([&](std::string_view member) {
        const std::string name(member);
        const bool isString = cursor.peek() == '"';
        const Cell value = cursor.value();
        if (!value)
            return;
        if (name == "id")
            page.id = *value;
        else if (name == "nextUri")
            page.nextUri = *value;
        else if (name == "data")
            data = isString ? "\"" : *value;
        else if (name == "stats")
            page.fraction = fractionOf(Json::parse(*value));
        else if (name == "error")
            page.error = Json::parse(*value).value("message", "It gave no reason");
        if (name != "columns" || !columns.empty())
            return;
        for (const Json& column : Json::parse(*value))
            page.columns.push_back({column.at("name").get<std::string>(), column.at("type").get<std::string>()});
    });
    if (!cursor.atEnd() || page.id.empty())
        throw JsonCursor::Error{cursor.position(), "one object with an id"};
    if (!data.empty())
        page.cells = readCells(data, page.columns);
    return page;
}

} // namespace

std::optional<ResultPage> readResultPage(std::string_view json, const std::vector<ColumnInfo>& columns)
{
    try {
        return readDocument(json, columns);
    } catch (const JsonCursor::Error&) {
        return std::nullopt;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

} // namespace inquest::warehouse
