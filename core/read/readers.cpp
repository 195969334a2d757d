#include "core/read/readers.h"

#include "core/base/problem.h"
#include "core/base/words.h"

#include <fmt/format.h>

#include <chrono>

namespace inquest::read {
namespace {

constexpr std::size_t bytesPerBatch = std::size_t{1} << 20;

std::string withFraction(const std::string& number)
{
    return number.find_first_not_of("-0123456789") == std::string::npos ? number + ".0" : number;
}

} // namespace

std::string Tally::places(std::string_view noun) const
{
    std::vector<std::string> items(m_places.size());
    std::ranges::transform(m_places, items.begin(), [](std::uint64_t place) { return std::to_string(place); });
    if (m_count > m_places.size())
        items.push_back(grouped(m_count - m_places.size()) + " more");
    return fmt::format("{}{} {}", noun, m_count == 1 ? "" : "s", listed(items));
}

void Tally::report(std::vector<Finding>& into, std::string cause, std::string_view noun, std::string_view what,
                   std::string_view placeNoun, std::string detail) const
{
    if (m_count > 0)
        into.push_back({std::move(cause), Severity::Note, m_count,
                        fmt::format("{} {}: {}.", counted(m_count, noun), what, places(placeNoun)), std::move(detail)});
}

BatchBuilder::BatchBuilder(std::span<const std::size_t> wanted, std::size_t columns, const BatchTaker& take)
    : m_take(take),
      m_wantsAll(wanted.empty()),
      m_slots(columns, unwanted),
      m_batch(wanted.empty() ? columns : wanted.size())
{
    for (std::size_t slot = 0; slot < wanted.size(); ++slot)
        m_slots.at(wanted[slot]) = slot;
}

void BatchBuilder::set(std::size_t column, Cell cell)
{
    if (!wants(column))
        return;
    while (m_wantsAll && column >= m_batch.size()) {
        Column& added = m_batch.emplace_back();
        while (added.size() < m_rows)
            added.appendNull();
    }
    m_batch[m_wantsAll ? column : m_slots[column]].append(cell);
    m_bytes += cell ? cell->size() : 0;
}

void BatchBuilder::endRow()
{
    ++m_rows;
    for (Column& column : m_batch) {
        if (column.size() < m_rows)
            column.appendNull();
    }
    if (m_rows * m_batch.size() >= cellsPerBatch || m_bytes >= bytesPerBatch)
        flush();
}

void BatchBuilder::flush()
{
    if (m_rows > 0)
        m_take(m_batch);
    clearBatch(m_batch, m_batch.size());
    m_rows = m_bytes = 0;
}

void requirePlainFile(const Input& input, std::string_view kind)
{
    if (input.bytes || isGzip(input))
        fail(fmt::format("{} is {}, which is read only from a file of its own.", input.name, kind),
             "Save or unpack it first.");
}

std::string shortestText(double number)
{
    return withFraction(fmt::format("{}", number));
}

std::string shortestText(float number)
{
    return withFraction(fmt::format("{}", number));
}

std::string dateText(std::int64_t days)
{
    // The calendar repeats every 400 years, which keeps any date within the range of std::chrono::year.
    constexpr std::int64_t daysPerCycle = 146'097;
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days % daysPerCycle))};
    return fmt::format("{:04}-{:02}-{:02}", int(date.year()) + days / daysPerCycle * 400, unsigned(date.month()),
                       unsigned(date.day()));
}

std::string timeText(std::int64_t ticks, std::int64_t ticksPerSecond)
{
    const std::int64_t seconds = ticks / ticksPerSecond;
    std::string text = fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if (const std::int64_t rest = ticks % ticksPerSecond) {
        text += '.' + std::to_string(ticksPerSecond + rest).substr(1);
        text.erase(text.find_last_not_of('0') + 1);
    }
    return text;
}

} // namespace inquest::read
