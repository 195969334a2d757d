#pragma once

// The client's half of Trino's REST protocol, which Presto and openLooKeng share.

#include "core/base/rows.h"
#include "core/warehouse/server.h"

namespace inquest::warehouse {

inline constexpr std::uint64_t maxRowsFetched = 10'000'000;

/// The result of one query that reads. Each scan runs it anew, and nothing is sent before the first.
///
/// A scan that ends early, for whatever reason, tells the server to stop the query.
class RemoteRows : public RowSource {
public:
    /// Fails unless `sql` is a SELECT, SHOW or DESCRIBE. `declared`, if given, stands for the server's description of
    /// the columns, which is otherwise known after a scan.
    RemoteRows(Server server, std::string sql, std::vector<ColumnInfo> declared = {});

    [[nodiscard]] std::string name() const override { return "result"; }
    [[nodiscard]] std::vector<ColumnInfo> columns() const override { return m_columns; }
    /// Fails past `maxRowsFetched`.
    void scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress) override;

private:
    Server m_server;
    std::string m_sql;
    std::vector<ColumnInfo> m_columns;
};

/// A whole result.
MemoryTable fetchAll(const Server& server, const std::string& sql, const Progress& progress);

} // namespace inquest::warehouse
