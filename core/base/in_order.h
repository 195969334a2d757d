#pragma once

#include "core/base/parallel.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <utility>

namespace inquest {

/// More threads than this would only wait for the one step at a time that a stream allows.
inline std::size_t streamThreads()
{
    return std::min<std::size_t>(workerCount(), 6);
}

template <typename Work>
std::exception_ptr thrownBy(const Work& work)
{
    try {
        work();
    } catch (...) {
        return std::current_exception();
    }
    return {};
}

/// Spreads a stream over the cores and keeps its order. `fetch` fills a piece, or returns false at the end; `work` runs
/// on several at once; `take` gets them in order. `fetch` and `take` each run on one thread at a time, but on any.
/// One thread takes a piece through all three, since moving its bytes to another core can cost more than the work.
/// Of several exceptions, the one earliest in the stream is thrown.
template <typename Piece, typename Fetch, typename Work, typename Take>
void parallelInOrder(const Fetch& fetch, const Work& work, const Take& take)
{
    std::mutex fetching;
    std::size_t fetched = 0;
    bool ended = false;
    std::mutex taking;
    std::condition_variable turned;
    std::size_t taken = 0;
    std::exception_ptr firstError;

    const auto passOne = [&](Piece& piece) {
        std::unique_lock fetchLock(fetching);
        if (std::exchange(ended, true))
            return false;
        const std::size_t number = fetched++;
        bool filled = false;
        std::exception_ptr error = thrownBy([&] { filled = fetch(piece); });
        ended = !filled;
        fetchLock.unlock();
        if (filled)
            error = thrownBy([&] { work(piece); });

        std::unique_lock takeLock(taking);
        turned.wait(takeLock, [&] { return taken == number; });
        if (!firstError)
            firstError = error || !filled ? error : thrownBy([&] { take(piece); });
        ++taken;
        const bool goesOn = filled && !firstError;
        takeLock.unlock();
        turned.notify_all();
        return goesOn;
    };
    // A short stream starts no thread.
    Piece first;
    bool more = true;
    for (int alone = 0; alone < 2 && more; ++alone)
        more = passOne(first);
    if (more) {
        parallelFor(streamThreads(), [&](std::size_t index) {
            for (Piece own; passOne(index == 0 ? first : own);) {
            }
        });
    }
    if (firstError)
        std::rethrow_exception(firstError);
}

} // namespace inquest
