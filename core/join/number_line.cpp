#include "core/join/number_line.h"

#include "core/base/words.h"
#include "core/join/spellings.h"

#include <fmt/format.h>

#include <cmath>

namespace inquest {
namespace {

// Its eleven further bits place a key between two doubles to a part in 2,000.
using Wide = long double;

std::optional<Wide> wideValue(std::string_view cell)
{
    const std::optional<WrittenNumber> number = writtenNumber(cell);
    if (!number || number->digits.size() > 40 || std::abs(number->exponent) > 30)
        return std::nullopt;
    return std::stold(fmt::format("{}0{}e{}", number->negative ? "-" : "", number->digits, number->exponent));
}

/// Halfway cases go to the neighbour whose last bit is 0.
double integersRoundingTo(double centre, double gapBelow, double gapAbove)
{
    const bool takesTies = std::fmod(centre, 2 * std::max(gapBelow, gapAbove)) == 0;
    const auto within = [&](double gap) { return takesTies ? std::floor(gap / 2) : std::ceil(gap / 2) - 1; };
    return within(gapBelow) + 1 + within(gapAbove);
}

template <typename Real>
std::optional<NumberLine> lineAmong(Wide left, Wide right, const std::string& typeName)
{
    const auto centre = static_cast<Real>(left);
    const Real infinity = std::numeric_limits<Real>::infinity();
    const std::array<double, 3> ticks{std::nextafter(centre, -infinity), centre, std::nextafter(centre, infinity)};
    if (!std::isfinite(ticks[0]) || !std::isfinite(ticks[2]))
        return std::nullopt;
    const auto placeOf = [&](Wide value) {
        return static_cast<double>((value - ticks[1]) / (value < ticks[1] ? ticks[1] - ticks[0] : ticks[2] - ticks[1]));
    };
    NumberLine line{.places = {placeOf(left), placeOf(right)}};
    if (std::abs(line.places.right) > 1 || (line.places.left == 0 && line.places.right == 0))
        return std::nullopt;

    const bool areWhole = std::min(ticks[1] - ticks[0], ticks[2] - ticks[1]) >= 1;
    for (std::size_t index = 0; index < ticks.size(); ++index)
        line.ticks.at(index) =
            areWhole ? fmt::format("{:.0f}", ticks.at(index)) : fmt::format("{:.18g}", ticks.at(index));
    const double integers = integersRoundingTo(ticks[1], ticks[1] - ticks[0], ticks[2] - ticks[1]);
    line.caption =
        areWhole && integers > 1 && integers < 1e18
            ? fmt::format("{} integers round to this {}", grouped(static_cast<std::uint64_t>(integers)), typeName)
            : fmt::format("All of this stretch rounds to one {}", typeName);
    return line;
}

} // namespace

std::optional<NumberLine> numberLine(std::string_view left, std::string_view right, Type comparedAs)
{
    const std::optional<Wide> first = wideValue(left);
    const std::optional<Wide> second = wideValue(right);
    if (!first || !second || !comparedAs.isReal())
        return std::nullopt;
    return comparedAs.kind == TypeKind::Float ? lineAmong<float>(*first, *second, typeName(comparedAs))
                                              : lineAmong<double>(*first, *second, typeName(comparedAs));
}

} // namespace inquest
