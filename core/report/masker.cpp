#include "core/report/masker.h"

#include "core/base/ascii.h"
#include "core/base/problem.h"
#include "core/base/shares.h"
#include "core/engines/engine.h"
#include "core/read/sql_tokens.h"
#include "core/splits/partitions.h"
#include "core/text/masking.h"
#include "core/text/steps.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>

namespace inquest::report {
namespace {

constexpr std::size_t charactersKeptAround = 20;
constexpr std::size_t longestGroupedNumber = 25; ///< In groups and commas.

constexpr std::size_t digitsOfACount = 10;
constexpr std::size_t digitsOfALongId = 16;

/// Chinese and Japanese have no spaces, so each of their characters is a word.
bool isWordCharacter(char32_t code)
{
    return code < 0x80 ? isAsciiLetterOrDigit(static_cast<char>(code)) : code >= 0xC0 && code < 0x2000;
}

/// Where words and signs start, and the end.
std::vector<std::size_t> wordBorders(std::string_view text)
{
    std::vector<std::size_t> borders;
    bool wasInWord = false;
    for (std::size_t at = 0; at < text.size();) {
        const Decoded character = decodeUtf8(text, at);
        const bool isInWord = isWordCharacter(character.code);
        if (!(std::exchange(wasInWord, isInWord) && isInWord))
            borders.push_back(at);
        at += character.size;
    }
    borders.push_back(text.size());
    return borders;
}

std::string folded(std::string_view text)
{
    std::string scratch;
    return std::string(lowerCase(text, scratch));
}

/// Where `isWanted` holds for a stretch of up to `longest` whole words and signs. The longest is asked about first.
template <typename IsWanted>
std::vector<ByteRange> findStretches(std::string_view text, std::size_t longest, IsWanted isWanted)
{
    const std::vector<std::size_t> borders = wordBorders(text);
    std::vector<ByteRange> places;
    for (std::size_t first = 0; first + 1 < borders.size();) {
        std::size_t last = std::min(first + longest, borders.size() - 1);
        while (last > first && !isWanted(text.substr(borders[first], borders[last] - borders[first])))
            --last;
        if (last > first)
            places.push_back({borders[first], borders[last]});
        first = std::max(last, first + 1);
    }
    return places;
}

/// Places that overlap are replaced as one.
template <typename StandIn>
std::string withStandIns(std::string_view text, std::vector<ByteRange> places, StandIn standInFor)
{
    std::ranges::sort(places, {}, &ByteRange::begin);
    std::string result;
    std::size_t done = 0;
    for (auto place = places.begin(); place != places.end();) {
        const std::size_t begin = place->begin;
        result += text.substr(done, begin - done);
        for (done = place->end; place != places.end() && place->begin < done; ++place)
            done = std::max(done, place->end);
        result += standInFor(text.substr(begin, done - begin));
    }
    return result.append(text.substr(done));
}

/// A name such as 1 or a could not be told from the words around it.
bool isDistinctive(std::string_view name)
{
    if (name.find_first_not_of("0123456789.,+- ") == std::string_view::npos)
        return std::ranges::count_if(name, isAsciiDigit) >= 4;
    return name.size() >= 3 && characterCount(name) >= 2 && name != "null" && name != "true" && name != "false";
}

/// Where a type ends, such as 2^53, is nobody's id.
bool isLimitOfAType(std::string_view number)
{
    std::uint64_t value = 0;
    return isAsciiDigits(number) &&
           std::from_chars(number.data(), number.data() + number.size(), value).ec == std::errc() &&
           (std::has_single_bit(value) || std::has_single_bit(value + 1) || std::has_single_bit(value - 1));
}

/// The digits of a number with commas that is too long for a count of rows. A story's figure may be an id.
std::string longGroupedNumber(std::string_view text)
{
    const std::string number = digitsOfGroupedNumber(text);
    return number.size() > digitsOfACount ? number : std::string();
}

/// With nothing to compare it with, keeps what is most often the defect: a long id's last digits, or leading zeros.
std::string maskedQuote(std::string_view text)
{
    if (isAsciiDigits(text) && text.size() >= digitsOfALongId)
        return maskValue(text, {text.size() - 3, text.size()}).bytes;
    return maskValue(text, {0, std::min(text.find_first_not_of('0'), text.size())}).bytes;
}

Span shortened(const MaskedValue& value)
{
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < value.bytes.size(); at += decodeUtf8(value.bytes, at).size)
        starts.push_back(at);
    if (starts.size() <= 4 * charactersKeptAround)
        return {value.bytes, Span::Kind::Value, value.mark.begin, value.mark.end};

    const std::size_t marked = std::ranges::lower_bound(starts, value.mark.begin) - starts.begin();
    Span span{.kind = Span::Kind::Value};
    bool wasKept = true;
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const bool isKept = index < charactersKeptAround || index + charactersKeptAround >= starts.size() ||
                            (index + charactersKeptAround / 2 >= marked && index < marked + charactersKeptAround / 2);
        if (index == marked)
            span.markBegin = span.markEnd = span.bytes.size();
        if (isKept)
            span.bytes.append(value.bytes, starts[index], decodeUtf8(value.bytes, starts[index]).size);
        else if (wasKept)
            span.bytes += "…";
        if (index >= marked && starts[index] < value.mark.end)
            span.markEnd = span.bytes.size();
        wasKept = isKept;
    }
    return span;
}

struct Folder {
    std::string_view column; ///< With its equals sign; it may be empty.
    std::string_view value;
};

std::vector<Folder> foldersOf(std::string_view partition)
{
    std::vector<Folder> folders;
    for (const std::string_view folder : splits::segmentsOf(partition)) {
        const std::string_view value = splits::spellingOf(folder);
        folders.push_back({folder.substr(0, folder.size() - value.size()), value});
    }
    return folders;
}

} // namespace

Masker::Masker(bool on, std::span<const TableInfo> tables) : m_on(on)
{
    for (const TableInfo& table : tables) {
        m_names.insert(folded(table.name));
        for (const ColumnInfo& column : table.columns)
            m_names.insert(folded(column.name));
    }
    for (const Engine* engine : allEngines())
        m_names.insert({std::string(engine->id()), folded(engine->name())});
}

Span Masker::value(Cell cell, ByteRange mark) const
{
    if (!cell || cell->empty())
        return remark(cell ? "empty" : "NULL");
    return shortened(m_on ? maskValue(*cell, mark) : MaskedValue{std::string(*cell), mark});
}

void Masker::replace(std::string text, std::string standIn)
{
    if (m_on)
        m_standIns.emplace(std::move(text), std::move(standIn));
}

void Masker::replacePartitions(const std::set<std::string>& names)
{
    // For each column, the start that all its values share, which tells no two apart.
    std::map<std::string_view, std::string_view> sharedStarts;
    for (const std::string& name : names) {
        for (const Folder& folder : foldersOf(name)) {
            std::string_view& start = sharedStarts.emplace(folder.column, folder.value).first->second;
            start = start.substr(0, firstDifference(start, folder.value).value_or(start.size()));
        }
    }
    std::map<std::string, std::vector<std::string>> byStandIn;
    for (const std::string& name : names) {
        std::string standIn;
        for (const Folder& folder : foldersOf(name)) {
            const std::size_t end = folder.value.size();
            const std::size_t lastTwo = end < 2 ? 0 : characterStart(folder.value, end - 2);
            const std::string hidden =
                maskValue(folder.value, {std::max(sharedStarts[folder.column].size(), lastTwo), end}).bytes;
            standIn += fmt::format("{}{}{}", standIn.empty() ? "" : "/", folder.column, hidden);
            hideInProse(folder.value);
            if (folder.value != name && isDistinctive(folder.value))
                replace(std::string(folder.value), hidden);
        }
        byStandIn[standIn].push_back(name);
    }
    for (const auto& [standIn, alike] : byStandIn) {
        for (std::size_t index = 0; index < alike.size(); ++index) {
            if (isDistinctive(alike[index]))
                replace(alike[index], alike.size() == 1 ? standIn : fmt::format("{}#{}", standIn, index + 1));
        }
    }
}

std::string Masker::sentence(std::string_view text) const
{
    constexpr std::size_t longestReplaced = 128;
    if (m_standIns.empty())
        return std::string(text);
    const auto hasStandIn = [&](std::string_view stretch) { return m_standIns.contains(stretch); };
    return withStandIns(text, findStretches(text, longestReplaced, hasStandIn),
                        [&](std::string_view stretch) { return m_standIns.find(stretch)->second; });
}

void Masker::hideInProse(std::string_view value)
{
    m_typedValues.emplace_back(value);
}

void Masker::learnQuotedCells(const CaseFile& file, const std::vector<std::string>& texts, const Progress& progress)
{
    if (!m_on)
        return;
    m_quotations = Quotations(texts, m_names);
    for (const std::string& value : m_typedValues)
        m_quotations.lookIn(value);
    const std::vector<TableInfo> tables = file.tables();
    for (std::size_t index = 0; index < tables.size(); ++index)
        m_quotations.lookIn(*file.openTable(tables[index].name), shareOf(progress, index, tables.size()));
}

std::string Masker::prose(std::string_view text) const
{
    if (!m_on)
        return std::string(text);
    const std::string said = sentence(text);
    std::vector<ByteRange> places = findStretches(said, longestGroupedNumber, [&](std::string_view stretch) {
        return !longGroupedNumber(stretch).empty() ||
               (std::ranges::count_if(stretch, isAsciiDigit) >= std::ptrdiff_t{digitsOfAnId} &&
                wordBorders(stretch).size() == 2 && !m_names.contains(folded(stretch)));
    });
    const auto withoutCommas = [](std::string_view stretch) {
        const std::string number = longGroupedNumber(stretch);
        return number.empty() ? std::string(stretch) : number;
    };
    std::erase_if(places, [&](ByteRange place) {
        return isLimitOfAType(withoutCommas(std::string_view(said).substr(place.begin, place.end - place.begin)));
    });
    std::ranges::copy(m_quotations.placesIn(said), std::back_inserter(places));
    return withStandIns(said, std::move(places),
                        [&](std::string_view stretch) { return maskedQuote(withoutCommas(stretch)); });
}

std::string Masker::sql(std::string_view text) const
{
    if (!m_on)
        return std::string(text);
    // The tokens take a backslash for an escape. SQLite does not, and a quote out of step would show the next value.
    std::string plain(text);
    std::ranges::replace(plain, '\\', '/');
    const Result<std::string> hidden = attempt([&] {
        std::string result;
        const char* done = plain.data();
        for (read::SqlTokens tokens(plain); !tokens.atEnd();) {
            const read::SqlToken token = tokens.take();
            const std::string_view gap(done, token.text.data());
            if (gap.find_first_not_of(" \t\r\n") == std::string_view::npos)
                std::ranges::remove_copy(gap, std::back_inserter(result), '\r');
            else if (!result.empty())
                result += gap.find('\n') == std::string_view::npos ? ' ' : '\n';
            const bool isQuoted = token.kind == read::SqlToken::Kind::String || token.text.starts_with('"');
            if (isQuoted && !m_names.contains(folded(token.name())) && !parseType(token.name()))
                result +=
                    fmt::format("{0}{1}{0}", token.text.front(), masked(token.text.substr(1, token.text.size() - 2)));
            else
                result += isAsciiDigit(token.text.front()) && token.text.size() > 2 ? maskedQuote(token.text)
                                                                                    : std::string(token.text);
            done = token.text.data() + token.text.size();
        }
        return result;
    });
    return hidden.value_or("-- Too long to mask");
}

} // namespace inquest::report
