#pragma once

#include "core/base/progress.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace inquest {

/// A file or pasted bytes. Cheap to copy, and can be read any number of times.
struct Input {
    std::string name; ///< For messages: the file's name without its folder.
    std::filesystem::path path;
    std::shared_ptr<const std::string> bytes; ///< When set, these are read instead of the path.

    /// Fails if there is no such file. A pipe is read to its end at once, since it cannot be read twice.
    static Input file(const std::filesystem::path& path);
    static Input pasted(std::string name, std::string bytes);

    [[nodiscard]] bool isFolder() const { return !bytes && is_directory(path); }
};

inline constexpr std::size_t streamBlockBytes = std::size_t{64} << 10;

class ByteStream {
public:
    virtual ~ByteStream() = default;

    /// Fills `size` bytes, or fewer only at the end.
    virtual std::size_t read(char* into, std::size_t size) = 0;
    /// How much of the input lies behind, 0..1.
    [[nodiscard]] virtual double fraction() const = 0;

    /// Returns whether all `size` bytes came.
    bool appendTo(std::string& bytes, std::size_t size);
    std::string readUpTo(std::size_t size);
    /// The rest. Fails past `maxHeldBytes`, calling the input `name`.
    std::string readAll(std::string_view name);
};

/// The input's bytes as they are.
std::unique_ptr<ByteStream> openStored(const Input& input);

bool isGzip(const Input& input);
/// Unpacks gzip for as long as it is packed suspiciously well, so that a bomb is refused before any of its rows is
/// read.
void checkUnpacking(const Input& input);

/// The input's bytes, unpacked if they are gzip.
std::unique_ptr<ByteStream> openBytes(const Input& input);

/// The input's text as UTF-8, without its byte-order mark. The mark decides the encoding; without one it is `encoding`,
/// or UTF-8 if that is empty. Bytes that are not valid in the encoding pass through unchanged.
std::unique_ptr<ByteStream> openText(const Input& input, const std::string& encoding = {});

/// The encoding that `openText` uses.
std::string encodingOf(const Input& input, const std::string& encoding);

/// Hands over the stream in blocks of whole lines, for as long as `take` returns true.
void forEachBlock(ByteStream& stream, const std::function<bool(std::string_view)>& take, const Progress& progress);

/// Hands over each line without its LF or CR LF, with its number from 1.
void forEachLine(ByteStream& stream, const std::function<void(std::string_view, std::uint64_t)>& take,
                 const Progress& progress);

} // namespace inquest
