#include "app/cli/interruption.h"

#include "core/base/problem.h"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <future>
#include <unistd.h>

namespace inquest::cli {
namespace {

std::atomic<bool> wasInterrupted = false;

void handleInterruptions(void (*handler)(int))
{
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        std::signal(signal, handler);
}

} // namespace

void runInterruptibly(std::string_view label, const std::function<void(const Progress&)>& work)
{
    std::fflush(stdout);
    handleInterruptions([](int) { wasInterrupted = true; });
    std::stop_source stop;
    std::atomic<double> done = 0;
    const Progress progress(stop.get_token(), [&](double fraction) { done = fraction; });
    std::future<void> result = std::async(std::launch::async, [&] { work(progress); });

    const bool showsProgress = isatty(STDERR_FILENO) != 0;
    while (result.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
        if (wasInterrupted)
            stop.request_stop();
        if (showsProgress)
            fmt::print(stderr, "\r\033[K{}: {:.0f}%", wasInterrupted ? "Stopping" : label, done * 100);
    }
    if (showsProgress)
        fmt::print(stderr, "\r\033[K");
    handleInterruptions(SIG_DFL);
    try {
        result.get();
    } catch (const Cancelled&) {
        fail("Cancelled.");
    }
}

} // namespace inquest::cli
