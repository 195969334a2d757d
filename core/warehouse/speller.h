#pragma once

#include "core/engines/sql/writer.h"
#include "core/warehouse/source_join.h"

namespace inquest::warehouse {

/// Spells what the join's engine does to a key, in the dialect of the engine that runs the query.
class Speller {
public:
    explicit Speller(const SourceJoin& join);

    [[nodiscard]] const Engine& engine() const { return m_engine; }
    [[nodiscard]] const DialectEngine& runner() const { return m_runner; }
    [[nodiscard]] const Dialect& dialect() const { return m_runner.dialect(); }
    [[nodiscard]] bool hasRegex() const { return !dialect().regexReplace.empty(); }
    /// Whether the engine fails a query on a value that does not convert.
    [[nodiscard]] bool engineRaises() const;

    /// The value as an export prints it, to be compared as bytes.
    [[nodiscard]] std::string asText(const std::string& operand, Type type) const;
    /// The runner's own cast, but NULL where it would fail the query.
    [[nodiscard]] std::string runnerCast(const std::string& operand, Type from, Type to) const;
    /// Likewise the engine's. The operand may be repeated.
    std::string cast(const std::string& operand, Type from, Type to);
    /// The operand as the engine converts it for the comparison.
    std::string converted(const std::string& operand, Side side, const Comparison& comparison);
    /// Makes the runner's `=` and GROUP BY treat a converted operand as the engine's join does.
    std::string comparable(const std::string& operand, const Comparison& comparison);

    /// Where the counts can differ from the engine's own. Each sentence is kept once.
    void caveat(const std::string& sentence);
    [[nodiscard]] const std::vector<std::string>& caveats() const { return m_caveats; }

private:
    [[nodiscard]] bool standsIn() const { return &m_engine != &m_runner; }
    [[nodiscard]] Sql exactCastOnTrino(const std::string& operand, Type from, Type to) const;
    [[nodiscard]] Sql readNumberOnTrino(const std::string& text, Type to) const;

    const Engine& m_engine;
    const DialectEngine& m_runner;
    std::vector<std::string> m_caveats;
};

} // namespace inquest::warehouse
