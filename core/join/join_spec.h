#pragma once

#include "core/base/json.h"
#include "core/engines/engine.h"

#include <array>
#include <string>
#include <vector>

namespace inquest {

enum class JoinKind { Inner, Left, Anti, NotIn };

inline constexpr std::array allJoinKinds{JoinKind::Inner, JoinKind::Left, JoinKind::Anti, JoinKind::NotIn};
inline constexpr std::array bothSides{Side::Left, Side::Right};

std::string_view joinKindId(JoinKind kind); ///< "not-in"
JoinKind findJoinKind(std::string_view id); ///< Fails with the ids that there are.

/// Anti and NOT IN return the left rows that have no match.
constexpr bool keepsUnmatchedOnly(JoinKind kind)
{
    return kind == JoinKind::Anti || kind == JoinKind::NotIn;
}

constexpr Side opposite(Side side)
{
    return side == Side::Left ? Side::Right : Side::Left;
}

template <typename T>
struct BySide {
    T left{};
    T right{};

    T& operator[](Side side) { return side == Side::Left ? left : right; }
    const T& operator[](Side side) const { return side == Side::Left ? left : right; }
    bool operator==(const BySide&) const = default;
};

/// One column of a key, and what happens to it before it is compared.
struct KeySide {
    std::string column;
    Type type;
    bool typeIsGuessed = false; ///< Nobody declared `type`, so `guessTypes` fills it in.
    std::vector<Step> steps;

    bool operator==(const KeySide&) const = default;
};

using KeyPair = BySide<KeySide>;

inline constexpr std::size_t maxKeyColumns = 16;

/// Describes a join. "As written" and "explicit" are two of these.
struct JoinSpec {
    BySide<std::string> tables;
    std::vector<KeyPair> keys;
    std::string engine = "hive-2.3";
    JoinKind kind = JoinKind::Inner;
    bool expectsOneMatch = false;
    bool saysNotExists = false; ///< How the SQL spells an anti join.

    bool operator==(const JoinSpec&) const = default;
};

/// Steps to add to each column of a join's key.
using Fix = std::vector<BySide<std::vector<Step>>>;

JoinSpec withFix(JoinSpec spec, const Fix& fix);

Json joinSpecToJson(const JoinSpec& spec);
JoinSpec joinSpecFromJson(const Json& json);

} // namespace inquest
