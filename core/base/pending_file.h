#pragma once

#include <filesystem>

namespace inquest {

/// A private file beside `target` that takes its place only when it is whole, and is deleted otherwise.
class PendingFile {
public:
    enum class Existing { Keep, Replace };

    /// With `Keep`, a file at `target` is a failure, now or at the commit.
    PendingFile(std::filesystem::path target, Existing existing);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    /// An empty file to write to. Close it before the commit.
    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    /// Once this returns, the file survives a power cut.
    void commit();

private:
    void refuseExisting() const;
    void release();

    std::filesystem::path m_target;
    std::filesystem::path m_path;
    Existing m_existing;
    int m_descriptor = -1;
};

} // namespace inquest
