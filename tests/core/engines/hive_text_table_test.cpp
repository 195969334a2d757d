#include "core/engines/hive_text_table.h"
#include "core/text/scan.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

namespace {

OwnedCell recordedCell(const Json& json)
{
    return json.is_null() ? OwnedCell() : json.is_string() ? json.get<std::string>() : json.dump();
}

HiveTextTable recordedTable(const Json& serde)
{
    HiveTextTable table;
    for (const QString& type : QString::fromStdString(serde["columns.types"]).split(u','))
        table.types.push_back(findType(type.toStdString()));
    table.delimiter = serde.value("field.delim", "\x01")[0];
    if (serde.contains("escape.delim"))
        table.escape = serde["escape.delim"].get<std::string>()[0];
    table.escapesLineEnds = serde.contains("serialization.escape.crlf");
    return table;
}

} // namespace

class HiveTextTableTest : public QObject {
    Q_OBJECT
private slots:
    void agreesWithEveryRecordedFile()
    {
        const Json files = readJson(dataPath("ciphers/text-rows.json"))["files"];
        QCOMPARE(files.size(), 18U);
        for (const Json& recorded : files) {
            const std::string name = recorded["name"];
            const std::string file = recorded["file"];
            const HiveTextTable table = recordedTable(recorded["serde"]);
            const std::vector<std::string_view> lines = hadoopLines(file, true);
            QVERIFY2(Json(lines) == recorded["lines"], name.c_str());
            for (std::size_t line = 0; line < lines.size(); ++line) {
                std::vector<OwnedCell> expected;
                std::ranges::transform(recorded["read"][line], std::back_inserter(expected), recordedCell);
                QVERIFY2(table.read(lines[line]) == expected, name.c_str());
            }
            if (!recorded.contains("written"))
                continue;

            Batch batch(table.types.size());
            std::string written;
            for (const Json& row : recorded["written"]) {
                for (std::size_t column = 0; column < batch.size(); ++column)
                    batch[column].append(recordedCell(row[column]));
                written += table.write(batch, batch[0].size() - 1);
            }
            QVERIFY2(written == file, name.c_str());
            MemoryTable source("t", std::vector<ColumnInfo>(batch.size()), batch);
            QCOMPARE(hiveRowEnds(source, table, {}).back(), lines.size());
            if (!table.escapesLineEnds)
                QCOMPARE(scanTable(source, {}, {}).phantomRows() + batch[0].size(), lines.size());
        }
    }
};

INQUEST_TEST(HiveTextTableTest)
#include "hive_text_table_test.moc"
