#include "core/base/pending_file.h"

#include "core/base/problem.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

namespace inquest {
namespace {

constexpr std::string_view pendingPrefix = ".inquest-part-";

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

/// Deletes what killed writers left behind. A living one holds a lock from before its first byte.
void removeAbandoned(const std::filesystem::path& folder)
{
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        if (!entry.path().filename().string().starts_with(pendingPrefix) || !entry.is_regular_file(ignored) ||
            entry.file_size(ignored) == 0 || entry.hard_link_count(ignored) > 1)
            continue;
        const int descriptor = open(entry.path().c_str(), O_RDONLY | O_CLOEXEC);
        if (descriptor < 0)
            continue;
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
            unlink(entry.path().c_str());
        close(descriptor);
    }
}

} // namespace

PendingFile::PendingFile(std::filesystem::path target, Existing existing)
    : m_target(std::move(target)), m_existing(existing)
{
    refuseExisting();
    const std::filesystem::path folder = absolute(m_target).parent_path();
    removeAbandoned(folder);
    std::string pattern = (folder / pendingPrefix).string() + "XXXXXX";
    m_descriptor = mkostemp(pattern.data(), O_CLOEXEC);
    if (m_descriptor < 0)
        failToWrite(m_target, errno);
    flock(m_descriptor, LOCK_EX);
    m_path = pattern;
}

PendingFile::~PendingFile()
{
    release();
}

void PendingFile::release()
{
    if (m_descriptor >= 0) {
        unlink(m_path.c_str());
        close(std::exchange(m_descriptor, -1));
    }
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
    release();
    flushToDisk(m_path.parent_path());
}

} // namespace inquest
