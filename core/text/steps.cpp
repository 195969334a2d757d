#include "core/text/steps.h"

#include "core/base/parallel.h"
#include "core/base/problem.h"
#include "core/text/hex.h"
#include "core/text/invisible.h"

#include <fmt/format.h>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <mutex>
#include <set>

namespace inquest {
namespace {

/// Runs one of ICU's UTF-8 transformations, all of which pass invalid bytes through.
template <typename Transform>
[[gnu::noinline]] std::string_view throughIcu(std::string_view in, std::string& scratch, Transform transform)
{
    scratch.clear();
    icu::StringByteSink<std::string> sink(&scratch);
    UErrorCode status = U_ZERO_ERROR;
    transform(icu::StringPiece(in.data(), static_cast<std::int32_t>(in.size())), sink, status);
    if (U_FAILURE(status) != 0)
        fail(fmt::format("ICU could not change a value: {}.", u_errorName(status)));
    return scratch;
}

void flipAsciiCase(std::string_view in, std::string& out, char first)
{
    constexpr std::uint64_t topBits = 0x8080808080808080;
    out.reserve(in.size() + 8);
    out.assign(in).append(8, ' ');
    for (std::size_t offset = 0; offset < in.size(); offset += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, out.data() + offset, sizeof word);
        word ^= (bytesWithin(word & ~topBits, first, first + 25) & ~word & topBits) >> 2;
        std::memcpy(out.data() + offset, &word, sizeof word);
    }
    out.resize(in.size());
}

/// Gives up at a letter that changes its length, and at the two whose lower case is not just one other letter.
bool lowerWideInPlace(std::string& text)
{
    for (std::size_t offset = 0; offset < text.size();) {
        const Decoded next = decodeUtf8(text, offset);
        const auto code = static_cast<UChar32>(next.code);
        if (const UChar32 lower = code < 0x80 ? code : u_tolower(code); lower != code) {
            if (code == U'İ' || code == U'Σ' || std::cmp_not_equal(U8_LENGTH(lower), next.size))
                return false;
            U8_APPEND_UNSAFE(text, offset, lower);
        } else {
            offset += next.size;
        }
    }
    return true;
}

/// Changes the letters from `first` on to the other case.
template <auto mapCase>
std::string_view changeCase(std::string_view in, std::string& scratch, char first)
{
    const auto last = static_cast<char>(first + 25);
    if (!anyByteFlagged(in, [=](std::uint64_t word) { return word | bytesWithin(word, first, last); }))
        return in;
    const bool isWide = !isAscii(in);
    flipAsciiCase(in, scratch, first);
    if (isWide && (first != 'A' || !lowerWideInPlace(scratch))) {
        return throughIcu(in, scratch, [](icu::StringPiece text, icu::ByteSink& sink, UErrorCode& status) {
            mapCase("", 0, text, sink, nullptr, status);
        });
    }
    return scratch;
}

template <auto instance>
std::string_view toNormalForm(std::string_view in, std::string& scratch)
{
    if (isAscii(in))
        return in;
    return throughIcu(in, scratch, [](icu::StringPiece text, icu::ByteSink& sink, UErrorCode& status) {
        if (const icu::Normalizer2* normalizer = instance(status))
            normalizer->normalizeUTF8(0, text, sink, nullptr, status);
    });
}

using Utf8CaseMap = void (*)(const char*, std::uint32_t, icu::StringPiece, icu::ByteSink&, icu::Edits*, UErrorCode&);

bool isDigits(std::string_view text)
{
    return !text.empty() && allBytesWithin(text, '0', '9');
}

} // namespace

Cell takePart(std::string_view in, std::string_view separator, int part)
{
    if (part < 1 || separator.empty())
        return part == 1 ? Cell(in) : Cell();
    const auto next = [&] { return separator.size() == 1 ? in.find(separator[0]) : in.find(separator); };
    for (; part > 1; --part) {
        const std::size_t found = next();
        if (found == std::string_view::npos)
            return std::nullopt;
        in.remove_prefix(found + separator.size());
    }
    return in.substr(0, next());
}

std::string_view stripInvisibles(std::string_view in, std::string& scratch)
{
    in = withoutClosingControls(in);
    if (allBytesWithin(in, ' ', '~'))
        return in;
    scratch.clear();
    std::size_t kept = 0;
    for (std::size_t offset = 0; offset < in.size();) {
        const Decoded character = decodeUtf8(in, offset);
        if (isStrippable(character.code)) {
            scratch += in.substr(kept, offset - kept);
            kept = offset + character.size;
        }
        offset += character.size;
    }
    return scratch.empty() ? in.substr(kept) : scratch.append(in.substr(kept));
}

std::u32string strippableCharacters(const Column& column)
{
    std::set<char32_t> all;
    std::mutex merging;
    parallelRanges(column.size(), [&](std::size_t begin, std::size_t end) {
        std::u32string found;
        for (std::size_t row = begin; row < end; ++row) {
            const std::string_view text = column.text(row);
            if (allBytesWithin(text, ' ', '~'))
                continue;
            for (std::size_t offset = 0; offset < text.size();) {
                const Decoded character = decodeUtf8(text, offset);
                if ((character.code < ' ' || character.code > '~') && isStrippable(character.code) &&
                    found.find(character.code) == std::u32string::npos)
                    found += character.code;
                offset += character.size;
            }
        }
        const std::scoped_lock lock(merging);
        all.insert(found.begin(), found.end());
    });
    return {all.begin(), all.end()};
}

std::string_view trimSpaces(std::string_view in, std::string& /*scratch*/)
{
    while (in.starts_with(' '))
        in.remove_prefix(1);
    while (in.ends_with(' '))
        in.remove_suffix(1);
    return in;
}

std::string_view lowerCase(std::string_view in, std::string& scratch)
{
    return changeCase<static_cast<Utf8CaseMap>(&icu::CaseMap::utf8ToLower)>(in, scratch, 'A');
}

std::string_view upperCase(std::string_view in, std::string& scratch)
{
    return changeCase<static_cast<Utf8CaseMap>(&icu::CaseMap::utf8ToUpper)>(in, scratch, 'a');
}

std::string_view normalise(std::string_view in, std::string& scratch)
{
    return toNormalForm<&icu::Normalizer2::getNFCInstance>(in, scratch);
}

std::string_view foldWidth(std::string_view in, std::string& scratch)
{
    return toNormalForm<&icu::Normalizer2::getNFKCInstance>(in, scratch);
}

std::string_view hexToBase64(std::string_view in, std::string& scratch)
{
    if (in.size() % 2 != 0 || !isHexDigits(in))
        return in;
    const std::size_t bytes = in.size() / 2;
    const std::size_t size = base64Size(bytes);
    scratch.resize(size + bytes);
    writeHexBytes(scratch.data() + size, in);
    writeBase64(scratch.data(), {scratch.data() + size, bytes});
    return {scratch.data(), size};
}

std::string_view stripPhonePrefix(std::string_view in, std::string_view countryCode, std::string& scratch)
{
    if (!allBytesWithin(in, '0', '~')) {
        scratch.resize(in.size());
        const auto isKept = [](char c) { return c >= '0' || phonePunctuation.find(c) == std::string_view::npos; };
        in = {scratch.data(), std::ranges::copy_if(in, scratch.data(), isKept).out};
    }
    const std::size_t mark = in.starts_with('+') ? 1 : in.starts_with("00") ? 2 : 0;
    return mark > 0 && in.substr(mark).starts_with(countryCode) ? in.substr(mark + countryCode.size()) : in;
}

std::string_view stripZeros(std::string_view in, std::string& /*scratch*/)
{
    if (!in.starts_with('0') || !isDigits(in))
        return in;
    return in.substr(std::min(in.find_first_not_of('0'), in.size() - 1));
}

std::string_view stripPointZero(std::string_view in, std::string& /*scratch*/)
{
    if (!in.ends_with('0'))
        return in;
    const std::size_t point = in.find_last_not_of('0');
    if (point == std::string_view::npos || in[point] != '.')
        return in;
    const std::string_view whole = in.substr(0, point);
    return isDigits(whole.substr(whole.starts_with('-') ? 1 : 0)) ? whole : in;
}

bool isCompactDate(std::string_view in)
{
    const auto isWithin = [&](std::size_t at, int least, int most) {
        const int pair = (in[at] - '0') * 10 + (in[at + 1] - '0');
        return (pair >= least) & (pair <= most);
    };
    return in.size() == 8 && (isWithin(0, 19, 20) & isWithin(4, 1, 12) & isWithin(6, 1, 31)) != 0 && isDigits(in);
}

std::string_view isoDate(std::string_view in, std::string& scratch)
{
    if (isCompactDate(in))
        return scratch.assign(in).insert(6, 1, '-').insert(4, 1, '-');
    if (in.size() < 8 || in.size() > 10 || (in[4] != '-' && in[4] != '/' && in[4] != '.'))
        return in;
    const std::size_t second = in[6] == in[4] ? 6 : 7;
    const std::string_view month = in.substr(5, second - 5);
    const std::string_view day = in.substr(second + 1);
    if ((in.size() == 10 && in[4] == '-') || in[second] != in[4] || day.size() > 2 || !isDigits(in.substr(0, 4)) ||
        !isDigits(month) || !isDigits(day))
        return in;
    scratch.assign(in.substr(0, 4));
    scratch.append(month.size() == 1 ? "-0" : "-").append(month).append(day.size() == 1 ? "-0" : "-").append(day);
    return scratch;
}

} // namespace inquest
