#include "core/join/key_path.h"

#include "core/join/spellings.h"
#include "core/join/steps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace inquest {
namespace {

Key realKey(double real, Scratch& scratch)
{
    // A small whole number is spelled out, so that such a cell is its own key. -0.0 is not 0 to every engine.
    if (std::abs(real) < 1e15 && real == std::trunc(real) && (real != 0 || !std::signbit(real))) {
        const fmt::format_int digits(static_cast<std::int64_t>(real));
        return Key::spelled(scratch.apartFrom({}).assign(digits.data(), digits.size()));
    }
    return {Key::Form::Bits, scratch.bytesOf(real)};
}

Key canonicalKey(const Value& value, bool comparedAsText, Scratch& scratch)
{
    if (value.form == Value::Form::Text)
        return {comparedAsText ? Key::Form::Spelled : Key::Form::Foreign, value.text};
    if (value.form == Value::Form::Real && !comparedAsText)
        return realKey(value.real, scratch);
    std::string& text = scratch.apartFrom({});
    appendShortestSpelling(value, text);
    return {comparedAsText ? Key::Form::Foreign : Key::Form::Spelled, text};
}

struct IntegerBand {
    Shape beyond; ///< The bit of the integers that are longer.
    std::array<std::string_view, 3> extremes;
};

constexpr std::array integerBands{
    IntegerBand{shape::Over6Digits, {"0", "999999", "-999999"}},
    IntegerBand{shape::Over9Digits, {"1234567", "999999999", "-999999999"}},
    IntegerBand{shape::Over15Digits, {"1234567891", "999999999999999", "-999999999999999"}},
    IntegerBand{shape::Over18Digits, {"1234567890123457", "999999999999999999", "-999999999999999999"}},
    IntegerBand{0, {"1234567890123456789", "9223372036854775807", "-9223372036854775807"}},
};

struct PlainKind {
    Shape bit;
    std::array<std::string_view, 3> extremes;
};

constexpr std::array plainKinds{
    PlainKind{shape::PlainDay, {"1900-01-01", "2024-02-29", "2099-12-31"}},
    PlainKind{shape::PlainInstant, {"1900-01-01 00:00:01", "2024-02-29 12:30:00", "2099-12-31 23:59:59"}},
    PlainKind{shape::PlainAmount, {"-99999999.99", "0.1", "99999999.99"}},
};

/// Asks the rule itself: what keeps the ends of a range keeps all between them.
bool keepsAll(const KeyRule& rule, std::span<const std::string_view> extremes)
{
    Scratch scratch;
    return std::ranges::all_of(extremes, [&](std::string_view probe) {
        const Key key = rule.keyOf(probe, shapeOf(probe), scratch);
        return key.form == Key::Form::Spelled && key.bytes == probe;
    });
}

Shape integersTouched(const KeyRule& rule)
{
    Shape touched = shape::Integer;
    for (const IntegerBand& band : integerBands) {
        if (!keepsAll(rule, band.extremes))
            break;
        touched = band.beyond;
    }
    return touched;
}

Shape othersTouched(const KeyRule& rule)
{
    Shape touched = shape::OtherText;
    for (const PlainKind& kind : plainKinds)
        touched |= keepsAll(rule, kind.extremes) ? 0 : kind.bit;
    return touched;
}

/// Halfway cases both ways, their neighbours, and the ends of the range.
bool roundsLongIntegers(const KeyRule& rule)
{
    constexpr std::array<std::int64_t, 7> probes{1'000'000'000'000'001,
                                                 9'007'199'254'740'993,
                                                 -9'007'199'254'740'995,
                                                 1'541'815'603'606'036'608,
                                                 1'541'815'603'606'036'609,
                                                 INT64_MAX,
                                                 -INT64_MAX};
    BySide<Scratch> scratch;
    return std::ranges::all_of(probes, [&](std::int64_t probe) {
        const Key key = rule.keyOf(std::to_string(probe), shape::Unknown, scratch.left);
        return key.form == Key::Form::Bits && key.bytes == scratch.right.bytesOf(static_cast<double>(probe));
    });
}

} // namespace

KeyPath::KeyPath(const Engine& engine, const KeySide& side, std::size_t stepsApplied)
    : m_engine(&engine),
      m_type(stepsApplied > 0 ? Type() : side.type),
      m_steps(withTextCasts(m_type, std::span(side.steps).subspan(stepsApplied))),
      m_operand{typeAfter(m_type, m_steps), side.steps.empty(),
                std::ranges::count(side.steps, StepKind::AsBytes, &Step::kind) > 0}
{
}

std::string KeyPath::refusal() const
{
    Type from = m_type;
    for (const Step& step : m_steps) {
        if (isCast(step.kind) && !m_engine->canCast(from, step.type))
            return fmt::format("{} cannot cast {} to {}.", m_engine->name(), typeName(from), typeName(step.type));
        from = isCast(step.kind) ? step.type : from;
    }
    return {};
}

Value KeyPath::store(std::string_view cell, Scratch& scratch) const
{
    return m_engine->store(cell, m_type, scratch.apartFrom(cell));
}

Value KeyPath::run(Value value, Scratch& scratch, const Observer* afterEach) const
{
    Type type = m_type;
    for (const Step& step : m_steps) {
        if (!value.isPresent())
            break;
        if (isCast(step.kind)) {
            value = m_engine->cast(value, std::exchange(type, step.type), step.type, scratch.apartFrom(value.text));
            if (step.kind == StepKind::TryCast && value.form == Value::Form::Error)
                value = Value::null();
        } else if (step.kind == StepKind::Lower || step.kind == StepKind::Upper) {
            value = Value::ofText(m_engine->changeCase(step.kind, value.text, scratch.apartFrom(value.text)));
        } else if (takesText(step.kind)) {
            const Cell text = applyTextStep(step, value.text, scratch.apartFrom(value.text));
            value = text ? Value::ofText(*text) : Value::null();
        }
        if (afterEach)
            (*afterEach)(step, value);
    }
    return value;
}

Key KeyPath::keyOf(std::string_view cell, Side side, const Comparison& comparison, Scratch& scratch) const
{
    Value value = store(cell, scratch);
    if (value.form == Value::Form::Error)
        return {Key::Form::Misfit};
    if (!m_steps.empty())
        value = run(value, scratch);
    const Value key = m_engine->key(value, side, comparison, scratch.apartFrom(value.text));
    if (key.isPresent())
        return canonicalKey(key, comparison.comparedAs.isText(), scratch);
    if (key.form == Value::Form::Error)
        return {Key::Form::Raises};
    return {value.form == Value::Form::Real && std::isnan(value.real) ? Key::Form::Unequal : Key::Form::Null};
}

KeyRule KeyPath::rule(Side side, const Comparison& comparison) const
{
    KeyRule rule;
    rule.keyOf = [path = *this, side, comparison](std::string_view cell, Shape, Scratch& scratch) {
        return path.keyOf(cell, side, comparison, scratch);
    };
    std::vector types{m_type, comparison.left.type, comparison.right.type, comparison.comparedAs};
    for (const Step& step : m_steps) {
        if (isCast(step.kind))
            types.push_back(step.type);
        else
            rule.touches |= shapesTouched(step.kind);
    }
    if (comparison.collated)
        rule.touches |= shape::Upper | shape::Control | shape::NonAscii;
    const bool staysText = std::ranges::count(types, Type()) == std::ssize(types);
    // Rounding to binary can spare the ends of a range and not what lies between them.
    const bool mayRound = std::ranges::any_of(types, &Type::isReal);
    if (!staysText)
        rule.touches |= integersTouched(rule) | (mayRound ? shape::NotInteger : othersTouched(rule));
    rule.roundsLongIntegers =
        !staysText && std::ranges::none_of(m_steps, takesText, &Step::kind) && roundsLongIntegers(rule);
    return rule;
}

} // namespace inquest
