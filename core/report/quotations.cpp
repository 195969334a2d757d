#include "core/report/quotations.h"

#include "core/base/ascii.h"
#include "core/text/column_shape.h"
#include "core/text/steps.h"
#include "core/text/utf8.h"

#include <unicode/uchar.h>

namespace inquest::report {
namespace {

/// A longer quotation is found as phrases that overlap.
constexpr std::size_t wordsOfAPhrase = 4;
constexpr std::size_t bytesOfAPhrase = 64;
constexpr std::size_t tellingDigits = 4;
/// Enough Base64 holds every shorter word by chance.
constexpr std::size_t lettersRareInEncodedText = 8;
constexpr std::size_t shortestEncodedValue = 16;
constexpr unsigned firstBytesBits = 18;

/// Any column of free text holds these, and a note cannot be read without them. None is a usual name.
constexpr std::string_view commonWords = R"(
    a about after again all also always am an and another any are as at back be because been before being between both
    but by can cannot could did does each either else even every few first for from get gets give gives go goes got had
    has have her here him his how i if in into is it its just last left less like made make makes many me more most much
    must my neither never next no none nor not nothing now of off on once one only or other others our out over own
    right s same see she should since some still such t than that the their them then there these they this those three
    through to too two under until up us use used very was we were what when where whether which while who whose why
    with without would wrong yes yet you your
    answer base bigint byte bytes case cast cause cell char character characters column columns count data date decimal
    double empty engine error false fix float id ids int integer join joined joins key keys match matched matches null
    number numbers page query question result row rows select space sql step string table tables text timestamp true
    type types value values)";

std::string_view textAt(std::string_view text, ByteRange place)
{
    return text.substr(place.begin, place.end - place.begin);
}

enum class Script { None, Digits, Letters, Unspaced };

Script scriptOf(char32_t code)
{
    if (isInvalidByte(code))
        return Script::None;
    const auto category = U_GET_GC_MASK(static_cast<UChar32>(code));
    if ((category & (U_GC_L_MASK | U_GC_M_MASK)) == 0)
        return (category & U_GC_ND_MASK) != 0 ? Script::Digits : Script::None;
    const bool isThaiOrLao = code >= 0xE00 && code < 0xF00;
    return isThaiOrLao || (code >= 0x2E80 && code < 0xFF00) ? Script::Unspaced : Script::Letters;
}

/// Runs of letters and runs of digits. In a script without spaces, each character.
std::vector<ByteRange> wordsIn(std::string_view text)
{
    std::vector<ByteRange> words;
    Script previous = Script::None;
    for (std::size_t at = 0; at < text.size();) {
        const auto [code, size] = decodeUtf8(text, at);
        const Script script = scriptOf(code);
        if (script != Script::None && (script != previous || script == Script::Unspaced))
            words.push_back({at, at});
        at += size;
        if (script != Script::None)
            words.back().end = at;
        previous = script;
    }
    return words;
}

/// Calls `take` with each run of up to `wordsOfAPhrase` words, and the place that it covers.
template <typename Take>
void forEachPhrase(std::string_view text, Take take)
{
    const std::vector<ByteRange> words = wordsIn(text);
    for (std::size_t first = 0; first < words.size(); ++first) {
        for (std::size_t last = first; last < std::min(first + wordsOfAPhrase, words.size()); ++last)
            take(std::span(words).subspan(first, last - first + 1), ByteRange{words[first].begin, words[last].end});
    }
}

/// In one case, width and normal form. A story's figure writes an id with commas, which its cell does not have.
std::string comparable(std::string_view text)
{
    if (std::string number = digitsOfGroupedNumber(text);
        number.size() >= digitsOfAnId && number.size() <= bytesOfAPhrase)
        return number;
    std::string narrow;
    std::string lower;
    return std::string(lowerCase(foldWidth(text, narrow), lower).substr(0, bytesOfAPhrase));
}

std::size_t hashOfFirstBytes(std::string_view text)
{
    const auto byte = [&](std::size_t at) { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U; };
    return (byte(0) | byte(1) << 8 | byte(2) << 16) * 0x9E3779B1U >> (32 - firstBytesBits);
}

bool isCapitalAt(std::string_view text, std::size_t at)
{
    return u_isupper(static_cast<UChar32>(decodeUtf8(text, at).code)) != 0;
}

/// Shorter ones are counts, signs and abbreviations far more often than they are quotations.
bool isLongEnough(std::string_view written, std::string_view phrase)
{
    if (std::ranges::none_of(phrase, [](char byte) { return isAsciiLetter(byte) || (byte & 0x80) != 0; }))
        return std::ranges::count_if(phrase, isAsciiDigit) >= std::ptrdiff_t{tellingDigits};
    const bool isShortName = written.size() == 2 && isCapitalAt(written, 0) && written[1] >= 'a';
    return characterCount(phrase) >= 2 && (phrase.size() >= 3 || isShortName);
}

bool standsAsWords(std::string_view value, std::size_t begin, std::size_t end)
{
    const auto isBorder = [&](std::size_t at) {
        if (at == 0 || at == value.size())
            return true;
        const Script script = scriptOf(decodeUtf8(value, at).code);
        return script == Script::Unspaced || script != scriptOf(decodeUtf8(value, characterStart(value, at - 1)).code);
    };
    return isBorder(begin) && isBorder(end);
}

} // namespace

std::string digitsOfGroupedNumber(std::string_view text)
{
    std::string number;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool isCommaPlace = at > 0 && (text.size() - at) % 4 == 0;
        if (isCommaPlace ? text[at] != ',' : !isAsciiDigit(text[at]))
            return {};
        number.append(isCommaPlace ? 0 : 1, text[at]);
    }
    return number;
}

Quotations::Quotations(const std::vector<std::string>& texts, const std::set<std::string>& publicNames)
    : m_firstBytes(std::size_t{1} << firstBytesBits)
{
    std::set<std::string> names{"null", "true", "false"};
    std::set<std::string> harmless;
    const auto addHarmless = [&](std::string_view text) {
        for (const ByteRange word : wordsIn(text))
            harmless.insert(comparable(textAt(text, word)));
    };
    addHarmless(commonWords);
    for (const std::string& name : publicNames) {
        names.insert(comparable(name));
        addHarmless(name);
    }

    for (const std::string_view text : texts) {
        forEachPhrase(text, [&](std::span<const ByteRange> words, ByteRange place) {
            const std::string_view written = textAt(text, place);
            std::string phrase = comparable(written);
            if (!isLongEnough(written, phrase) || names.contains(phrase))
                return;
            const auto isHarmless = [&](ByteRange word) { return harmless.contains(comparable(textAt(text, word))); };
            const bool isCommon = words.size() < wordsOfAPhrase && std::ranges::all_of(words, isHarmless);
            const bool hadCommas = phrase.size() < written.size() && phrase == digitsOfGroupedNumber(written);
            const Fit fit = isCommon ? Fit::WholeValue : hadCommas ? Fit::WholeWords : fitByLength(written, phrase);
            seek(std::move(phrase), fit);
        });
    }
}

Quotations::Fit Quotations::fitByLength(std::string_view written, std::string_view phrase)
{
    const auto hasAfterFirst = [&](char low, char high) {
        return std::ranges::any_of(written.substr(1), [=](char byte) { return byte >= low && byte <= high; });
    };
    const bool looksLikeCode =
        std::ranges::any_of(phrase, isAsciiDigit) || (hasAfterFirst('A', 'Z') && hasAfterFirst('a', 'z'));
    if (phrase.size() < (looksLikeCode || isCapitalAt(written, 0) ? 4 : 6))
        return Fit::WholeWords;
    return looksLikeCode || phrase.size() >= lettersRareInEncodedText ? Fit::InsideEvenEncoded : Fit::Inside;
}

void Quotations::seek(std::string phrase, Fit fit)
{
    if (const auto known = m_starts.find(phrase); known != m_starts.end() && known->second.fit != Fit::Never) {
        known->second.fit = std::max(known->second.fit, fit);
        return;
    }
    const std::string_view kept = m_phrases.emplace_back(std::move(phrase));
    for (std::size_t size = 2; size <= kept.size(); ++size)
        ++m_starts[kept.substr(0, size)].sought;
    m_starts[kept].fit = fit;
    std::string start(kept.substr(0, 3));
    for (int third = 0; kept.size() == 2 && third < 256; ++third)
        m_firstBytes[hashOfFirstBytes(start + static_cast<char>(third))] = true;
    m_firstBytes[hashOfFirstBytes(start)] = true;
}

void Quotations::keep(std::string_view phrase)
{
    m_found.emplace(phrase);
    m_starts[phrase].fit = Fit::Never;
    // What every row holds would otherwise be followed in every row.
    for (std::size_t size = 2; size <= phrase.size(); ++size) {
        if (const auto start = m_starts.find(phrase.substr(0, size)); --start->second.sought == 0)
            m_starts.erase(start);
    }
}

void Quotations::search(std::string_view value, bool isEncoded)
{
    const auto holds = [&](Fit fit, std::size_t begin, std::size_t end) {
        switch (fit) {
        case Fit::Never: return false;
        case Fit::WholeValue:
            return std::ranges::all_of(value.substr(0, begin), isAsciiSpace) &&
                   std::ranges::all_of(value.substr(end), isAsciiSpace);
        case Fit::WholeWords: return !isEncoded && standsAsWords(value, begin, end);
        case Fit::Inside: return !isEncoded;
        case Fit::InsideEvenEncoded: break;
        }
        return true;
    };
    for (std::size_t begin = 0; begin + 2 <= value.size(); ++begin) {
        if (!m_firstBytes[hashOfFirstBytes(value.substr(begin))])
            continue;
        for (std::size_t end = begin + 2; end <= value.size(); ++end) {
            const std::string_view phrase = value.substr(begin, end - begin);
            const auto start = m_starts.find(phrase);
            if (start == m_starts.end())
                break;
            if (holds(start->second.fit, begin, end))
                keep(phrase);
        }
    }
}

void Quotations::lookIn(std::string_view value, bool isEncoded)
{
    if (m_starts.empty())
        return;
    search(lowerCase(foldWidth(value, m_narrow), m_lower), isEncoded);
    // Nobody who reads a value off the screen types the invisible characters inside it.
    if (const std::string_view visible = stripInvisibles(value, m_visible); visible != withoutClosingControls(value))
        search(lowerCase(foldWidth(visible, m_narrow), m_lower), isEncoded);
}

void Quotations::lookIn(RowSource& table, const Progress& progress)
{
    if (m_starts.empty())
        return;
    std::vector<ColumnShape> shapes;
    std::string scratch;
    const auto take = [&](const Batch& batch) {
        for (std::size_t column = 0; column < batch.size(); ++column) {
            if (column == shapes.size())
                shapes.push_back(guessShape(batch[column]));
            for (std::size_t row = 0; row < batch[column].size(); ++row) {
                const std::string_view value = batch[column].text(row);
                lookIn(value, shapes[column].isEncoded() && value.size() >= shortestEncodedValue &&
                                  shapes[column].fits(value, scratch));
            }
        }
    };
    table.scan({}, take, progress);
}

std::vector<ByteRange> Quotations::placesIn(std::string_view text) const
{
    std::vector<ByteRange> places;
    forEachPhrase(text, [&](std::span<const ByteRange>, ByteRange place) {
        if (m_found.contains(comparable(textAt(text, place))))
            places.push_back(place);
    });
    return places;
}

} // namespace inquest::report
