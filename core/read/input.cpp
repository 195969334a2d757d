#include "core/read/input.h"

#include "core/base/problem.h"
#include "core/read/limits.h"

#include <fmt/format.h>
#include <isa-l/igzip_lib.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <vector>

namespace inquest {
namespace {

constexpr std::size_t streamBlockBytes = std::size_t{64} << 10;

class FileStream : public ByteStream {
public:
    explicit FileStream(const Input& input) : m_name(input.name), m_file(std::fopen(input.path.c_str(), "rbe"))
    {
        if (!m_file)
            refuse();
        std::error_code unknown;
        m_size = std::filesystem::file_size(input.path, unknown);
    }

    std::size_t read(char* into, std::size_t size) override
    {
        const std::size_t count = std::fread(into, 1, size, m_file.get());
        if (std::ferror(m_file.get()))
            refuse();
        m_done += count;
        return count;
    }
    [[nodiscard]] double fraction() const override { return m_done >= m_size ? 1 : double(m_done) / double(m_size); }

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    [[noreturn]] void refuse() const
    {
        fail(fmt::format("{} cannot be read: {}.", m_name, std::generic_category().message(errno)));
    }

    std::string m_name;
    std::unique_ptr<std::FILE, Close> m_file;
    std::uint64_t m_size = 0;
    std::uint64_t m_done = 0;
};

class MemoryStream : public ByteStream {
public:
    explicit MemoryStream(std::shared_ptr<const std::string> bytes) : m_bytes(std::move(bytes)) {}

    std::size_t read(char* into, std::size_t size) override
    {
        const std::size_t count = m_bytes->copy(into, size, m_done);
        m_done += count;
        return count;
    }
    [[nodiscard]] double fraction() const override
    {
        return m_bytes->empty() ? 1 : double(m_done) / double(m_bytes->size());
    }

private:
    std::shared_ptr<const std::string> m_bytes;
    std::size_t m_done = 0;
};

class GzipStream : public ByteStream {
public:
    GzipStream(std::string name, std::unique_ptr<ByteStream> packed)
        : m_name(std::move(name)), m_packed(std::move(packed)), m_block(streamBlockBytes)
    {
        isal_inflate_init(&m_state);
    }

    std::size_t read(char* into, std::size_t size) override
    {
        m_state.next_out = reinterpret_cast<std::uint8_t*>(into);
        m_state.avail_out = static_cast<std::uint32_t>(size);
        while (m_state.avail_out > 0) {
            const bool starved = m_state.avail_in == 0 && !refill();
            if (starved && m_place == Place::Between)
                break;
            unpack();
            if (starved && m_place != Place::Between && m_state.avail_out > 0)
                refuse("cut off");
        }
        m_unpackedBytes += size - m_state.avail_out;
        if (unpacksTooFar(m_packedBytes, m_unpackedBytes))
            refuseUnpacking(m_name);
        return size - m_state.avail_out;
    }
    [[nodiscard]] double fraction() const override { return m_packed->fraction(); }
    [[nodiscard]] std::uint64_t packedBytesUsed() const { return m_packedBytes - m_state.avail_in; }

private:
    /// A file is any number of members.
    enum class Place { Between, Header, Body };

    void unpack()
    {
        if (m_place == Place::Between) {
            isal_inflate_reset(&m_state);
            isal_gzip_header_init(&m_header);
            m_state.crc_flag = ISAL_GZIP_NO_HDR_VER;
            m_place = Place::Header;
        }
        // Left to read the header itself, isal_inflate loses its place in one that spans two blocks.
        const bool inHeader = m_place == Place::Header;
        const int status = inHeader ? isal_read_gzip_header(&m_state, &m_header) : isal_inflate(&m_state);
        if (status != ISAL_DECOMP_OK && status != ISAL_END_INPUT)
            refuse("damaged");
        if (inHeader && status == ISAL_DECOMP_OK)
            m_place = Place::Body;
        else if (m_state.block_state == ISAL_BLOCK_FINISH)
            m_place = Place::Between;
    }

    bool refill()
    {
        m_state.next_in = reinterpret_cast<std::uint8_t*>(m_block.data());
        m_state.avail_in = static_cast<std::uint32_t>(m_packed->read(m_block.data(), m_block.size()));
        m_packedBytes += m_state.avail_in;
        return m_state.avail_in > 0;
    }

    [[noreturn]] void refuse(std::string_view state) const
    {
        fail(fmt::format("{} is a gzip file that is {}.", m_name, state), "Copy or export it again.");
    }

    std::string m_name;
    std::unique_ptr<ByteStream> m_packed;
    std::vector<char> m_block;
    inflate_state m_state{};
    isal_gzip_header m_header{};
    Place m_place = Place::Between;
    std::uint64_t m_packedBytes = 0;
    std::uint64_t m_unpackedBytes = 0;
};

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

std::unique_ptr<ByteStream> openStored(const Input& input)
{
    if (input.bytes)
        return std::make_unique<MemoryStream>(input.bytes);
    return std::make_unique<FileStream>(input);
}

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

void refuseUnpacking(std::string_view name)
{
    fail(fmt::format("{} unpacks to more than the limit: 256 MiB, and beyond that 500 times its size.", name),
         "If you trust it, unpack it first.");
}

void checkUnpacking(const Input& input)
{
    if (!isGzip(input))
        return;
    GzipStream stream(input.name, openStored(input));
    std::vector<char> block(4 * streamBlockBytes);
    // The first block is not judged: its header packs badly, whatever follows.
    for (std::uint64_t before = 0; stream.read(block.data(), block.size()) == block.size();
         before = stream.packedBytesUsed()) {
        if (before > 0 && (stream.packedBytesUsed() - before) * maxPackingRatio > block.size())
            return;
    }
}

Input Input::file(const std::filesystem::path& path)
{
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error)
        fail(fmt::format("{} cannot be read: {}.", path.string(), error.message()));
    Input input{(path.has_filename() ? path : path.parent_path()).filename().string(), path};
    if (!is_regular_file(status) && !is_directory(status))
        input.bytes = std::make_shared<const std::string>(FileStream(input).readAll(input.name));
    return input;
}

Input Input::pasted(std::string name, std::string bytes)
{
    return {std::move(name), {}, std::make_shared<const std::string>(std::move(bytes))};
}

bool ByteStream::appendTo(std::string& bytes, std::size_t size)
{
    const std::size_t kept = bytes.size();
    bytes.resize(kept + size);
    bytes.resize(kept + read(bytes.data() + kept, size));
    return bytes.size() == kept + size;
}

std::string ByteStream::readUpTo(std::size_t size)
{
    std::string bytes;
    appendTo(bytes, size);
    return bytes;
}

std::string ByteStream::readAll(std::string_view name)
{
    std::string bytes;
    for (std::string block; !(block = readUpTo(streamBlockBytes)).empty(); bytes += block) {
        if (bytes.size() + block.size() > maxHeldBytes)
            fail(fmt::format("{} has to be held in memory, and is past the limit of {} GiB for that.", name,
                             maxHeldBytes >> 30),
                 "Save it as a CSV file.");
    }
    return bytes;
}

bool isGzip(const Input& input)
{
    return openStored(input)->readUpTo(2) == "\x1F\x8B";
}

std::unique_ptr<ByteStream> openBytes(const Input& input)
{
    if (isGzip(input))
        return std::make_unique<GzipStream>(input.name, openStored(input));
    return openStored(input);
}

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

void forEachBlock(ByteStream& stream, const std::function<bool(std::string_view)>& take, const Progress& progress)
{
    std::string buffer(4 * streamBlockBytes, '\0');
    for (std::size_t kept = 0;;) {
        const std::size_t size = kept + stream.read(buffer.data() + kept, buffer.size() - kept);
        const bool ended = size < buffer.size();
        const std::size_t whole = ended ? size : buffer.rfind('\n') + 1;
        if ((whole > 0 && !take({buffer.data(), whole})) || ended)
            return;
        progress.report(stream.fraction());
        kept = size - whole;
        std::memmove(buffer.data(), buffer.data() + whole, kept);
        if (kept >= maxRowBytes)
            fail(fmt::format("A line is longer than the limit of {} MiB.", maxRowBytes >> 20));
        if (whole == 0)
            buffer.resize(2 * buffer.size());
    }
}

void forEachLine(ByteStream& stream, const std::function<void(std::string_view, std::uint64_t)>& take,
                 const Progress& progress)
{
    std::uint64_t number = 0;
    const auto split = [&](std::string_view block) {
        while (!block.empty()) {
            std::string_view line = block.substr(0, block.find('\n'));
            block.remove_prefix(std::min(block.size(), line.size() + 1));
            line.remove_suffix(line.ends_with('\r') ? 1 : 0);
            take(line, ++number);
        }
        return true;
    };
    forEachBlock(stream, split, progress);
}

} // namespace inquest
