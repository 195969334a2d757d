#include "core/join/headroom.h"

#include "core/base/words.h"

#include <fmt/format.h>

#include <cmath>

namespace inquest {
namespace {

std::optional<std::uint64_t> largestExactInteger(Type type)
{
    switch (type.kind) {
    case TypeKind::Int: return std::numeric_limits<std::int32_t>::max();
    case TypeKind::BigInt: return std::numeric_limits<std::int64_t>::max();
    case TypeKind::Float: return std::uint64_t{1} << std::numeric_limits<float>::digits;
    case TypeKind::Double: return std::uint64_t{1} << std::numeric_limits<double>::digits;
    case TypeKind::Decimal:
        if (type.size > 0 && type.size - type.scale < 19)
            return static_cast<std::uint64_t>(std::pow(10.0L, type.size - type.scale)) - 1;
        [[fallthrough]];
    default: return std::nullopt;
    }
}

std::string headroomSentence(std::uint64_t largest, std::uint64_t limit, Type type)
{
    const std::string failure = type.isReal() ? fmt::format("a {} stops telling neighbours apart", typeName(type))
                                              : fmt::format("{} ends", typeName(type));
    if (largest > limit)
        return fmt::format("No headroom: the largest key, {}, is past {}, where {}. Two close keys would collide.",
                           grouped(largest), grouped(limit), failure);
    if (limit / largest >= 1'000'000)
        return fmt::format("The largest key can grow more than a million times over before {}.", failure);
    const std::string room = limit / largest >= 2 ? fmt::format("can grow {} times over", grouped(limit / largest))
                                                  : fmt::format("has only {} to go", grouped(limit - largest));
    return fmt::format("The largest key, {}, {} before {}, at {}.", grouped(largest), room, failure, grouped(limit));
}

} // namespace

std::optional<Headroom> findHeadroom(const Diagnosis& diagnosis)
{
    std::optional<Headroom> tightest;
    for (std::size_t key = 0; key < diagnosis.written.plan.comparisons.size(); ++key) {
        const KeyMeaning& meaning = diagnosis.meanings[key];
        if (meaning.domain() != KeyMeaning::Domain::Number)
            continue;
        const std::uint64_t largest = std::max(diagnosis.keys->column(key, Side::Left).largestInteger(),
                                               diagnosis.keys->column(key, Side::Right).largestInteger());
        for (const Type type : {diagnosis.written.plan.comparisons[key].comparedAs, meaning.type(Side::Left),
                                meaning.type(Side::Right)}) {
            const std::optional<std::uint64_t> limit = largestExactInteger(type);
            const auto share = [](std::uint64_t part, std::uint64_t whole) { return 1.0L * part / whole; };
            if (limit && largest > 0 &&
                (!tightest || share(largest, *limit) > share(tightest->largest, tightest->limit)))
                tightest = Headroom{largest, *limit, headroomSentence(largest, *limit, type)};
        }
    }
    return tightest;
}

} // namespace inquest
