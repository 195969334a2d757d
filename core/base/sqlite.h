#pragma once

#include "core/base/column.h"
#include "core/base/progress.h"

#include <chrono>
#include <filesystem>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;
struct sqlite3_value;

namespace inquest::sqlite {

/// `name` in double quotes, as SQL spells an identifier.
std::string quoted(std::string_view name);

/// A number comes as SQLite prints it.
Cell cellOf(sqlite3_value* value);

class Database;

class Statement {
public:
    /// Parameters count from 1. Text is not copied: it must last until the statement has run.
    void bind(int parameter, Cell text);
    void bind(int parameter, std::int64_t number);
    void bindBlob(int parameter, std::string_view bytes);

    /// Starts over, with these as the first parameters.
    template <typename... Values>
    Statement& with(const Values&... values)
    {
        reset();
        int parameter = 0;
        (bind(++parameter, values), ...);
        return *this;
    }

    /// True while there is a row.
    bool step();
    /// Runs to the end, ready to run again.
    void run();
    void reset();

    [[nodiscard]] int columnCount() const;
    [[nodiscard]] std::string columnName(int column) const;
    /// Columns count from 0. The bytes last until the next step.
    [[nodiscard]] Cell cell(int column) const;
    [[nodiscard]] std::string text(int column) const { return std::string(cell(column).value_or("")); }
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] sqlite3_stmt* handle() const { return m_handle.get(); }

private:
    friend class Database;
    struct Finalize {
        void operator()(sqlite3_stmt* statement) const;
    };

    Statement(const Database& database, sqlite3_stmt* handle) : m_database(&database), m_handle(handle) {}

    const Database* m_database;
    std::unique_ptr<sqlite3_stmt, Finalize> m_handle;
};

/// One connection, for one thread at a time. It trusts nothing in the file: triggers, views and virtual tables are off.
/// Errors are thrown as Failures that name the file and the cause.
class Database {
public:
    enum class Mode {
        ReadOnly,
        ReadWrite, ///< Read-only where the file cannot be written. Never creates one.
        Immutable, ///< Takes no lock, reads no journal and makes no file beside it.
    };

    Database(const std::filesystem::path& path, Mode mode);
    /// An empty one, in memory.
    Database();
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    /// Any number of statements; rows are discarded.
    void execute(const std::string& sql) const;
    /// The same, tried again while another program is in the way, even where SQLite itself would not wait.
    void executeInTurn(const std::string& sql, const Progress& progress = {}) const;
    /// The first statement; what follows it goes to `rest`.
    [[nodiscard]] Statement prepare(std::string_view sql, std::string_view* rest = nullptr) const;
    /// The first value of the first row; 0 when there is none.
    [[nodiscard]] std::int64_t integer(std::string_view sql) const;

    /// How long to wait for another program's lock; at first, a minute. Gives the time that it replaces.
    std::chrono::milliseconds waitForLocks(std::chrono::milliseconds time) const;

    /// Throws unless `code` is a success: Cancelled after an interrupt, otherwise a Failure.
    void check(int code) const;
    [[nodiscard]] sqlite3* handle() const { return m_handle; }

private:
    Database(std::string fileName, const std::string& uri, int access);

    std::string m_fileName;
    sqlite3* m_handle = nullptr;
    mutable std::chrono::milliseconds m_lockWait{};
};

/// Rolls back unless committed.
class Transaction {
public:
    enum class Kind { Read, Write };

    Transaction(const Database& database, Kind kind, const Progress& progress = {});
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    void commit() { m_database.execute("COMMIT"); }

private:
    const Database& m_database;
};

/// While it lives, a stop request makes the running statement throw Cancelled.
class CancelScope {
public:
    CancelScope(const Database& database, const Progress& progress);
    ~CancelScope();
    CancelScope(const CancelScope&) = delete;
    CancelScope& operator=(const CancelScope&) = delete;

private:
    const Database& m_database;
    std::stop_token m_stop;
};

} // namespace inquest::sqlite
