#pragma once

#include "core/cipher/secret_key.h"
#include "core/store/case_file.h"

namespace inquest {

/// For all that SQLite holds at one time. It sorts and groups in unnamed temporary files, so few queries come near it.
inline constexpr std::int64_t maxQueryMemory = std::int64_t{1} << 30;

/// One query of the user's over a case, by SQLite's rules. It can change nothing and reach no other file.
/// Each scan runs it again.
class Query : public RowSource {
public:
    /// Fails, with the place, unless `sql` is one statement that only reads. `key` is for `encrypt` and `decrypt`.
    Query(const CaseFile& file, std::string sql, const SharedKey& key = nullptr);
    ~Query() override;

    [[nodiscard]] std::string name() const override { return "result"; }
    /// Names may repeat.
    [[nodiscard]] std::vector<ColumnInfo> columns() const override;
    void scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress) override;

    struct Page {
        Batch cells;
        bool hasMore = false;
    };
    /// Runs only as far as it has to. A page of very long rows may hold fewer than `count`.
    Page page(std::uint64_t first, std::size_t count, const Progress& progress);
    std::uint64_t countRows(const Progress& progress);

    /// What `CaseFile::addTable` needs to keep the result under this name. Fails if the query decrypts.
    [[nodiscard]] NewTable asTable(std::string tableName) const;

private:
    struct Session;
    std::unique_ptr<Session> m_session;
};

/// The state of the SQL page.
struct QueryView {
    std::string draft; ///< What the editor holds.
    std::string query; ///< What the result is of; empty while there is none.
    std::uint64_t firstRow = 0;
    std::uint64_t topRow = 0; ///< These two count from `firstRow`.
    std::optional<std::uint64_t> currentRow;
};

Json queryViewToJson(const QueryView& view);
QueryView queryViewFromJson(const Json& json);

/// SQLite's keywords, in upper case.
std::vector<std::string> sqlKeywords();
/// SQLite's functions and the product's.
std::vector<std::string> sqlFunctionNames();
/// In quotes only where it needs them.
std::string sqlName(std::string_view name);

} // namespace inquest
