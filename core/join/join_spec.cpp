#include "core/join/join_spec.h"

#include "core/base/choice.h"
#include "core/join/steps.h"

#include <fmt/format.h>

namespace inquest {
namespace {

Json keySideToJson(const KeySide& side)
{
    return {{"column", side.column},
            {"type", side.typeIsGuessed ? Json() : Json(typeName(side.type))},
            {"steps", stepsToJson(side.steps)}};
}

KeySide keySideFromJson(const Json& json)
{
    const Json type = json.value("type", Json());
    return {json.at("column").get<std::string>(), type.is_null() ? Type() : findType(type.get<std::string>()),
            type.is_null(), stepsFromJson(json.value("steps", Json::array()))};
}

} // namespace

std::string_view joinKindId(JoinKind kind)
{
    static constexpr std::array ids{"inner", "left", "anti", "not-in"};
    return ids.at(static_cast<std::size_t>(kind));
}

JoinKind findJoinKind(std::string_view id)
{
    return findChoice(allJoinKinds, joinKindId, id, "a kind of join", "kinds");
}

JoinSpec withFix(JoinSpec spec, const Fix& fix)
{
    for (std::size_t key = 0; key < std::min(fix.size(), spec.keys.size()); ++key) {
        for (const Side side : bothSides)
            std::ranges::copy(fix[key][side], std::back_inserter(spec.keys[key][side].steps));
    }
    return spec;
}

Json joinSpecToJson(const JoinSpec& spec)
{
    Json keys = Json::array();
    for (const KeyPair& key : spec.keys)
        keys.push_back({{"left", keySideToJson(key.left)}, {"right", keySideToJson(key.right)}});
    return {{"left", spec.tables.left}, {"right", spec.tables.right},    {"keys", keys},
            {"engine", spec.engine},    {"kind", joinKindId(spec.kind)}, {"one_match", spec.expectsOneMatch}};
}

JoinSpec joinSpecFromJson(const Json& json)
{
    JoinSpec spec;
    spec.tables = {json.value("left", ""), json.value("right", "")};
    for (const Json& key : json.value("keys", Json::array()))
        spec.keys.push_back({keySideFromJson(key.at("left")), keySideFromJson(key.at("right"))});
    spec.engine = findEngine(json.value("engine", spec.engine)).id();
    spec.kind = findJoinKind(json.value("kind", "inner"));
    spec.expectsOneMatch = json.value("one_match", false);
    return spec;
}

} // namespace inquest
