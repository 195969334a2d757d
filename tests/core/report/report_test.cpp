#include "core/join/join_view.h"
#include "core/read/open.h"
#include "core/report/markdown.h"
#include "core/report/masker.h"
#include "core/report/report.h"
#include "core/report/writers.h"
#include "core/splits/view.h"
#include "core/store/query.h"
#include "core/store/table_view.h"
#include "core/text/utf8.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QXmlStreamReader>

#include <fmt/format.h>

using namespace inquest;
using namespace inquest::test;

namespace {

struct ReportedCase {
    ScratchFolder folder;
    std::shared_ptr<CaseFile> file = CaseFile::create(folder.path("case.inquest"));

    void add(const std::string& name, std::vector<ColumnInfo> columns, Batch cells) const
    {
        MemoryTable table(name, std::move(columns), std::move(cells));
        file->addTable(table);
    }

    [[nodiscard]] report::Document document(bool masked = true) const
    {
        report::Request request = report::requestFor(file);
        request.masked = masked;
        return buildReport(request, {});
    }
    [[nodiscard]] std::string markdown(bool masked = true) const { return toMarkdown(document(masked)); }
    [[nodiscard]] std::string both() const { return markdown() + toHtml(document()); }
};

Json joinOn(BySide<std::string> tables, const BySide<std::string>& columns, JoinKind kind = JoinKind::Inner)
{
    const KeyPair key{{.column = columns.left, .typeIsGuessed = true},
                      {.column = columns.right, .typeIsGuessed = true}};
    return joinViewToJson({.spec = {.tables = std::move(tables), .keys = {key}, .kind = kind}});
}

/// One guest matches somebody else's record.
Json addGuests(const ReportedCase& guests)
{
    guests.add("guests", {{"id", "string"}, {"surname", "string"}},
               {{"1541815603606036481", "1541815603622813700"}, {"Van Der Meer", "欧阳锋"}});
    guests.add("sent", {{"guest_id", "bigint"}}, {{"1541815603606036483", "1541815603622813700"}});
    return joinOn({"guests", "sent"}, {"id", "guest_id"}, JoinKind::Anti);
}

/// The first of `parts` that `text` lacks, with the text.
std::string lacking(const std::string& text, std::initializer_list<std::string_view> parts)
{
    const auto* part =
        std::ranges::find_if(parts, [&](std::string_view each) { return text.find(each) == std::string::npos; });
    return part == parts.end() ? "" : fmt::format("{} in\n{}", *part, text);
}

/// The first of `parts` that `text` holds, with what is around it.
std::string holding(const std::string& text, std::initializer_list<std::string_view> parts)
{
    for (const std::string_view part : parts) {
        if (const std::size_t at = text.find(part); at != std::string::npos)
            return fmt::format("{} in {}", part, text.substr(at - std::min<std::size_t>(at, 80), 200));
    }
    return {};
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT
private slots:
    void aJoinGetsEveryPartOfAPostmortem()
    {
        const ReportedCase guests;
        guests.file->setSetting(viewSetting("join"), addGuests(guests));
        QCOMPARE(lacking(guests.markdown(), {"## Summary", "1 row of guests is dropped", "## Impact", "## Evidence",
                                             "`••••••••••••••••••«1»`", "257 integers round to this double", "## Cause",
                                             "| Trino | refuses", "## Fix", "CAST(", "| As written | 0 | 2 | 1 | 0 |",
                                             "| With the fix | 1 | 1 | 0 | 0 |", "## Sources"}),
                 "");
        QCOMPARE(holding(guests.both(), {"15418156", "surname", "Meer", "://", "<script"}), "");
        QCOMPARE(lacking(guests.markdown(false), {"154181560360603648«1»", "Values are not masked"}), "");
        QCOMPARE(holding(guests.markdown(false), {"Meer"}), "");
    }

    void importedTablesGetASuggestedJoinAndAScan()
    {
        const ReportedCase imported;
        imported.add("orders", {{"code"}, {"remark"}},
                     {{"KX-1041\r\n", "KX-1042\t", "KX-1043"}, {"gift", "late", "none"}});
        imported.add("items", {{"code"}}, {{"KX-1041", "KX-1042", "KX-1043"}});
        imported.add("weather", {{"sky"}}, {{"clear", "cloudy"}});
        QCOMPARE(lacking(imported.markdown(),
                         {"2 rows of orders lose their match", "this one is a guess", "## Scan of the tables",
                          "`•••••••⟦CR⟧⟦LF⟧`", "tab at the end", "no invisible character in items or weather"}),
                 "");
        QCOMPARE(holding(imported.both(), {"KX-", "remark", "sky", "and weather"}), "");
    }

    void guessedTypesAreReportedBothWays()
    {
        const ReportedCase imported;
        imported.add("a", {{"id"}}, {{"1541815603606036481", "1541815603622813700"}});
        imported.add("b", {{"id"}}, {{"1541815603606036483", "1541815603622813700"}});
        QCOMPARE(lacking(imported.markdown(),
                         {"unverified", "If the types are these", "Precision loss", "257 integers", "CAST("}),
                 "");
    }

    void aJoinThatNeedsItsKeySaysSoAndTheTablesAreScanned()
    {
        const ReportedCase locked;
        locked.add("a", {{"phone"}}, {{"10000000001"}});
        locked.add("b", {{"phone"}}, {{"QUJD\r\n"}});
        JoinView view = joinViewFromJson(joinOn({"a", "b"}, {"phone", "phone"}));
        view.spec.keys[0].left.steps = {{.kind = StepKind::Encrypt}};
        locked.file->setStory(storyToJson({.steps = {{"Join", "", "join", joinViewToJson(view)}}}));
        QCOMPARE(lacking(locked.markdown(), {"needs the cipher's key", "Scan of b:", "`••••⟦CR⟧⟦LF⟧`"}), "");
    }

    void aHealthyJoinKeepsItsLargestKeyToItself()
    {
        const ReportedCase healthy;
        healthy.add("a", {{"id", "bigint"}}, {{"481516234200108", "77"}});
        healthy.add("b", {{"id", "bigint"}}, {{"481516234200108"}});
        const std::string explanation = std::get<report::Card>(healthy.document(false).blocks.at(2)).explanation;
        QCOMPARE(lacking(explanation, {"481,516,234,200,108"}), "");
        healthy.file->setStory(
            storyToJson({.steps = {{"Fine", explanation, "join", joinOn({"a", "b"}, {"id", "id"})}}}));
        QCOMPARE(lacking(healthy.markdown(), {"This join is healthy", "The largest key has 15 digits"}), "");
        QCOMPARE(holding(healthy.both(), {"481,516", "48151", "times over", "## Fix"}), "");
    }

    void keysThatDifferThroughoutStayHidden()
    {
        const ReportedCase mail;
        mail.add("a", {{"mail", "string"}}, {{"MARGARET@EXAMPLE.ORG"}});
        mail.add("b", {{"mail", "string"}}, {{"margaret@example.org"}});
        QCOMPARE(lacking(mail.markdown(), {"«MA••••••@•••••••.•••»", "«ma••••••@•••••••.•••»"}), "");
        QCOMPARE(holding(mail.both(), {"MARG", "garet", "example.o"}), "");
    }

    void valuesInAStoryAreMaskedWhereverTheyStand()
    {
        const ReportedCase guests;
        const Json join = addGuests(guests);
        const std::string sql = "SELECT count(*) AS n, 'C:\\', max(surname) FROM guests -- Meer again\nWHERE surname = "
                                "'Van Der Meer' OR id = 1541815603606036481";
        const StoryQuestion question{"Was van der meer asked?", {{"欧阳锋 was", true, "See 1541815603622813700."}}};
        guests.file->setStory(
            storyToJson({"Van Der Meer complains",
                         {{"Guest 1541815603606036481",
                           "`1541815603606036481` became 1541815603606036480, past 9007199254740992. 客人欧阳锋说: "
                           "[ticket](https://example.org/1541815603606036481)",
                           "join", join, question},
                          {"Count", "Van&#32;Der Meer, {{sql SELECT max(id) FROM guests}} of 1,200,000", "sql",
                           queryViewToJson({.query = sql})},
                          {"Search", "", "tables", tableViewToJson({.table = "guests", .search = "Der Meer"})},
                          {"Gone", "", "tables", tableViewToJson({.table = "dropped"})}}}));
        QCOMPARE(holding(guests.both(), {"15418156", "541,815", "Meer", "meer", "欧阳"}), "");
        QCOMPARE(lacking(guests.markdown(),
                         {"### 1. Guest ••••••••••••••••481", "9007199254740992", "客人•••说", "•700 of 1,200,000",
                          "| 1 | `•••` |", "1 other column is left out", "cannot be drawn", "## Fix"}),
                 "");
        QCOMPARE(lacking(guests.markdown(false), {"# Van Der Meer complains", sql}), "");
    }

    void partsOfCellsInANoteAreMasked_data()
    {
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("note");
        QTest::addColumn<QString>("masked");
        const auto row = [](const char* name, const char* cell, const char* note, const char* masked) {
            QTest::newRow(name) << cell << note << masked;
        };
        row("word", "Margaret Hamilton", "Ask Hamilton today", "Ask •••••••• today");
        row("short name", "Mei Wu", "Wu and MEI rang", "•• and ••• rang");
        row("inside a word", "vandermeer@example.org", "Mr Meer rang", "Mr •••• rang");
        row("start of a word", "Margaret", "Marg… rang", "••••… rang");
        row("part of a key", "app:reg:138001:phone_user_0", "See 138001.", "See ••••••.");
        row("last digits", "4111111111116481", "It ends in 6481", "It ends in ••••");
        row("a figure", "4155550123", "See {{sql SELECT max(about) FROM people}}.", "See •••••••••••••.");
        row("a count", "912000005", "All 1,200,000 rows", "All 1,200,000 rows");
        row("glued to a word", "10442", "Ticket no10442", "Ticket no•••••");
        row("short groups", "host 10.2.33.7 down", "From 10.2.33.7 on", "From ••••••••• on");
        row("small number beside a word", "Flat 2, 12 Elm St", "At 12 Elm, twice", "At ••••••, twice");
        row("Chinese", "北京市海淀区中关村大街", "住在海淀区中关村附近", "住在••••••附近");
        row("case beyond ASCII", "ИВАН ПЕТРОВ", "Петров rang", "•••••• rang");
        row("normal form", "Jose\u0301 Ortega", "José rang", "•••• rang");
        row("invisible inside", "Mar\u200Bgaret H", "Margaret rang", "•••••••• rang");
        row("across emphasis", "Van Der Meer", "Van **Der** Meer", "••• **•••** ••••");
        row("Base64", "k3JoinZQx7wLate9PbT0aA==", "LATE, it holds Qx7w", "LATE, it holds ••••");
        row("common words", "the row was in an account", "The count was 12 for each row",
            "The count was 12 for each row");
        row("common words that are a cell", "No One", "Ask no one else", "Ask •••••• else");
        row("inside by chance", "Oldham", "Try old rows", "Try old rows");
    }

    void partsOfCellsInANoteAreMasked()
    {
        QFETCH(QString, cell);
        QFETCH(QString, note);
        QFETCH(QString, masked);
        const ReportedCase noted;
        noted.add("people", {{"about"}}, {{cell.toStdString()}});
        noted.file->setStory(storyToJson({.steps = {{"Note", note.toStdString()}}}));
        QCOMPARE(lacking(noted.markdown(), {'\n' + masked.toStdString() + '\n'}), "");
    }

    void aLongCellIsMaskedWhereverANoteCutsIt()
    {
        const std::string remark =
            "Patient reports chest pain since Tuesday, takes warfarin 5mg, sister Oksana informed";
        const ReportedCase noted;
        noted.add("visits", {{"remark"}}, {{std::string(2000, 'x') + ' ' + remark}});
        noted.file->setStory(storyToJson({"Oksana", {{"Pain since Tuesday", remark.substr(3, remark.size() - 5)}}}));
        QCOMPARE(
            holding(noted.both(), {"ient", "chest", "ain since", "Tuesday", "warfarin", "5mg", "Oksana", "inform"}),
            "");
    }

    void aMysteryKeepsItsAnswerUnlessAsked()
    {
        const ReportedCase mystery;
        const Json join = addGuests(mystery);
        const StoryQuestion question{
            "Why is one of {{rows.guests}} missing?",
            {{"Rounding", true, "Both become one double."}, {"Spaces", false, "None has any."}},
            true};
        mystery.file->setSetting(viewSetting("join"), join);
        mystery.file->setStory(
            storyToJson({"Who is missing?",
                         {{"The rows", "Look closely.", "tables", tableViewToJson({.table = "guests"})},
                          {"A peek", "", "join", join},
                          {"It was rounding", "So cast them.", "join", join, question},
                          {"Afterwards", "All is well."}},
                         "a-lesson"}));
        for (const bool masked : {true, false}) {
            const std::string sheet = mystery.markdown(masked);
            QCOMPARE(lacking(sheet, {"Look closely", "Rows of guests", "one of 2 missing?", "- Rounding\n",
                                     "- Spaces\n", "--show-answers", "## Sources"}),
                     "");
            QCOMPARE(holding(sheet, {"✓", "✕", "double", "None has", "was rounding", "cast them", "Afterwards",
                                     "dropped", "## Cause", "## Fix", "## Impact", "## Scan"}),
                     "");
        }
        report::Request request = report::requestFor(mystery.file);
        request.showsAnswers = true;
        QCOMPARE(lacking(toMarkdown(buildReport(request, {})),
                         {"✓ **Rounding**", "It was rounding", "Afterwards", "## Fix"}),
                 "");
    }

    void aLogGetsItsTimelineAndItsPartitionsAreMasked()
    {
        const ReportedCase hospital;
        hospital.file->addTable(*openTable(dataPath("splits/visits.correct.csv")));
        const splits::View view{.evidence =
                                    hospital.file->addEvidence("server.log", readBytes(dataPath("splits/visits.log")))};
        hospital.file->setSetting(viewSetting("splits"), viewToJson(view));
        QCOMPARE(lacking(hospital.markdown(), {"overwrote the path", "dt=••••", "new JobConf(conf)",
                                               hospital.file->evidenceFiles().at(0).sha256}),
                 "");
        QCOMPARE(holding(hospital.both(), {"dt=20", "-10-", "10-3"}), "");
        QCOMPARE(lacking(toHtml(hospital.document(false)), {"<svg", "dt=20"}), "");
    }

    void partitionsThatMaskAlikeAreNumbered()
    {
        report::Masker masker(true, {});
        masker.replacePartitions({"firm=acme", "firm=dome", "firm=zeta"});
        QCOMPARE(masker.sentence("firm=acme, firm=dome and firm=zeta."), "firm=••me#1, firm=••me#2 and firm=••ta.");
    }

    void aLongValueKeepsItsMarkAndItsEnd()
    {
        const std::string value = std::string(500, 'a') + 'X' + std::string(500, 'b') + "\r\n";
        const report::Span span = report::Masker(false, {}).value(value, {500, 501});
        QVERIFY(span.bytes.size() < 80 && span.bytes.ends_with("b\r\n"));
        QCOMPARE(span.bytes.substr(span.markBegin, span.markEnd - span.markBegin), "X");
    }

    void markupInCellsNamesAndNotesStaysText()
    {
        const std::string nasty = "<script>a()</script>|`b``\\|![c](https://example.org/c)\u202E```\n# d";
        const ReportedCase odd;
        odd.add("l" + nasty, {{nasty, "string"}}, {{nasty + " ", "\xFF|"}});
        odd.add("r" + nasty, {{nasty, "string"}}, {{nasty, "`"}});
        odd.file->setStory(storyToJson(
            {nasty, {{nasty, nasty + "\n\n```", "join", joinOn({"l" + nasty, "r" + nasty}, {nasty, nasty})}}}));
        const std::string html = toHtml(odd.document(false));
        const std::string markdown = odd.markdown(false);
        QVERIFY(isValidUtf8(html + markdown));
        QCOMPARE(holding(html, {"<script", "<img", "\u202E"}) + holding(markdown, {"\u202E"}), "");
        QCOMPARE(lacking(html, {"&lt;script&gt;a()&lt;/script&gt;|`b``\\|![c]", "1 row of l&lt;"}), "");

        // Read back, the Markdown has the same headings and cells as the HTML.
        const QString direct = QString::fromStdString(html);
        const QString readBack = QString::fromStdString(markdownToHtml(markdown));
        for (const char* tag : {"<h1", "<h2", "<h3", "<pre", "<thead"})
            QCOMPARE(readBack.count(QLatin1String(tag)), direct.count(QLatin1String(tag)));
        QCOMPARE(lacking(readBack.toStdString(),
                         {"<td>&lt;script&gt;a()&lt;/script&gt;|`b``\\|![c](https://example.org/c)⟦RLO⟧```⟦LF⟧# d"}),
                 "");

        QXmlStreamReader reader(
            QString::fromStdString(html.substr(html.find("<body>"))).replace("<br>", "").remove("</html>"));
        while (!reader.atEnd())
            reader.readNext();
        QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
    }

    void anEmptyCaseSaysSo() { QCOMPARE(lacking(ReportedCase().markdown(), {"# case", "holds no table"}), ""); }
};

INQUEST_TEST(ReportTest)
#include "report_test.moc"
