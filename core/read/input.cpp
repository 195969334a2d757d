#include "core/read/input.h"

#include "core/base/problem.h"
#include "core/read/limits.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace inquest {
namespace {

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

} // namespace

std::unique_ptr<ByteStream> openStored(const Input& input)
{
    if (input.bytes)
        return std::make_unique<MemoryStream>(input.bytes);
    return std::make_unique<FileStream>(input);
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
