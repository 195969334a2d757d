#include "core/engines/engine.h"

#include "core/base/choice.h"
#include "core/engines/calendar.h"
#include "core/engines/grammar/real_digits.h"
#include "core/engines/rules/engines.h"

#include <array>

namespace inquest {

std::span<const Engine* const> allEngines()
{
    static const std::array engines{&hiveEngine(),  &spark3Engine(),     &spark4Engine(), &trinoEngine(),
                                    &mysqlEngine(), &postgresqlEngine(), &sqliteEngine(), &duckdbEngine()};
    return engines;
}

const Engine& findEngine(std::string_view id)
{
    return *findChoice(allEngines(), &Engine::id, id, "an engine that Inquest knows", "engines");
}

void appendValueText(const Value& value, std::string& text)
{
    switch (value.form) {
    case Value::Form::Null:
    case Value::Form::Error: break;
    case Value::Form::Text: text += value.text; break;
    case Value::Form::Exact: appendExact(value, text); break;
    case Value::Form::Real: appendShortestReal(value.real, false, text); break;
    case Value::Form::Date:
    case Value::Form::Timestamp: appendIsoTime(value, 0, text); break;
    }
}

std::string valueText(const Value& value)
{
    std::string text;
    appendValueText(value, text);
    return text;
}

std::string valueText(const Value& value, Type type)
{
    const bool isTruth = type.kind == TypeKind::Boolean && value.form == Value::Form::Exact && value.digits >> 1 == 0;
    return !isTruth ? valueText(value) : value.digits != 0 ? "true" : "false";
}

} // namespace inquest
