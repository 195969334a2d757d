#include "core/cipher/encoding.h"

#include "core/text/base64.h"
#include "core/text/hex.h"
#include "core/text/steps.h"

#include <algorithm>

namespace inquest {
namespace {

char* writeWrapped(char* out, std::string_view text, const Recipe::Wrap& wrap)
{
    using enum Recipe::Wrap::When;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, wrap.width);
        text.remove_prefix(line.size());
        out = std::ranges::copy(line, out).out;
        // Encoders count the bytes that they take in, so padding does not fill a line.
        const bool full = line.size() == wrap.width && !line.ends_with('=');
        if (!text.empty() || wrap.when == Every || (wrap.when == Full && full)) {
            if (wrap.crlf)
                *out++ = '\r';
            *out++ = '\n';
        }
    }
    return out;
}

std::optional<std::string_view> decodeHexText(std::string_view text, std::string& scratch)
{
    text = trimSpaces(stripInvisibles(text, scratch), scratch);
    // As MySQL and PostgreSQL print binary values.
    if (text.starts_with("0x") || text.starts_with("\\x"))
        text.remove_prefix(2);
    if (text.size() % 2 != 0 || !isHexDigits(text))
        return std::nullopt;
    // Where `text` is in `scratch`, nothing grows, and the bytes stay behind the digits that they come from.
    if (scratch.size() < text.size() / 2)
        scratch.resize(text.size() / 2);
    writeHexBytes(scratch.data(), text);
    return std::string_view(scratch.data(), text.size() / 2);
}

} // namespace

std::string_view encodeBytes(std::string_view bytes, Recipe::Encoding encoding, const Recipe::Wrap& wrap,
                             std::string& scratch)
{
    using enum Recipe::Encoding;
    const std::size_t longest = bytes.size() * 2 + 4;
    if (const std::size_t needed = wrap.width == 0 ? longest : longest * 4; scratch.size() < needed)
        scratch.resize(needed);
    char* const begin = scratch.data();
    char* const end = encoding == HexLower || encoding == HexUpper
                          ? writeHex(begin, bytes, encoding == HexUpper)
                          : writeBase64(begin, bytes, encoding == Base64Url || encoding == Base64UrlNoPad,
                                        encoding == Base64 || encoding == Base64Url);
    if (wrap.width == 0)
        return {begin, end};
    return {end, writeWrapped(end, {begin, end}, wrap)};
}

std::optional<std::string_view> decodeText(std::string_view text, bool hex, std::string& scratch)
{
    if (hex)
        return decodeHexText(text, scratch);
    text = withoutClosingControls(text);
    if (isStrictBase64(text))
        scratch.resize(text.size());
    else if (readBase64(text, scratch))
        text = scratch;
    else
        return std::nullopt;
    return std::string_view(scratch.data(), writeBase64Bytes(scratch.data(), text));
}

} // namespace inquest
