#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inquest {

/// The reverse of `escaped`. Nothing where a backslash starts no escape.
std::optional<std::string> unescaped(std::string_view text);

/// Undoes each `%XX`, as in the name of a partition's folder.
std::string percentDecoded(std::string_view text);

} // namespace inquest
