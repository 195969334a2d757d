#include "core/samples/mystery.h"

#include "core/join/join_view.h"
#include "core/samples/mystery_faults.h"
#include "core/store/story.h"
#include "core/store/table_view.h"

#include <fmt/format.h>

namespace inquest {
namespace {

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
    for (const MysteryFault& fault : mysteryFaults()) {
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
    const MysteryFault& fault = mysteryFaults()[dice() % mysteryFaults().size()];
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
