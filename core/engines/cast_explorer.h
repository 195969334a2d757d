#pragma once

#include "core/base/finding.h"
#include "core/base/json.h"
#include "core/engines/engine.h"

#include <vector>

namespace inquest {

/// A value as somebody typed it: \t, \n, \r, \\, \u00A0 and \xFF are escapes, and \N alone is NULL.
struct TypedValue {
    std::string text;
    Type type;

    [[nodiscard]] OwnedCell cell() const;
    bool operator==(const TypedValue&) const = default;
};

/// "Do these two values join?", and the engine whose answer is told in full. This is the Casts page's whole view.
struct CastQuestion {
    std::array<TypedValue, 2> values;
    std::string engine;

    bool operator==(const CastQuestion&) const = default;
};

Json castQuestionToJson(const CastQuestion& question);
/// What is missing is as in the first example. Fails on an unknown type or engine.
CastQuestion castQuestionFromJson(const Json& view);

struct CastExample {
    std::string id;
    std::string title;
    CastQuestion question;
};

/// Pairs on which the engines are known to part ways.
const std::vector<CastExample>& castExamples();

/// What became of a value: a cell, or else a word such as "fails".
struct CastOutcome {
    OwnedCell cell;
    std::string word;
};

struct CastAnswer {
    enum class Kind { Match, NoMatch, Fails, Refused, Misfit };
    struct ExplicitCast {
        std::string sql;
        CastOutcome result;
    };

    const Engine* engine = nullptr;
    Kind kind = Kind::NoMatch;
    bool writtenAlike = false;
    std::array<CastOutcome, 2> keys; ///< What the join compares.
    std::string comparedAs;          ///< "double", "bytes"...; empty where the engine refuses.
    std::string rule;                ///< How the engine compares the two types.
    std::string explanation;         ///< What that does to these values. It quotes neither of them.
    std::vector<ExplicitCast> casts; ///< Each value cast to the other's type, where the types differ.

    /// "match", "no match", "fails"...
    [[nodiscard]] std::string_view label() const;
    [[nodiscard]] Tone tone() const;
};

struct CastAnswers {
    Verdict verdict;
    std::vector<CastAnswer> engines; ///< In the order of `allEngines`.
};

CastAnswers answerCastQuestion(const CastQuestion& question);

/// A cast's present result as `valueText` gives it, but a date outside the years 1 to 9999 as the engine prints it.
std::string castResultText(const Engine& engine, const Value& value, Type type);

} // namespace inquest
