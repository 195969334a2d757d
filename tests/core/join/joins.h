#pragma once

#include "core/join/analysis.h"

#include <set>

namespace inquest::test {

using Cells = std::vector<OwnedCell>;
using Pairs = std::set<std::pair<std::size_t, std::size_t>>;

struct TestKey {
    Cells left;
    Cells right;
    std::string leftType = "string"; ///< Empty to have it guessed.
    std::string rightType = "string";
};

JoinSpec specFor(const std::vector<TestKey>& keys, std::string engine, JoinKind kind = JoinKind::Inner);
std::shared_ptr<const JoinKeys> keysFor(const std::vector<TestKey>& keys);
JoinAnalysis analyse(const TestKey& key, std::string engine = "trino", JoinKind kind = JoinKind::Inner);

Pairs pairsOf(const Matching& matching);
/// "precision-loss:fault:3 null-key:note:1"
std::string findingsOf(const JoinAnalysis& analysis);

} // namespace inquest::test
