#pragma once

#include "core/base/json.h"
#include "core/engines/step.h"
#include "core/join/shape.h"

#include <span>
#include <vector>

namespace inquest {

std::span<const StepKind> allStepKinds();
std::string_view stepId(StepKind kind);    ///< "strip-invisibles"
std::string_view stepTitle(StepKind kind); ///< "strip invisibles"
/// The title with the step's settings: "part 3 of ':'", "cast to bigint".
std::string stepLabel(const Step& step);

constexpr bool isCast(StepKind kind)
{
    return kind == StepKind::Cast || kind == StepKind::TryCast;
}

constexpr bool takesText(StepKind kind)
{
    return !isCast(kind) && kind != StepKind::AsBytes;
}

/// A step that takes text leaves a cell with none of these bits as it is.
Shape shapesTouched(StepKind kind);

/// Any step that takes text but Encrypt, which works on whole columns. `text` must not point into `scratch`.
Cell applyTextStep(const Step& step, std::string_view text, std::string& scratch);

/// The chain as an engine runs it: with a cast to string before each step that takes text and would not get it.
std::vector<Step> withTextCasts(Type type, std::span<const Step> steps);
Type typeAfter(Type type, std::span<const Step> steps);

Json stepsToJson(std::span<const Step> steps);
std::vector<Step> stepsFromJson(const Json& json);

} // namespace inquest
