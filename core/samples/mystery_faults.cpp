#include "core/samples/mystery_faults.h"

#include <fmt/format.h>

namespace inquest {
namespace {

std::string mysteryCode(std::uint64_t serial, Dice& dice)
{
    constexpr std::string_view letters = "BCDFGHKMNPRSTVWXZ";
    const char first = letters[dice() % letters.size()];
    const char second = letters[dice() % letters.size()];
    return fmt::format("{}{}-{}", first, second, serial);
}

BySide<OwnedCell> longIds(std::uint64_t serial, bool struck, Dice& dice)
{
    const std::uint64_t id = ((360'000'000'000 + serial * 977) << 22) + dice() % 50;
    return {std::to_string(id), std::to_string(struck ? id + 1 + dice() % 50 : id)};
}

BySide<OwnedCell> paddedNumbers(std::uint64_t serial, bool struck, Dice&)
{
    const std::uint64_t number = struck ? serial : serial + 400'000;
    return {fmt::format("{:06}", number), std::to_string(number)};
}

BySide<OwnedCell> numbersWithPointZero(std::uint64_t serial, bool struck, Dice&)
{
    return {std::to_string(serial), fmt::format("{}{}", serial, struck ? ".0" : "")};
}

BySide<OwnedCell> codesWithSpaces(std::uint64_t serial, bool struck, Dice& dice)
{
    const std::string code = mysteryCode(serial, dice);
    return {code, struck ? code + ' ' : code};
}

BySide<OwnedCell> codesWithInvisibles(std::uint64_t serial, bool struck, Dice& dice)
{
    constexpr std::array endings{"\r", "\t", "\u00A0", "\u200B"};
    const std::string code = mysteryCode(serial, dice);
    return {code, struck ? code + endings.at(dice() % endings.size()) : code};
}

BySide<OwnedCell> hexInTwoCases(std::uint64_t serial, bool struck, Dice& dice)
{
    const std::uint64_t digest = (0xAULL << 60) | (dice() >> 24 << 20) | serial;
    return {fmt::format("{:x}", digest), struck ? fmt::format("{:X}", digest) : fmt::format("{:x}", digest)};
}

BySide<OwnedCell> tokensThatDifferInCase(std::uint64_t serial, bool struck, Dice& dice)
{
    std::string token = fmt::format("{}xQ{:x}k", mysteryCode(serial, dice), dice() % 4096);
    const std::string original = token;
    token.back() = struck ? 'K' : 'k';
    return {original, token};
}

BySide<OwnedCell> daysAndTimes(std::uint64_t serial, bool struck, Dice& dice)
{
    const std::uint64_t days = serial % 10'000;
    const std::string day = fmt::format("{}-{:02}-{:02}", 2010 + days / 336, 1 + days / 28 % 12, 1 + days % 28);
    return {day, fmt::format("{} {:02}:00:00", day, struck ? 1 + dice() % 23 : 0)};
}

BySide<OwnedCell> codesWithNulls(std::uint64_t serial, bool struck, Dice& dice)
{
    const std::string code = mysteryCode(serial, dice);
    return {code, struck ? OwnedCell() : code};
}

BySide<OwnedCell> codesWithBlanks(std::uint64_t serial, bool struck, Dice& dice)
{
    const std::string code = struck ? "" : mysteryCode(serial, dice);
    return {code, code};
}

BySide<OwnedCell> numbersAndTokens(std::uint64_t serial, bool struck, Dice& dice)
{
    return {struck ? fmt::format("{}f{:03x}", serial, dice() % 4096) : std::to_string(serial), std::to_string(serial)};
}

BySide<OwnedCell> plainCodes(std::uint64_t serial, bool, Dice& dice)
{
    const std::string code = mysteryCode(serial, dice);
    return {code, code};
}

constexpr BySide<std::string_view> twoStrings{"string", "string"};

constexpr auto knownFaults = std::to_array<MysteryFault>({
    {Cause::PrecisionLoss,
     {"string", "bigint"},
     {"hive-2.3", "mysql"},
     JoinKind::Inner,
     longIds,
     "It takes keys of over 15 digits, and types that the engine compares as doubles."},
    {Cause::StringPrefixAsNumber,
     {"string", "int"},
     {"mysql", "mysql"},
     JoinKind::Inner,
     numbersAndTokens,
     "It takes text with letters in it, joined to a number by MySQL."},
    {Cause::DateVsTimestamp,
     {"date", "timestamp"},
     {"postgresql", "trino"},
     JoinKind::Inner,
     daysAndTimes,
     "It takes a date on one side, and times other than midnight on the other."},
    {Cause::Collation,
     twoStrings,
     {"mysql", "mysql"},
     JoinKind::Inner,
     tokensThatDifferInCase,
     "It gives too many rows: MySQL joins keys that differ in case or accents."},
    {Cause::LetterCase,
     twoStrings,
     {"trino", "duckdb"},
     JoinKind::Inner,
     hexInTwoCases,
     "It gives too few rows, and `lower()` on both keys would bring them back."},
    {Cause::Whitespace,
     twoStrings,
     {"postgresql", "spark-4"},
     JoinKind::Inner,
     codesWithSpaces,
     "It takes keys that `trim()` changes."},
    {Cause::InvisibleCharacter,
     twoStrings,
     {"hive-2.3", "trino"},
     JoinKind::Inner,
     codesWithInvisibles,
     "It takes keys that `strip_invisibles()` changes, and `trim()` does not."},
    {Cause::LeadingZeros,
     twoStrings,
     {"spark-3.5", "duckdb"},
     JoinKind::Inner,
     paddedNumbers,
     "It takes numbers kept as text, which start with 0 on one side only. Sort by the key."},
    {Cause::FloatSuffix,
     twoStrings,
     {"spark-4", "postgresql"},
     JoinKind::Inner,
     numbersWithPointZero,
     "It takes numbers kept as text, which end in `.0` on one side only."},
    {Cause::EmptyStringKey,
     twoStrings,
     {"duckdb", "hive-2.3"},
     JoinKind::Inner,
     codesWithBlanks,
     "It takes empty keys in both tables. Sort by the key."},
    {Cause::NotInNull,
     twoStrings,
     {"postgresql", "spark-3.5"},
     JoinKind::NotIn,
     codesWithNulls,
     "It takes a NOT IN, and a NULL among the keys on the right."},
    {Cause::DuplicateKeyFanout,
     twoStrings,
     {"trino", "spark-4"},
     JoinKind::Inner,
     plainCodes,
     "It takes a real key that is there twice on the right. `GROUP BY` it and count."},
});

} // namespace

std::span<const MysteryFault> mysteryFaults()
{
    return knownFaults;
}

} // namespace inquest
