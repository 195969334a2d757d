#pragma once

#include "core/engines/step.h"
#include "core/engines/type.h"
#include "core/engines/value.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace inquest {

/// One side of an `=`.
struct Operand {
    Type type;
    bool isColumn = true; ///< False after any step, which keeps an index from being used.
    bool asBytes = false; ///< The collation is set aside.
};

/// How an engine compares two operands. Decided once for a join, not for each row.
struct Comparison {
    Operand left;
    Operand right;
    Type comparedAs;
    /// Text is compared by a collation, so different bytes can be equal. Printable ASCII without capitals is its own
    /// key.
    bool collated = false;
    std::string reason;     ///< One sentence: "Hive compares string with bigint as double."
    std::string planCaveat; ///< Set where another query plan gives another answer.
};

enum class Side { Left, Right };

/// What one SQL engine does with values. Stateless, and safe on any thread.
///
/// Text that a call makes lives in `scratch`, which must not be the string that its input points into.
/// Null and Error pass through every call.
class Engine {
public:
    virtual ~Engine() = default;

    [[nodiscard]] virtual std::string_view id() const = 0;   ///< "hive-2.3"
    [[nodiscard]] virtual std::string_view name() const = 0; ///< "Hive 2.3"

    /// What a column of `type` holds for this cell; Error where the cell does not fit.
    virtual Value store(std::string_view cell, Type type, std::string& scratch) const = 0;

    [[nodiscard]] virtual bool canCast(Type from, Type to) const = 0;
    virtual Value cast(const Value& value, Type from, Type to, std::string& scratch) const = 0;

    /// The step Lower or Upper as this engine's LOWER and UPPER do it: they differ beyond ASCII.
    virtual std::string_view changeCase(StepKind kind, std::string_view text, std::string& scratch) const = 0;

    /// Nothing where the engine refuses the query.
    [[nodiscard]] virtual std::optional<Comparison> compare(Operand left, Operand right) const = 0;
    /// What the join compares. Two rows match when their keys have one form and one value: equal bytes, equal exact
    /// numbers at any scale, or doubles with equal bits. Null matches nothing; Error fails the query.
    virtual Value key(const Value& value, Side side, const Comparison& comparison, std::string& scratch) const = 0;

    [[nodiscard]] virtual std::string sqlType(Type type) const = 0;             ///< As CREATE TABLE spells it.
    [[nodiscard]] virtual std::string sqlName(std::string_view name) const = 0; ///< Quoted where it has to be.
    [[nodiscard]] virtual std::string sqlLiteral(std::optional<std::string_view> cell, Type type) const = 0;
    /// `step` applied to the expression `operand`, of type `from`. Nothing where the dialect cannot express it.
    [[nodiscard]] virtual std::optional<std::string> sqlStep(const Step& step, const std::string& operand,
                                                             Type from) const = 0;
};

std::span<const Engine* const> allEngines();

/// Fails with the ids that there are.
const Engine& findEngine(std::string_view id);

/// A present value for people and for JSON: plain digits, the shortest double that reads back, ISO dates.
std::string valueText(const Value& value);
void appendValueText(const Value& value, std::string& text);
/// The same, but true and false for a boolean.
std::string valueText(const Value& value, Type type);

} // namespace inquest
