#include "tests/fuzz/targets.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

namespace {

const inquest::fuzz::Target& chosenTarget()
{
    const char* name = std::getenv("INQUEST_FUZZ_TARGET"); // NOLINT(concurrency-mt-unsafe)
    const auto targets = inquest::fuzz::allTargets();
    const auto found = std::ranges::find(targets, name ? name : "", &inquest::fuzz::Target::name);
    if (found == targets.end())
        throw std::invalid_argument("INQUEST_FUZZ_TARGET has to name a folder of tests/data/fuzz.");
    return *found;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                      std::size_t size) // NOLINT(readability-identifier-naming)
{
    static const inquest::fuzz::Target& target = chosenTarget();
    target.run({reinterpret_cast<const char*>(data), size});
    return 0;
}
