#include "core/base/problem.h"
#include "core/read/input.h"
#include "core/read/limits.h"

#include <fmt/format.h>
#include <isa-l/igzip_lib.h>

#include <vector>

namespace inquest {
namespace {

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

} // namespace inquest
