// Times the key step that encrypts a loaded column. Prints the rows, the last value and the seconds.

#include "core/join/prepared_keys.h"
#include "core/read/open.h"

#include <fmt/format.h>

#include <chrono>

int main(int argc, char** argv)
{
    using namespace inquest;
    if (argc != 3) {
        fmt::print(stderr, "Usage: bench_encrypt TABLE COLUMN\n");
        return 2;
    }
    const std::unique_ptr<FileTable> table = openTable(std::filesystem::path(argv[1]));
    const Batch phones = readColumns(*table, std::array{findColumn(*table, argv[2])}, {});
    const SecretKey key("demo-key-16-byte");

    const auto start = std::chrono::steady_clock::now();
    const Column encrypted = applySteps(phones[0], {.steps = {{StepKind::Encrypt}}}, findEngine("hive-2.3"), &key, {});
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

    fmt::print("{} {} {}\n", encrypted.size(), encrypted.text(encrypted.size() - 1), seconds.count());
}
