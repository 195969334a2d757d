#include "core/warehouse/meant_key.h"

#include "core/join/prepared_keys.h"
#include "core/join/steps.h"
#include "core/text/invisible.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace inquest::warehouse {
namespace {

using Domain = KeyMeaning::Domain;

const std::u32string& allStrippable()
{
    static const std::u32string all = [] {
        constexpr char32_t lastIgnorable = 0xE0FFF;
        std::u32string found;
        for (char32_t code = 0; code <= lastIgnorable; ++code)
            found.append(isStrippable(code) ? 1 : 0, code);
        return found;
    }();
    return all;
}

/// Without regular expressions each character costs a call, so there are only those that turn up most.
constexpr std::u32string_view usualStrippable = U"\u00A0\u200B\u3000\uFEFF";

KeyMeaning meaningWithoutRows(const JoinSpec& written, std::size_t key)
{
    const auto source = [&](Side side) {
        return JoinKeys::Source{std::make_shared<KeyColumn>(), stepsToPrepare(written.keys[key][side].steps)};
    };
    const JoinKeys noRows({{source(Side::Left), source(Side::Right)}});
    return {JoinSpec{.keys = {written.keys[key]}}, noRows, 0};
}

std::string numberByRegex(const Speller& speller, const std::string& text)
{
    const Dialect& dialect = speller.dialect();
    const auto is = [&](std::string_view regex) { return regexMatches(dialect, text, wholeText(dialect, regex)); };
    const auto withoutZeros = [&](const std::string& digits) {
        return regexReplace(dialect, digits, wholeText(dialect, R"(\+?(-?)0*([0-9]*)(?:(\.[0-9]*[1-9])0*|\.0*)?)"),
                            "$1$2$3");
    };
    constexpr Type wide{TypeKind::Decimal, 38, 18};
    const std::string expanded = speller.runner().sqlStep({StepKind::TryCast, wide}, text, {}).value();
    return fillPattern("WHEN {1} THEN {0}\n      WHEN {2} THEN '0'\n      WHEN {3} THEN {4}\n      WHEN {5} THEN {6}",
                       {text, is("[1-9][0-9]*"), is(R"([+-]?(0+\.?0*|\.0+)([eE][+-]?[0-9]+)?)"),
                        is(R"([+-]?([0-9]+\.?[0-9]*|\.[0-9]+))"), withoutZeros(text),
                        is(R"([+-]?([0-9]+\.?[0-9]*|\.[0-9]+)[eE][+-]?[0-9]{1,2})"),
                        withoutZeros(speller.asText(expanded, wide))})
        .value();
}

constexpr std::string_view numberByGlob = "WHEN {0} <> CAST({0} AS NUMERIC) THEN NULL\n"
                                          "      WHEN CAST({0} AS REAL) = 0 THEN '0'\n"
                                          "      WHEN {0} NOT GLOB '*[eE]*' THEN iif({0} GLOB '-*', '-', '') || "
                                          "ltrim(iif(instr({0}, '.'), rtrim(rtrim({0}, '0'), '.'), {0}), '+-0')\n"
                                          "      WHEN CAST({0} AS REAL) = CAST(CAST({0} AS REAL) AS INTEGER) THEN "
                                          "CAST(CAST(CAST({0} AS REAL) AS INTEGER) AS TEXT)\n"
                                          "      ELSE iif({0} GLOB '-*', '-', '') || ltrim(CAST({0} AS REAL), '-0')";

} // namespace

std::optional<Term> afterTextStep(const Speller& speller, Layers& layers, const Step& step, const Term& text)
{
    const std::string mark = "\x01";
    const Sql pattern = speller.runner().sqlStep(step, mark, {});
    if (!pattern)
        return std::nullopt;
    // SQLite's parser holds only so many calls inside each other.
    const bool staysInline = std::ranges::count(*pattern, mark[0]) == 1 && speller.hasRegex();
    const Term operand = staysInline ? text : layers.named(text);
    return operand.into(speller.runner().sqlStep(step, operand.sql, {}).value());
}

MeantKey::MeantKey(const JoinSpec& written, std::size_t key, Speller& speller, Layers& layers)
    : m_meaning(meaningWithoutRows(written, key)), m_speller(speller), m_layers(layers)
{
}

Term MeantKey::after(const Step& step, const Term& text)
{
    const std::optional<Term> changed = afterTextStep(m_speller, m_layers, step, text);
    if (!changed)
        m_speller.caveat(fmt::format("{} has no SQL for '{}', so the matches that it would gain are not counted.",
                                     m_speller.runner().name(), stepTitle(step.kind)));
    return changed.value_or(text);
}

Term MeantKey::cleaned(Term text, std::span<const Step> fix)
{
    std::vector<Step> steps;
    std::ranges::copy_if(fix, std::back_inserter(steps),
                         [](const Step& step) { return takesText(step.kind) && step.kind != StepKind::EmptyIsNull; });
    if (std::ranges::count(steps, StepKind::StripInvisibles, &Step::kind) == 0) {
        const auto notCutting = [](const Step& step) { return step.kind != StepKind::TakePart; };
        steps.insert(std::ranges::find_if(steps, notCutting), {StepKind::StripInvisibles});
    }
    if (steps.back().kind != StepKind::Trim)
        steps.push_back({StepKind::Trim});
    for (Step& step : steps) {
        if (step.kind == StepKind::StripInvisibles)
            step.characters.append(m_speller.hasRegex() ? allStrippable() : usualStrippable);
        text = after(step, text);
    }
    return text;
}

Term MeantKey::number(const Term& text)
{
    const Term clean = m_layers.named(text);
    const std::string truths = m_meaning.eitherIs(TypeKind::Boolean)
                                   ? fmt::format("WHEN lower({0}) IN ('true', 't', 'yes', 'y', 'on') THEN '1'\n      "
                                                 "WHEN lower({0}) IN ('false', 'f', 'no', 'n', 'off') THEN '0'\n      ",
                                                 clean.sql)
                                   : "";
    return clean.into(fmt::format("CASE {}{} END", truths,
                                  m_speller.hasRegex() ? numberByRegex(m_speller, clean.sql)
                                                       : fillPattern(numberByGlob, {clean.sql}).value()));
}

Term MeantKey::moment(Term text)
{
    text = m_layers.named(text.into(fmt::format("replace({}, 'T', ' ')", text.sql)));
    Term day = m_layers.named(after({StepKind::IsoDate}, after({.kind = StepKind::TakePart, .separator = " "}, text)));
    if (domain() == Domain::Day)
        return day;
    // The time, less the zeros that end it: 10:30:00.000 is 10:3, and midnight is nothing.
    const std::string time = m_speller.hasRegex()
                                 ? regexReplace(m_speller.dialect(), text.sql,
                                                fmt::format("^[^ ]* *|[0:.]+{}", m_speller.dialect().regexEnd), "")
                                       .value()
                                 : fmt::format("rtrim(substr({0}, instr({0} || ' ', ' ') + 1), '0:.')", text.sql);
    return day.into(fillPattern(m_speller.dialect().concatenation, {day.sql, time}).value());
}

Term MeantKey::of(const Term& prepared, Side side, std::span<const Step> fix)
{
    const Type type = m_meaning.type(side);
    Term text = prepared.into(m_speller.asText(prepared.sql, type));
    if (type.isText())
        text = cleaned(text, fix);
    switch (domain()) {
    case Domain::Text: return after({StepKind::EmptyIsNull}, text);
    case Domain::Number: return type.isInteger() || type.kind == TypeKind::Boolean ? text : number(text);
    default: return moment(text);
    }
}

Term MeantKey::loosened(const Term& meant)
{
    Term text = meant;
    for (const StepKind kind : {StepKind::Normalise, StepKind::FoldWidth, StepKind::Lower})
        text = afterTextStep(m_speller, m_layers, {kind}, text).value_or(text);
    // Without zeros and punctuation, 007 meets 7.0, 2024/1/5 meets 2024-01-05, and Base64's alphabets meet.
    constexpr std::string_view noise = "0 +/=_.,:-";
    if (m_speller.hasRegex())
        return text.into(regexReplace(m_speller.dialect(), text.sql, fmt::format("[{}]", noise), "").value());
    for (const char character : noise)
        text = text.into(fmt::format("replace({}, '{}', '')", text.sql, character));
    return text;
}

std::string MeantKey::holdsInvisible(const Term& prepared, Side side) const
{
    const Type type = m_meaning.type(side);
    if (!type.isText())
        return {};
    const Dialect& dialect = m_speller.dialect();
    const std::string text = m_speller.asText(prepared.sql, type);
    std::set<char32_t> codes(allStrippable().begin(), allStrippable().end());
    codes.insert(U'\uFFFD');
    if (m_speller.hasRegex()) {
        const std::string spaces = type.kind == TypeKind::Char ? "^ +[^ ]" : fmt::format("^ |  | {}", dialect.regexEnd);
        return regexMatches(dialect, text, fmt::format("[{}]|{}", regexClass(dialect, codes), spaces)).value();
    }
    std::vector<std::uint32_t> members;
    for (const char32_t code : codes) {
        const bool insideRun = code > 1 && codes.contains(code - 1) && codes.contains(code + 1);
        if (code > 0 && !(insideRun && members.back() == '-'))
            members.push_back(insideRun ? '-' : code);
    }
    return fmt::format("({0} GLOB '*[' || char({1}) || ']*' OR {0} <> trim({0}) OR instr({0}, '  ') OR "
                       "instr({0}, char(0)))",
                       text, fmt::join(members, ", "));
}

} // namespace inquest::warehouse
