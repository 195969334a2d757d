#include "core/store/query.h"
#include "tests/core/store/cases.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

using namespace inquest;
using namespace inquest::test;

class QueryTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase()
    {
        MemoryTable table = numberedTable("t", 50'000);
        m_case->addTable(table);
    }

    void givesEachValueWithoutLoss_data()
    {
        QTest::addColumn<QByteArray>("expression");
        QTest::addColumn<QByteArray>("expected");
        const auto row = [](const char* expression, const char* expected) {
            QTest::newRow(expression) << QByteArray(expression) << QByteArray(expected);
        };
        row("max(id) FROM t; -- done", "1830000000000049999");
        row("9223372036854775807", "9223372036854775807");
        row("2.5 * 2", "5.0");
        row("0.1 + 0.2", "0.30000000000000004");
        row("CAST('1830000000000000300' AS REAL)", "1.8300000000000003e+18");
        row("x'ff41'", "\xFF"
                       "A");
        row("NULL", "(null)");
        row("count(*) FROM json_each('[1,2]')", "2");
        row("group_concat(name) FROM pragma_table_info('t')", "id,text");
        row("engine_cast('7fb3', 'hive-2.3', 'string', 'bigint')", "(null)");
        row("engine_cast('007', 'trino', 'varchar', 'bigint')", "7");
        row("engine_cast('1e16', 'spark-3.5', 'double', 'string')", "1.0E16");
        row("engine_try_cast('x', 'spark-4', 'string', 'int')", "(null)");
        row("count(DISTINCT join_key(id, 'hive-2.3', 'string', 'bigint')) FROM t", "196");
        row("join_key('7.00', 'trino', 'decimal(5,2)', 'int') = join_key(7, 'trino', 'int', 'decimal(5,2)')", "1");
        row("reveal('a' || char(13))", "a⟦CR⟧");
        row("escaped(char(9))", "\\t");
        row("take_part('app:reg:138', ':', 3) || ifnull(take_part('a', ':', 2), '-')", "138-");
        row("strip_invisibles('a b' || char(13, 10, 8203))", "a b");
        row("unicode_lower('É') || unicode_upper('é')", "éÉ");
        row("normalise('e' || char(769)) || fold_width('７')", "é7");
        row("repair_base64('YWJjZGVmZ2hpamtsbW5vcA') || hex_to_base64('4142')", "YWJjZGVmZ2hpamtsbW5vcA==QUI=");
        row("strip_phone_prefix('+86 138-0013', 86)", "1380013");
        row("strip_zeros('007') || strip_point_zero(7.0) || iso_date('2024/1/5')", "772024-01-05");
        row("ifnull(empty_is_null(''), 'null') || quote(strip_zeros('')) || quote(strip_zeros(NULL))", "null''NULL");
        row(R"(encrypt('abc', '{"cipher": "md5"}'))", "900150983cd24fb0d6963f7d28e17f72");
        row("decrypt(encrypt('138', '{}') || char(13, 10), '{}') || ifnull(decrypt('x', '{}'), '-')", "138-");
    }

    void givesEachValueWithoutLoss()
    {
        QFETCH(QByteArray, expression);
        QFETCH(QByteArray, expected);
        Query query(*m_case, "SELECT " + expression.toStdString(), std::make_shared<SecretKey>("0123456789abcdef"));
        QCOMPARE(QByteArray::fromStdString(rowsOf(query).at(0).at(0).value_or("(null)")), expected);
    }

    void changesNothingAndReachesNoOtherFile()
    {
        const std::string other = m_folder.path("other.db").string();
        const std::string before = filesIn(m_folder.path());
        for (const std::string& sql : std::vector<std::string>{"DELETE FROM t",
                                                               "UPDATE t SET id = 1 RETURNING id",
                                                               "INSERT INTO t VALUES(1, 2)",
                                                               "DROP TABLE t",
                                                               "WITH x AS (SELECT 1) DELETE FROM inquest_tables",
                                                               "ALTER TABLE t ADD c",
                                                               "CREATE TABLE u(a)",
                                                               "CREATE TEMP TABLE u(a)",
                                                               "CREATE INDEX i ON t(id)",
                                                               "REINDEX",
                                                               "ANALYZE",
                                                               "BEGIN",
                                                               "VACUUM",
                                                               "VACUUM INTO '" + other + "'",
                                                               "ATTACH '" + other + "' AS o",
                                                               "PRAGMA query_only = OFF",
                                                               "PRAGMA writable_schema = ON",
                                                               "PRAGMA journal_mode = DELETE",
                                                               "PRAGMA temp_store_directory = '/'",
                                                               "PRAGMA hard_heap_limit = 1",
                                                               "UPDATE sqlite_master SET sql = ''",
                                                               "SELECT * FROM pragma_optimize",
                                                               "SELECT load_extension('" + other + "')",
                                                               "SELECT readfile('" + other + "')",
                                                               "SELECT 1; DELETE FROM t",
                                                               "SELECT 1; PRAGMA query_only = OFF"})
            QVERIFY2(!attempt([&] { Query(*m_case, sql).countRows({}); }), sql.c_str());
        QCOMPARE(filesIn(m_folder.path()), before);
        QCOMPARE(Query(*m_case, "SELECT * FROM t").countRows({}), 50'000U);
    }

    void errorsNameThePlaceAndTheCause()
    {
        const auto says = [&](const std::string& sql, std::string_view words) {
            return failsWith(words, [&] { Query(*m_case, sql).countRows({}); });
        };
        QVERIFY(says("SELECT '中',\n  '文' || nope FROM t", "no such column: nope (line 2, column 10)"));
        QVERIFY(says("SELECT * FROM u", "The case has t."));
        QVERIFY(says("SELECT * FROM t WHERE text = \"a\"", "single quotes"));
        QVERIFY(says("DROP TABLE t", "loaded tables never change"));
        QVERIFY(says(" -- nothing", "no query"));
        QVERIFY(says("SELECT 1; SELECT 2", "one at a time"));
        QVERIFY(says("SELECT * FROM t WHERE id = :id", "parameter"));
        QVERIFY(says(std::string("SELECT 1 \0 + 1", 14), "NUL"));
        QVERIFY(says("SELECT engine_cast('x', 'spark-4', 'string', 'int')", "fails to cast 'x' to int"));
        QVERIFY(says("SELECT engine_cast('x', 'trino', 'int', 'string')", "'x' does not fit"));
        QVERIFY(says("SELECT engine_cast(1, 'oracle', 'int', 'int')", "hive-2.3"));
        QVERIFY(says("SELECT join_key(1, 'trino', 'string', 'bigint')", "refuses"));
        QVERIFY(says("SELECT take_part('a', ':', 'first')", "count from 1"));
        QVERIFY(says("SELECT encrypt('a', '{}')", "key"));
        QVERIFY(says("SELECT encrypt('a', 'md5')", "JSON object"));
    }

    void refusesPastItsLimits()
    {
        const auto says = [&](const std::string& sql, std::string_view words) {
            return failsWith(words, [&] { Query(*m_case, sql).page(0, 1, {}); });
        };
        QVERIFY(says("SELECT zeroblob(1e9)", "limit of 64 MiB"));
        QVERIFY(says("WITH RECURSIVE s(x) AS (SELECT 'x' UNION ALL SELECT x || x FROM s) SELECT max(length(x)) FROM s",
                     "limit of 64 MiB"));
        QVERIFY(says("SELECT zeroblob(2e7)", "limit of 16 MiB"));
        std::string wide = "SELECT 1";
        for (int column = 0; column < 100; ++column)
            wide += fmt::format(", zeroblob(15e6) || {}", column);
        QVERIFY(says(wide, "limit of 1024 MiB"));
    }

    void anEndlessQueryPagesAndCancels()
    {
        Query endless(*m_case, "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n");
        const Query::Page page = endless.page(1000, 2, {});
        QVERIFY(page.hasMore && rowsOf(page.cells) == Rows({{"1000"}, {"1001"}}));
        QVERIFY(!Query(*m_case, "SELECT * FROM t").page(49'998, 2, {}).hasMore);

        std::stop_source stop;
        const std::jthread canceller([&stop] { stop.request_stop(); });
        QVERIFY_THROWS_EXCEPTION(Cancelled, endless.countRows(Progress(stop.get_token())));
    }

    void aResultCanBeKept()
    {
        const std::string sql = "SELECT a.id, b.id, a.text FROM t a JOIN t b ON b.rowid = a.rowid";
        Query query(*m_case, sql);
        const TableInfo kept = m_case->addTable(query, query.asTable("pairs"));
        QVERIFY(kept.rows == 50'000 && kept.columns[1].name == "id_2" && kept.origin.query == sql);
        QVERIFY(rowsOf(*m_case->openTable("pairs")) == rowsOf(query));
        QVERIFY(failsWith("already has", [&] { m_case->addTable(query, query.asTable("T")); }));
        m_case->removeTable("pairs");
    }

    void plainTextCannotBeKept()
    {
        const auto key = std::make_shared<SecretKey>("0123456789abcdef");
        const Query decrypting(*m_case, "SELECT * FROM (SELECT upper(\"DeCrypt\"(id, '{}')) FROM t)", key);
        QVERIFY(failsWith("never written to a case", [&] { (void)decrypting.asTable("plain"); }));
        QCOMPARE(Query(*m_case, "SELECT encrypt(id, '{}') AS decrypt FROM t", key).asTable("safe").name, "safe");
    }

    void plainTextIsNotSortedOnTheDisk()
    {
        const auto usesTemporaryFiles = [&](std::string_view function) {
            Query query(*m_case,
                        fmt::format("SELECT {}(id, '{{}}'), printf('%400s', id) FROM t ORDER BY text", function),
                        std::make_shared<SecretKey>("0123456789abcdef"));
            // SQLite unlinks them at once, or never names them.
            const auto unnamedFiles = [] {
                std::error_code closed;
                int count = 0;
                for (const auto& file : std::filesystem::directory_iterator("/dev/fd"))
                    count += read_symlink(file.path(), closed).string().ends_with(" (deleted)");
                return count;
            };
            const int before = unnamedFiles();
            bool found = false;
            const auto look = [&](const Batch&) { found = found || unnamedFiles() > before; };
            query.scan({}, look, {});
            return found;
        };
        QVERIFY(usesTemporaryFiles("encrypt"));
        QVERIFY(!usesTemporaryFiles("decrypt"));
    }

    void namesAreQuotedWhereNeeded()
    {
        QCOMPARE(sqlName("a_1") + sqlName("order") + sqlName("1a") + sqlName("a\"b"), R"(a_1"order""1a""a""b")");
        const std::vector<std::string> functions = sqlFunctionNames();
        QVERIFY(std::ranges::count(functions, "coalesce") == 1 && std::ranges::count(functions, "take_part") == 1);
    }

private:
    ScratchFolder m_folder;
    std::shared_ptr<CaseFile> m_case = CaseFile::create(m_folder.path("a.inquest"));
};

INQUEST_TEST(QueryTest)
#include "query_test.moc"
