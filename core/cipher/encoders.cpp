#include "core/cipher/encoders.h"

#include "core/cipher/encoding.h"

#include <algorithm>
#include <array>

namespace inquest {
namespace {

struct KnownEncoder {
    std::string_view name;
    Recipe::Wrap wrap;
};

using When = Recipe::Wrap::When;

// As recorded in tests/data/ciphers/README.md. BASE64Encoder writes the platform's line separator.
constexpr auto knownEncoders = std::to_array<KnownEncoder>({
    {"commons-codec 1.4 (encodeBase64String)", {76, true, When::Every}},
    {"commons-codec's encodeBase64Chunked", {76, true, When::Every}},
    {"BASE64Encoder.encodeBuffer on Windows", {76, true, When::Every}},
    {"Android's Base64.DEFAULT", {76, false, When::Every}},
    {"Python's encodebytes", {76, false, When::Every}},
    {"coreutils base64", {76, false, When::Every}},
    {"BASE64Encoder.encodeBuffer", {76, false, When::Every}},
    {"openssl base64", {64, false, When::Every}},
    {"Spark's base64 since 3.3", {76, true, When::Between}},
    {"Java's MIME encoder", {76, true, When::Between}},
    {"MySQL's TO_BASE64", {76, false, When::Between}},
    {"PostgreSQL's encode", {76, false, When::Full}},
    {"BASE64Encoder.encode", {76, false, When::Full}},
    {"BASE64Encoder.encode on Windows", {76, true, When::Full}},
});

} // namespace

std::vector<Recipe::Wrap> knownWraps()
{
    std::vector<Recipe::Wrap> wraps(1);
    for (const KnownEncoder& encoder : knownEncoders) {
        if (std::ranges::count(wraps, encoder.wrap) == 0)
            wraps.push_back(encoder.wrap);
    }
    return wraps;
}

std::vector<std::string> encodersWriting(std::span<const std::string> values)
{
    std::array<std::size_t, knownEncoders.size()> written{};
    std::string decoded;
    std::string encoded;
    for (const std::string& value : values) {
        const auto bytes = value.find('\n') == std::string::npos ? std::nullopt : decodeText(value, false, decoded);
        for (std::size_t index = 0; bytes && index < knownEncoders.size(); ++index)
            written[index] +=
                encodeBytes(*bytes, Recipe::Encoding::Base64, knownEncoders[index].wrap, encoded) == value ? 1 : 0;
    }
    const std::size_t most = std::max(std::ranges::max(written), std::size_t{1});
    std::vector<std::string> names;
    for (std::size_t index = 0; index < knownEncoders.size(); ++index) {
        if (written[index] == most)
            names.emplace_back(knownEncoders[index].name);
    }
    return names;
}

} // namespace inquest
