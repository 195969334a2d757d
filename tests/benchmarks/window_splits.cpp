// Drops a log on the real window, and times its verdict and then each frame of panning and zooming its timeline.

#include "core/base/json.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"
#include "ui/splits/timeline_view.h"

#include <QApplication>
#include <QSlider>
#include <QTemporaryDir>
#include <QTest>

#include <ctime>
#include <iostream>

using namespace inquest;

namespace {

double secondsOn(clockid_t clock)
{
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

/// From the whole run down to a few steps, with some panning at each size. Sorted.
std::vector<double> timeFrames(ui::TimelineView& timeline, clockid_t clock)
{
    std::vector<double> frames;
    timeline.setRange({});
    const double whole = timeline.range().to;
    for (int closer = 0; whole / std::pow(1.3, closer) > 4; ++closer) {
        const double span = whole / std::pow(1.3, closer);
        for (int pan = 0; pan < 5; ++pan) {
            const double start = secondsOn(clock);
            const double from = (whole - span) / 2 + pan * span / 10;
            timeline.setRange({from, from + span});
            timeline.viewport()->repaint();
            frames.push_back(secondsOn(clock) - start);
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

    const double start = secondsOn(CLOCK_MONOTONIC);
    const double processorStart = secondsOn(CLOCK_PROCESS_CPUTIME_ID);
    window.workspace().openFiles({argv[1]});
    ui::TimelineView* timeline = nullptr;
    const auto shown = [&] {
        timeline = window.findChild<ui::TimelineView*>("timeline");
        return timeline && timeline->isVisible();
    };
    if (!QTest::qWaitFor(shown, 60'000))
        return 2;
    window.repaint();
    const double open = secondsOn(CLOCK_MONOTONIC) - start;
    const double processorOpen = secondsOn(CLOCK_PROCESS_CPUTIME_ID) - processorStart;
    if (!QTest::qWaitFor([&] { return !ui::Job::anyRunning() && !window.workspace().isWriting(); }, 60'000))
        return 2;
    const double kept = secondsOn(CLOCK_MONOTONIC) - start;

    const std::vector<double> frames = timeFrames(*timeline, CLOCK_MONOTONIC);
    std::cout << Json{{"open", open},
                      {"open_cpu", processorOpen},
                      {"kept", kept},
                      {"steps", window.findChild<QSlider*>("scrubber")->maximum()},
                      {"frame", frames.at(frames.size() * 95 / 100)},
                      {"median_frame", frames[frames.size() / 2]},
                      {"slowest_frame", frames.back()},
                      {"slowest_frame_cpu", timeFrames(*timeline, CLOCK_THREAD_CPUTIME_ID).back()}}
              << '\n';
}
