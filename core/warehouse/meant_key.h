#pragma once

// When two keys are the same, as core/join/meaning.h has it, spelled in SQL.

#include "core/join/meaning.h"
#include "core/warehouse/layers.h"
#include "core/warehouse/speller.h"

namespace inquest::warehouse {

/// Nothing where the dialect cannot express the step, which takes and gives text.
std::optional<Term> afterTextStep(const Speller& speller, Layers& layers, const Step& step, const Term& text);

class MeantKey {
public:
    MeantKey(const JoinSpec& written, std::size_t key, Speller& speller, Layers& layers);

    [[nodiscard]] KeyMeaning::Domain domain() const { return m_meaning.domain(); }
    /// Of the key after the query's own text steps.
    [[nodiscard]] Type type(Side side) const { return m_meaning.type(side); }

    /// Text that is equal for two keys that are the same, and NULL for one that is the same as none.
    /// `prepared` is the key after the query's own text steps.
    Term of(const Term& prepared, Side side, std::span<const Step> fix);
    /// Of a key of text: equal also for near twins.
    Term loosened(const Term& meant);
    /// A condition; empty for a key that is not text.
    [[nodiscard]] std::string holdsInvisible(const Term& prepared, Side side) const;

private:
    Term after(const Step& step, const Term& text);
    Term cleaned(Term text, std::span<const Step> fix);
    Term number(const Term& text);
    Term moment(Term text);

    KeyMeaning m_meaning;
    Speller& m_speller;
    Layers& m_layers;
};

} // namespace inquest::warehouse
