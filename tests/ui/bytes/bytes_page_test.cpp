#include "core/base/words.h"
#include "core/cipher/column_cipher.h"
#include "core/join/encrypted_view.h"
#include "core/report/report.h"
#include "core/report/writers.h"
#include "core/samples/catalogue.h"
#include "core/text/hex.h"
#include "tests/support/window.h"
#include "ui/widgets/chips.h"
#include "ui/widgets/labels.h"

#include <QClipboard>
#include <QDirIterator>
#include <QSettings>
#include <QStandardPaths>

using namespace inquest;
using namespace inquest::test;
using ui::qs;

namespace {

constexpr auto usersKey = "sixteen-byte-key";
constexpr auto hiddenPhone = "13900998877";

std::uint64_t rowsIn(const Window& window, const char* grid)
{
    return window.find<ui::Grid>(grid)->rowCount();
}

/// Opens the menu of a step or of the button that adds one, and picks an entry.
void pickFromMenu(const Window& window, const char* button, const char* entry)
{
    window.click(button);
    auto* menu = window.find<QMenu>("stepMenu");
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->findChild<QAction*>(entry)).center());
    window.settle();
}

/// Who has whom in the address book, by decrypting: the other way round from the page.
std::multiset<std::string> friendsByDecrypting(const CaseFile& file)
{
    const std::array<std::size_t, 2> both{0, 1};
    const Batch users = readColumns(*file.openTable("users"), both, {});
    const Batch contacts = readColumns(*file.openTable("contacts"), both, {});
    std::map<std::string_view, std::string> idOfPhone;
    for (std::size_t row = 0; row < users[0].size(); ++row)
        idOfPhone[users[0].text(row).substr(8, 11)] = users[1].text(row);
    const SecretKey key(findSample("friends").demoKey);
    const Column phones = decryptColumn(contacts[1], Recipe(), &key).values;
    std::multiset<std::string> pairs;
    for (std::size_t row = 0; row < phones.size(); ++row) {
        if (const auto found = idOfPhone.find(phones.text(row)); found != idOfPhone.end())
            pairs.insert(std::string(contacts[0].text(row)) + ',' + found->second);
    }
    return pairs;
}

/// `people` has three numbers; `calls` has two of them and `hiddenPhone`, encrypted, and one damaged value.
void loadOwnTables(const Window& window, const Recipe& recipe = {.wrap = {76, false, Recipe::Wrap::When::Every}})
{
    const SecretKey key(usersKey);
    const Column values =
        encryptColumn({hiddenPhone, "13800000001", "13800000002", "13800000002"}, recipe, &key).values;
    std::string calls = "call,number\n";
    for (std::size_t row = 0; row < values.size(); ++row)
        calls += fmt::format("c{},\"{}\"\n", row, values.text(row));
    window.drop({window.scratch.write("people.csv", "name,phone\nAnn,13800000001\nBo,13800000002\nCy,13800000003\n"),
                 window.scratch.write("calls.csv", calls + "c4,AAAAAAAAAAAAAAAAAAAAAA==\n")});
    window.goTo("bytes");
    window.choose("against", "people.phone");
}

std::string everyFileBelow(const QString& folder)
{
    std::string bytes;
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();)
        bytes += readBytes(ui::toPath(files.next()));
    return bytes;
}

} // namespace

class BytesPageTest : public QObject {
    Q_OBJECT
private slots:
    void walksTheIncidentFromPhantomRowsToTheFriendsList()
    {
        Window window;
        window.openSample("friends");
        QCOMPARE(window.pageId(), "bytes");
        window.screenshot("bytes-values");
        window.screenshot("bytes-values-large-dark", {1920, 1080}, true);

        window.choose("subject", "first_result, all");
        QCOMPARE(window.verdict(), "Every other row is empty: 20,000 of 40,000");
        QCOMPARE(window.text("layer.Cipher"), "AES-128 ECB, PKCS#7, key as UTF-8");
        QCOMPARE(window.row("values", 1).mid(2), QStringList({"empty", "NULL"}));
        window.screenshot("bytes-empty-rows");

        window.choose("subject", "users.key");
        VERIFY_CONTAINS(window.verdict(), "Redis dump");
        window.click("chips.misfit");
        QCOMPARE(rowsIn(window, "values"), 1U);
        VERIFY_CONTAINS(window.text("layer.Content"), "RDB version 6");
        window.screenshot("bytes-redis");

        window.choose("subject", "contacts.phone");
        VERIFY_CONTAINS(window.verdict(), "of 150,000 values carry characters that you cannot see");
        VERIFY_CONTAINS(window.text("explanation"), "commons-codec 1.4");
        VERIFY_CONTAINS(window.text("hex.16"), "3d 3d 0d 0a");
        window.click("chips.end:U+0009");
        QVERIFY(window.text("chips.end:U+0009").endsWith(ui::number(rowsIn(window, "values"))));
        QVERIFY(window.row("values", rowsIn(window, "values") - 1).back().endsWith("U+0009 tab⟧"));
        window.click("chips.end:CRLF");
        const std::uint64_t broken = rowsIn(window, "values");

        window.click("tab.hive");
        QCOMPARE(rowsIn(window, "hiveRows"), 150'000 + broken);
        VERIFY_CONTAINS(window.verdict(), "would read back as " + ui::number(150'000 + broken));
        VERIFY_CONTAINS(window.row("hiveRows", 1).join('|'), "empty|NULL|");
        QCOMPARE(window.row("hiveRows", 0).at(1).size(), 24);
        window.screenshot("bytes-hive");
        window.choose("hiveFormat", "escaped");
        QCOMPARE(rowsIn(window, "hiveRows"), 150'000U);

        window.click("tab.matches");
        QCOMPARE(window.verdict(), "No matches: only one side is clean");
        VERIFY_CONTAINS(window.find("againstSteps.0")->accessibleName(), "1 bad row");
        QVERIFY(!window.find("againstSteps.1")->accessibleName().endsWith("matches: 0"));
        QVERIFY(window.find("againstSteps.2")->accessibleName().endsWith("matches: 0"));
        QVERIFY(!window.find("exportMatches")->isEnabled());
        window.screenshot("bytes-no-matches");

        pickFromMenu(window, "subjectSteps.add", "strip-invisibles");
        const std::multiset<std::string> expected = friendsByDecrypting(*window.workspace().caseFile());
        QVERIFY(expected.size() > 50'000);
        QVERIFY(window.verdict().startsWith(qs(counted(expected.size(), "match", "matches"))));
        QVERIFY(expected.contains(window.row("matches", 40'000).join(',').toStdString()));
        VERIFY_CONTAINS(window.text("chainSql"), "'<key>'");
        window.screenshot("bytes-matches");

        window.answers.files.push_back({window.scratch.path("friends.csv")});
        window.click("exportMatches");
        QStringList lines =
            qs(readBytes(window.scratch.path("friends.csv"))).remove('\r').remove('"').split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.takeFirst(), "user,friend");
        std::multiset<std::string> exported;
        for (const QString& line : lines)
            exported.insert(line.toStdString());
        QVERIFY(exported == expected);

        window.click("findSteps");
        QCOMPARE(window.verdict(),
                 "AES-128 ECB, PKCS#7, key as UTF-8 gives " + qs(counted(expected.size(), "match", "matches")));
        window.screenshot("bytes-cipher");
    }

    void findsTheRecipeOfAnyTablesAndLeaksNothing()
    {
        std::string written;
        const ScratchFolder kept;
        {
            Window window;
            loadOwnTables(window);
            QCOMPARE(window.text("subject"), "calls.number");
            VERIFY_CONTAINS(window.text("chainStatus"), "No value of calls.number equals");
            window.click("findSteps");
            QCOMPARE(window.verdict(), "With no key, only the shape can be told");
            window.screenshot("bytes-no-key");
            window.type("key", "not-the-real-key");
            QCOMPARE(window.verdict(), "No recipe fits this key");
            window.type("key", usersKey);
            VERIFY_CONTAINS(window.verdict(), "gives 3 matches");
            QVERIFY(window.has("finding.damage-after-encryption") &&
                    window.has("finding.difference-within-encryption"));
            window.type("fixedIv", qs(toHex(usersKey)));
            QCOMPARE(window.text("fixedIv"), "");

            QCOMPARE(window.text("plainText"), QString(11, u'•'));
            window.click("showPlain");
            QCOMPARE(window.text("plainText"), hiddenPhone);
            window.screenshot("bytes-own-cipher");
            window.click("useSteps");
            QCOMPARE(window.row("matches", 2), QStringList({"c3", "Bo"}));
            window.click("copySql");
            written += QGuiApplication::clipboard()->text().toStdString();
            window.answers.files.push_back({kept.path("matches.csv")});
            window.click("exportMatches");

            window.click("tab.values");
            window.clickCell("values", 4);
            VERIFY_CONTAINS(window.text("layer.Plain text"), "does not decrypt");
            window.clickCell("values", 0);
            QCOMPARE(window.text("plainText"), QString(11, u'•'));
            window.click("showPlain");
            report::Request request{
                .file = window.workspace().caseFile(), .key = window.workspace().key(), .masked = false};
            for (const char* tab : {"values", "hive", "cipher", "matches"}) {
                request.story.steps.push_back({.title = tab, .page = "bytes", .view = window.page().view()});
                request.story.steps.back().view["tab"] = tab;
            }
            const report::Document document = buildReport(request, {});
            VERIFY_CONTAINS(qs(toMarkdown(document)), "gives 3 matches");
            written += toHtml(document) + toMarkdown(document);
            window.goTo("start");
            written += everyFileBelow(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
            window.workspace().saveCaseAs(kept.path("calls.inquest"));
            window.settle();
        }
        QSettings().sync();
        written += everyFileBelow(ui::fromPath(kept.path()));
        written += everyFileBelow(QFileInfo(QSettings().fileName()).path());
        QVERIFY(written.find("aes-128") != std::string::npos && written.find("<key>") != std::string::npos);
        for (const std::string secret : {usersKey, hiddenPhone}) {
            QVERIFY2(written.find(secret) == std::string::npos, secret.c_str());
            QVERIFY2(written.find(toHex(secret)) == std::string::npos, secret.c_str());
        }

        Window window;
        window.drop({kept.path("calls.inquest")});
        window.goTo("bytes");
        QCOMPARE(window.text("layer.Plain text"), "needs the key");
        window.click("tab.matches");
        QCOMPARE(window.verdict(), "Enter the key to count the matches");
        window.type("key", "short");
        QCOMPARE(window.verdict(), "A step cannot run");
        window.click("forgetKey");
        window.answers.files.push_back({window.scratch.write("key.txt", std::string(usersKey) + '\n')});
        window.click("keyFile");
        QCOMPARE(window.verdict(), "3 matches among the 5 rows of calls");
    }

    void aFixedIvIsTheUsersToGive()
    {
        const Window window;
        const std::string iv = "0123456789abcdef";
        loadOwnTables(window, {.mode = Recipe::Mode::Cbc, .iv = Recipe::Iv::Fixed, .ivBytes = iv});
        window.type("key", usersKey);
        window.click("tab.cipher");
        QVERIFY(!window.has("useSteps"));
        window.type("fixedIv", "xyz");
        VERIFY_CONTAINS(window.text("explanation"), "not hex");
        window.type("fixedIv", qs(toHex(iv)));
        VERIFY_CONTAINS(window.verdict(), "gives 3 matches");
    }

    void randomisedEncryptionCanNeverJoin()
    {
        const Window window;
        loadOwnTables(window, recipeFromJson({{"mode", "gcm"}, {"iv", "random-prefix:12"}}));
        window.type("key", usersKey);
        window.click("tab.cipher");
        VERIFY_CONTAINS(window.verdict(), "can never join on equality");
    }

    void stepsAreAddedChangedMovedAndRemoved()
    {
        const Window window;
        loadOwnTables(window, usualRecipe(Recipe::Cipher::Md5));
        window.click("tab.matches");
        pickFromMenu(window, "againstSteps.add", "hash");
        window.choose("cipher", "MD5");
        window.click("ok");
        QVERIFY(window.verdict().startsWith("3 matches"));
        pickFromMenu(window, "againstSteps.add", "upper");
        QCOMPARE(window.verdict(), "No matches");
        pickFromMenu(window, "againstSteps.1", "earlier");
        QVERIFY(window.verdict().startsWith("3 matches"));
        window.choose("engine", "MySQL");
        VERIFY_CONTAINS(window.text("chainSql").toLower(), "md5(");
        pickFromMenu(window, "againstSteps.1", "remove");
        QCOMPARE(window.verdict(), "No matches");
        QCOMPARE(bytesViewFromJson(window.page().view()).againstSteps.size(), 1U);
    }

    void comparesTwoValuesAndMasksTheirBytes()
    {
        const Window window;
        window.drop({window.scratch.write("t.csv", "id,name\n1,José 张\n2,Jo\u200Bsé 张\n")});
        window.goTo("bytes");
        QCOMPARE(window.verdict(), "1 of 2 values carries characters that you cannot see");
        window.click("pin");
        window.clickCell("values", 1);
        const ui::Value& second = window.find<ui::ValueLabel>("selectedValue")->values().front();
        QVERIFY(second.markBegin == 2 && second.markEnd == 5);
        window.screenshot("bytes-compare");
        window.workspace().setMasked(true);
        window.settle();
        VERIFY_CONTAINS(window.text("hex.0"), "•• •• e2 80 8b ••");
    }

    void theTabKeyGoesDownThePage()
    {
        const Window window;
        loadOwnTables(window);
        window.type("key", usersKey);
        QStringList stops;
        while (!stops.contains("subjectSteps.add") && stops.size() < 40) {
            window.press(Qt::Key_Tab);
            stops << QApplication::focusWidget()->objectName();
        }
        stops.removeAll("");
        QCOMPARE(
            stops.join(' '),
            "forgetKey addToStory chips.end:U+000A tab.values tab.hive tab.cipher tab.matches values qt_splithandle_ "
            "copyValue pin showPlain readBack findSteps againstSteps.add subjectSteps.add");
    }

    void aViewThatDoesNotFitTheCaseDoesNoHarm()
    {
        const Window window;
        window.goTo("bytes");
        QCOMPARE(window.verdict(), "Load a table to see its bytes");
        window.screenshot("bytes-nothing");
        loadOwnTables(window);
        for (const auto tab :
             {BytesView::Tab::Values, BytesView::Tab::Hive, BytesView::Tab::Cipher, BytesView::Tab::Matches}) {
            window.workspace().goTo("bytes", bytesViewToJson({.subject = {"calls", "gone"},
                                                              .against = {"gone", "phone"},
                                                              .tab = tab,
                                                              .filter = "gone",
                                                              .row = 99,
                                                              .compared = CellName{{"people", "name"}, 99}}));
            window.settle();
            QCOMPARE(window.text("subject"), "calls, all columns");
        }
        window.click("tab.values");
        window.workspace().write({}, [](CaseFile& file, const Progress&) { file.removeTable("calls"); });
        QCOMPARE(window.verdict(), "No invisible characters in people");
        QCOMPARE(window.banners(), "");
    }
};

INQUEST_TEST(BytesPageTest)
#include "bytes_page_test.moc"
