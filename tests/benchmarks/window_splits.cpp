// Drops a log on the real window, and times its verdict and then each frame of panning and zooming its timeline.

#include "tests/benchmarks/timed_window.h"
#include "ui/splits/timeline_view.h"

#include <QSlider>

using namespace inquest;

namespace {

/// From the whole run down to a few steps, with some panning at each size. Sorted.
std::vector<double> timeFrames(ui::TimelineView& timeline)
{
    std::vector<double> frames;
    timeline.setRange({});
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
    if (argc != 2)
        return 2;
    return timeWindow(argc, argv, [&](ui::MainWindow& window) -> Json {
        QElapsedTimer opening;
        opening.start();
        window.workspace().openFiles({argv[1]});
        ui::TimelineView* timeline = nullptr;
        waitUntil([&] {
            timeline = window.findChild<ui::TimelineView*>("timeline");
            return timeline && timeline->isVisible();
        });
        window.repaint();
        const double open = secondsOf(opening);
        waitUntilIdle(window);
        const double kept = secondsOf(opening);

        const std::vector<double> frames = timeFrames(*timeline);
        return {{"open", open},
                {"kept", kept},
                {"steps", window.findChild<QSlider*>("scrubber")->maximum()},
                {"frame", frames.at(frames.size() * 95 / 100)},
                {"median_frame", frames[frames.size() / 2]},
                {"slowest_frame", frames.back()}};
    });
}
