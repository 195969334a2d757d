#include "core/warehouse/user_sql.h"

#include "core/base/problem.h"
#include "core/engines/grammar/scanner.h"
#include "core/engines/sql/dialect.h"

#include <fmt/format.h>
#include <re2/re2.h>

namespace inquest::warehouse {
namespace {

/// With the inside of its literals and quoted names left out. Nothing if a quote is never closed.
std::optional<std::string> withoutQuotedText(std::string_view sql, bool backslashEscapes)
{
    std::string bare;
    char quote = 0;
    for (std::size_t at = 0; at < sql.size(); ++at) {
        if (quote == 0) {
            bare += sql[at];
            quote = std::string_view("'\"`").find(sql[at]) == std::string_view::npos ? '\0' : sql[at];
        } else if (sql[at] == quote) {
            quote = 0;
        } else if (sql[at] == '\\' && backslashEscapes && quote != '`') {
            ++at;
        }
    }
    return quote == 0 ? std::optional(bare) : std::nullopt;
}

bool hasPairedParentheses(std::string_view bare)
{
    int depth = 0;
    for (std::size_t at = 0; at < bare.size() && depth >= 0; ++at)
        depth += (bare[at] == '(') - (bare[at] == ')');
    return depth == 0;
}

} // namespace

std::vector<std::string> splitNames(std::string_view names, char separator)
{
    const RE2 next(
        fmt::format(R"re(\s*(?:"((?:[^"]|"")+)"|`((?:[^`]|``)+)`|([^"`\s{0}][^{0}]*?))\s*([{0}]|$))re", separator));
    std::vector<std::string> parts;
    re2::StringPiece rest(names.data(), names.size());
    for (std::string end = "more"; !end.empty();) {
        std::string inQuotes;
        std::string inBackticks;
        std::string bare;
        if (!RE2::Consume(&rest, next, &inQuotes, &inBackticks, &bare, &end))
            fail(fmt::format("'{}' has an empty name in it, or a quote that is not closed.", names));
        RE2::GlobalReplace(&inQuotes, "\"\"", "\"");
        RE2::GlobalReplace(&inBackticks, "``", "`");
        parts.push_back(inQuotes.append(inBackticks).append(bare));
    }
    return parts;
}

std::string tableSql(const Engine& dialect, std::span<const std::string> parts)
{
    std::string sql;
    for (const std::string& part : parts)
        sql.append(sql.empty() ? "" : ".").append(dialect.sqlName(part));
    return sql;
}

std::string tableSql(const Engine& dialect, std::string_view name)
{
    static const RE2 dbtTable(R"(\{\{ *(ref|source)\( *'[\w.-]+'( *, *'[\w.-]+')? *\) *\}\})");
    std::string singleQuoted(name);
    std::ranges::replace(singleQuoted, '"', '\'');
    return RE2::FullMatch(singleQuoted, dbtTable) ? singleQuoted : tableSql(dialect, splitNames(name, '.'));
}

std::string filterSql(const Engine& dialect, std::string_view filter)
{
    // TABLE(...) calls a table function, which hands its own SQL to another database.
    static const RE2 forbidden(R"((?i);|--|/\*|#|\btable\b)");
    filter = trimEnds(filter, isAsciiSpace);
    const std::optional<std::string> bare = withoutQuotedText(
        filter, dynamic_cast<const DialectEngine&>(dialect).dialect().escapes != Dialect::Escapes::Function);
    if (!bare || !hasPairedParentheses(*bare))
        fail(fmt::format("The filter {} has a quote or a parenthesis that is not paired.", filter));
    if (RE2::PartialMatch(*bare, forbidden))
        fail(fmt::format("The filter {} has a semicolon, a comment or a table function in it.", filter),
             "Give one condition, such as dt >= '2024-01-05'.");
    return filter.empty() ? std::string() : fmt::format("({})", filter);
}

} // namespace inquest::warehouse
