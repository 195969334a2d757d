#include "tests/core/store/cases.h"

#include <QtGlobal>

#include <fmt/ranges.h>

namespace inquest::test {

Rows rowsOf(const Batch& batch)
{
    Rows rows(batch.at(0).size());
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (const Column& column : batch)
            rows[row].emplace_back(column[row]);
    return rows;
}

Rows rowsOf(RowSource& source)
{
    std::vector<std::size_t> all(source.columns().size());
    std::iota(all.begin(), all.end(), 0);
    return rowsOf(readColumns(source, all, {}));
}

MemoryTable numberedTable(const std::string& name, std::size_t rows)
{
    Batch cells(2);
    for (std::size_t row = 0; row < rows; ++row) {
        cells[0].appendText(std::to_string(1'830'000'000'000'000'000 + row));
        cells[1].append(row % 7 ? Cell(std::string(row % 90, static_cast<char>('a' + row % 26))) : Cell());
    }
    return {name, {{"id"}, {"text"}}, std::move(cells)};
}

std::string filesIn(const std::filesystem::path& folder)
{
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        names.insert(entry.path().filename().string());
    return fmt::format("{}", fmt::join(names, " "));
}

bool failsWith(std::string_view words, const std::function<void()>& work)
{
    const Result<void> result = attempt(work);
    const std::string message = result ? "It did not fail." : result.error().sentence();
    if (!result && message.find(words) != std::string::npos)
        return true;
    qWarning("%s", message.c_str());
    return false;
}

} // namespace inquest::test
