#include "core/engines/cast_explorer.h"

#include "core/base/words.h"
#include "core/engines/calendar.h"
#include "core/engines/decimal.h"
#include "core/text/unescape.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace inquest {
namespace {

using Kind = CastAnswer::Kind;

constexpr std::array sideNames{"left", "right"};

CastOutcome outcomeOf(const Engine& engine, const Value& value, Type type)
{
    if (value.form == Value::Form::Error)
        return {.word = "fails"};
    return {value.isPresent() ? castResultText(engine, value, type) : OwnedCell()};
}

/// A whole double is written out, so that the digits that it lost can be seen.
CastOutcome keyOutcome(const Engine& engine, const Value& key, Type type)
{
    if (key.form == Value::Form::Real && std::abs(key.real) >= 1e16 && std::abs(key.real) < 1e30)
        return {fmt::format("{:.1f}", key.real)};
    return outcomeOf(engine, key, type);
}

std::string comparedAsWords(const Comparison& comparison)
{
    const Type common = comparison.comparedAs;
    if (common.isText())
        return comparison.collated ? "collated text" : common.kind == TypeKind::Char ? "unpadded text" : "bytes";
    return common == Type{TypeKind::Decimal} ? "number" : typeName(common);
}

bool keysMatch(const Value& left, const Value& right)
{
    return left.isPresent() && left.form == right.form &&
           valueText(withoutTrailingZeros(left)) == valueText(withoutTrailingZeros(right));
}

/// "The left value", "The right value" or "Each value"; empty where neither has the form.
std::string thoseWith(Value::Form form, const std::array<Value, 2>& values)
{
    const bool left = values[0].form == form;
    const bool right = values[1].form == form;
    return left && right ? "Each value" : left ? "The left value" : right ? "The right value" : "";
}

std::pair<Kind, std::string> judgeKeys(const std::array<Value, 2>& stored, const std::array<Value, 2>& keys,
                                       const std::string& common)
{
    if (const std::string those = thoseWith(Value::Form::Error, keys); !those.empty())
        return {Kind::Fails, fmt::format("{} cannot become {}, and that fails the whole query.", those, common)};
    if (const std::string those = thoseWith(Value::Form::Null, stored); !those.empty())
        return {Kind::NoMatch, those + " is NULL, which matches nothing."};
    if (const std::string those = thoseWith(Value::Form::Null, keys); !those.empty())
        return {Kind::NoMatch,
                fmt::format("{} has no equal as {}, so its row drops out with no error.", those, common)};
    if (!keysMatch(keys[0], keys[1]))
        return {Kind::NoMatch, "The two keys differ, so the rows do not join."};
    return {Kind::Match, valueText(stored[0]) == valueText(stored[1])
                             ? "The two keys are equal, so the rows join."
                             : "The values are written differently but become one key, so the rows join."};
}

CastAnswer::ExplicitCast explicitCast(const Engine& engine, const Value& stored, Type from, Type to,
                                      const std::string& column)
{
    const std::optional<std::string> sql = engine.sqlStep({.kind = StepKind::Cast, .type = to}, column, from);
    if (!sql)
        return {fmt::format("CAST({} AS {})", column, engine.sqlType(to)), {.word = "refused"}};
    std::string scratch;
    return {*sql, outcomeOf(engine, engine.cast(stored, from, to, scratch), to)};
}

CastAnswer answerOn(const Engine& engine, const std::array<OwnedCell, 2>& cells, const std::array<Type, 2>& types)
{
    CastAnswer answer{.engine = &engine};
    const std::optional<Comparison> comparison = engine.compare({types[0]}, {types[1]});
    answer.rule = comparison ? comparison->reason
                             : fmt::format("{} refuses to compare {} with {}.", engine.name(), typeName(types[0]),
                                           typeName(types[1]));
    if (comparison)
        answer.comparedAs = comparedAsWords(*comparison);
    answer.writtenAlike = cells[0] == cells[1];
    std::array<std::string, 4> scratch;
    std::array<Value, 2> stored;
    std::array<Value, 2> keys;
    for (const std::size_t side : {0, 1}) {
        stored[side] = cells[side] ? engine.store(*cells[side], types[side], scratch[side]) : Value::null();
        if (stored[side].form == Value::Form::Error) {
            answer.keys[side].word = "does not fit";
            continue;
        }
        if (types[0] != types[1])
            answer.casts.push_back(
                explicitCast(engine, stored[side], types[side], types[1 - side], side ? "r.k" : "l.k"));
        if (comparison)
            keys[side] = engine.key(stored[side], side ? Side::Right : Side::Left, *comparison, scratch[2 + side]);
        answer.keys[side] =
            comparison ? keyOutcome(engine, keys[side], comparison->comparedAs) : CastOutcome{.word = "not compared"};
    }

    if (const std::string those = thoseWith(Value::Form::Error, stored); !those.empty()) {
        answer.kind = Kind::Misfit;
        answer.explanation = those + " is not one that a column of its type can hold.";
    } else if (!comparison) {
        answer.kind = Kind::Refused;
        answer.explanation = "The query is refused before it reads a row, so a cast has to be written.";
    } else {
        std::tie(answer.kind, answer.explanation) = judgeKeys(stored, keys, typeName(comparison->comparedAs));
        if (!comparison->planCaveat.empty())
            answer.explanation += ' ' + comparison->planCaveat;
    }
    return answer;
}

Verdict castVerdict(const std::vector<CastAnswer>& answers)
{
    // In the order of Kind: what one engine does, and what several do.
    constexpr std::array<std::array<std::string_view, 2>, 5> deeds{{{"joins them", "join them"},
                                                                    {"keeps them apart", "keep them apart"},
                                                                    {"fails the query", "fail the query"},
                                                                    {"refuses the query", "refuse the query"},
                                                                    {"cannot store them", "cannot store them"}}};
    std::vector<std::string> sentences;
    std::size_t matches = 0;
    for (std::size_t kind = 0; kind < deeds.size(); ++kind) {
        std::vector<std::string> names;
        for (const CastAnswer& answer : answers) {
            if (answer.kind == static_cast<Kind>(kind))
                names.emplace_back(answer.engine->name());
        }
        matches = kind == 0 ? names.size() : matches;
        if (!names.empty())
            sentences.push_back(fmt::format("{} {}.", listed(names), deeds[kind][names.size() > 1]));
    }
    const bool agreed = sentences.size() == 1;
    const std::string headline = matches == 0 ? "No engine joins these two values."
                                 : agreed     ? "Every engine joins these two values."
                                              : fmt::format("{} of {} engines {} these two values.", matches,
                                                            answers.size(), matches == 1 ? "joins" : "join");
    return {!agreed       ? Tone::Unsure
            : matches > 0 ? Tone::Good
                          : Tone::Neutral,
            headline, fmt::to_string(fmt::join(sentences, " "))};
}

} // namespace

OwnedCell TypedValue::cell() const
{
    return text == "\\N" ? OwnedCell() : unescaped(text).value_or(text);
}

Json castQuestionToJson(const CastQuestion& question)
{
    Json view{{"engine", question.engine}};
    for (const std::size_t side : {0, 1})
        view[sideNames[side]] = {{"value", question.values[side].text}, {"type", typeName(question.values[side].type)}};
    return view;
}

CastQuestion castQuestionFromJson(const Json& view)
{
    CastQuestion question = castExamples().front().question;
    question.engine = findEngine(view.value("engine", question.engine)).id();
    for (const std::size_t side : {0, 1}) {
        if (const auto given = view.find(sideNames[side]); given != view.end())
            question.values[side] = {given->value("value", ""), findType(given->value("type", "string"))};
    }
    return question;
}

const std::vector<CastExample>& castExamples()
{
    using enum TypeKind;
    const auto example = [](const char* id, const char* title, TypedValue left, TypedValue right, const char* engine) {
        return CastExample{id, title, {{std::move(left), std::move(right)}, engine}};
    };
    static const std::vector examples{
        example("long-ids", "Long ids", {"1541815603606036481", {String}}, {"1541815603606036480", {BigInt}},
                "hive-2.3"),
        example("fraction", "A fraction", {"1.5", {String}}, {"1", {Int}}, "spark-3.5"),
        example("letters", "Letters after digits", {"7fb3", {String}}, {"7", {Int}}, "mysql"),
        example("line-break", "A line break", {"42\\r\\n", {String}}, {"42", {BigInt}}, "hive-2.3"),
        example("accents", "Case and accents", {"Café", {String}}, {"cafe", {String}}, "mysql"),
        example("padding", "Padded char", {"abc", {String}}, {"abc", {Char, 8}}, "spark-4"),
        example("float", "Float and double", {"0.1", {Float}}, {"0.1", {Double}}, "postgresql"),
        example("no-such-day", "30 February", {"2024-02-30", {String}}, {"2024-03-01", {Date}}, "hive-2.3"),
    };
    return examples;
}

std::string_view CastAnswer::label() const
{
    constexpr std::array labels{"match", "no match", "fails", "refused", "does not fit"};
    return labels[static_cast<std::size_t>(kind)];
}

Tone CastAnswer::tone() const
{
    constexpr std::array tones{Tone::Unsure, Tone::Neutral, Tone::Bad, Tone::Neutral, Tone::Bad};
    // A match of two values that are written differently may be the very fault that is looked for.
    return kind == Kind::Match && writtenAlike ? Tone::Good : tones[static_cast<std::size_t>(kind)];
}

CastAnswers answerCastQuestion(const CastQuestion& question)
{
    const std::array cells{question.values[0].cell(), question.values[1].cell()};
    CastAnswers answers;
    for (const Engine* engine : allEngines())
        answers.engines.push_back(answerOn(*engine, cells, {question.values[0].type, question.values[1].type}));
    answers.verdict = castVerdict(answers.engines);
    return answers;
}

std::string castResultText(const Engine& engine, const Value& value, Type type)
{
    const bool isTemporal = value.form == Value::Form::Date || value.form == Value::Form::Timestamp;
    const int year = isTemporal ? civilTime(value).year : 1;
    if (year >= 1 && year <= 9999)
        return valueText(value, type);
    std::string scratch;
    std::string text(engine.cast(value, type, Type(), scratch).text);
    // Some engines fill the fraction up with zeros.
    if (text.find('.') != std::string::npos && text.ends_with('0'))
        text.erase(text.find_last_not_of('0') + 1).erase(text.find_last_not_of('.') + 1);
    return text;
}

} // namespace inquest
