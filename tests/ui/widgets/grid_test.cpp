#include "tests/support/window.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/chips.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/theme.h"

#include <QClipboard>
#include <QMimeData>
#include <QScrollBar>

using namespace inquest;
using namespace inquest::ui;
using test::Window;

namespace {

class GridsPage : public Page {
public:
    GridsPage(Workspace& workspace, QWidget* parent) : Page(workspace, parent)
    {
        auto* lines = new QVBoxLayout(this);
        auto* controls = new QHBoxLayout;
        QComboBox* combo = newCombo("column", "Column");
        combo->addItems({"checkouts.id", "sent.primary_id"});
        controls->addWidget(combo);
        auto* filters = new ChipBar("filters", ChipBar::Look::Filters);
        filters->setChips({{"all", "All rows"}, {"differences", "Differences"}});
        filters->setCurrent("all");
        connect(filters, &ChipBar::clicked, filters, &ChipBar::setCurrent);
        controls->addWidget(filters, 1);
        controls->addWidget(newLineEdit("find", "Find a key"));
        lines->addLayout(controls);
        VerdictCard* verdict = newVerdictCard();
        verdict->setVerdict({Tone::Bad, "A headline", "Its explanation."});
        verdict->chips()->setChips({{"crlf", "\r\n at the end", Tone::Bad, {}, false},
                                    {"good", "Spark", Tone::Good},
                                    {"bad", "Hive", Tone::Bad}});
        lines->addWidget(verdict);
        const auto pane = [](Grid* grid) {
            auto* card = new Card(grid->accessibleName());
            card->body()->addWidget(grid);
            return card;
        };
        auto* left = new Grid("left", "Left");
        auto* right = new Grid("right", "Right");
        left->linkTo(right);
        lines->addWidget(newSplitter("grids", Qt::Horizontal, {pane(left), pane(right)}), 1);
    }

    [[nodiscard]] Json view() const override { return Json::object(); }
    void showView(const Json&) override {}
};

const bool gridsAdded = addPage([] { return PageInfo{"grids", "Grids", 30, makePage<GridsPage>}; });

std::vector<GridRow> numberedRows(std::uint64_t first, std::size_t count)
{
    std::vector<GridRow> rows;
    for (std::uint64_t row = first; row < first + count; ++row)
        rows.push_back({{Value::data(std::to_string(row))}});
    return rows;
}

QImage painted(const Value& value, int width)
{
    QImage image(width, 28, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.setFont(theme().mono);
    paintValue(painter, image.rect(), value);
    return image;
}

QByteArray clipboardBytes()
{
    return QApplication::clipboard()->mimeData()->data("text/plain");
}

} // namespace

class GridTest : public QObject {
    Q_OBJECT
private slots:
    void reachesEveryOneOfTenBillionRowsAndFetchesFew()
    {
        constexpr std::uint64_t count = 10'000'000'000;
        const Window window;
        window.goTo("grids");
        const auto fetched = std::make_shared<std::atomic<std::size_t>>();
        for (const char* name : {"left", "right"}) {
            window.find<Grid>(name)->setRows({{"n"}}, count, [fetched](std::uint64_t first, std::size_t rows) {
                *fetched += rows;
                return numberedRows(first, rows);
            });
        }
        window.clickCell("left", 5'000'000'001);
        window.press(Qt::Key_Down);
        const Grid* right = window.find<Grid>("right");
        QCOMPARE(right->currentRow(), 5'000'000'002U);
        QCOMPARE(right->topRow(), 5'000'000'001U);
        QCOMPARE(right->accessibleDescription(), "Row 5,000,000,003 of 10,000,000,000, n: 5000000002");

        right->verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
        window.settle();
        QVERIFY(window.find<Grid>("left")->row(count - 1));
        QVERIFY(right->viewport()->rect().contains(right->cellRect(count - 1, 0)));
        QVERIFY(*fetched < 1500);
    }

    void namesWhatCannotBeSeen()
    {
        const Window window;
        window.goTo("grids");
        window.find<Grid>("left")->setRows(
            {{"key", "string"}, {"other"}},
            {{{Value::data("W7U9glc0IMXtcniJ0bUraw==\r\n"), Value::data(std::nullopt)}},
             {{Value::data("1541815603606036481", 16, 19), Value::data("")}, Tone::Bad},
             {{Value::data("a\u200bb \xff 汉字 "), Value::remark("no match")}, Tone::Good},
             {{Value::data(std::string(100'000, 'x') + "end\t"), Value::words(QString("✗ dropped"))}}});
        window.clickCell("left", 1);
        QCOMPARE(window.row("left", 0),
                 QStringList({"W7U9glc0IMXtcniJ0bUraw==⟦U+000D carriage return⟧⟦U+000A line feed⟧", "NULL"}));
        QCOMPARE(window.row("left", 1), QStringList({"1541815603606036481", "empty"}));
        window.screenshot("grid");
        window.screenshot("grid-dark", {1280, 720}, true);

        window.trigger("maskValues");
        QCOMPARE(window.row("left", 1).front(), "••••••••••••••••481");
        QCOMPARE(window.row("left", 2).back(), "no match");
        QVERIFY(painted(Value::data("alice"), 200) == painted(Value::data("brian"), 200));
    }

    void neverCutsTheEndOfAKey()
    {
        const Window window;
        for (const int length : {30, 5000}) {
            const std::string start(length, '7');
            for (const int width : {40, 90, 150})
                QVERIFY(painted(Value::data(start + '1'), width) != painted(Value::data(start + '2'), width));
        }
    }

    void copiesTheVeryBytes()
    {
        const Window window;
        window.goTo("grids");
        const Value value = Value::data("\xef\xbb\xbf"
                                        "a\xff\r\n");
        window.find<Grid>("left")->setRows({{"key"}}, {{{value}}});
        window.clickCell("left", 0);
        window.press(QKeySequence::Copy);
        QCOMPARE(clipboardBytes().toStdString(), *value.bytes);
        copyValue(value, CopyForm::Hex);
        QCOMPARE(clipboardBytes(), "ef bb bf 61 ff 0d 0a");
        copyValue(value, CopyForm::Escaped);
        QCOMPARE(clipboardBytes(), R"(\uFEFFa\xFF\r\n)");
    }

    void oneFilterIsCurrent()
    {
        const Window window;
        window.goTo("grids");
        window.click("filters.differences");
        window.click("filters.differences");
        QVERIFY(window.find<QAbstractButton>("filters.differences")->isChecked());
        QVERIFY(!window.find<QAbstractButton>("filters.all")->isChecked());
    }
};

INQUEST_TEST(GridTest)
#include "grid_test.moc"
