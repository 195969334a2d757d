#include "core/text/searcher.h"

#include "core/text/unescape.h"
#include "core/text/utf8.h"

#include <cstring>

namespace inquest {

Searcher::Searcher(std::string_view search)
{
    m_wanted.emplace_back(fold(search));
    if (const std::optional<std::string> bytes = unescaped(search); bytes && *bytes != search)
        m_wanted.emplace_back(fold(*bytes));
}

ByteRange Searcher::matchIn(std::string_view cell)
{
    fold(cell);
    for (const std::string& wanted : m_wanted)
        if (const std::size_t at = find(wanted, 0); at < cell.size())
            return {at, at + wanted.size()};
    return {};
}

void Searcher::markRows(const Column& column, std::vector<char>& marks)
{
    // The column's bytes are searched as a whole, and only then are the rows looked for.
    fold(column.bytes());
    const auto endOf = [&](std::size_t row) -> std::size_t {
        return column.text(row).data() + column.text(row).size() - column.bytes().data();
    };
    for (const std::string& wanted : m_wanted) {
        std::size_t row = 0;
        for (std::size_t at = find(wanted, 0); at < m_folded.size(); at = find(wanted, endOf(row))) {
            while (endOf(row) <= at)
                ++row;
            marks[row] = static_cast<char>(marks[row] || at + wanted.size() <= endOf(row));
        }
    }
}

const std::string& Searcher::fold(std::string_view text)
{
    constexpr std::uint64_t topBits = 0x8080808080808080;
    // Eight bytes at a time: the flag of a capital moves to 0x20.
    m_folded.assign(text).resize((text.size() + 7) / 8 * 8);
    for (std::size_t at = 0; at < text.size(); at += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, m_folded.data() + at, 8);
        word |= (bytesWithin(word & ~topBits, 'A', 'Z') & ~word & topBits) >> 2;
        std::memcpy(m_folded.data() + at, &word, 8);
    }
    m_folded.resize(text.size());
    return m_folded;
}

std::size_t Searcher::find(std::string_view wanted, std::size_t from) const
{
    const void* match = memmem(m_folded.data() + from, m_folded.size() - from, wanted.data(), wanted.size());
    return match ? static_cast<const char*>(match) - m_folded.data() : m_folded.size();
}

} // namespace inquest
