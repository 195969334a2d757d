#pragma once

#include "core/base/finding.h"
#include "core/join/matching.h"

#include <array>
#include <atomic>
#include <mutex>
#include <optional>

namespace inquest {

/// Where two causes have as many rows, the earlier and more specific one comes first.
enum class Cause {
    PrecisionLoss,
    FloatWidening,
    FractionLost,
    NumberFormat,
    StringPrefixAsNumber,
    DateVsTimestamp,
    CharPadding,
    Collation,
    InvisibleCharacter,
    Whitespace,
    Base64Damage,
    LetterCase,
    UnicodeNormalisation,
    LeadingZeros,
    FloatSuffix,
    DateFormat,
    ScientificNotation,
    Spreadsheet15Digits,
    TruncatedKey,
    EmptyStringKey,
    NotInNull,
    FailedCast,
    CastChangesValue,
    DoesNotFitType,
    TypeMismatch,
    DuplicateKeyFanout,
    NullKey,
};

inline constexpr std::size_t causeCount = static_cast<std::size_t>(Cause::NullKey) + 1;

using CauseSet = std::uint32_t;

constexpr CauseSet only(Cause cause)
{
    return CauseSet{1} << static_cast<int>(cause);
}

/// No fix can bring these matches back.
inline constexpr CauseSet lostForGood =
    only(Cause::ScientificNotation) | only(Cause::Spreadsheet15Digits) | only(Cause::TruncatedKey);

std::vector<Cause> causesIn(CauseSet causes);

struct CauseWords {
    std::string_view id;      ///< "precision-loss"
    std::string_view title;   ///< "Precision loss"
    std::string_view because; ///< Ends a sentence about rows: "... because {their} key is NULL".
    std::string_view detail;  ///< Why it happens, and the way out.
};

const CauseWords& wordsFor(Cause cause);
std::optional<Cause> causeWithId(std::string_view id);

/// What is wrong with each row of a join. Threads may add at once, each to rows of its own.
class RowCauses {
public:
    RowCauses(std::size_t rows, std::size_t leftRows);

    /// For a left row, `witness` is a right one that shows it: the false partner, or the lost one.
    void add(Row row, CauseSet causes, Row witness = noRow)
    {
        if (!hasAnyNear(row)) [[unlikely]]
            clearRangeOf(row);
        m_causes[row] |= causes;
        if (row < m_witnesses.size() && m_witnesses[row] == noRow)
            m_witnesses[row] = witness;
    }
    /// A cause is as grave as its gravest evidence, and a note until there is some.
    void rate(CauseSet causes, Severity severity)
    {
        std::atomic<CauseSet>& rated = m_rated.at(static_cast<std::size_t>(severity));
        if ((rated.load(std::memory_order_relaxed) & causes) != causes)
            rated |= causes;
    }

    [[nodiscard]] CauseSet of(std::size_t row) const { return hasAnyNear(row) ? m_causes[row] : 0; }
    [[nodiscard]] Row witness(std::size_t row) const
    {
        return row < m_witnesses.size() && hasAnyNear(row) ? m_witnesses[row] : noRow;
    }
    /// Whether any row of its range has been given a cause. Until then the range takes no memory.
    [[nodiscard]] bool hasAnyNear(std::size_t row) const
    {
        return m_isInUse[row / rowsPerRange].load(std::memory_order_acquire);
    }
    [[nodiscard]] Severity severity(Cause cause) const;

private:
    void clearRangeOf(Row row);

    std::mutex m_clearing;
    std::vector<std::atomic<bool>> m_isInUse;
    Buffer<CauseSet> m_causes;
    Buffer<Row> m_witnesses;
    std::array<std::atomic<CauseSet>, 3> m_rated{};
};

} // namespace inquest
