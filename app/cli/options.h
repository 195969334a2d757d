#pragma once

// What several commands take.

#include "app/cli/command.h"
#include "core/cipher/secret_key.h"

#include <limits>

namespace inquest::cli {

/// Nothing if it was not given.
std::optional<std::int64_t> numberOption(const Arguments& arguments, const std::string& name, std::int64_t least,
                                         std::int64_t most = std::numeric_limits<std::int64_t>::max());

/// `purpose` ends the sentence "A file that holds the key".
Parameter keyFileParameter(std::string_view purpose);
/// Null if it was not given.
SharedKey keyOption(const Arguments& arguments);

/// From `--on LCOL=RCOL`, or one name for both.
std::pair<std::string, std::string> columnPair(const std::string& on);

} // namespace inquest::cli
