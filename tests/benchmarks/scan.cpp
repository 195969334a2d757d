// Reads one column of a file, and prints how many cells and bytes it has. Usage: bench_scan FILE COLUMN ENCODING

#include "core/read/open.h"

#include <fmt/format.h>

int main(int argc, char** argv)
{
    if (argc != 4)
        return 2;
    const auto table = inquest::openTable(argv[1], {.encoding = argv[3]});
    const std::size_t column = inquest::findColumn(*table, argv[2]);
    std::size_t rows = 0;
    std::size_t bytes = 0;
    const auto count = [&](const inquest::Batch& batch) {
        rows += batch.front().size();
        bytes += batch.front().bytes().size();
    };
    table->scan({&column, 1}, count, {});
    fmt::print("{},{}\n", rows, bytes);
}
