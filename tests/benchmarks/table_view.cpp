// Times what the Tables page waits for. Usage: CASE:TABLE sort COLUMN | search TEXT
// Prints the number of rows shown, and the source row, from 1, that is shown in the middle.

#include "core/store/table_view.h"
#include "core/store/case_file.h"
#include "core/store/table_argument.h"

#include <fmt/format.h>

int main(int argc, char** argv)
{
    using namespace inquest;
    if (argc != 4)
        return 2;
    const TableArgument argument = splitTableArgument(argv[1]);
    const std::shared_ptr table = CaseFile::open(argument.file, CaseFile::Access::Read)->openTable(argument.part);
    TableView view;
    if (std::string_view(argv[2]) == "sort")
        view.sortColumn = findColumn(*table, argv[3]);
    else
        view.search = argv[3];
    const ArrangedTable rows(table, view, {});
    fmt::print("{},{}\n", rows.rowCount(), rows.rowNumbers(rows.rowCount() / 2, 1).at(0) + 1);
}
