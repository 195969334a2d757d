#pragma once

#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QTimer>
#include <QWindow>
#include <fmt/format.h>

namespace inquest {

inline double secondsOf(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

/// Runs the events until `done`, and no longer.
inline void waitUntil(const std::function<bool()>& done)
{
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (done())
            loop.quit();
    });
    poll.start(1);
    QTimer::singleShot(300'000, &loop, [] { qFatal("The window's work does not end."); });
    loop.exec();
}

inline void waitUntilIdle(const ui::MainWindow& window)
{
    // Twice in a row, since one job's end can post the event that starts the next.
    int idleTurns = 0;
    waitUntil(
        [&] { return (idleTurns = ui::Job::anyRunning() || window.workspace().isWriting() ? 0 : idleTurns + 1) > 2; });
}

/// Opens the real window at 1920x1080, off screen and with a home folder of its own, and prints what `measure` gives.
inline int timeWindow(int argc, char** argv, const std::function<Json(ui::MainWindow&)>& measure)
{
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    ui::MainWindow window;
    window.resize(1920, 1080);
    window.show();
    waitUntil([&] { return window.windowHandle()->isExposed(); });
    fmt::print("{}\n", measure(window).dump());
    return 0;
}

} // namespace inquest
