#include "core/engines/sql/writer.h"
#include "core/text/steps.h"
#include "core/text/utf8.h"

#include <fmt/format.h>

namespace inquest {
namespace {

std::string regexQuoted(std::string_view text)
{
    std::string quoted;
    for (const char c : text) {
        if (std::string_view("\\^$.|?*+()[]{}").find(c) != std::string_view::npos)
            quoted += '\\';
        quoted += c;
    }
    return quoted;
}

/// Those that the rows hold, and always the three that turn up most.
std::set<char32_t> charactersToStrip(const Step& step)
{
    std::set<char32_t> codes(step.characters.begin(), step.characters.end());
    codes.insert({U'\t', U'\n', U'\r'});
    return codes;
}

std::string regexCharacter(const Dialect& dialect, unsigned code)
{
    if (code == '\t' || code == '\n' || code == '\r')
        return code == '\t' ? "\\t" : code == '\n' ? "\\n" : "\\r";
    if (dialect.regexHasBracedHex)
        return fmt::format("\\x{{{:X}}}", code);
    return code <= 0xFFFF ? fmt::format("\\u{:04X}", code) : fmt::format("\\U{:08X}", code);
}

Sql removeEach(const Dialect& dialect, Sql operand, const std::set<char32_t>& codes)
{
    for (const char32_t code : codes) {
        std::string character;
        appendUtf8(character, code);
        operand = fillPattern("replace({0}, {1}, '')", {operand, textLiteral(dialect, character)});
    }
    return operand;
}

Sql takePartSql(const Dialect& dialect, const Step& step, const std::string& operand)
{
    if (step.part < 1 || step.separator.empty())
        return step.part == 1 ? operand : fmt::format("nullif({0}, {0})", operand);
    return fillPattern(step.part == 1 && !dialect.takeFirstPart.empty() ? dialect.takeFirstPart : dialect.takePart,
                       {operand, textLiteral(dialect, step.separator),
                        textLiteral(dialect, regexQuoted(step.separator)), std::to_string(step.part),
                        std::to_string(step.part - 1)});
}

/// Tells Base64 from other text by a simpler test than `repairBase64`: padding, or a capital inside a word.
Sql repairBase64Sql(const Dialect& dialect, const Step& step, const std::string& operand)
{
    const std::string invisible = regexClass(dialect, charactersToStrip(step));
    Sql data =
        regexReplace(dialect, operand, fmt::format(R"([{}]|\\[nrt]|%0[9ADad]|(=|%3[Dd]|\\u003[Dd]) *)", invisible), "");
    data = regexReplace(dialect, data, R"([ -]|%2[Bb]|\\u002[Bb])", "+");
    data = regexReplace(dialect, data, R"(_|%2[Ff]|\\/)", "/");
    const Sql padded = regexReplace(dialect, fillPattern(dialect.concatenation, {data, "'==='"}),
                                    wholeText(dialect, "((?:....)*)={0,3}"), "$1");
    return fillPattern(
        "CASE WHEN {1} AND {2} THEN {3} ELSE {0} END",
        {operand,
         regexMatches(dialect, operand, wholeText(dialect, fmt::format(R"([A-Za-z0-9+/=_ %\\{}-]+)", invisible))),
         regexMatches(dialect, operand, "=|%3[Dd]|[a-z][0-9]*[A-Z].{8}|.{8}[a-z][0-9]*[A-Z]"), padded});
}

Sql hexToBase64Sql(const Dialect& dialect, const std::string& operand)
{
    return fillPattern("CASE WHEN {1} THEN {2} ELSE {0} END",
                       {operand, regexMatches(dialect, operand, wholeText(dialect, "([0-9A-Fa-f]{2})+")),
                        fillPattern(dialect.toBase64, {fillPattern(dialect.fromHex, {operand})})});
}

Sql stripPhonePrefixSql(const Dialect& dialect, const Step& step, const std::string& operand)
{
    if (dialect.regexReplace.empty()) {
        return fillPattern(dialect.stripPrefix,
                           {removeEach(dialect, operand, {phonePunctuation.begin(), phonePunctuation.end()}),
                            textLiteral(dialect, '+' + step.separator), textLiteral(dialect, "00" + step.separator)});
    }
    return regexReplace(dialect, regexReplace(dialect, operand, "[ ().-]", ""),
                        R"(^(\+|00))" + regexQuoted(step.separator), "");
}

/// Gives the month and the day a zero each, and then takes away those that were not needed.
Sql isoDateSql(const Dialect& dialect, const std::string& operand)
{
    const std::string loose = wholeText(dialect, R"([0-9]{4}(-[0-9]{1,2}-|/[0-9]{1,2}/|\.[0-9]{1,2}\.)[0-9]{1,2})");
    const Sql widened = regexReplace(dialect, operand, "[-/.]", "-0");
    const std::string compact = wholeText(dialect, "(19[0-9]{2}|20[0-9]{2})(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])");
    return fillPattern("CASE WHEN {1} THEN {2} ELSE {0} END",
                       {regexReplace(dialect, operand, compact, "$1-$2-$3"), regexMatches(dialect, operand, loose),
                        regexReplace(dialect, widened, "-0([0-9]{2})", "-$1")});
}

} // namespace

std::string regexClass(const Dialect& dialect, const std::set<char32_t>& codes)
{
    std::string members;
    for (const char32_t code : codes) {
        const bool insideRun = codes.contains(code - 1) && codes.contains(code + 1);
        if (!insideRun)
            members += regexCharacter(dialect, code);
        else if (!members.ends_with('-'))
            members += '-';
    }
    return members;
}

std::string wholeText(const Dialect& dialect, std::string_view regex)
{
    return fmt::format("^{}{}", regex, dialect.regexEnd);
}

Sql regexMatches(const Dialect& dialect, const Sql& operand, std::string_view regex)
{
    return fillPattern(dialect.regexMatches, {operand, textLiteral(dialect, regex)});
}

Sql regexReplace(const Dialect& dialect, const Sql& operand, std::string_view regex, std::string replacement)
{
    std::ranges::replace(replacement, '$', dialect.groupMark);
    return fillPattern(dialect.regexReplace, {operand, textLiteral(dialect, regex), textLiteral(dialect, replacement)});
}

Sql textStepSql(const Dialect& dialect, const Step& step, const std::string& operand)
{
    const bool hasRegex = !dialect.regexReplace.empty();
    const auto filled = [&](std::string_view pattern) { return fillPattern(pattern, {operand}); };
    const auto keepGroup = [&](std::string_view regex) {
        return regexReplace(dialect, operand, wholeText(dialect, regex), "$1");
    };
    switch (step.kind) {
    case StepKind::TakePart: return takePartSql(dialect, step, operand);
    case StepKind::StripInvisibles:
        return hasRegex ? regexReplace(dialect, operand, '[' + regexClass(dialect, charactersToStrip(step)) + ']', "")
                        : removeEach(dialect, operand, charactersToStrip(step));
    case StepKind::Trim: return filled(dialect.trim);
    case StepKind::Lower: return filled("lower({0})");
    case StepKind::Upper: return filled("upper({0})");
    case StepKind::Normalise: return filled(dialect.normalise);
    case StepKind::FoldWidth: return filled(dialect.foldWidth);
    case StepKind::RepairBase64: return repairBase64Sql(dialect, step, operand);
    case StepKind::HexToBase64: return hexToBase64Sql(dialect, operand);
    case StepKind::StripPhonePrefix: return stripPhonePrefixSql(dialect, step, operand);
    case StepKind::StripZeros: return hasRegex ? keepGroup("0+([0-9]+)") : filled(dialect.stripZeros);
    case StepKind::StripPointZero: return hasRegex ? keepGroup(R"((-?[0-9]+)\.0+)") : filled(dialect.stripPointZero);
    case StepKind::IsoDate: return hasRegex ? isoDateSql(dialect, operand) : filled(dialect.isoDate);
    case StepKind::EmptyIsNull: return filled(dialect.emptyIsNull);
    case StepKind::AsBytes: return filled(dialect.asBytes);
    case StepKind::Encrypt:
    case StepKind::Cast:
    case StepKind::TryCast: break;
    }
    return std::nullopt;
}

} // namespace inquest
