#pragma once

#include "core/join/matching.h"

namespace inquest {

class JoinKeys;

/// A row with its label under the second of two matchings.
struct Member {
    Label label;
    Row row;
};

/// The rows of one class, sorted by their other label and then by row, so that its parts stand together.
using SplitClass = std::span<const Member>;

enum class Classes { WithPairs, All };

/// Visits each class of `whole` that `parts` does not keep together. Calls come from all cores.
/// Where `visit` reads the rows' cells, `read` names them, and they are fetched ahead.
void forEachSplitClass(const Matching& whole, const Matching& parts, Classes which,
                       const std::function<void(SplitClass)>& visit, const Progress& progress,
                       const JoinKeys* read = nullptr);

/// Takes the first part off a class: rows that the second matching joins, or a single row that has no key there.
SplitClass takePart(SplitClass& rest);

std::size_t rightRowsIn(SplitClass rows, std::size_t leftRows);

/// The pairs of a class that no part of it keeps.
std::uint64_t pairsSplit(SplitClass rows, std::size_t leftRows);

/// How the pairs of two matchings differ.
struct PairDifference {
    std::uint64_t onlyFirst = 0;
    std::uint64_t onlySecond = 0;

    static PairDifference of(const Matching& first, const Matching& second, std::uint64_t onlyFirst)
    {
        return {onlyFirst, second.pairs() - (first.pairs() - onlyFirst)};
    }
    [[nodiscard]] std::uint64_t total() const { return onlyFirst + onlySecond; }
};

PairDifference pairDifference(const Matching& first, const Matching& second, const Progress& progress);

} // namespace inquest
