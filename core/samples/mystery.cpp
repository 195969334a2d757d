#include "core/samples/mystery.h"

#include "core/join/causes.h"
#include "core/join/join_view.h"
#include "core/store/story.h"
#include "core/store/table_view.h"

#include <fmt/format.h>

#include <random>

namespace inquest {
namespace {

/// Only the engine's own output is the same with every standard library; distributions are not.
using Dice = std::mt19937_64;

struct MysterySetting {
    BySide<std::string_view> tables;
    std::string_view key;
    std::string_view amount;
};

constexpr std::array mysterySettings{
    MysterySetting{{"parcels", "scans"}, "batch", "grams"},
    MysterySetting{{"invoices", "payments"}, "reference", "cents"},
    MysterySetting{{"bookings", "boardings"}, "trip", "fare"},
    MysterySetting{{"specimens", "results"}, "run", "millilitres"},
};

/// The keys of one thing in both tables. A few things are `struck` by the fault.
using KeyMaker = BySide<OwnedCell> (*)(std::uint64_t serial, bool struck, Dice& dice);

struct MysteryFault {
    Cause cause;
    BySide<std::string_view> types;
    std::array<std::string_view, 2> engines;
    JoinKind kind;
    KeyMaker keys;
    std::string_view test; ///< How a learner can find it, or rule it out.
};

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

constexpr auto mysteryFaults = std::to_array<MysteryFault>({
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

BySide<Batch> mysteryRows(const MysteryFault& fault, Dice& dice)
{
    constexpr std::size_t cleanRowsAtTheTop = 30;
    const std::size_t things = 600 + dice() % 600;
    const std::size_t surelyStruck = cleanRowsAtTheTop + dice() % (things - cleanRowsAtTheTop);
    BySide<Batch> cells{Batch(2), Batch(2)};
    std::uint64_t serial = 10'000;
    for (std::size_t thing = 0; thing < things; ++thing) {
        serial += 1 + dice() % 4;
        const bool struck = thing == surelyStruck || (thing >= cleanRowsAtTheTop && dice() % 25 == 0);
        const BySide<OwnedCell> keys = fault.keys(serial, struck, dice);
        cells.left[0].append(keys.left);
        cells.left[1].appendText(std::to_string(50 + dice() % 950));
        const bool repeats = struck && fault.cause == Cause::DuplicateKeyFanout;
        const bool hasPartner = struck || dice() % 5 != 0;
        for (int copies = repeats ? 2 : static_cast<int>(hasPartner); copies > 0; --copies) {
            cells.right[0].append(keys.right);
            cells.right[1].appendText(fmt::format("desk {}", 1 + dice() % 9));
        }
    }
    return cells;
}

std::string mysterySymptom(const JoinSpec& spec, const MysteryFault& fault)
{
    return fmt::format("On {} it gives **{{{{join.rows}}}}** rows, where it should give **{{{{{}}}}}**.",
                       findEngine(spec.engine).name(),
                       fault.cause == Cause::DuplicateKeyFanout ? "join.matched" : "fix.rows");
}

StoryQuestion mysteryQuestion(const JoinSpec& spec, const MysteryFault& hidden)
{
    StoryQuestion question{.prompt = "Search, sort and query the tables. What is wrong with the query? " +
                                     mysterySymptom(spec, hidden),
                           .conceals = true};
    for (const MysteryFault& fault : mysteryFaults) {
        const CauseWords& words = wordsFor(fault.cause);
        const bool right = fault.cause == hidden.cause;
        question.choices.push_back({std::string(words.title), right, std::string(right ? words.detail : fault.test),
                                    fmt::format("{{{{join.cause}}}} = {}", words.id)});
    }
    return question;
}

std::string mysteryBrief(const JoinSpec& spec, const MysteryFault& fault)
{
    const std::string& key = spec.keys.front().left.column;
    const std::string query =
        spec.kind == JoinKind::NotIn
            ? fmt::format("SELECT * FROM {0}\nWHERE {2} NOT IN (SELECT {2} FROM {1})", spec.tables.left,
                          spec.tables.right, key)
            : fmt::format("SELECT * FROM {0} l\nJOIN {1} r ON l.{2} = r.{2}", spec.tables.left, spec.tables.right, key);
    return fmt::format("This query runs without an error:\n\n```\n{}\n```\n\n{}\n\nThere is one cause. The pages that "
                       "would name it stay shut until you have.",
                       query, mysterySymptom(spec, fault));
}

Story mysteryStory(std::uint32_t seed, const JoinSpec& spec, const MysteryFault& fault)
{
    Story story{fmt::format("Mystery case {}", seed), {{"The complaint", mysteryBrief(spec, fault)}}, mysteryId(seed)};
    for (const Side side : bothSides) {
        const std::string& table = spec.tables[side];
        story.steps.push_back(
            {fmt::format("The {} table", side == Side::Left ? "left" : "right"),
             fmt::format(
                 "`{0}` has {{{{rows.{0}}}}} rows, and its key `{1}` is declared as **{2}**. The first rows seldom "
                 "show a fault. The SQL page follows SQLite's rules, not those of {3}.",
                 table, spec.keys.front()[side].column, fault.types[side], findEngine(spec.engine).name()),
             "tables", tableViewToJson({.table = table, .showsDetails = false})});
    }
    const CauseWords& words = wordsFor(fault.cause);
    story.steps.push_back(
        {std::string(words.title),
         fmt::format("The Join page has the verdict, the rows and the way out. To find this cause another time: {}",
                     fault.test),
         "join", joinViewToJson({.spec = spec, .filter = std::string(words.id)}), mysteryQuestion(spec, fault)});
    return story;
}

void fillMystery(CaseFile& file, std::uint32_t seed)
{
    Dice dice(seed);
    const MysteryFault& fault = mysteryFaults.at(dice() % mysteryFaults.size());
    const MysterySetting& setting = mysterySettings.at(dice() % mysterySettings.size());
    const std::string key(fault.cause == Cause::DateVsTimestamp ? "day" : setting.key);
    const KeySide keySide{.column = key, .typeIsGuessed = true};
    const JoinSpec spec{.tables = {std::string(setting.tables.left), std::string(setting.tables.right)},
                        .keys = {{keySide, keySide}},
                        .engine = std::string(fault.engines.at(dice() % fault.engines.size())),
                        .kind = fault.kind,
                        .expectsOneMatch = fault.cause == Cause::DuplicateKeyFanout};

    BySide<Batch> cells = mysteryRows(fault, dice);
    const BySide<ColumnInfo> others{{std::string(setting.amount), "int"}, {"entered_by", "string"}};
    for (const Side side : bothSides) {
        MemoryTable table(spec.tables[side], {{key, std::string(fault.types[side])}, others[side]},
                          std::move(cells[side]));
        file.addTable(table, {.origin = {.name = "made-up rows for a mystery"}});
    }
    file.setSetting(viewSetting("join"), joinViewToJson({spec}));
    file.setStory(storyToJson(mysteryStory(seed, spec, fault)));
}

} // namespace

std::string mysteryId(std::uint32_t seed)
{
    return fmt::format("mystery-{}", seed);
}

Sample mysteryCase(std::uint32_t seed)
{
    return {
        mysteryId(seed), "tables", fmt::format("Mystery case {}", seed), {}, [seed](CaseFile& file, const Progress&) {
            fillMystery(file, seed);
        }};
}

} // namespace inquest
