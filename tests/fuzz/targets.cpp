#include "tests/fuzz/targets.h"

#include "core/base/problem.h"
#include "core/engines/engine.h"
#include "core/read/declarations.h"
#include "core/read/join_query.h"
#include "core/read/open.h"
#include "core/report/export.h"
#include "core/splits/analysis.h"
#include "core/text/base64.h"
#include "core/text/reveal.h"
#include "core/text/unescape.h"
#include "core/text/utf8.h"
#include "tests/core/read/workbooks.h"

#include <fmt/format.h>
#include <unistd.h>

#include <stdexcept>

namespace inquest::fuzz {
namespace {

void require(bool holds, const char* promise)
{
    if (!holds)
        throw std::logic_error(promise);
}

/// Takes the first byte as a choice among `count`.
std::size_t takeChoice(std::string_view& bytes, std::size_t count)
{
    if (bytes.empty())
        return 0;
    const auto choice = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    return choice % count;
}

std::string_view takeUntil(std::string_view& bytes, char end)
{
    const std::string_view piece = bytes.substr(0, bytes.find(end));
    bytes.remove_prefix(std::min(bytes.size(), piece.size() + 1));
    return piece;
}

Input inputOf(std::string_view bytes)
{
    return Input::pasted("input", std::string(bytes));
}

bool sameCells(const Column& a, const Column& b)
{
    std::size_t row = 0;
    while (a.size() == b.size() && row < a.size() && a[row] == b[row])
        ++row;
    return a.size() == b.size() && row == a.size();
}

void readTable(std::string_view bytes, const ReadOptions& options)
{
    const auto table = openTable(inputOf(bytes), options);
    const std::vector<std::size_t> last{table->columns().size() - 1};
    Column fromAll;
    const auto check = [&](const Batch& batch) {
        require(batch.size() <= table->columns().size(), "every cell has a column");
        for (const Column& column : batch)
            require(column.size() == batch.front().size(), "the columns of a batch are equally long");
        fromAll.appendAll(batch.at(last.front()));
    };
    table->scan({}, check, {});
    require(sameCells(fromAll, readColumns(*table, last, {}).front()), "one column reads as it does among all");
}

void anyFile(std::string_view bytes)
{
    readTable(bytes, {});
}

void delimitedText(std::string_view bytes)
{
    constexpr std::array formats{"csv", "tsv", "unquoted", "hive", "mysql-batch", "mysql-outfile", "psql"};
    constexpr std::array encodings{"", "", "GB18030", "UTF-16LE"};
    ReadOptions options{formats[bytes.size() % formats.size()], encodings[takeChoice(bytes, encodings.size())]};
    if (const std::size_t header = takeChoice(bytes, 3); header < 2)
        options.header = header == 1;
    readTable(bytes, options);
}

void jsonText(std::string_view bytes)
{
    readTable(bytes, {"json"});
}

void drawnTable(std::string_view bytes)
{
    readTable(bytes, {"result-table"});
}

/// A changed zip fails its checksum, so the input is the XML inside: rows, styles and texts, with NUL between them.
void workbookParts(std::string_view bytes)
{
    const std::string rows(takeUntil(bytes, '\0'));
    const std::string styles(takeUntil(bytes, '\0'));
    readTable(styles.empty() ? test::workbook(rows) : test::workbook(rows, styles, std::string(bytes)), {"xlsx"});
}

void declarations(std::string_view bytes)
{
    for (const DeclaredTable& table : parseDeclarations(bytes)) {
        for (const ColumnInfo& column : table.columns) {
            if (const std::optional<Type> type = parseType(column.declaredType))
                require(parseType(typeName(*type)) == type, "a type's name reads back");
        }
    }
}

void joinQuery(std::string_view bytes)
{
    require(!parseJoinQuery(bytes).keys.empty(), "a join has a key");
}

void recording(std::string_view bytes)
{
    splits::analyze(splits::readRecording(inputOf(bytes)), {});
}

void casts(std::string_view bytes)
{
    using enum TypeKind;
    constexpr std::array<Type, 12> types{{{String},
                                          {Char, 8},
                                          {Int},
                                          {BigInt},
                                          {Decimal},
                                          {Decimal, 38, 10},
                                          {Decimal, 5, 2},
                                          {Float},
                                          {Double},
                                          {Date},
                                          {Timestamp},
                                          {Boolean}}};
    std::string stored;
    std::string scratch;
    for (const Engine* engine : allEngines()) {
        for (const Type from : types) {
            const Value value = engine->store(bytes, from, stored);
            for (const Type to : types) {
                const Value result = engine->canCast(from, to) ? engine->cast(value, from, to, scratch) : Value();
                if (result.isPresent())
                    valueText(result, to);
                if (const auto comparison = engine->compare({from}, {to}))
                    engine->key(value, Side::Left, *comparison, scratch);
            }
        }
    }
}

void textForms(std::string_view bytes)
{
    require(unescaped(escaped(bytes)) == bytes, "the escaped form reads back");
    require(isValidUtf8(marked(bytes)), "the marked form is valid text");
    unescaped(bytes);
    if (std::string repaired; readBase64(bytes, repaired))
        require(isStrictBase64(repaired), "repaired Base64 is strict");
}

/// The input is a table's cells with 0xFE between them, its names first. A lone 0xFD is NULL.
void exportedTable(std::string_view bytes)
{
    const char* ending = takeChoice(bytes, 4) == 0 ? "jsonl" : "csv";
    Batch cells(1 + takeChoice(bytes, 3));
    std::vector<ColumnInfo> columns;
    while (columns.size() < cells.size())
        columns.push_back({std::string(takeUntil(bytes, '\xFE'))});
    do {
        for (Column& column : cells) {
            const std::string_view cell = takeUntil(bytes, '\xFE');
            column.append(cell == "\xFD" ? Cell() : cell);
        }
    } while (!bytes.empty());

    MemoryTable table("input", columns, cells);
    const auto path = std::filesystem::temp_directory_path() / fmt::format("inquest-fuzz-{}.{}", getpid(), ending);
    const ExportResult result = exportRows(table, path, PendingFile::Existing::Replace, {});
    const bool advised = std::ranges::count(result.notices, "needs-options", &Finding::cause) > 0;
    const Result<bool> same = attempt([&] {
        const auto loaded = openTable(path, advised ? ReadOptions{"csv", "", true, ',', 0} : ReadOptions());
        const std::array<std::size_t, 3> all{0, 1, 2};
        return loaded->columns().size() == cells.size() &&
               std::ranges::equal(readColumns(*loaded, std::span(all).first(cells.size()), {}), cells, sameCells);
    });
    remove(path);
    require(same.value_or(false), "an export loads back to the same cells");
}

} // namespace

void Target::run(std::string_view bytes) const
{
    try {
        parse(bytes);
    } catch (const Failure& refusal) {
        require(!refusal.problem().what.empty(), "a refusal says why");
    }
}

std::span<const Target> allTargets()
{
    static constexpr Target targets[] = {
        {"file", anyFile},     {"delimited", delimitedText}, {"json", jsonText},
        {"drawn", drawnTable}, {"workbook", workbookParts},  {"declarations", declarations},
        {"query", joinQuery},  {"log", recording},           {"trace", recording},
        {"casts", casts},      {"text", textForms},          {"export", exportedTable},
    };
    return targets;
}

} // namespace inquest::fuzz
