#include "core/store/origin.h"

#include "core/base/problem.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <fstream>

namespace inquest {
namespace {

class Sha256 {
public:
    Sha256()
    {
        if (!m_context || !EVP_DigestInit_ex(m_context.get(), EVP_sha256(), nullptr))
            fail("OpenSSL offers no SHA-256.");
    }
    void add(std::string_view bytes) { EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size()); }
    std::string hex()
    {
        std::array<unsigned char, 32> digest{};
        EVP_DigestFinal_ex(m_context.get(), digest.data(), nullptr);
        return fmt::format("{:02x}", fmt::join(digest, ""));
    }

private:
    std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> m_context{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

Origin hashFile(const std::filesystem::path& path, const Progress& progress)
{
    Origin origin{path.filename().string()};
    std::ifstream file(path, std::ios::binary);
    std::string block(std::size_t{256} << 10, '\0');
    Sha256 hash;
    while (file.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0) {
        progress.check();
        hash.add(std::string_view(block).substr(0, file.gcount()));
        origin.bytes += file.gcount();
    }
    if (!file.eof())
        fail(fmt::format("{} could not be read to its end.", path.string()));
    origin.sha256 = hash.hex();
    return origin;
}

Origin hashFolder(const std::filesystem::path& folder, const Progress& progress)
{
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (entry.is_regular_file())
            files.push_back(entry.path().lexically_relative(folder).generic_string());
    std::ranges::sort(files);

    Origin origin{folder.filename().string()};
    Sha256 listing;
    for (const std::string& file : files) {
        const Origin part = hashFile(folder / file, progress);
        listing.add(fmt::format("{}  {}\n", part.sha256, file));
        origin.bytes += part.bytes;
    }
    origin.sha256 = listing.hex();
    return origin;
}

} // namespace

Origin originOfFile(const std::filesystem::path& path, const Progress& progress)
{
    if (is_directory(path))
        return hashFolder(canonical(path), progress);
    return is_regular_file(path) ? hashFile(path, progress) : Origin{path.filename().string()};
}

Origin originOfBytes(std::string name, std::string_view bytes)
{
    Sha256 hash;
    hash.add(bytes);
    return {std::move(name), bytes.size(), hash.hex()};
}

NewTable newTableFrom(const Input& input, const FileTable& source)
{
    NewTable table{.name = source.suggestedName()};
    if (input.bytes)
        table.origin = originOfBytes(input.name, *input.bytes);
    else
        table.file = input.path;
    return table;
}

} // namespace inquest
