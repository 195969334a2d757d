#include "core/read/declarations.h"

#include "core/base/problem.h"
#include "core/read/sql_tokens.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>
#include <set>

namespace inquest {
namespace {

using read::SqlToken;
using read::SqlTokens;

bool endsType(const SqlTokens& tokens)
{
    return tokens.atEnd() || (tokens.peek().is("character") && tokens.peek(1).is("set")) ||
           tokens.peek().isAnyOf({",",        ")",          "not",        "null",    "default",
                                  "primary",  "unique",     "references", "check",   "comment",
                                  "collate",  "constraint", "generated",  "as",      "auto_increment",
                                  "identity", "charset",    "encode",     "options", "on"}) ||
           (tokens.peek().is("with") && tokens.peek(1).is("("));
}

std::string takeType(SqlTokens& tokens)
{
    const std::size_t start = tokens.position();
    for (int angles = 0; !tokens.atEnd() && (angles > 0 || !endsType(tokens)); tokens.skip())
        angles += tokens.peek().is("<") ? 1 : tokens.peek().is(">") ? -1 : 0;
    return std::string(tokens.textSince(start));
}

bool startsConstraint(const SqlTokens& tokens)
{
    if (tokens.peek().isAnyOf({"constraint", "primary", "unique", "foreign", "check", "fulltext", "spatial", "like"}))
        return true;
    // KEY by_day (day) is an index, and key varchar(9) a column.
    return tokens.peek().isAnyOf({"key", "index"}) &&
           (tokens.peek(1).is("(") || (tokens.peek(2).is("(") && tokens.peek(3).isName()));
}

/// Reads up to the parenthesis that closes a list of columns.
void readColumnList(SqlTokens& tokens, DeclaredTable& table)
{
    do {
        if (!startsConstraint(tokens) && (tokens.peek().isName() || tokens.peek().kind == SqlToken::Kind::String)) {
            ColumnInfo column{tokens.take().name(), takeType(tokens)};
            // PARTITIONED BY may also name a column from above, or a function of one.
            if (!column.declaredType.empty() && !column.declaredType.starts_with('('))
                table.columns.push_back(std::move(column));
        }
        while (!tokens.atEnd() && !tokens.peek().isAnyOf({",", ")"}))
            tokens.skip();
    } while (tokens.accept({","}));
    if (!tokens.accept({")"}))
        fail(fmt::format("The list of the columns of {} is never closed.", table.name), "Paste the whole statement.");
}

std::vector<DeclaredTable> readCreateStatements(std::string_view text)
{
    // SHOW CREATE TABLE comes inside a client's box, or with its line breaks spelled out.
    std::string bare(text);
    RE2::GlobalReplace(&bare, RE2(R"((?m)^\||\|\r?$|\\n)", RE2::Latin1), " ");
    SqlTokens tokens(bare);
    std::vector<DeclaredTable> tables;
    while (!tokens.atEnd()) {
        if (tokens.accept({"partitioned", "by", "("}) && !tables.empty())
            readColumnList(tokens, tables.back());
        if (!tokens.take().is("table"))
            continue;
        tokens.accept({"if", "not", "exists"});
        const std::vector<std::string> name = tokens.takeDottedName();
        if (name.empty() || !tokens.accept({"("}))
            continue;
        tables.push_back({name.back().substr(name.back().rfind('.') + 1)});
        readColumnList(tokens, tables.back());
    }
    return tables;
}

/// One column a line, as `name type` between bars, tabs or spaces.
std::vector<DeclaredTable> readDescriptions(std::string_view text)
{
    const RE2 title(R"re((?i).*\b(?:describe|desc|table)\s+(?:table\s+|formatted\s+|extended\s+)?)re"
                    R"re(["`]?(?:[\w"`]+\.)*["`]?(\w+)["`]?\s*;?\s*)re",
                    RE2::Latin1);
    const RE2 schemaLine(R"( ?\|-- (.+): (.+) \(nullable.*)", RE2::Latin1);
    const RE2 cells(R"([| ]*([^|\t#+-][^|\t]*?) *[|\t] *([A-Za-z][^|\t]*?) *(?:[|\t].*)?)", RE2::Latin1);
    const RE2 words(R"( *([^\s#|+-]\S*) +([A-Za-z]\w*(?: ?\([\d, ]+\)|<\S+>| precision| unsigned)*),?(?:  +.*| ?))",
                    RE2::Latin1);
    const RE2 details(R"([| ]*(# Detailed|# Storage|Indexes:).*)", RE2::Latin1);
    const RE2 heading(R"((?i)(data_|column_)?type)", RE2::Latin1);

    std::vector<DeclaredTable> tables(1);
    bool inDetails = false;
    while (!text.empty()) {
        std::string line(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        std::erase(line, '\r');
        std::string name;
        ColumnInfo column;
        if (line.find_first_of("|\t") == std::string::npos && RE2::FullMatch(line, title, &name)) {
            tables.push_back({name});
            inDetails = false;
        }
        inDetails = inDetails || RE2::FullMatch(line, details);
        const auto matches = [&](const RE2* pattern) {
            return RE2::FullMatch(line, *pattern, &column.name, &column.declaredType);
        };
        if (name.empty() && !inDetails && std::ranges::any_of(std::array{&schemaLine, &cells, &words}, matches) &&
            !RE2::FullMatch(column.declaredType, heading))
            tables.back().columns.push_back(column);
    }
    return tables;
}

} // namespace

std::vector<DeclaredTable> parseDeclarations(std::string_view text)
{
    std::vector<DeclaredTable> tables = readCreateStatements(text);
    if (tables.empty())
        tables = readDescriptions(text);
    std::erase_if(tables, [](const DeclaredTable& table) { return table.columns.empty(); });
    if (tables.empty())
        fail("No column with a type was found in this text.",
             "Paste a CREATE TABLE statement with its list of columns, or the output of DESCRIBE.");
    // Hive lists partition columns twice.
    for (DeclaredTable& table : tables) {
        std::set<std::string> seen;
        std::erase_if(table.columns, [&](const ColumnInfo& column) { return !seen.insert(column.name).second; });
    }
    return tables;
}

} // namespace inquest
