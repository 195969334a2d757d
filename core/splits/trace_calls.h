#pragma once

// The loader's calls, as events of Chrome Trace Event JSON.

#include <array>
#include <string_view>

namespace inquest::splits {

enum CallKind : std::size_t { LoadPartition, SetInputPaths, GetSplits, OtherCall };
inline constexpr std::array<std::string_view, 3> callNames = {"loadPartition", "setInputPaths", "getSplits"};

} // namespace inquest::splits
