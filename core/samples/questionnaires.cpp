#include "core/samples/questionnaires.h"

#include "core/join/join_view.h"
#include "core/store/story.h"

#include <fmt/format.h>

#include <random>

namespace inquest {
namespace {

constexpr std::size_t checkoutCount = 100'000;
constexpr std::size_t checkoutDays = 5;
constexpr std::array hotelNames{"Harbour View", "Old Mill", "Lakeside", "Station Square", "Pine Court", "Riverside"};

/// Ids as a snowflake generator makes them: a millisecond, a machine, and a counter within that millisecond.
/// Guests who check out in one millisecond get ids that are too close for a double to tell apart.
void makeCheckouts(Batch& checkouts, Batch& sent)
{
    // Only the engine's own output is the same with every standard library; distributions are not.
    std::mt19937_64 random(2022);
    std::uint64_t millisecond = 367'597'485'448;
    std::uint64_t id = 0;
    bool sharesMillisecond = false;
    bool wasSent = false;
    for (std::size_t row = 0; row < checkoutCount; ++row) {
        sharesMillisecond = !sharesMillisecond && row > 0 && random() % 100 < 12;
        if (sharesMillisecond) {
            id += 1 + random() % 60;
        } else {
            millisecond += 1 + random() % 11'000;
            id = millisecond << 22;
            id += (random() % 8) << 12;
            id += random() % 60;
        }
        const std::string text = std::to_string(id);
        const std::string day = fmt::format("2022-07-{:02}", 4 + row * checkoutDays / checkoutCount);
        checkouts[0].appendText(text);
        checkouts[1].appendText(fmt::format("G{:06}", row + 1));
        checkouts[2].appendText(hotelNames.at(random() % hotelNames.size()));
        checkouts[3].appendText(day);
        // The job never served a guest whose id it took for that of one already served.
        wasSent = random() % 10 < 7 && !(sharesMillisecond && wasSent);
        if (wasSent) {
            sent[0].appendText(text);
            sent[1].appendText(random() % 3 == 0 ? "email" : "sms");
            sent[2].appendText(day);
        }
    }
}

void fillCheckouts(CaseFile& file, const Progress& progress)
{
    Batch checkoutCells(4);
    Batch sentCells(3);
    makeCheckouts(checkoutCells, sentCells);
    MemoryTable checkouts("checkouts",
                          {{"id", "string"}, {"guest", "string"}, {"hotel", "string"}, {"checkout_date", "date"}},
                          std::move(checkoutCells));
    MemoryTable sent("sent", {{"primary_id", "bigint"}, {"channel", "string"}, {"sent_date", "date"}},
                     std::move(sentCells));
    const NewTable madeUp{.origin = {.name = "made-up rows for a sample"}};
    file.addTable(checkouts, madeUp, progress.part(0, 0.6));
    file.addTable(sent, madeUp, progress.part(0.6, 1));

    const KeyPair key{{.column = "id", .typeIsGuessed = true}, {.column = "primary_id", .typeIsGuessed = true}};
    const JoinSpec spec{.tables = {"checkouts", "sent"}, .keys = {key}, .engine = "hive-2.3", .kind = JoinKind::Anti};
    file.setSetting(viewSetting("join"), joinViewToJson({spec}));
}

} // namespace

Sample questionnairesSample()
{
    return {"questionnaires", "join", "The questionnaires that were never sent",
            "A Hive job looks for guests who have had no questionnaire, and misses thousands of them.", fillCheckouts};
}

} // namespace inquest
