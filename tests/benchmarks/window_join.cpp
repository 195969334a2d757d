// With no arguments, times the start to the first sample's verdict. With LEFT RIGHT, drops them on the real window,
// works through the Join and Tables pages, and gives the seconds and the longest stall of each action.

#include "tests/benchmarks/timed_window.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/grid.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>

using namespace inquest;

namespace {

template <typename Widget>
Widget* onScreen(const ui::MainWindow& window, const char* name)
{
    const QList<Widget*> found = window.findChildren<Widget*>(name);
    const auto visible = std::ranges::find_if(found, &QWidget::isVisible);
    return visible == found.end() ? nullptr : *visible;
}

void waitForRows(const ui::MainWindow& window)
{
    waitUntil([&] { return onScreen<ui::Grid>(window, "written") != nullptr; });
}

class Session {
public:
    explicit Session(ui::MainWindow& window) : m_window(window)
    {
        QObject::connect(&m_pulse, &QTimer::timeout, &m_pulse, [this] {
            m_stall = std::max(m_stall, secondsOf(m_sincePulse));
            m_sincePulse.start();
        });
        m_pulse.start(1);
    }

    Json run(const std::filesystem::path& left, const std::filesystem::path& right)
    {
        time("verdict", [&] {
            m_window.workspace().openFiles({left, right});
            waitUntil([&] {
                const auto* card = onScreen<ui::VerdictCard>(m_window, "verdictCard");
                return card && card->verdict().tone != Tone::Neutral;
            });
            m_results["verdict"]["shown"] = secondsOf(m_sinceAction);
            waitForRows(m_window);
        });
        time("type", [&] { choose("leftType", "string"); });
        time("engine", [&] { click("chips.mysql"); });
        time("filter", [&] { click("filters.differences"); });
        time("find", [&] { type("search", "4711"); });
        time("scroll", [&] {
            type("search", "");
            waitUntilIdle(m_window);
            scroll("written");
        });
        time("tables", [&] { click("page.tables"); });
        time("sort", [&] { emit onScreen<ui::Grid>(m_window, "rows")->headerClicked(1); });
        time("scroll sorted", [&] { scroll("rows"); });
        time("cancel", [&] {
            emit onScreen<ui::Grid>(m_window, "rows")->headerClicked(3);
            m_window.workspace().cancel();
        });
        time("search", [&] { type("search", "4711"); });
        return m_results;
    }

private:
    void time(const char* name, const std::function<void()>& act)
    {
        m_sinceAction.start();
        m_stall = 0;
        m_sincePulse.start();
        act();
        const double acted = secondsOf(m_sinceAction);
        waitUntilIdle(m_window);
        m_results[name].update({{"acted", acted}, {"idle", secondsOf(m_sinceAction)}, {"stall", m_stall}});
    }

    void click(const char* name) const { onScreen<QAbstractButton>(m_window, name)->click(); }

    void choose(const char* name, const char* text) const
    {
        auto* combo = onScreen<QComboBox>(m_window, name);
        combo->setCurrentText(text);
        emit combo->activated(combo->currentIndex());
    }

    void type(const char* name, const char* text) const
    {
        auto* field = onScreen<QLineEdit>(m_window, name);
        field->selectAll();
        field->insert(text);
        emit field->returnPressed();
    }

    /// Fifty jumps from the top to the end, each until its rows are there.
    void scroll(const char* name) const
    {
        auto* grid = onScreen<ui::Grid>(m_window, name);
        for (std::uint64_t jump = 0; jump < 50 && grid->rowCount() > 0; ++jump) {
            grid->setTopRow(grid->rowCount() * jump / 50);
            waitUntil([&] { return grid->row(grid->topRow()) != nullptr; });
        }
    }

    ui::MainWindow& m_window;
    QTimer m_pulse;
    QElapsedTimer m_sincePulse;
    QElapsedTimer m_sinceAction;
    double m_stall = 0;
    Json m_results;
};

} // namespace

int main(int argc, char** argv)
{
    QElapsedTimer sinceStart;
    sinceStart.start();
    return timeWindow(argc, argv, [&](ui::MainWindow& window) -> Json {
        if (argc == 3)
            return Session(window).run(argv[1], argv[2]);
        onScreen<QAbstractButton>(window, "sample.questionnaires")->click();
        waitForRows(window);
        window.repaint();
        return {{"seconds", secondsOf(sinceStart)}};
    });
}
