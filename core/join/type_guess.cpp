#include "core/join/type_guess.h"

#include "core/base/parallel.h"
#include "core/engines/decimal.h"
#include "core/join/spellings.h"
#include "core/text/utf8.h"

#include <atomic>
#include <mutex>

namespace inquest {
namespace {

struct Evidence {
    bool allDecimals = true;
    bool allMoments = true;
    bool anyTime = false;
    int wholeDigits = 0;
    int scale = 0;

    void add(std::string_view cell)
    {
        if (allDecimals) {
            const std::string_view number = cell.substr(cell.starts_with('-'));
            const std::string_view whole = number.substr(0, number.find('.'));
            const std::string_view fraction = number.substr(std::min(whole.size() + 1, number.size()));
            allDecimals = !whole.empty() && (whole.size() == 1 || whole[0] != '0') && !number.ends_with('.') &&
                          allBytesWithin(whole, '0', '9') && allBytesWithin(fraction, '0', '9');
            wholeDigits = std::max(wholeDigits, static_cast<int>(whole.size()));
            scale = std::max(scale, static_cast<int>(fraction.size()));
        }
        if (allMoments) {
            // Only the spelling that every engine takes: any other is likelier to be text.
            const bool isDay = cell.size() == 10;
            const bool isInstant = cell.size() >= 19 && cell[10] == ' ' && cell.find_first_of("+-Zz ", 11) == cell.npos;
            allMoments = (isDay || isInstant) && cell[4] == '-' && cell[7] == '-' && cell[9] != ' ' && dayNumber(cell);
            anyTime = anyTime || isInstant;
        }
    }
    void add(const Evidence& other)
    {
        *this = {allDecimals && other.allDecimals, allMoments && other.allMoments, anyTime || other.anyTime,
                 std::max(wholeDigits, other.wholeDigits), std::max(scale, other.scale)};
    }
};

/// The types that a column may have been declared with: what its cells look like, or text.
std::vector<Type> likelyTypes(const KeySide& side, const JoinKeys::Source& source)
{
    if (!side.typeIsGuessed || source.stepsApplied > 0)
        return {side.type};
    const Type other = side.type == Type() ? guessType(*source.column) : Type();
    return other == side.type ? std::vector{side.type} : std::vector{side.type, other};
}

} // namespace

Type guessType(const KeyColumn& column)
{
    if (column.count(shape::NotInteger) == 0)
        return {column.count(shape::Any) > 0 ? TypeKind::BigInt : TypeKind::String};
    if (column.count(shape::Any & ~(shape::PlainDay | shape::PlainInstant)) == 0)
        return {column.count(shape::PlainInstant) > 0 ? TypeKind::Timestamp : TypeKind::Date};
    if (column.count(shape::Lower | shape::Upper | shape::NonAscii | shape::Control | shape::Empty) > 0)
        return {};

    Evidence all;
    std::mutex mutex;
    parallelRanges(column.size(), [&](std::size_t begin, std::size_t end) {
        Evidence range;
        KeyColumn::Digits room;
        for (std::size_t row = begin; row < end && (range.allDecimals || range.allMoments); ++row) {
            if (column.shape(row) != 0)
                range.add(column.text(row, room));
        }
        const std::scoped_lock lock(mutex);
        all.add(range);
    });
    if (all.allDecimals && all.wholeDigits + all.scale <= maxDecimalDigits)
        return {TypeKind::Decimal, maxDecimalDigits, all.scale};
    return {!all.allMoments ? TypeKind::String : all.anyTime ? TypeKind::Timestamp : TypeKind::Date};
}

JoinSpec guessTypes(JoinSpec spec, const JoinKeys& raw)
{
    for (std::size_t index = 0; index < spec.keys.size(); ++index) {
        KeyPair& key = spec.keys[index];
        for (const Side side : bothSides) {
            if (key[side].typeIsGuessed)
                key[side].type = key[side].steps.empty() ? guessType(raw.column(index, side)) : Type();
        }
        // The query ran, so its engine took the types; and the partner of a column of text is likely text too.
        const auto isGuessedText = [](const KeySide& side) { return side.typeIsGuessed && side.type == Type(); };
        const bool hasSteps = !key.left.steps.empty() || !key.right.steps.empty();
        if (!hasSteps && !isGuessedText(key.left) && !isGuessedText(key.right) &&
            findEngine(spec.engine).compare({key.left.type}, {key.right.type}))
            continue;
        for (const Side side : bothSides) {
            if (key[side].typeIsGuessed)
                key[side].type = Type();
        }
    }
    return spec;
}

std::optional<TypeDoubt> findTypeDoubt(const JoinRun& run, const JoinKeys& keys, const Progress& progress)
{
    for (std::size_t key = 0; key < keys.width(); ++key) {
        const std::vector<Type> leftTypes = likelyTypes(run.spec.keys[key].left, keys.source(key, Side::Left));
        for (const Type right : likelyTypes(run.spec.keys[key].right, keys.source(key, Side::Right))) {
            for (const Type left : leftTypes) {
                JoinSpec spec = run.spec;
                spec.keys[key].left.type = left;
                spec.keys[key].right.type = right;
                if (spec == run.spec || !planJoin(spec, keys).refusal.empty())
                    continue;
                const JoinRun other = runJoin(spec, keys, progress);
                if (other.matching == run.matching)
                    continue;
                const std::size_t changed = changedRows(run, other, progress).size();
                if (changed > 0 || other.outcome != run.outcome)
                    return TypeDoubt{spec, changed, other.outcome == Outcome::Raises};
            }
        }
    }
    return std::nullopt;
}

} // namespace inquest
