#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace inquest {

/// A key as the user wrote it, or bytes derived from one. It cannot be copied or printed, and is wiped when it goes.
class SecretKey {
public:
    explicit SecretKey(std::string_view text) : m_bytes(text.begin(), text.end()) {}
    /// All zero.
    explicit SecretKey(std::size_t size) : m_bytes(size) {}
    SecretKey(SecretKey&&) noexcept = default;
    SecretKey(const SecretKey&) = delete;
    SecretKey& operator=(const SecretKey&) = delete;
    SecretKey& operator=(SecretKey&&) = delete;
    ~SecretKey() { shrink(0); }

    [[nodiscard]] std::size_t size() const { return m_bytes.size(); }
    [[nodiscard]] std::span<unsigned char> bytes() { return m_bytes; }
    [[nodiscard]] std::span<const unsigned char> bytes() const { return m_bytes; }
    [[nodiscard]] std::string_view text() const
    {
        return {reinterpret_cast<const char*>(m_bytes.data()), m_bytes.size()};
    }
    /// Wipes and drops all but the first `size` bytes.
    void shrink(std::size_t size);

private:
    std::vector<unsigned char> m_bytes;
};

/// How jobs share the user's key. Null while there is none.
using SharedKey = std::shared_ptr<const SecretKey>;

/// The file's text, less a byte order mark and one final line break. Fails if it is empty or too long to be a key.
SharedKey readKeyFile(const std::filesystem::path& path);

/// Overwrites memory in a way that the compiler cannot leave out.
void wipe(void* bytes, std::size_t size);

} // namespace inquest
