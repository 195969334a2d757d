#pragma once

#include "core/join/trial.h"

namespace inquest {

/// What the rows with one cause come to.
struct Impact {
    BySide<std::uint64_t> rows;
    std::uint64_t dropped = 0; ///< Left rows that are missing from the result.
    std::uint64_t added = 0;   ///< Left rows that should not be in it.
    std::uint64_t falselyJoined = 0;

    Impact operator+(const Impact& other) const
    {
        return {{rows.left + other.rows.left, rows.right + other.rows.right},
                dropped + other.dropped,
                added + other.added,
                falselyJoined + other.falselyJoined};
    }
};

std::string findingSummary(const Diagnosis& diagnosis, Cause cause, const Impact& impact);
std::string findingDetail(const Diagnosis& diagnosis, Cause cause, const Impact& impact);

/// "orders.id"
std::string columnLabel(const JoinSpec& spec, std::size_t key, Side side);

/// "trim, cast to bigint on orders.id", or "no change".
std::string fixLabel(const JoinSpec& spec, const Fix& fix);

/// Without the sides: "trim, cast to bigint".
std::string briefTrialLabel(const Diagnosis& diagnosis, const Trial& trial);
/// As `fixLabel`, and names a change from NOT IN to NOT EXISTS too.
std::string trialLabel(const Diagnosis& diagnosis, const Trial& trial);

} // namespace inquest
