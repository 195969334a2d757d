#include "core/cipher/secret_key.h"

#include "core/base/problem.h"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <sys/resource.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace inquest {
namespace {

/// A crash would otherwise write keys and plain text to disk, in any program that links this file.
[[maybe_unused]] const int coreDumpsOff = [] {
    const rlimit none{};
    return setrlimit(RLIMIT_CORE, &none);
}();

} // namespace

void wipe(void* bytes, std::size_t size)
{
    if (size > 0)
        OPENSSL_cleanse(bytes, size);
}

void SecretKey::shrink(std::size_t size)
{
    if (size >= m_bytes.size())
        return;
    wipe(m_bytes.data() + size, m_bytes.size() - size);
    m_bytes.resize(size);
}

SharedKey readKeyFile(const std::filesystem::path& path)
{
    constexpr std::size_t maxKeyBytes = 4096;
    // The messages leave the path out, since somebody will give the key itself in its place.
    const auto refuse = [] {
        fail(fmt::format("The key file cannot be read: {}.", std::strerror(errno)),
             "Give the path of a file that holds the key.");
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
    if (!file)
        refuse();
    // A buffer would keep a copy that nothing wipes.
    std::setvbuf(file.get(), nullptr, _IONBF, 0);
    SecretKey contents(maxKeyBytes + 1);
    contents.shrink(std::fread(contents.bytes().data(), 1, contents.size(), file.get()));
    if (std::ferror(file.get()) != 0)
        refuse();
    if (contents.size() > maxKeyBytes)
        fail(fmt::format("The key file is longer than {} bytes.", maxKeyBytes), "It should hold the key's text alone.");

    std::string_view text = contents.text();
    if (text.starts_with("\xEF\xBB\xBF"))
        text.remove_prefix(3);
    if (text.ends_with('\n'))
        text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
    if (text.empty())
        fail("The key file is empty.", "It should hold the key's text.");
    return std::make_shared<const SecretKey>(text);
}

} // namespace inquest
