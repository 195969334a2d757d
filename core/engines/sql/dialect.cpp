#include "core/engines/sql/dialect.h"

#include "core/engines/grammar/scanner.h"
#include "core/engines/plain_integer.h"
#include "core/engines/sql/writer.h"
#include "core/text/hex.h"
#include "core/text/invisible.h"
#include "core/text/steps.h"
#include "core/text/utf8.h"

#include <fmt/args.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/utf16.h>

#include <vector>

namespace inquest {
namespace {

/// The words that at least one of the engines refuses as a bare name, or reads as something else.
constexpr std::string_view reservedWords =
    " accessible add all alter analyse analyze and anti any array as asc asensitive asof asymmetric at authorization"
    " autoincrement before between bigint binary blob boolean both by cache call cascade case cast change char "
    "character"
    " check collate collation column commit concurrently condition conf constraint continue convert create cross cube"
    " cume_dist current current_catalog current_date current_path current_role current_schema current_time"
    " current_timestamp current_user cursor database databases date day_hour day_microsecond day_minute day_second"
    " dayofweek deallocate dec decimal declare default deferrable delayed delete dense_rank desc describe deterministic"
    " distinct distinctrow div do double drop dual each else elseif empty enclosed end escape escaped except exchange"
    " execute exists exit explain extended external extract false fetch first_value float float4 float8 floor following"
    " for force foreign freeze from full fulltext function generated get glob grant group grouping groups having"
    " high_priority hour_microsecond hour_minute hour_second if ignore ilike import in index infile initially inner"
    " inout insensitive insert int int1 int2 int3 int4 int8 integer intersect interval into is isnull iterate join"
    " json_array json_exists json_object json_query json_table json_value key keys kill lag lambda last_value lateral"
    " lead leading leave left less library like limit linear lines listagg load local localtime localtimestamp lock "
    "long"
    " longblob longtext loop low_priority macro manual map match maxvalue mediumblob mediumint mediumtext middleint "
    "minus"
    " minute_microsecond minute_second mod modifies more natural none normalize not nothing notnull nth_value ntile "
    "null"
    " numeric of offset on only optimize option optionally or order out outer outfile over overlaps parallel partition"
    " percent percent_rank pivot pivot_longer pivot_wider placing positional preceding precision prepare preserve"
    " primary procedure purge qualify raise range rank read read_write reads real recursive reduce references regexp"
    " release rename repeat replace require resignal restrict return returning revoke right rlike rollback rollup row"
    " row_number rows schema schemas second_microsecond select semi sensitive separator session_user set sets show "
    "signal"
    " similar skip smallint some spatial specific sql sqlexception sqlstate sqlwarning ssl start starting stored"
    " straight_join summarize symmetric system system_user table tablesample terminated then time timestamp tinyblob"
    " tinyint tinytext to trailing transaction transform trigger trim true truncate uescape unbounded undo union unique"
    " uniquejoin unlock unnest unpack unpivot unsigned update usage use user using utc_date utc_time utc_timestamp"
    " values varbinary varchar varcharacter variadic varying verbose views virtual when where while window with write"
    " xor year_month zerofill ";

bool isHidden(char32_t code)
{
    return code != ' ' && isInvisible(code);
}

std::string javaEscape(char32_t code)
{
    if (const std::size_t known = std::u32string_view(U"\t\n\r").find(code); known != std::u32string_view::npos)
        return {'\\', "tnr"[known]};
    const auto number = static_cast<unsigned>(code);
    return number <= 0xFFFF ? fmt::format("\\u{:04X}", number)
                            : fmt::format("\\u{:04X}\\u{:04X}", +U16_LEAD(number), +U16_TRAIL(number));
}

/// `text` is valid UTF-8, and has hidden characters only where the dialect has Java's escapes.
std::string quotedText(const Dialect& dialect, std::string_view text)
{
    const bool java = dialect.escapes == Dialect::Escapes::Java;
    std::string quoted = "'";
    for (std::size_t offset = 0; offset < text.size();) {
        const Decoded next = decodeUtf8(text, offset);
        // Hive and Spark replace ${...} before they parse, and Hive's shell ends a statement at any semicolon.
        if (java && (isHidden(next.code) || next.code == ';' || text.substr(offset).starts_with("${")))
            quoted += javaEscape(next.code);
        else if (next.code == '\'')
            quoted += java ? "\\'" : "''";
        else if (next.code == '\\' && dialect.escapes != Dialect::Escapes::Function)
            quoted += "\\\\";
        else
            quoted += text.substr(offset, next.size);
        offset += next.size;
    }
    return quoted + '\'';
}

} // namespace

Sql fillPattern(std::string_view pattern, std::initializer_list<Sql> arguments)
{
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const Sql& argument : arguments) {
        if (!argument)
            return std::nullopt;
        store.push_back(*argument);
    }
    return pattern.empty() ? Sql() : fmt::vformat(pattern, store);
}

std::string textLiteral(const Dialect& dialect, std::string_view text)
{
    // Engines limit how deep an expression can be.
    constexpr std::size_t mostPieces = 16;
    const auto asHex = [&] { return *fillPattern(dialect.textFromHex, {toHex(text)}); };
    if (!isValidUtf8(text))
        return asHex();
    std::vector<std::string> pieces;
    std::size_t start = 0;
    for (std::size_t offset = 0; offset < text.size() && dialect.escapes != Dialect::Escapes::Java;) {
        const Decoded next = decodeUtf8(text, offset);
        if (isHidden(next.code)) {
            if (dialect.escapes == Dialect::Escapes::Hex || pieces.size() >= mostPieces)
                return asHex();
            if (start < offset)
                pieces.push_back(quotedText(dialect, text.substr(start, offset - start)));
            pieces.push_back(*fillPattern(dialect.character, {std::to_string(next.code)}));
            start = offset + next.size;
        }
        offset += next.size;
    }
    if (start < text.size() || pieces.empty())
        pieces.push_back(quotedText(dialect, text.substr(start)));
    return pieces.size() == 1 ? pieces[0] : fmt::format("({})", fmt::join(pieces, " || "));
}

std::string DialectEngine::sqlType(Type type) const
{
    return std::string(m_dialect.types[static_cast<std::size_t>(type.kind)]) + typeArguments(type);
}

std::string DialectEngine::castType(Type type) const
{
    const std::string_view special = m_dialect.castTypes[static_cast<std::size_t>(type.kind)];
    return special.empty() ? sqlType(type) : std::string(special);
}

std::string DialectEngine::sqlName(std::string_view name) const
{
    std::string scratch;
    const std::string_view lower = lowerCase(name, scratch);
    const auto isPlain = [](char c) { return isAsciiLetter(c) || isAsciiDigit(c) || c == '_'; };
    if (!name.empty() && isAsciiLetter(name[0]) && std::ranges::all_of(name, isPlain) &&
        (!m_dialect.foldsNames || lower == name) &&
        reservedWords.find(fmt::format(" {} ", lower)) == std::string_view::npos)
        return std::string(name);
    std::string quoted(1, m_dialect.nameQuote);
    for (const char c : name)
        quoted.append(c == m_dialect.nameQuote ? 2 : 1, c);
    return quoted + m_dialect.nameQuote;
}

std::string DialectEngine::sqlLiteral(std::optional<std::string_view> cell, Type type) const
{
    if (!cell)
        return "NULL";
    std::string scratch;
    const Value stored = store(*cell, type, scratch);
    std::string text = stored.isPresent() ? valueText(stored, type) : std::string(*cell);
    if (type.isText() || stored.form == Value::Form::Text || !stored.isPresent())
        return textLiteral(m_dialect, text);
    if (type.kind == TypeKind::Boolean || (type.isInteger() && plainInteger(text)))
        return text;
    const std::string_view spelled = text == "nan"    ? "NaN"
                                     : text == "inf"  ? "Infinity"
                                     : text == "-inf" ? "-Infinity"
                                                      : std::string_view(text);
    return fmt::format("CAST('{}' AS {})", spelled, castType(type));
}

Sql DialectEngine::sqlCast(const Step& step, const std::string& operand, Type from) const
{
    if (!canCast(from, step.type))
        return std::nullopt;
    const std::string type = castType(step.type);
    const bool cannotFail = step.type.isText() || from == step.type;
    if (step.kind == StepKind::Cast || cannotFail)
        return fmt::format("CAST({} AS {})", operand, type);
    if (!m_dialect.tryCast.empty())
        return fillPattern(m_dialect.tryCast, {operand, type});
    // The guard sees the value as text, which reads the same only for these.
    const bool readsAlike =
        from.isText() || (from.isNumber() && !from.isReal() && step.type.isNumber() &&
                          (!step.type.isInteger() || from.isInteger() || (from.size > 0 && from.scale == 0)));
    return readsAlike ? fillPattern(m_dialect.guardedCast, {operand, type}) : std::nullopt;
}

Sql DialectEngine::sqlStep(const Step& step, const std::string& operand, Type from) const
{
    if (step.kind == StepKind::Cast || step.kind == StepKind::TryCast)
        return sqlCast(step, operand, from);
    if (step.kind == StepKind::AsBytes && !from.isText())
        return operand;
    return step.kind == StepKind::Encrypt ? recipeSql(m_dialect, step.recipe, operand)
                                          : textStepSql(m_dialect, step, operand);
}

} // namespace inquest
