#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace inquest {

std::size_t workerCount()
{
    static const std::size_t count = std::clamp(std::thread::hardware_concurrency(), 1U, 16U);
    return count;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> next = 0;
    std::exception_ptr firstError;
    std::once_flag errorKept;
    const auto drain = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++)
                work(index);
        } catch (...) {
            next = count;
            std::call_once(errorKept, [&] { firstError = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> helpers;
        while (helpers.size() + 1 < std::min(count, workerCount()))
            helpers.emplace_back(drain);
        drain();
    }
    if (firstError)
        std::rethrow_exception(firstError);
}

void parallelRanges(std::size_t rows, const std::function<void(std::size_t, std::size_t)>& work)
{
    parallelFor(rangeCount(rows),
                [&](std::size_t range) { work(range * rowsPerRange, std::min(rows, (range + 1) * rowsPerRange)); });
}

} // namespace inquest
