#include "tests/core/read/tables.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

/// Every recorded export loads to the true cells, less what tests/data/exports/README.md says that it loses.
class ExportsTest : public QObject {
    Q_OBJECT
private slots:
    void loads_data()
    {
        QTest::addColumn<QString>("format");
        QTest::addColumn<int>("losses");
        const auto row = [](const char* file, const char* format, int losses = 0) {
            QTest::newRow(file) << QString::fromUtf8(format) << losses;
        };
        row("duckdb-snappy.parquet", "parquet");
        row("duckdb-zstd.parquet", "parquet");
        row("duckdb.csv", "csv");
        row("duckdb.jsonl", "json", TrailingZeros);
        row("excel-gb18030.csv", "csv", EmptyString);
        row("excel-utf16le.txt", "tsv", EmptyString);
        row("excel-utf8-bom.csv", "csv", EmptyString);
        row("hive-default-whole-rows.txt", "hive", Header | RowsWithLineBreak);
        row("hive-default.txt", "hive", Header | WholeRows);
        row("mysql-batch.tsv", "mysql-batch");
        row("mysql-outfile.csv", "mysql-outfile", Header);
        row("mysql-outfile.tsv", "mysql-outfile", Header);
        row("mysql-table.txt", "result-table");
        row("pandas-default.csv", "csv", IdDigits | TrailingZeros | EmptyString);
        row("pandas-default.xlsx", "xlsx", IdDigits | TrailingZeros | EmptyString | CarriageReturn);
        row("pandas-text.csv", "csv", EmptyString);
        row("pandas-text.xlsx", "xlsx", EmptyString | CarriageReturn);
        row("psql-aligned.txt", "result-table", EmptyString | TrailingTab);
        row("psql-copy.csv", "csv");
        row("psql-copy.txt", "psql", Header);
        row("sqlite.csv", "csv", TrailingZeros);
        row("sqlite.sqlite", "sqlite", TrailingZeros);
    }
    void loads()
    {
        QFETCH(QString, format);
        QFETCH(int, losses);
        const std::string file = QTest::currentDataTag();
        const ReadOptions options{.encoding = file == "excel-gb18030.csv" ? "GB18030" : ""};
        const auto table = attempt([&] { return openTable(dataPath("exports") / file, options); });
        if (format == "parquet" && !readsParquet()) {
            QVERIFY(!table && table.error().remedy.find("installer/environment.yml") != std::string::npos);
            return;
        }
        QVERIFY2(table, table ? "" : table.error().what.c_str());
        QCOMPARE(QString::fromStdString((*table)->decisions().format), format);
        QVERIFY(!(*table)->needsChoice());

        const Json truth = readJson(dataPath("exports/expected.json"));
        const Loaded loaded = load(**table);
        QCOMPARE(loaded.names == truth["columns"], !(losses & Header));
        Json rows = loaded.rows();
        Json expected = afterLosses(truth["rows"], losses);
        forgetSpelling(rows, losses);
        forgetSpelling(expected, losses);
        QCOMPARE(rows.size(), expected.size());
        for (std::size_t row = 0; row < rows.size(); ++row)
            QCOMPARE(QString::fromStdString(jsonText(rows[row])), QString::fromStdString(jsonText(expected[row])));
        if (format == "parquet")
            QCOMPARE(jsonText(loaded.types), R"x(["bigint","string","decimal(12,2)","string","string","date"])x");
        if (format == "sqlite")
            QCOMPARE(jsonText(loaded.types), R"x(["bigint","string","DECIMAL(12,2)","string","string","DATE"])x");
        if (losses & WholeRows)
            QCOMPARE(loaded.notice("split-row"), "2 rows that would complete the row before: lines 4 and 12.");
    }

    void namesTheDumps()
    {
        for (const char* file : {"exports/mysqldump.sql", "exports/sqlite-dump.sql"})
            QVERIFY(refusal(readBytes(dataPath(file))).contains("is an SQL dump"));
    }

    void asksForAnEncodingAndDoesNotGuess()
    {
        const auto table = openTable(dataPath("exports/excel-gb18030.csv"));
        QVERIFY(table->needsChoice());
        QVERIFY(load(*table).cells[0][3] == "\xD5\xC5\xC8\xFD");
    }

private:
    enum Loss {
        Header = 1,
        TrailingZeros = 2,
        EmptyString = 4,
        IdDigits = 8,
        CarriageReturn = 16,
        TrailingTab = 32,
        RowsWithLineBreak = 64,
        WholeRows = 128,
    };
    static constexpr std::size_t id = 0, amount = 2, token = 4, day = 5;

    static Json afterLosses(const Json& truth, int losses)
    {
        Json rows = Json::array();
        for (Json row : truth) {
            std::string text = row[token].is_null() ? "" : row[token].get<std::string>();
            const bool broken = text.ends_with("\r\n");
            if (broken && (losses & CarriageReturn))
                row[token] = text.erase(text.size() - 2, 1);
            if ((text.ends_with('\t') && (losses & TrailingTab)) || (broken && (losses & WholeRows)))
                row[token] = text.erase(text.size() - 1);
            if (broken && (losses & WholeRows)) {
                const Json rest = {"", row[day], nullptr, nullptr, nullptr, nullptr};
                row[day] = nullptr;
                rows.push_back(std::exchange(row, rest));
            }
            if (!broken || !(losses & RowsWithLineBreak))
                rows.push_back(row);
        }
        return rows;
    }

    static void forgetSpelling(Json& rows, int losses)
    {
        for (Json& row : rows) {
            if ((losses & TrailingZeros) && row[amount].is_string())
                row[amount] = std::stod(row[amount].get<std::string>());
            if ((losses & IdDigits) && row[id].is_string())
                row[id] = std::round(std::stod(row[id].get<std::string>()) / 1e4);
            for (Json& cell : row)
                cell = (losses & EmptyString) && cell == Json("") ? Json() : cell;
        }
    }
};

INQUEST_TEST(ExportsTest)
#include "exports_test.moc"
