#pragma once

#include "core/warehouse/meant_key.h"

namespace inquest::warehouse {

/// One table of a join, cut down to its keys. For key column N it has key_N (the bytes), written_N (what the engine
/// compares) and meant_N. The flags `missing` and `unconverted` say why a row has nothing to compare.
class KeyedTable {
public:
    KeyedTable(const SourceJoin& join, Side side, Speller& speller);

    /// Adds the flag `invisible`.
    void flagInvisibles();
    /// Adds `loose`: text that is equal for all keys that are joined, the same, or near twins.
    void addLooseKey();

    /// Whether an `unconverted` row fails the real query.
    [[nodiscard]] bool raises() const { return m_raises; }
    /// "iq_left"
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::vector<std::string> definitions() const;
    /// The whole rows that have one of the keys of `chosen`, and `extras` from it.
    [[nodiscard]] std::string rowsWithKeys(const std::string& chosen, std::span<const std::string> extras) const;

private:
    struct Key {
        Comparison comparison;
        Term prepared;    ///< After the text steps of the join as written.
        Term unconverted; ///< Before the first cast that can fail.
        Term converted;
        Term meant;
    };

    void addKey(std::size_t key);
    Term afterStep(const Step& step, const Term& term, Type from);
    Term looseKey(std::size_t key);
    [[nodiscard]] std::string identity(std::size_t key, const std::string& column) const;
    [[nodiscard]] std::string filteredTable() const;

    const SourceJoin& m_join;
    JoinSpec m_written;
    JoinSpec m_checked;
    Side m_side;
    Speller& m_speller;
    Layers m_layers;
    std::vector<Key> m_keys;
    bool m_raises = false;
};

/// The kind of the join that is checked.
JoinKind checkedKind(const SourceJoin& join);

} // namespace inquest::warehouse
