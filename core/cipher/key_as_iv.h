#pragma once

#include "core/base/json.h"
#include "core/cipher/secret_key.h"

namespace inquest {

// An IV is saved with its recipe, and many jobs use their key as the IV. These keep the key out of a case.

/// Whether `iv`, as it was typed or read as hex, holds the key, its start, or the start of a key derived from it.
bool ivGivesKeyAway(std::string_view iv, const SecretKey& key);

/// A page's view in which no fixed IV gives the key away: a recipe takes "the key as IV", and a lone IV is emptied.
Json withoutKeyAsIv(Json view, const SecretKey& key);

} // namespace inquest
