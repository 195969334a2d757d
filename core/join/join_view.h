#pragma once

#include "core/join/join_spec.h"
#include "core/join/matching.h"

namespace inquest {

inline constexpr std::string_view allRowsFilter = "all";
inline constexpr std::string_view differencesFilter = "differences";
inline constexpr std::string_view sameRowsFilter = "same";

/// All the state of the Join page: what a case saves, a story step holds and a report draws.
struct JoinView {
    JoinSpec spec;                     ///< With no keys, the page suggests some.
    std::optional<Fix> fix;            ///< The user's own; the recommended one stands in for it.
    std::string otherEngine;           ///< Shown on the right in place of a fix.
    std::string filter{allRowsFilter}; ///< One of the three above, or the id of a cause.
    std::string search;
    std::optional<Row> row; ///< The selected one.

    bool operator==(const JoinView&) const = default;
};

Json joinViewToJson(const JoinView& view);
JoinView joinViewFromJson(const Json& json);

} // namespace inquest
