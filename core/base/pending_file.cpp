#include "core/base/pending_file.h"

#include "core/base/problem.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstring>

namespace inquest {
namespace {

[[noreturn]] void failToWrite(const std::filesystem::path& target, int error)
{
    fail(fmt::format("{} cannot be written: {}.", target.string(), std::strerror(error)), "Choose another place.");
}

/// 0, or the error.
int flushToDisk(const std::filesystem::path& path)
{
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    const int error = fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    return error;
}

} // namespace

PendingFile::PendingFile(std::filesystem::path target, Existing existing)
    : m_target(std::move(target)), m_existing(existing)
{
    refuseExisting();
    std::string pattern = std::filesystem::absolute(m_target).replace_filename(".inquest-part-XXXXXX").string();
    const int descriptor = mkstemp(pattern.data());
    if (descriptor < 0)
        failToWrite(m_target, errno);
    close(descriptor);
    m_path = pattern;
}

PendingFile::~PendingFile()
{
    unlink(m_path.c_str());
}

void PendingFile::refuseExisting() const
{
    std::error_code ignored;
    if (m_existing == Existing::Keep && exists(symlink_status(m_target, ignored)))
        fail(fmt::format("{} already exists.", m_target.string()), "Choose another name.");
}

void PendingFile::commit()
{
    if (const int error = flushToDisk(m_path))
        failToWrite(m_target, error);
    // A link cannot replace a file that appeared meanwhile, but not every file system has links.
    if (m_existing == Existing::Replace || link(m_path.c_str(), m_target.c_str()) != 0) {
        refuseExisting();
        if (rename(m_path.c_str(), m_target.c_str()) != 0)
            failToWrite(m_target, errno);
    }
    unlink(m_path.c_str());
    flushToDisk(m_path.parent_path());
}

} // namespace inquest
