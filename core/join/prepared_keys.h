#pragma once

#include "core/cipher/secret_key.h"
#include "core/join/join_keys.h"

namespace inquest {

/// Up to the last text step that no other cast comes before, or the last Encrypt if that is later.
std::size_t stepsToPrepare(const std::vector<Step>& steps);

/// A column after the steps of `side`, as text. A cell that a step cannot take becomes NULL.
/// `secret` may be null unless a step needs it.
Column applySteps(const Column& cells, const KeySide& side, const Engine& engine, const SecretKey* secret,
                  const Progress& progress);

/// The keys after the text steps that the query itself spells out, which say what its keys are: a phone number cut
/// out and encrypted is judged as that, and not as the cell it came from. `raw` itself where there are none.
std::shared_ptr<const JoinKeys> prepareKeys(const std::shared_ptr<const JoinKeys>& raw, const JoinSpec& spec,
                                            const SecretKey* secret, const Progress& progress);

bool needsSecret(const JoinSpec& spec);

} // namespace inquest
