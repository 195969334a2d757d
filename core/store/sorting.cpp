#include "core/store/sorting.h"

#include "core/base/parallel.h"
#include "core/engines/decimal.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

namespace inquest {
namespace {

enum KeyClass : char { Negative = 1, Zero, Positive, Text };

/// The exponent, then the significant digits two to a byte.
void appendMagnitude(std::int64_t exponent, std::string_view digits, std::string& key)
{
    const std::int64_t small = std::clamp<std::int64_t>(exponent + 128, 0, 255);
    key += static_cast<char>(small);
    if (small == 0 || small == 255)
        for (int shift = 32; shift >= 0; shift -= 8)
            key += static_cast<char>((exponent + (std::int64_t{1} << 39)) >> shift);
    for (std::size_t i = 0; i < digits.size(); i += 2)
        key += static_cast<char>(1 + (digits[i] - '0') * 10 + (i + 1 < digits.size() ? digits[i + 1] - '0' : 0));
}

/// Bytes that compare as the cell is to be sorted.
void makeSortKey(std::string_view cell, std::string& digits, std::string& key)
{
    const std::optional<DecimalText> number = readDecimal(cell);
    if (!number) {
        key.assign(1, Text).append(cell.substr(0, maxCellBytes - 1));
        return;
    }
    digits.assign(number->whole).append(number->fraction);
    const std::size_t first = digits.find_first_not_of('0');
    key.assign(1, first == std::string::npos ? Zero : number->negative ? Negative : Positive);
    if (key[0] == Zero)
        return;
    appendMagnitude(number->exponent + std::ssize(number->whole) - static_cast<std::int64_t>(first),
                    std::string_view(digits).substr(first, digits.find_last_not_of('0') + 1 - first), key);
    if (number->negative) {
        std::transform(key.begin() + 1, key.end(), key.begin() + 1, [](char byte) { return static_cast<char>(~byte); });
        key += '\xFF'; // So that -1.2 follows -1.25.
    }
}

/// Sorts by the first seven bytes of the keys, then each run of ties by the next seven, and so on.
class KeySorter {
public:
    KeySorter(const Column& cells, bool descending, const Progress& progress)
        : m_keys(rangeCount(cells.size())), m_entries(cells.size()), m_flip(descending ? ~std::uint64_t{0} : 0)
    {
        parallelRanges(cells.size(), [&](std::size_t begin, std::size_t end) {
            progress.check();
            Column keys;
            std::string digits;
            std::string key;
            for (std::size_t row = begin; row < end; ++row) {
                key.clear();
                if (!cells.isNull(row))
                    makeSortKey(cells.text(row), digits, key);
                keys.appendText(key);
                m_entries[row] = {wordOf(key, 0), static_cast<RowNumber>(row)};
            }
            m_keys[begin / rowsPerRange] = std::move(keys);
        });
    }

    std::vector<RowNumber> sort(const Progress& progress)
    {
        // Long spans are cut in two until all are short enough to be one task.
        for (std::vector<Span> spans{{m_entries.begin(), m_entries.end()}}; !spans.empty();) {
            std::vector<std::vector<Span>> parts(spans.size());
            parallelFor(spans.size(), [&](std::size_t index) {
                progress.check();
                const Span& span = spans[index];
                if (span.end - span.begin > longestTask)
                    parts[index] = split(span);
                else
                    finish(span, progress);
            });
            spans.clear();
            for (const std::vector<Span>& part : parts)
                spans.insert(spans.end(), part.begin(), part.end());
        }
        std::vector<RowNumber> rows(m_entries.size());
        std::ranges::transform(m_entries, rows.begin(), &Entry::row);
        return rows;
    }

private:
    static constexpr std::size_t wordBytes = 7;
    static constexpr std::ptrdiff_t longestTask = 1 << 18;

    struct Entry {
        std::uint64_t word; ///< Seven bytes of the key, and then how many it has left, up to eight.
        RowNumber row;
    };
    struct Span {
        Entry* begin;
        Entry* end;
        std::size_t depth = 0; ///< Where in the keys the words come from.
    };

    [[nodiscard]] std::uint64_t wordOf(std::string_view key, std::size_t depth) const
    {
        key.remove_prefix(depth);
        std::uint64_t word = 0;
        for (std::size_t i = 0; i < wordBytes; ++i)
            word = word << 8 | (i < key.size() ? static_cast<unsigned char>(key[i]) : 0);
        return (word << 8 | std::min(key.size(), wordBytes + 1)) ^ m_flip;
    }

    /// For entries whose words are all equal: their next words, or their rows where the keys have ended.
    [[nodiscard]] Span deepen(Span span) const
    {
        if (span.end - span.begin < 2)
            return span;
        const bool goesOn = ((span.begin->word ^ m_flip) & 0xFF) > wordBytes;
        span.depth += wordBytes;
        for (Entry* entry = span.begin; entry != span.end; ++entry)
            entry->word = !goesOn
                              ? entry->row
                              : wordOf(m_keys[entry->row / rowsPerRange].text(entry->row % rowsPerRange), span.depth);
        return span;
    }

    [[nodiscard]] std::vector<Span> split(const Span& span) const
    {
        std::array<std::uint64_t, 255> sample{};
        for (std::size_t i = 0; i < sample.size(); ++i)
            sample[i] = span.begin[(span.end - span.begin) / sample.size() * i].word;
        std::ranges::sort(sample);
        const std::uint64_t pivot = sample[sample.size() / 2];
        Entry* equal = gather(span.begin, span.end, [pivot](std::uint64_t word) { return word < pivot; });
        Entry* above = gather(equal, span.end, [pivot](std::uint64_t word) { return word == pivot; });
        return {{span.begin, equal, span.depth}, deepen({equal, above, span.depth}), {above, span.end, span.depth}};
    }

    /// std::partition, without a branch that the processor would guess wrong half the time.
    template <typename Test>
    static Entry* gather(Entry* begin, Entry* end, Test belongs)
    {
        for (Entry* entry = begin; entry != end; ++entry) {
            std::swap(*begin, *entry);
            begin += belongs(begin->word);
        }
        return begin;
    }

    void finish(const Span& whole, const Progress& progress) const
    {
        for (std::vector<Span> pending{whole}; !pending.empty();) {
            progress.check();
            const Span span = pending.back();
            pending.pop_back();
            boost::sort::pdqsort_branchless(span.begin, span.end,
                                            [](const Entry& a, const Entry& b) { return a.word < b.word; });
            for (Entry *run = span.begin, *next = run; run != span.end; run = next) {
                next = std::find_if(run, span.end, [run](const Entry& entry) { return entry.word != run->word; });
                if (next - run > 1)
                    pending.push_back(deepen({run, next, span.depth}));
            }
        }
    }

    std::vector<Column> m_keys;
    Buffer<Entry> m_entries;
    std::uint64_t m_flip;
};

} // namespace

std::vector<RowNumber> sortedRows(const Column& cells, bool descending, const Progress& progress)
{
    return KeySorter(cells, descending, progress).sort(progress);
}

} // namespace inquest
