#include "core/base/problem.h"
#include "core/read/declarations.h"
#include "core/read/join_query.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

using namespace inquest;

class PastedSqlTest : public QObject {
    Q_OBJECT
private slots:
    void declarations_data()
    {
        columns();
        row("mysql",
            "CREATE TABLE `t` (\n `id` bigint(20) unsigned NOT NULL COMMENT 'a, (b',\n key varchar(9) CHARACTER SET "
            "utf8,\n PRIMARY KEY (`id`), KEY by_key (`key`)\n) ENGINE=InnoDB;",
            "t: id=bigint(20) unsigned; key=varchar(9); ");
        row("hive",
            "create external table if not exists db.t (a decimal(38, 0), m map<string,int>) partitioned by (dt string);"
            "CREATE TABLE \"U\" (at timestamp with time zone, x double precision default 1)",
            "t: a=decimal(38, 0); m=map<string,int>; dt=string; U: at=timestamp with time zone; x=double precision; ");
        row("in beeline's box", "+--+\n| createtab_stmt |\n+--+\n| CREATE TABLE `db.t`( |\n|   `id` string) |\n+--+\n",
            "t: id=string; ");
        row("hive describe",
            "hive> describe db.t;\nOK\nid      \tbigint  \tthe key\ndt\tstring\t\n\t \t\n# Partition Information\n"
            "# col_name\tdata_type\ndt\tstring\nTime taken: 0.1 seconds, Fetched: 7 row(s)\n",
            "t: id=bigint; dt=string; ");
        row("mysql describe",
            "+---+\n| Field | Type | Null |\n+---+\n| id    | varchar(20) | YES |\n+---+\n1 row in set (0.00 sec)\n",
            ": id=varchar(20); ");
        row("psql",
            "   Table \"public.t\"\n Column | Type | Nullable\n---+---+---\n code | character varying(12) | \n"
            "Indexes:\n    \"t_pkey\" PRIMARY KEY, btree (id)\n",
            "t: code=character varying(12); ");
        row("printSchema", "root\n |-- id: long (nullable = true)\n |    |-- x: string (nullable = true)\n",
            ": id=long; ");
        row("spaces", "id    bigint\namount decimal(12, 2)   NULL\n", ": id=bigint; amount=decimal(12, 2); ");
        row("cut off", "CREATE TABLE t (a int, b", "The list of the columns of t is never closed.");
        row("prose", "what is this text about?", "No column with a type was found in this text.");
    }
    void declarations()
    {
        check([](const std::string& text) {
            std::string found;
            for (const DeclaredTable& table : parseDeclarations(text)) {
                found += table.name + ": ";
                for (const ColumnInfo& column : table.columns)
                    found += fmt::format("{}={}; ", column.name, column.declaredType);
            }
            return found;
        });
    }

    void queries_data()
    {
        columns();
        row("fragment", "t2 LEFT JOIN t3 ON t2.id = t3.primary_id WHERE t3.primary_id IS NULL",
            "t2 anti t3 id=primary_id");
        row("aliases",
            "SELECT extract(day FROM a.d) -- why\nFROM db.`x` AS a JOIN y b ON (b.k = a.j AND a.m == b.\"N\") LIMIT 5;",
            "x inner y j=k m=N");
        row("right", "select * from a right outer join b using (k)", "b left a k=k");
        row("comma", "select * from a, b where k = a.j", "a inner b j=k");
        row("anti", "select * from a left anti join b on a.j = b.k", "a anti b j=k");
        row("not in", "select * from a where a.j not in (select distinct k from b)", "a not-in b j=k");
        row("not exists", "select * from a where not exists (select 1 from b where b.k = a.j)", "a anti b j=k");
        row("other column", "select * from a left join b on a.j = b.k where b.pk is null",
            "a anti b j=k pk was taken never to be NULL in b itself.");
        row("function", "select * from a join b on trim(a.j) = b.k and a.m = b.n",
            "This part was not understood: trim(a.j) = b.k.");
        row("or", "select * from a join b on a.j = b.k or a.m = b.n",
            "This part was not understood: a.j = b.k or a.m = b.n.");
        row("filter", "select * from a left join b on a.j = b.k where b.k is null and a.dt = '2024'",
            "This part was not understood: a.dt = '2024'.");
        row("filter in NOT IN", "select * from a where j not in (select k from b where k > 0)",
            "This part was not understood: where k > 0.");
        row("third table", "select * from a join b on a.j = b.k join c on c.x = a.j",
            "This part was not understood: join c on c.x = a.j.");
        row("full", "select * from a full join b using (k)", "This part was not understood: full join b using (k).");
        row("stranger", "select * from a join b on a.j = c.k", "In c.k, c is neither of the two tables.");
        row("cut off", "select * from a join", "The query ends too early.");
    }
    void queries()
    {
        check([](const std::string& text) {
            const JoinQuery query = parseJoinQuery(text);
            constexpr const char* kinds[] = {"inner", "left", "anti", "not-in"};
            std::string found = fmt::format("{} {} {}", query.left.name, kinds[int(query.kind)], query.right.name);
            for (const JoinQuery::Key& key : query.keys)
                found += fmt::format(" {}={}", key.leftColumn, key.rightColumn);
            for (const std::string& assumption : query.assumptions)
                found += ' ' + assumption;
            return found;
        });
    }

private:
    static void columns()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
    }
    static void row(const char* name, const char* text, const char* expected)
    {
        QTest::newRow(name) << QString::fromUtf8(text) << QString::fromUtf8(expected);
    }
    static void check(const std::function<std::string(const std::string&)>& describe)
    {
        QFETCH(QString, text);
        const Result<std::string> result = attempt([&] { return describe(text.toStdString()); });
        QTEST(QString::fromStdString(result ? *result : result.error().what), "expected");
    }
};

INQUEST_TEST(PastedSqlTest)
#include "pasted_sql_test.moc"
