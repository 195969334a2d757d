#include "core/warehouse/layers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace inquest::warehouse {

Term Layers::name(const Term& term, const std::string& name)
{
    m_columns.resize(std::max(m_columns.size(), term.layer + 1));
    m_columns[term.layer].push_back(fmt::format("{} AS {}", term.sql, name));
    return {name, term.layer + 1, true};
}

Term Layers::named(const Term& term)
{
    return term.isName ? term : name(term, fmt::format("step_{}", ++m_unnamed));
}

std::vector<std::string> Layers::definitions(const std::string& name, const std::string& source) const
{
    std::vector<std::string> definitions;
    std::string below = source;
    for (std::size_t layer = 0; layer < m_columns.size(); ++layer) {
        const std::string own = layer + 1 == m_columns.size() ? name : fmt::format("{}_{}", name, layer + 1);
        definitions.push_back(fmt::format("{} AS (\n  SELECT {}{}\n  FROM {})", own, layer == 0 ? "" : "p.*,\n    ",
                                          fmt::join(m_columns[layer], ",\n    "), below));
        below = own + " p";
    }
    return definitions;
}

} // namespace inquest::warehouse
