#include "core/read/tally.h"

#include "core/base/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace inquest::read {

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

} // namespace inquest::read
