#include "core/join/causes.h"

#include "core/base/parallel.h"

#include <bit>

namespace inquest {
namespace {

// In the order of Cause.
constexpr std::array<CauseWords, causeCount> causeWords{{
    {"precision-loss", "Precision loss", "{they_match} someone else's id",
     "A double keeps about 16 digits and a float about 7, so longer numbers round to one value."},
    {"float-widening", "Float widening", "a float stops equalling the same number once it is widened",
     "The float nearest to 0.1 is not the double nearest to 0.1."},
    {"fraction-lost", "Fraction lost", "the cast cuts or rounds a fraction",
     "Keys that differ only after the point become one."},
    {"number-format", "Number format", "a key is written with a decimal comma or thousands separators",
     "Engines read neither, and 1,234 can mean two numbers. Export the key again without formatting."},
    {"string-prefix-as-number", "Text read as a number", "text is read as its leading digits, or as 0",
     "The engine takes what it can of text that is not a number, and raises no error."},
    {"date-vs-timestamp", "Date against timestamp", "one key is a day and the other has a time",
     "A date counts as its midnight, so any other time of that day matches nothing."},
    {"char-padding", "char(n) padding", "trailing spaces count on one side only",
     "A char(n) column gains or drops padding that a string column keeps as it is."},
    {"collation", "Collation", "the collation takes different text for equal",
     "It ignores case, accents and width, so keys that differ only in those are joined."},
    {"invisible-character", "Invisible character", "the keys differ in characters that you cannot see",
     "TRIM removes only ordinary spaces: not tabs, line breaks or no-break spaces."},
    {"whitespace", "Spaces at the ends", "the keys differ in spaces at their ends",
     "A space counts as much as any other character."},
    {"base64-damage", "Base64 damage", "the same bytes are written in two forms of Base64",
     "Line wraps, a + turned to a space, escapes, the alphabet or the padding differ."},
    {"letter-case", "Letter case", "the keys differ in upper and lower case",
     "This engine compares bytes, so case counts, in hex digests too."},
    {"unicode-normalisation", "Unicode form", "one text is stored in two Unicode forms",
     "An accent can be part of its letter or follow it, and digits and letters come in two widths."},
    {"leading-zeros", "Leading zeros", "one side has lost its leading zeros",
     "As text, 007 is not 7. The zeros go when a code passes through a number column or a spreadsheet."},
    {"float-suffix", "Trailing .0", "one side writes its numbers with .0",
     "As text, 7.0 is not 7. A column of integers with a gap in it often comes back as floats."},
    {"date-format", "Date format", "the dates are spelled in different ways",
     "Only yyyy-mm-dd is read alike everywhere."},
    {"scientific-notation", "Scientific notation", "{their} key was saved in scientific notation",
     "The last digits are gone for good, so no cast can bring the match back. Export the ids again, as text."},
    {"spreadsheet-15-digits", "Cut to 15 digits", "a spreadsheet turned every digit after the 15th to 0",
     "Those digits are gone for good, so no cast can bring the match back. Export the ids again, as text."},
    {"truncated-key", "Truncated key", "one side's keys were cut short",
     "A column was too narrow and the ends are gone for good. Widen it and load the keys again."},
    {"empty-string-key", "Empty key", "empty keys match each other",
     "The empty string is a value, unlike NULL, so every empty key joins every other."},
    {"not-in-null", "NULL in NOT IN", "the NOT IN list holds a NULL",
     "No key is known to differ from NULL, so the test is never true. NOT EXISTS has no such trap."},
    {"failed-cast", "Failed cast", "a key does not convert",
     "Such a key becomes NULL and matches nothing, or fails the query."},
    {"cast-changes-value", "Cast changes the value", "the cast reads a key as another value",
     "Each engine has its own ideas about odd spellings, overflow and days that do not exist."},
    {"does-not-fit-type", "Does not fit its type", "a cell does not fit its declared type",
     "A column of that type could not hold it, so it is left out of the match. Check the type."},
    {"type-mismatch", "Types refused", "the engine refuses these types", "Cast the keys to one type."},
    {"duplicate-key-fanout", "Repeated key", "{their} key repeats on the right",
     "Each such row comes back once for every repeat, so sums and counts grow."},
    {"null-key", "NULL key", "{their} key is NULL", "NULL matches nothing, not even another NULL."},
}};

} // namespace

std::vector<Cause> causesIn(CauseSet causes)
{
    std::vector<Cause> list;
    for (; causes != 0; causes &= causes - 1)
        list.push_back(static_cast<Cause>(std::countr_zero(causes)));
    return list;
}

const CauseWords& wordsFor(Cause cause)
{
    return causeWords.at(static_cast<std::size_t>(cause));
}

std::optional<Cause> causeWithId(std::string_view id)
{
    const auto* found = std::ranges::find(causeWords, id, &CauseWords::id);
    return found == causeWords.end() ? std::nullopt : std::optional(static_cast<Cause>(found - causeWords.begin()));
}

RowCauses::RowCauses(std::size_t rows, std::size_t leftRows)
    : m_isInUse(rangeCount(rows)), m_causes(rows), m_witnesses(leftRows)
{
}

void RowCauses::clearRangeOf(Row row)
{
    const std::scoped_lock lock(m_clearing);
    if (hasAnyNear(row))
        return;
    const auto fill = [begin = row - row % rowsPerRange](auto& values, std::uint32_t value) {
        std::fill(values.begin() + std::min(begin, values.size()),
                  values.begin() + std::min(begin + rowsPerRange, values.size()), value);
    };
    fill(m_causes, 0);
    fill(m_witnesses, noRow);
    m_isInUse[row / rowsPerRange].store(true, std::memory_order_release);
}

Severity RowCauses::severity(Cause cause) const
{
    for (const Severity level : {Severity::Fault, Severity::Possible}) {
        if ((m_rated.at(static_cast<std::size_t>(level)) & only(cause)) != 0)
            return level;
    }
    return Severity::Note;
}

} // namespace inquest
