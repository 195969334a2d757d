// Drops a log on the real window, and times its verdict and then each frame of panning and zooming its timeline.

#include "core/base/json.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"
#include "ui/splits/timeline_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QSlider>
#include <QTemporaryDir>
#include <QTest>

#include <iostream>

using namespace inquest;

namespace {

double secondsOf(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

/// From the whole run down to a few steps, with some panning at each size. Sorted.
std::vector<double> timeFrames(ui::TimelineView& timeline)
{
    std::vector<double> frames;
    const double whole = timeline.range().to;
    for (int closer = 0; whole / std::pow(1.3, closer) > 4; ++closer) {
        const double span = whole / std::pow(1.3, closer);
        for (int pan = 0; pan < 5; ++pan) {
            QElapsedTimer frame;
            frame.start();
            const double from = (whole - span) / 2 + pan * span / 10;
            timeline.setRange({from, from + span});
            timeline.viewport()->repaint();
            frames.push_back(secondsOf(frame));
        }
    }
    std::ranges::sort(frames);
    return frames;
}

} // namespace

int main(int argc, char** argv)
{
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    ui::MainWindow window;
    window.resize(1920, 1080);
    window.show();
    if (argc != 2 || !QTest::qWaitForWindowExposed(&window))
        return 2;

    QElapsedTimer opening;
    opening.start();
    window.workspace().openFiles({argv[1]});
    ui::TimelineView* timeline = nullptr;
    const auto shown = [&] {
        timeline = window.findChild<ui::TimelineView*>("timeline");
        return timeline && timeline->isVisible();
    };
    if (!QTest::qWaitFor(shown, 60'000))
        return 2;
    window.repaint();
    const double open = secondsOf(opening);
    if (!QTest::qWaitFor([&] { return !ui::Job::anyRunning() && !window.workspace().isWriting(); }, 60'000))
        return 2;
    const double kept = secondsOf(opening);

    const std::vector<double> frames = timeFrames(*timeline);
    std::cout << Json{{"open", open},
                      {"kept", kept},
                      {"steps", window.findChild<QSlider*>("scrubber")->maximum()},
                      {"frame", frames.at(frames.size() * 95 / 100)},
                      {"median_frame", frames[frames.size() / 2]},
                      {"slowest_frame", frames.back()}}
              << '\n';
}
