#include "core/text/base64.h"

#include "core/text/hex.h"
#include "core/text/invisible.h"

#include <algorithm>
#include <array>
#include <utility>

namespace inquest {
namespace {

constexpr std::string_view standardAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view urlAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

constexpr std::array<signed char, 256> sextets = [] {
    std::array<signed char, 256> values{};
    values.fill(-1);
    for (std::size_t value = 0; value < standardAlphabet.size(); ++value)
        values[static_cast<unsigned char>(standardAlphabet[value])] = static_cast<signed char>(value);
    return values;
}();

int sextet(char c)
{
    return sextets[static_cast<unsigned char>(c)];
}

bool isStandardAlphabet(std::string_view text)
{
    return !anyByteFlagged(text, [](std::uint64_t word) {
        return word | ~(bytesWithin(word, 'A', 'Z') | bytesWithin(word, 'a', 'z') | bytesWithin(word, '/', '9') |
                        bytesWithin(word, '+', '+'));
    });
}

std::string_view withoutPadding(std::string_view text)
{
    text.remove_suffix(text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0);
    return text;
}

/// Whether an encoder could have written these characters, and then `padding` or more equals signs.
bool endsLikeBase64(std::string_view data, std::size_t padding)
{
    // The last character's spare bits are zero.
    switch (data.size() % 4) {
    case 0: return padding == 0;
    case 2: return padding <= 2 && (sextet(data.back()) & 15) == 0;
    case 3: return padding <= 1 && (sextet(data.back()) & 3) == 0;
    default: return false;
    }
}

/// The character at `offset`, with a percent or backslash escape undone.
Decoded unescapedAt(std::string_view text, std::size_t offset, Base64Damage& damage)
{
    const std::string_view rest = text.substr(offset);
    const auto byteAfter = [&](std::string_view prefix) -> std::optional<Decoded> {
        const std::size_t size = prefix.size() + 2;
        if (!rest.starts_with(prefix) || rest.size() < size || !isHexDigits(rest.substr(prefix.size(), 2)))
            return std::nullopt;
        return Decoded{static_cast<char32_t>(hexDigit(rest[size - 2]) * 16 + hexDigit(rest[size - 1])), size};
    };
    if (rest[0] == '%') {
        damage.percentEscapes = true;
        // Escaped twice, a percent sign is itself %25.
        return byteAfter("%25").value_or(byteAfter("%").value_or(Decoded{'%', 1}));
    }
    if (rest[0] == '\\' && rest.size() > 1) {
        damage.backslashEscapes = true;
        const std::size_t known = std::string_view("nrt/").find(rest[1]);
        return known != std::string_view::npos ? Decoded{U"\n\r\t/"[known], 2}
                                               : byteAfter("\\u00").value_or(Decoded{'\\', 1});
    }
    return decodeUtf8(text, offset);
}

/// Leaves the standard alphabet and spaces in `data`, and returns the number of equals signs.
std::optional<std::size_t> collectData(std::string_view text, std::string& data, Base64Damage& damage)
{
    std::size_t padding = 0;
    bool afterBreak = false;
    // Spaces after a closing line break were never plus signs.
    const std::size_t closing = text.find_first_of("\t\r\n", text.find_last_not_of(" \t\r\n") + 1);
    data.clear();
    for (std::size_t offset = 0; offset < text.size();) {
        const std::string_view rest = text.substr(offset);
        const auto run = std::ranges::find_if(rest, [](char c) { return sextet(c) < 0; }) - rest.begin();
        const Decoded next = run > 0 ? Decoded{'A', static_cast<std::size_t>(run)} : unescapedAt(text, offset, damage);
        offset += next.size;
        const char c = next.code < 0x80 ? static_cast<char>(next.code) : '?';
        if ((c == '\r' || c == '\n') && !data.empty()) {
            afterBreak = true;
            continue;
        }
        if (isStrippable(next.code) || (c == ' ' && (padding > 0 || offset > closing))) {
            damage.invisibles = true;
            continue;
        }
        damage.lineWraps |= std::exchange(afterBreak, false);
        damage.urlSafe |= c == '-' || c == '_';
        const char standard = c == '-' ? '+' : c == '_' ? '/' : c;
        if (c == '=')
            ++padding;
        else if (padding > 0 || (c != ' ' && sextet(standard) < 0))
            return std::nullopt;
        else
            data += run > 0 ? rest.substr(0, next.size) : std::string_view(&standard, 1);
    }
    damage.invisibles |= afterBreak;
    return padding;
}

/// Whether so many characters make whole cipher blocks, or a SHA-1 digest.
bool isWholeBlocks(std::size_t characters)
{
    const std::size_t bytes = characters * 3 / 4;
    return characters % 4 != 1 && (bytes % 16 == 0 || bytes == 20);
}

/// A space was a plus sign; or, if that cannot be, filling at the ends; or else a line wrap.
bool resolveSpaces(std::string& data, std::size_t padding, Base64Damage& damage)
{
    if (data.find(' ') == std::string::npos)
        return endsLikeBase64(data, padding);
    const std::size_t end = data.find_last_not_of(' ') + 1;
    const std::size_t trimmedSize = end - std::min(data.find_first_not_of(' '), end);
    const bool onlyTrimmedFits = padding == 0 && isWholeBlocks(trimmedSize) && !isWholeBlocks(data.size());
    if (onlyTrimmedFits || !endsLikeBase64(data, padding)) {
        damage.invisibles = true;
        data = data.substr(end - trimmedSize, trimmedSize);
    }
    if (endsLikeBase64(data, padding)) {
        damage.plusAsSpace = data.find(' ') != std::string::npos;
        std::ranges::replace(data, ' ', '+');
        return true;
    }
    const std::size_t firstSpace = data.find(' ');
    damage.lineWraps = true;
    std::erase(data, ' ');
    return (firstSpace == 64 || firstSpace == 76) && endsLikeBase64(data, padding);
}

/// Words, numbers, hex and UUIDs. One random cipher block in millions would pass for one of them.
bool isSurelyOtherText(std::string_view data)
{
    bool allWords = true;
    bool allHex = true;
    for (std::size_t begin = 0; begin <= data.size() && (allWords || allHex);) {
        const std::size_t end = std::min(data.find_first_of("+/", begin), data.size());
        const std::string_view token = data.substr(begin, end - begin);
        const bool capitalised = !token.empty() && token[0] >= 'A' && allBytesWithin(token.substr(1), 'a', 'z');
        allWords &= capitalised || allBytesWithin(token, 'A', 'Z') || allBytesWithin(token, '0', '9');
        allHex &= isHexDigits(token);
        begin = end + 1;
    }
    return allWords || allHex;
}

/// Random Base64 mixes its cases all the time, where names in camel case have long runs of small letters.
bool mixesCases(std::string_view data)
{
    std::size_t capitals = 0;
    std::size_t small = 0;
    std::size_t inLongRuns = 0;
    std::size_t run = 0;
    for (const char c : data) {
        run = c >= 'a' && c <= 'z' ? run + 1 : 0;
        capitals += c >= 'A' && c <= 'Z' ? 1 : 0;
        small += run > 0 ? 1 : 0;
        inLongRuns += run == 3 ? 3 : run > 3 ? 1 : 0;
    }
    return capitals * 8 >= data.size() && small * 8 >= data.size() && inLongRuns * 2 < data.size();
}

/// Eight bytes, unpadded. Anything shorter needs its padding to be told from a code.
constexpr std::size_t shortestUnpadded = 11;

bool keptItsPadding(std::string_view repaired, const Base64Damage& damage)
{
    return repaired.ends_with('=') && !damage.paddingLost;
}

} // namespace

char* writeBase64(char* out, std::string_view bytes, bool urlSafe, bool padded)
{
    const char* alphabet = (urlSafe ? urlAlphabet : standardAlphabet).data();
    const auto byte = [&](std::size_t offset) { return std::uint32_t{static_cast<unsigned char>(bytes[offset])}; };
    const auto quartet = [&](std::uint32_t bits) {
        const std::array characters{alphabet[bits >> 18], alphabet[bits >> 12 & 63], alphabet[bits >> 6 & 63],
                                    alphabet[bits & 63]};
        std::memcpy(out, characters.data(), characters.size());
    };
    std::size_t offset = 0;
    for (; offset + 3 <= bytes.size(); offset += 3, out += 4)
        quartet(byte(offset) << 16 | byte(offset + 1) << 8 | byte(offset + 2));
    const std::size_t left = bytes.size() - offset;
    if (left == 0)
        return out;
    quartet(byte(offset) << 16 | (left == 2 ? byte(offset + 1) << 8 : 0));
    out[3] = out[left + 1] = '=';
    return out + (padded ? 4 : left + 1);
}

std::string toBase64(std::string_view bytes)
{
    std::string text(base64Size(bytes.size()), '\0');
    writeBase64(text.data(), bytes);
    return text;
}

bool isStrictBase64(std::string_view text)
{
    return text.size() % 4 == 0 && isStandardAlphabet(withoutPadding(text));
}

char* writeBase64Bytes(char* out, std::string_view text)
{
    std::uint32_t bits = 0;
    int count = 0;
    for (const char c : withoutPadding(text)) {
        bits = bits << 6 | static_cast<std::uint32_t>(sextet(c));
        count += 6;
        if (count >= 8) {
            count -= 8;
            *out++ = static_cast<char>(bits >> count);
        }
    }
    return out;
}

std::optional<std::string> fromBase64(std::string_view text)
{
    if (!isStrictBase64(text))
        return std::nullopt;
    std::string bytes(text.size() / 4 * 3, '\0');
    bytes.resize(writeBase64Bytes(bytes.data(), text) - bytes.data());
    return bytes;
}

std::optional<Base64Damage> readBase64(std::string_view text, std::string& repaired)
{
    Base64Damage damage;
    const std::optional<std::size_t> padding = collectData(text, repaired, damage);
    if (!padding || !resolveSpaces(repaired, *padding, damage))
        return std::nullopt;
    const std::size_t needed = (4 - repaired.size() % 4) % 4;
    damage.paddingLost = *padding < needed;
    repaired.append(needed, '=');
    return damage;
}

bool looksLikeBase64(std::string_view text)
{
    if (text.size() < 8 || allBytesWithin(text, '0', '9'))
        return false;
    std::string repaired;
    const std::optional<Base64Damage> damage = readBase64(text, repaired);
    if (!damage)
        return false;
    const std::string_view data = withoutPadding(repaired);
    if (keptItsPadding(repaired, *damage))
        return data.size() >= 6;
    const bool bothCases = std::ranges::any_of(data, [](char c) { return c >= 'a'; }) &&
                           std::ranges::any_of(data, [](char c) { return c >= 'A' && c <= 'Z'; });
    return data.size() >= 14 && !isSurelyOtherText(data) && (isWholeBlocks(data.size()) ? bothCases : mixesCases(data));
}

std::string_view repairBase64(std::string_view in, std::string& scratch)
{
    if (isStrictBase64(in) || allBytesWithin(in, '0', '9') || (in.size() < shortestUnpadded && isStandardAlphabet(in)))
        return in;
    const std::optional<Base64Damage> damage = readBase64(in, scratch);
    if (!damage)
        return in;
    const std::string_view data = withoutPadding(scratch);
    const bool padded = keptItsPadding(scratch, *damage) || (scratch.ends_with("==") && in.ends_with('='));
    return padded || (data.size() >= shortestUnpadded && !isSurelyOtherText(data)) ? std::string_view(scratch) : in;
}

} // namespace inquest
