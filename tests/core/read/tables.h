#pragma once

#include "core/base/json.h"
#include "core/base/problem.h"
#include "core/read/open.h"

#include <QString>

namespace inquest::test {

/// A whole table, in a form that compares and prints.
struct Loaded {
    Json names = Json::array();
    Json types = Json::array();
    std::vector<std::vector<OwnedCell>> cells;
    std::vector<Finding> notices;

    [[nodiscard]] Json rows() const
    {
        Json all = Json::array();
        for (const auto& row : cells) {
            Json& values = all.emplace_back(Json::array());
            for (const OwnedCell& cell : row)
                values.push_back(cellToJson(cell));
        }
        return all;
    }
    /// The names and then the rows, as JSON with ' for ".
    [[nodiscard]] QString text() const
    {
        return QString::fromStdString(jsonText(names) + jsonText(rows())).replace(u'"', u'\'');
    }
    /// The summaries of the notices with this cause.
    [[nodiscard]] QString notice(std::string_view cause) const
    {
        std::string found;
        for (const Finding& finding : notices)
            found += finding.cause == cause ? finding.summary : "";
        return QString::fromStdString(found);
    }
};

inline Loaded load(RowSource& table)
{
    Loaded loaded;
    const auto keep = [&](const Batch& batch) {
        for (std::size_t row = 0; row < batch.front().size(); ++row) {
            auto& cells = loaded.cells.emplace_back();
            for (const Column& column : batch)
                cells.emplace_back(column[row]);
        }
    };
    table.scan({}, keep, {});
    for (const ColumnInfo& column : table.columns()) {
        loaded.names.push_back(column.name);
        loaded.types.push_back(column.declaredType);
    }
    for (auto& row : loaded.cells)
        row.resize(loaded.names.size());
    loaded.notices = table.notices();
    return loaded;
}

inline Loaded loadText(std::string bytes, const ReadOptions& options = {})
{
    return load(*openTable(Input::pasted("t", std::move(bytes)), options));
}

/// The message with which loading fails.
inline QString refusal(const std::string& bytes, const ReadOptions& options = {})
{
    const Result<Loaded> result = attempt([&] { return loadText(bytes, options); });
    return result ? QStringLiteral("(loaded)") : QString::fromStdString(result.error().sentence());
}

} // namespace inquest::test
