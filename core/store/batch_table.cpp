#include "core/store/batch_table.h"

#include <fmt/format.h>
#include <sqlite3.h>

namespace inquest {
namespace {

constexpr const char* batchModuleName = "inquest_batch";

struct BatchHandle : sqlite3_vtab {
    const BatchTable* table;
};

struct BatchCursor : sqlite3_vtab_cursor {
    const RowBatch& batch;
    const char* bytes;
    const RowBatch::Place* row;

    static BatchCursor& of(sqlite3_vtab_cursor* cursor) { return *static_cast<BatchCursor*>(cursor); }
};

int connectBatch(sqlite3* handle, void* owner, int /*count*/, const char* const* /*arguments*/, sqlite3_vtab** made,
                 char** /*error*/)
{
    const auto* table = static_cast<const BatchTable*>(owner);
    std::string declaration = "CREATE TABLE batch(c0";
    for (std::size_t column = 1; column < table->width(); ++column)
        declaration += fmt::format(", c{}", column);
    const int code = sqlite3_declare_vtab(handle, (declaration + ')').c_str());
    if (code == SQLITE_OK)
        *made = new BatchHandle{{}, table};
    return code;
}

int giveCell(sqlite3_vtab_cursor* base, sqlite3_context* result, int index)
{
    const BatchCursor& cursor = BatchCursor::of(base);
    const RowBatch::Place* cell = cursor.row + index;
    const char* text = cursor.bytes + cell->begin;
    // Another core wrote them, and there are too many columns for the processor to follow by itself.
    __builtin_prefetch(text + 64);
    __builtin_prefetch(cell + 128);
    if (!cell->isNull)
        sqlite3_result_text(result, text, static_cast<int>(cell->size), SQLITE_STATIC);
    return SQLITE_OK;
}

// With no xCreate, the table exists without being declared, and leaves nothing in the file.
const sqlite3_module batchModule{
    .xConnect = connectBatch,
    .xBestIndex = [](sqlite3_vtab*, sqlite3_index_info*) { return SQLITE_OK; },
    .xDisconnect =
        [](sqlite3_vtab* handle) {
            delete static_cast<BatchHandle*>(handle);
            return SQLITE_OK;
        },
    .xOpen =
        [](sqlite3_vtab* handle, sqlite3_vtab_cursor** made) {
            const RowBatch& batch = static_cast<BatchHandle*>(handle)->table->batch();
            *made = new BatchCursor{{}, batch, batch.bytes.data(), nullptr};
            return SQLITE_OK;
        },
    .xClose =
        [](sqlite3_vtab_cursor* cursor) {
            delete &BatchCursor::of(cursor);
            return SQLITE_OK;
        },
    .xFilter =
        [](sqlite3_vtab_cursor* cursor, int, const char*, int, sqlite3_value**) {
            BatchCursor::of(cursor).row = BatchCursor::of(cursor).batch.cells.begin();
            return SQLITE_OK;
        },
    .xNext =
        [](sqlite3_vtab_cursor* cursor) {
            BatchCursor::of(cursor).row += BatchCursor::of(cursor).batch.width;
            return SQLITE_OK;
        },
    .xEof = [](sqlite3_vtab_cursor* cursor) -> int {
        return BatchCursor::of(cursor).row == BatchCursor::of(cursor).batch.cells.end();
    },
    .xColumn = giveCell,
    .xRowid =
        [](sqlite3_vtab_cursor* cursor, sqlite3_int64* rowid) {
            *rowid = BatchCursor::of(cursor).row - BatchCursor::of(cursor).batch.cells.begin();
            return SQLITE_OK;
        },
};

} // namespace

void RowBatch::assign(const Batch& batch)
{
    width = batch.size();
    rows = batch.empty() ? 0 : batch.front().size();
    bytes.clear();
    cells.resize(rows * width);
    for (std::size_t index = 0; index < width; ++index) {
        const Column& column = batch[index];
        std::uint64_t begin = bytes.size();
        bytes += column.bytes();
        for (std::size_t row = 0; row < rows; ++row) {
            const std::size_t size = column.text(row).size();
            cells[row * width + index] = {begin, size, column.isNull(row)};
            begin += size;
        }
    }
}

BatchTable::BatchTable(const sqlite::Database& database, std::size_t width) : m_database(database), m_width(width)
{
    database.check(sqlite3_create_module(database.handle(), batchModuleName, &batchModule, this));
}

BatchTable::~BatchTable()
{
    sqlite3_create_module(m_database.handle(), batchModuleName, nullptr, nullptr);
}

} // namespace inquest
