#include "core/base/problem.h"
#include "core/read/input.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <array>
#include <vector>

namespace inquest {
namespace {

icu::LocalUConverterPointer openConverter(const std::string& encoding)
{
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status))
        fail(fmt::format("'{}' is not the name of an encoding.", encoding),
             "Try one such as UTF-8, GB18030, Windows-1252, Shift_JIS or UTF-16LE.");
    return converter;
}

class DecodingStream : public ByteStream {
public:
    DecodingStream(std::unique_ptr<ByteStream> encoded, icu::LocalUConverterPointer converter)
        : m_encoded(std::move(encoded)), m_converter(std::move(converter)), m_units(4 * streamBlockBytes)
    {
    }

    std::size_t read(char* into, std::size_t size) override
    {
        std::size_t count = 0;
        while (count < size && (m_taken < m_text.size() || !m_ended)) {
            if (m_taken == m_text.size())
                decodeBlock();
            const std::size_t copied = m_text.copy(into + count, size - count, m_taken);
            m_taken += copied;
            count += copied;
        }
        return count;
    }
    [[nodiscard]] double fraction() const override { return m_encoded->fraction(); }

private:
    void decodeBlock()
    {
        const std::string block = m_encoded->readUpTo(streamBlockBytes);
        m_ended = block.size() < streamBlockBytes;
        m_text.clear();
        m_taken = 0;
        const char* next = block.data();
        for (UErrorCode status = U_INVALID_CHAR_FOUND; U_FAILURE(status);) {
            status = U_ZERO_ERROR;
            UChar* end = m_units.data();
            ucnv_toUnicode(m_converter.getAlias(), &end, end + m_units.size(), &next, block.data() + block.size(),
                           nullptr, static_cast<UBool>(m_ended), &status);
            icu::UnicodeString(false, m_units.data(), static_cast<int>(end - m_units.data())).toUTF8String(m_text);
            if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR)
                keepInvalidBytes();
        }
    }

    void keepInvalidBytes()
    {
        std::array<char, 32> bytes{};
        std::int8_t count = bytes.size();
        UErrorCode status = U_ZERO_ERROR;
        ucnv_getInvalidChars(m_converter.getAlias(), bytes.data(), &count, &status);
        m_text.append(bytes.data(), static_cast<std::uint8_t>(count));
    }

    std::unique_ptr<ByteStream> m_encoded;
    icu::LocalUConverterPointer m_converter;
    std::vector<UChar> m_units;
    std::string m_text;
    std::size_t m_taken = 0;
    bool m_ended = false;
};

struct TextStart {
    std::string encoding;
    int markBytes = 0;
};

TextStart findTextStart(const Input& input, const std::string& encoding)
{
    const std::string start = openBytes(input)->readUpTo(4);
    UErrorCode status = U_ZERO_ERROR;
    int markBytes = 0;
    const char* marked = ucnv_detectUnicodeSignature(start.data(), static_cast<int>(start.size()), &markBytes, &status);
    // The mark of UTF-7 is four ordinary Base64 characters.
    if (marked && std::string_view(marked).starts_with("UTF-") && std::string_view(marked) != "UTF-7")
        return {marked, markBytes};
    return {encoding.empty() ? "UTF-8" : encoding};
}

} // namespace

std::unique_ptr<ByteStream> openText(const Input& input, const std::string& encoding)
{
    const TextStart start = findTextStart(input, encoding);
    std::unique_ptr<ByteStream> stream = openBytes(input);
    stream->readUpTo(start.markBytes);
    icu::LocalUConverterPointer converter = openConverter(start.encoding);
    if (ucnv_getType(converter.getAlias()) == UCNV_UTF8)
        return stream;
    return std::make_unique<DecodingStream>(std::move(stream), std::move(converter));
}

std::string encodingOf(const Input& input, const std::string& encoding)
{
    return findTextStart(input, encoding).encoding;
}

} // namespace inquest
