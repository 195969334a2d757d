#include "core/store/connections.h"

#include "core/base/problem.h"
#include "core/store/catalog.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

namespace inquest {
namespace {

using sqlite::Database;
using sqlite::Transaction;

bool canWrite(const std::filesystem::path& path)
{
    return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0;
}

// SQLite puts the journals beside the file that a link points to.
std::filesystem::path realFile(const std::filesystem::path& path)
{
    std::error_code error;
    std::filesystem::path real = canonical(path, error);
    if (error)
        fail(fmt::format("{} cannot be opened: {}.", path.string(), error.message()));
    if (!is_regular_file(real))
        fail(fmt::format("{} is not an Inquest case: it is not a file.", path.string()));
    return real;
}

} // namespace

std::filesystem::path journalPath(const std::filesystem::path& database, std::string_view suffix)
{
    return database.string().append(suffix);
}

CaseConnections::CaseConnections(const std::filesystem::path& path, CaseFile::Access access) : m_path(realFile(path))
{
    const std::string name = m_path.filename().string();
    if (!canWrite(m_path) || !canWrite(m_path.parent_path())) {
        m_readOnlyReason = fmt::format("{} or its folder is read-only.", name);
        m_mode = Database::Mode::ReadOnly;
        if (catalog::needsLog(m_path) && !exists(journalPath(m_path, "-wal")))
            m_mode = Database::Mode::Immutable;
    } else if (access == CaseFile::Access::Read) {
        m_readOnlyReason = fmt::format("{} was opened for reading.", name);
    }

    m_writer = std::make_unique<Database>(m_path, m_mode);
    // A command can wait its turn, but someone at a window had better be told.
    const auto usualWait = m_writer->waitForLocks(std::chrono::seconds(access == CaseFile::Access::Edit ? 3 : 60));
    catalog::checkFormat(*m_writer, m_path);
    m_writer->execute("PRAGMA secure_delete = ON"); // What is removed from a case must not travel with it.
    if (!m_readOnlyReason.empty() || access == CaseFile::Access::Once)
        return;
    const Result<void> logging = attempt([this] { startLog(); });
    if (!logging) {
        m_readOnlyReason = logging.error().what;
        stopLog();
    } else if (access == CaseFile::Access::Edit) {
        claimEditing();
    }
    m_writer->waitForLocks(usualWait);
}

void CaseConnections::startLog()
{
    // Each change moves on to the file at once, so that a copy made while the case is open has it. The last query
    // makes SQLite create the log.
    m_writer->executeInTurn(
        "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 1; PRAGMA journal_size_limit = 4194304;"
        "PRAGMA user_version");
}

void CaseConnections::stopLog()
{
    m_writer->waitForLocks({});
    sqlite3_exec(m_writer->handle(), "PRAGMA journal_mode = DELETE", nullptr, nullptr, nullptr);
}

void CaseConnections::claimEditing()
{
    // SQLite holds no lock on the log, so this one cannot disturb its own, and it ends with the process.
    m_editorLock = open(journalPath(m_path, "-wal").c_str(), O_RDONLY | O_CLOEXEC);
    if (m_editorLock >= 0 && flock(m_editorLock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        m_readOnlyReason = fmt::format("{} is open in another window.", m_path.filename().string());
}

CaseConnections::~CaseConnections()
{
    m_idleReaders.clear();
    if (m_mode == Database::Mode::ReadWrite)
        stopLog();
    if (m_editorLock >= 0)
        close(m_editorLock);
}

std::unique_ptr<Database> CaseConnections::connect() const
{
    auto database = std::make_unique<Database>(m_path, m_mode);
    database->execute("PRAGMA query_only = ON");
    return database;
}

void CaseConnections::read(const Work& work)
{
    std::unique_ptr<Database> reader;
    if (const std::scoped_lock lock(m_lending); !m_idleReaders.empty()) {
        reader = std::move(m_idleReaders.back());
        m_idleReaders.pop_back();
    }
    if (!reader)
        reader = connect();
    {
        const Transaction snapshot(*reader, Transaction::Kind::Read);
        work(*reader);
    }
    const std::scoped_lock lock(m_lending);
    m_idleReaders.push_back(std::move(reader));
}

void CaseConnections::write(const Work& work, const Progress& progress)
{
    if (!m_readOnlyReason.empty())
        fail(m_readOnlyReason, "Save the case under another name to change it.");
    const std::scoped_lock lock(m_writing);
    try {
        Transaction transaction(*m_writer, Transaction::Kind::Write, progress);
        work(*m_writer);
        progress.check();
        transaction.commit();
    } catch (...) {
        // Gives back the room that the abandoned pages took in the log, which may be all that the disk had.
        const auto wait = m_writer->waitForLocks(std::chrono::milliseconds(200));
        sqlite3_wal_checkpoint_v2(m_writer->handle(), nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
        m_writer->waitForLocks(wait);
        throw;
    }
}

} // namespace inquest
