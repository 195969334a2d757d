#include "core/join/steps.h"

#include "core/base/problem.h"
#include "core/join/join_spec.h"

#include "core/text/steps.h"

#include <fmt/format.h>

namespace inquest {
namespace {

struct StepFacts {
    std::string_view id;
    std::string_view title;
    Shape touches;
    std::string_view (*change)(std::string_view, std::string&) = nullptr;
};

constexpr Shape unclean = shape::Space | shape::Control | shape::NonAscii;

// In the order of StepKind.
constexpr std::array stepFacts{
    StepFacts{"take-part", "take a part", shape::Any},
    StepFacts{"strip-invisibles", "strip invisibles", shape::Control | shape::Unsettled, stripInvisibles},
    StepFacts{"trim", "trim", shape::EndSpace, trimSpaces},
    StepFacts{"lower", "lower case", shape::Upper, lowerCase},
    StepFacts{"upper", "upper case", shape::Lower, upperCase},
    StepFacts{"normalise", "normalise (NFC)", shape::Unsettled, normalise},
    StepFacts{"fold-width", "fold widths (NFKC)", shape::Unsettled, foldWidth},
    StepFacts{"repair-base64", "repair Base64", unclean | shape::OddBase64, repairBase64},
    StepFacts{"hex-to-base64", "hex to Base64", shape::Any, hexToBase64},
    StepFacts{"strip-phone-prefix", "strip phone prefix", shape::Any},
    StepFacts{"strip-zeros", "strip leading zeros", shape::LeadingZero, stripZeros},
    StepFacts{"strip-point-zero", "strip .0", shape::Numeral, stripPointZero},
    StepFacts{"iso-date", "spell as yyyy-mm-dd", shape::LooseDate, isoDate},
    StepFacts{"empty-is-null", "empty is NULL", shape::Empty},
    StepFacts{"as-bytes", "compare as bytes", 0},
    StepFacts{"encrypt", "encrypt or hash", shape::Any},
    StepFacts{"cast", "cast", shape::Any},
    StepFacts{"try-cast", "cast, or NULL", shape::Any},
};

const StepFacts& factsOf(StepKind kind)
{
    return stepFacts[static_cast<std::size_t>(kind)];
}

Step stepFromJson(const Json& json)
{
    const std::string id = json.at("step");
    const auto* facts = std::ranges::find(stepFacts, id, &StepFacts::id);
    if (facts == stepFacts.end())
        fail(fmt::format("'{}' is not a key step that this version knows.", id));
    Step step{.kind = static_cast<StepKind>(facts - stepFacts.begin()),
              .type = findType(json.value("type", "string")),
              .separator = json.value("separator", ""),
              .part = json.value("part", 1)};
    if (json.contains("recipe"))
        step.recipe = recipeFromJson(json["recipe"]);
    return step;
}

} // namespace

std::span<const StepKind> allStepKinds()
{
    static constexpr auto kinds = [] {
        std::array<StepKind, stepFacts.size()> all{};
        for (std::size_t index = 0; index < all.size(); ++index)
            all[index] = static_cast<StepKind>(index);
        return all;
    }();
    return kinds;
}

std::string_view stepId(StepKind kind)
{
    return factsOf(kind).id;
}

std::string_view stepTitle(StepKind kind)
{
    return factsOf(kind).title;
}

std::string stepLabel(const Step& step)
{
    switch (step.kind) {
    case StepKind::TakePart: return fmt::format("part {} of '{}'", step.part, step.separator);
    case StepKind::StripPhonePrefix: return fmt::format("strip +{}", step.separator);
    case StepKind::Encrypt: return recipeLabel(step.recipe);
    case StepKind::Cast: return fmt::format("cast to {}", typeName(step.type));
    case StepKind::TryCast: return fmt::format("cast to {} or NULL", typeName(step.type));
    default: return std::string(stepTitle(step.kind));
    }
}

Shape shapesTouched(StepKind kind)
{
    return factsOf(kind).touches;
}

Cell applyTextStep(const Step& step, std::string_view text, std::string& scratch)
{
    switch (step.kind) {
    case StepKind::TakePart: return takePart(text, step.separator, step.part);
    case StepKind::StripPhonePrefix: return stripPhonePrefix(text, step.separator, scratch);
    case StepKind::EmptyIsNull: return text.empty() ? Cell() : text;
    default: break;
    }
    if (!factsOf(step.kind).change)
        fail(fmt::format("The step '{}' cannot stand here.", stepLabel(step)), "Add it to the join as written.");
    return factsOf(step.kind).change(text, scratch);
}

std::vector<Step> withTextCasts(Type type, std::span<const Step> steps)
{
    std::vector<Step> chain;
    for (const Step& step : steps) {
        if (takesText(step.kind) && typeAfter(type, chain) != Type())
            chain.push_back({.kind = StepKind::Cast});
        chain.push_back(step);
    }
    return chain;
}

Type typeAfter(Type type, std::span<const Step> steps)
{
    for (const Step& step : steps)
        type = isCast(step.kind) ? step.type : takesText(step.kind) ? Type() : type;
    return type;
}

Json stepsToJson(std::span<const Step> steps)
{
    Json list = Json::array();
    for (const Step& step : steps) {
        Json& json = list.emplace_back(Json{{"step", stepId(step.kind)}});
        if (isCast(step.kind))
            json["type"] = typeName(step.type);
        if (!step.separator.empty())
            json["separator"] = step.separator;
        if (step.kind == StepKind::TakePart)
            json["part"] = step.part;
        if (step.kind == StepKind::Encrypt)
            json["recipe"] = recipeToJson(step.recipe);
    }
    return list;
}

std::vector<Step> stepsFromJson(const Json& json)
{
    std::vector<Step> steps;
    for (const Json& step : json)
        steps.push_back(stepFromJson(step));
    return steps;
}

} // namespace inquest
