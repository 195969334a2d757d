// Times the whole verdict under Hive, on keys that were read and judged under Spark 4. Usage: LEFT LCOL RIGHT RCOL
// Prints the pairs and the anti join's rows, as written and with the fix, and the seconds.

#include "core/base/json.h"
#include "core/join/analysis.h"
#include "core/store/table_argument.h"

#include <fmt/format.h>

#include <chrono>

int main(int argc, char** argv)
{
    using namespace inquest;
    if (argc != 5)
        return 2;
    JoinSpec spec{.keys = {{{argv[2]}, {argv[4], {TypeKind::BigInt}}}}, .engine = "spark-4", .kind = JoinKind::Anti};
    const auto keys = JoinKeys::read(spec, *openTableArgument(argv[1], {}), *openTableArgument(argv[3], {}), {});
    analyseJoin(spec, keys, nullptr, {});

    spec.engine = "hive-2.3";
    const auto start = std::chrono::steady_clock::now();
    const JoinAnalysis analysis = analyseJoin(spec, keys, nullptr, {});
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    const auto counts = [](const JoinRun& run) { return Json{{"pairs", run.matching->pairs()}, {"rows", run.rows}}; };
    const Json result{{"implicit", counts(analysis.diagnosis.written)},
                      {"explicit", counts(analysis.recommended.run)},
                      {"seconds", seconds.count()}};
    fmt::print("{}\n", result.dump());
}
