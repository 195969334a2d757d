#pragma once

#include "core/join/key_rule.h"

#include <span>

namespace inquest {

/// The way that one key column's cells take through an engine: into a column of their type, then through the steps.
class KeyPath {
public:
    /// The cells have been through the first `stepsApplied` steps already, and are then text.
    KeyPath(const Engine& engine, const KeySide& side, std::size_t stepsApplied = 0);

    [[nodiscard]] const Operand& operand() const { return m_operand; }
    /// Why the engine refuses one of the casts; empty when it takes them all.
    [[nodiscard]] std::string refusal() const;

    /// Error where the cell does not fit its type.
    Value store(std::string_view cell, Scratch& scratch) const;
    /// Takes a stored value through the steps; `afterEach` sees every stage.
    using Observer = std::function<void(const Step&, const Value&)>;
    Value run(Value value, Scratch& scratch, const Observer* afterEach = nullptr) const;

    [[nodiscard]] KeyRule rule(Side side, const Comparison& comparison) const;

private:
    Key keyOf(std::string_view cell, Side side, const Comparison& comparison, Scratch& scratch) const;

    const Engine* m_engine;
    Type m_type;
    std::vector<Step> m_steps;
    Operand m_operand;
};

} // namespace inquest
