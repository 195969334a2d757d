#include "core/base/problem.h"
#include "core/read/dialect.h"
#include "core/read/drawn_lines.h"
#include "core/read/readers.h"
#include "core/text/utf8.h"

#include <fmt/format.h>
#include <re2/re2.h>

namespace inquest::read {
namespace {

constexpr std::size_t recognisedBytes = std::size_t{64} << 10;

constexpr const char* unpackAdvice = "Unpack it first: only gzip is read directly.";
constexpr const char* saveAdvice = "Open it in a spreadsheet and save it as .xlsx, with no password.";
constexpr const char* exportAdvice = "Export the table as CSV, JSON Lines or xlsx instead.";
constexpr const char* dumpAdvice =
    "Restore it and export the table: mysql --batch -e \"SELECT * FROM t\" > t.tsv, psql -c \"\\copy t TO t.csv CSV "
    "HEADER\", or sqlite3 new.sqlite < dump.sql, whose database loads as it is.";

/// A kind of file that holds no table that can be read.
struct OtherKind {
    const char* start; ///< A pattern over bytes.
    const char* name;
    const char* advice;
};

constexpr OtherKind otherBinaries[] = {
    {R"(\xD0\xCF\x11\xE0)", "an old Excel file (.xls), or a workbook with a password", saveAdvice},
    {R"((?s)PK\x03\x04.{26}mimetypeapplication/vnd\.oasis)", "an OpenDocument file", saveAdvice},
    {R"(BZh[1-9]1AY)", "packed with bzip2", unpackAdvice},
    {R"(\x28\xB5\x2F\xFD)", "packed with Zstandard", unpackAdvice},
    {R"(\xFD7zXZ)", "packed with xz", unpackAdvice},
    {R"(\x04\x22\x4D\x18)", "packed with LZ4", unpackAdvice},
    {R"((?s)7z\xBC\xAF|Rar!\x1A|.{257}ustar[ \x00]+\x00)", "an archive", unpackAdvice},
    {R"(\x1F\x8B)", "packed with gzip twice", unpackAdvice},
    {R"(Obj\x01\x02|Obj\x01\x04)", "an Avro file", exportAdvice},
    {R"(SEQ\x06|RCF\x01)", "a Hadoop SequenceFile or RCFile", exportAdvice},
    {R"(ARROW1\x00)", "an Arrow (Feather) file", exportAdvice},
    {R"((?s).{8}DUCK.\x00)", "a DuckDB database", "Export the table: COPY t TO 't.csv'."},
    {R"(PGDMP\x01)", "a PostgreSQL dump", dumpAdvice},
    {R"(REDIS\d{4}[\xFA-\xFF])", "a Redis snapshot", "Export the keys as text: redis-cli --scan > keys.txt."},
    {R"(%PDF-)", "a PDF document", exportAdvice},
    {R"(\x89PNG|\xFF\xD8\xFF|GIF8[79]a)", "a picture", "Copy the result as text, or export it as CSV."},
};

constexpr OtherKind otherTexts[] = {
    {R"((?i)\s*(--.*\n\s*)*(-- (MySQL|MariaDB|PostgreSQL)[a-z ]* dump|-- phpMyAdmin|/\*M?!\d+|PRAGMA \w+ ?=)"
     R"(|BEGIN( TRANSACTION)?;|INSERT INTO \S+\s*(\(|VALUES)|DROP TABLE [^,\n]+;|CREATE TABLE [^;]+;\s*INSERT))",
     "an SQL dump", dumpAdvice},
    {R"((?i)\s*(--.*\n\s*)*CREATE (\w+ )*TABLE [^,\n]+\s*\()", "a CREATE TABLE statement",
     "It has no rows. To declare types with it, paste it on the Tables page."},
    {R"((?i)\s*(--.*\n\s*)*SELECT\s[^;]*\sFROM\s[^;]*\s(JOIN|WHERE)\s)", "an SQL query",
     "It has no rows. Load the two tables, then paste it on the Join page."},
    {R"((?i)\s*<(\?xml|!doctype|html|table))", "an XML or HTML document", saveAdvice},
    {R"(\{\\rtf)", "a rich text document", "Save it as plain text."},
    {R"((.*\n){0,3}(\*{5,} 1\. row \*|-\[ RECORD 1 \]))", "a result with one value on each line",
     "Run the query again without \\G or \\x."},
    {R"((.*\n){0,3}\xE2\x94\x8C\xE2\x94\x80)", "a table drawn with box characters",
     "Run the query again after .mode csv."},
};

bool startsLike(std::string_view bytes, const char* pattern)
{
    return RE2(pattern, RE2::Latin1).Match(bytes, 0, bytes.size(), RE2::ANCHOR_START, nullptr, 0);
}

void refuseOtherKinds(const Input& input, std::string_view start, std::span<const OtherKind> kinds)
{
    for (const OtherKind& kind : kinds) {
        if (startsLike(start, kind.start))
            fail(fmt::format("{} is {}, not a table that Inquest reads.", input.name, kind.name), kind.advice);
    }
}

/// Cells may hold any byte, but a first line is names or at least mostly text.
bool looksBinary(std::string_view start)
{
    const auto isControl = [](unsigned char c) { return c < ' ' && c != '\x01' && (c < '\t' || c > '\r'); };
    const std::string_view line = start.substr(0, start.find('\n'));
    const std::size_t controls = std::ranges::count_if(start, isControl);
    return std::ranges::count(line, '\0') * std::size_t{8} > line.size() ||
           (controls * 16 > start.size() && !isValidUtf8(start) && std::ranges::any_of(line, isControl));
}

bool looksLikeJson(std::string_view start)
{
    return startsLike(start,
                      R"(\s*((//|#).*\n\s*)*(\{\s*("([^"\\]|\\.)*"\s*:|\})|\[\s*([\[{"]|\]\s*$|(-?[\d.]+|null)\s*,)))");
}

} // namespace

std::string recogniseFormat(const Input& input, const std::string& encoding)
{
    using namespace std::string_view_literals;
    const std::string bytes = openBytes(input)->readUpTo(4096);
    refuseOtherKinds(input, bytes, otherBinaries);
    if (bytes.starts_with("PK\x03\x04"))
        return "xlsx";
    if (bytes.starts_with("SQLite format 3\0"sv))
        return "sqlite";
    if (bytes.starts_with("PAR1\x15"))
        return "parquet";
    if (bytes.starts_with("ORC") && bytes.find('\0') != std::string::npos)
        return "orc";

    const std::string text = openText(input, encoding)->readUpTo(recognisedBytes);
    if (startsWithQuotedRow(text))
        return "";
    if (looksBinary(text))
        fail(fmt::format("{} is not text in {}, nor any other format that Inquest reads.", input.name,
                         encodingOf(input, encoding)),
             "If it is UTF-16 with no byte-order mark, name the encoding UTF-16LE or UTF-16BE. Otherwise export the "
             "table as CSV.");
    if (findFrame(linesOf(text)))
        return "result-table";
    refuseOtherKinds(input, text, otherTexts);
    const bool namedJson = startsLike(input.name, R"((?i).*\.(jsonl?|ndjson)(\.gz)?$)");
    return namedJson || looksLikeJson(text) ? "json" : "";
}

} // namespace inquest::read
