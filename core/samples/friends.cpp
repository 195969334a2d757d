#include "core/samples/friends.h"

#include "core/engines/hive_text_table.h"
#include "core/join/encrypted_view.h"
#include "core/join/join_view.h"
#include "core/join/prepared_keys.h"
#include "core/store/story.h"
#include "core/text/steps.h"

#include <fmt/format.h>

#include <random>
#include <set>

namespace inquest {
namespace {

constexpr std::string_view friendsKey = "demo-key-16-byte";
constexpr std::uint64_t registeredUsers = 20'000;
constexpr std::size_t contactRows = 150'000;
constexpr std::uint64_t firstUserId = 1001;

/// People are numbered, and the first of them are the registered users. No real number starts with 100.
std::string phoneOf(std::uint64_t person)
{
    return std::to_string(10'000'000'001 + person * 7919 % 99'999'989);
}

/// The job's own function: AES, then commons-codec 1.4's encodeBase64String.
Step encryptAsTheJobDoes()
{
    return {.kind = StepKind::Encrypt, .recipe = {.wrap = {76, true, Recipe::Wrap::When::Every}}};
}

Step phoneFromRedisKey()
{
    return {.kind = StepKind::TakePart, .separator = ":", .part = 3};
}

Column afterJobSteps(const Column& cells, std::vector<Step> steps, const Progress& progress)
{
    const SecretKey key(friendsKey);
    return applySteps(cells, {.steps = std::move(steps)}, findEngine(JoinSpec().engine), &key, progress.silent());
}

MemoryTable usersFromRedis()
{
    Batch cells(2);
    for (std::uint64_t person = 0; person < registeredUsers; ++person) {
        if (person == 6) {
            // An empty dump file among the table's files: the header, the end marker and a checksum.
            cells[0].appendText("REDIS0006\xFF\xDC\x33\x43\xF0\x5A\xDC\xF2\x56");
            cells[1].appendNull();
        }
        cells[0].appendText(fmt::format("app:reg:{}:phone_user_0", phoneOf(person)));
        cells[1].appendText(std::to_string(firstUserId + person));
    }
    return {"users", {{"key", "string"}, {"user_id", "string"}}, std::move(cells)};
}

/// The first rows show each kind of value, and the rest have them at the incident's rates.
OwnedCell asStored(std::string value, std::size_t row, std::uint64_t luck)
{
    if (row == 5 || luck < 27)
        return std::nullopt;
    if (row == 6 || luck < 46)
        return "";
    if (row == 4 || luck == 46)
        return value.insert(10, "\u200B");
    if (row == 2 || (row > 8 && luck < 600))
        return std::string(withoutClosingControls(value)) + '\t';
    return value;
}

MemoryTable contactsFromMysql(const Progress& progress)
{
    std::mt19937_64 random(2015);
    Batch cells(2);
    Column phones;
    for (std::uint64_t user = 0; phones.size() < contactRows; ++user) {
        std::set<std::uint64_t> book{user};
        for (std::uint64_t left = user < 4 ? 2 : 1 + random() % 15; left > 0 && phones.size() < contactRows;) {
            const bool registered = random() % 100 < 41;
            const std::uint64_t person = registered ? random() % registeredUsers : registeredUsers + random() % 400'000;
            if (!book.insert(person).second)
                continue;
            cells[0].appendText(std::to_string(firstUserId + user));
            phones.appendText(phoneOf(person));
            --left;
        }
    }
    const Column encrypted = afterJobSteps(phones, {encryptAsTheJobDoes()}, progress);
    for (std::size_t row = 0; row < encrypted.size(); ++row)
        cells[1].append(asStored(std::string(encrypted.text(row)), row, random() % 10'000));
    return {"contacts", {{"user_id", "string"}, {"phone", "string"}}, std::move(cells)};
}

/// What the engineer saw first: the users with their numbers encrypted, after a trip through a Hive text file.
MemoryTable firstResult(const MemoryTable& users, const Progress& progress)
{
    const std::vector<ColumnInfo> columns{{"user_id", "string"}, {"phone", "string"}};
    const Batch written{users.cells()[1],
                        afterJobSteps(users.cells()[0], {phoneFromRedisKey(), encryptAsTheJobDoes()}, progress)};
    const HiveTextTable table = HiveTextTable::with(columns);
    Batch cells(columns.size());
    for (std::size_t row = 0; row < written[0].size(); ++row) {
        if (written[1].isNull(row))
            continue;
        for (const std::vector<OwnedCell>& read : table.readBack(written, row)) {
            for (std::size_t column = 0; column < cells.size(); ++column)
                cells[column].append(read[column]);
        }
    }
    return {"first_result", columns, std::move(cells)};
}

void fillFriends(CaseFile& file, const Progress& progress)
{
    MemoryTable users = usersFromRedis();
    MemoryTable contacts = contactsFromMysql(progress);
    MemoryTable result = firstResult(users, progress);
    const NewTable madeUp{.origin = {.name = "made-up rows for a sample"}};
    file.addTable(users, madeUp, progress.part(0, 0.1));
    file.addTable(contacts, madeUp, progress.part(0.1, 0.8));
    file.addTable(result, madeUp, progress.part(0.8, 1));

    // It opens where the engineer got stuck: with one side cleaned.
    const BytesView view{.subject = {"contacts", "phone"},
                         .against = {"users", "key"},
                         .againstSteps = {phoneFromRedisKey(), encryptAsTheJobDoes(), {StepKind::StripInvisibles}},
                         .row = 0,
                         .matchTitles = {{"contacts.user_id", "user"}, {"users.user_id", "friend"}}};
    file.setSetting(viewSetting("bytes"), bytesViewToJson(view));
    file.setSetting(viewSetting("join"), joinViewToJson({.spec = view.joinSpec(contacts.columns(), users.columns())}));
}

} // namespace

Sample friendsSample()
{
    return {"friends",
            "bytes",
            "The friends that nobody had",
            "An encrypted join first gives an empty row after every result, and then no rows at all.",
            fillFriends,
            std::string(friendsKey)};
}

} // namespace inquest
