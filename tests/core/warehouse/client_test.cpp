#include "core/base/problem.h"
#include "core/warehouse/audit.h"
#include "core/warehouse/catalogue.h"
#include "core/warehouse/client.h"
#include "core/warehouse/pull.h"
#include "tests/support/fake_trino.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;
using namespace inquest::warehouse;

namespace {

using Request = FakeTrino::Request;
using Reply = FakeTrino::Reply;

Server serverAt(const FakeTrino& trino)
{
    return {.url = trino.url(), .user = "ana"};
}

void answerInThreePages(FakeTrino& trino)
{
    trino.answer("SELECT", {"n bigint"}, {"[[1],[2]]", "", "[[3]]"});
}

/// The first column's cells, or else the problem.
QString outcomeOf(const Server& server, const std::string& sql = "SELECT n", const Progress& progress = {})
{
    return QString::fromStdString(
        attempt([&] {
            return std::string(fetchAll(server, sql, progress).cells().front().bytes());
        }).or_else([](const Problem& problem) {
              return Result<std::string>(problem.sentence());
          }).value());
}

SourceJoin describedJoin(const Server& server)
{
    const SourceJoin join{{.tables = {"hive.shop.checkouts", "hive.shop.sent"},
                           .keys = {{{.column = "ID", .typeIsGuessed = true}, {.column = "primary_id"}}}}};
    return withColumns(join,
                       {describe(server, join.spec.tables.left, {}), describe(server, join.spec.tables.right, {})});
}

} // namespace

#define VERIFY_SAYS(text, words) QVERIFY2((text).contains(words), qPrintable(text))

class ClientTest : public QObject {
    Q_OBJECT
private slots:
    void followsPagesPastEmptyOnes()
    {
        FakeTrino trino;
        answerInThreePages(trino);
        std::vector<double> reported;
        QCOMPARE(outcomeOf(serverAt(trino), "SELECT n", Progress({}, [&](double done) { reported.push_back(done); })),
                 "123");
        QVERIFY(std::ranges::is_sorted(reported) && reported.back() == 1);
        QCOMPARE(trino.requests().front().path, "/v1/statement");
        QCOMPARE(trino.requests().front().headers.at("x-trino-user"), "ana");
        QCOMPARE(trino.count("DELETE"), 0);
    }

    void prestoHasItsOwnHeaderNames()
    {
        FakeTrino trino;
        answerInThreePages(trino);
        Server server = serverAt(trino);
        server.protocol = findProtocol("openLooKeng");
        QCOMPARE(outcomeOf(server), "123");
        QCOMPARE(trino.requests().front().headers.at("x-presto-user"), "ana");
        QVERIFY(!trino.requests().front().headers.contains("x-trino-user"));
    }

    void keepsEveryDigitAndByte()
    {
        FakeTrino trino;
        trino.answer(
            "SELECT", {"a bigint", "b double", "c varbinary", "d varchar", "e array(bigint)", "f varchar"},
            {R"([[9223372036854775807,1.54181560360603648E18,"/wAN","\ufeff\u0000\r",[9007199254740993],null]])"});
        const Batch cells = fetchAll(serverAt(trino), "SELECT 1", {}).cells();
        QCOMPARE(cells[0].text(0), "9223372036854775807");
        QCOMPARE(cells[1].text(0), "1.54181560360603648E18");
        QCOMPARE(cells[2].text(0), std::string_view("\xFF\0\r", 3));
        QCOMPARE(cells[3].text(0), std::string_view("\xEF\xBB\xBF\0\r", 5));
        QCOMPARE(cells[4].text(0), "[9007199254740993]");
        QVERIFY(cells[5].isNull(0));
    }

    void asksAgain_data()
    {
        QTest::addColumn<int>("status");
        for (const int status : {429, 502, 503, 504, 0})
            QTest::addRow("%d", status) << status;
    }

    void asksAgain()
    {
        QFETCH(int, status);
        FakeTrino trino;
        answerInThreePages(trino);
        trino.meddle([status, seen = std::set<std::string>()](const Request& request, Reply& reply) mutable {
            if (!seen.insert(request.path).second)
                return;
            if (status != 0)
                reply = {status, "busy"};
            else if (request.method == "GET")
                reply.fault = Reply::Fault::DropsHalfway;
        });
        QCOMPARE(outcomeOf(serverAt(trino)), "123");
        QCOMPARE(trino.count("GET"), 6);
    }

    void fails_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("header");
        QTest::addColumn<int>("deletes");
        QTest::newRow("Division by zero") << 200 << R"({"id":"q","error":{"message":"Division by zero"}})"
                                          << "" << 0;
        QTest::newRow("HTTP 500") << 500 << "<html>"
                                  << "" << 1;
        QTest::newRow("HTTP 401: Expired") << 401 << "Expired"
                                           << "" << 1;
        QTest::newRow("stays busy (HTTP 429)") << 429 << ""
                                               << "Retry-After: 3600" << 1;
        QTest::newRow("stays busy (HTTP 503)") << 503 << ""
                                               << "" << 1;
        QTest::newRow("did not answer with a page") << 200 << "<html>"
                                                    << "" << 1;
        QTest::newRow("did not answer with a page of") << 200 << R"({"id":"q","data":[[1,2]]})"
                                                       << "" << 1;
        QTest::newRow("did not answer with a page of query") << 200 << "{}"
                                                             << "" << 1;
    }

    void fails()
    {
        QFETCH(int, status);
        QFETCH(QString, body);
        QFETCH(QString, header);
        QFETCH(int, deletes);
        FakeTrino trino;
        answerInThreePages(trino);
        trino.meddle([&](const Request& request, Reply& reply) {
            if (request.method == "GET" && request.path.ends_with("/1"))
                reply = {status, body.toStdString(), header.toStdString()};
        });
        Server server = serverAt(trino);
        server.patience = std::chrono::seconds(status == 503 ? 1 : 60);
        const QString outcome = outcomeOf(server);
        VERIFY_SAYS(outcome, QTest::currentDataTag());
        QCOMPARE(trino.count("DELETE"), deletes);
    }

    void aSilentServerTimesOut()
    {
        FakeTrino trino;
        answerInThreePages(trino);
        trino.meddle([](const Request&, Reply& reply) { reply.fault = Reply::Fault::NeverComes; });
        Server server = serverAt(trino);
        server.patience = std::chrono::seconds(1);
        const QString outcome = outcomeOf(server);
        VERIFY_SAYS(outcome, "timed out");
        QVERIFY(trino.count("POST") <= 1);
    }

    void cancelStopsTheQuery_data()
    {
        QTest::addColumn<int>("deleteStatus");
        QTest::newRow("POST") << 204;
        QTest::newRow("GET") << 204;
        QTest::newRow("GET, and the server refuses") << 500;
    }

    void cancelStopsTheQuery()
    {
        QFETCH(int, deleteStatus);
        const std::string moment = QTest::currentDataTag();
        FakeTrino trino;
        answerInThreePages(trino);
        std::stop_source stop;
        trino.meddle([&](const Request& request, Reply& reply) {
            if (moment.starts_with(request.method))
                stop.request_stop();
            if (request.method == "GET")
                reply.fault = Reply::Fault::NeverComes;
            if (request.method == "DELETE")
                reply.status = deleteStatus;
        });
        const auto run = [&] { return outcomeOf(serverAt(trino), "SELECT n", Progress(stop.get_token())); };
        if (deleteStatus == 204)
            QVERIFY_THROWS_EXCEPTION(Cancelled, run());
        else
            QVERIFY(run().contains("did not confirm"));
        QCOMPARE(trino.requests().back().method, "DELETE");
        QCOMPARE(trino.requests().back().path, "/v1/statement/0/0");
    }

    void sendsOnlyReads()
    {
        const FakeTrino trino;
        for (const char* sql : {"DROP TABLE t", "INSERT INTO t SELECT 1", "/* SELECT */ DELETE FROM t", "CALL a.b()"})
            QVERIFY(outcomeOf(serverAt(trino), sql).contains("only queries that read"));
        QVERIFY(trino.requests().empty());
    }

    void secretsTravelOnlyOverVerifiedTls()
    {
        const ScratchFolder folder;
        const FakeTrino plain;
        const FakeTrino stranger(folder.path("stranger.pem"));
        FakeTrino trino(folder.path("ca.pem"));
        answerInThreePages(trino);
        Server server{plain.url(), "ana", {}, Server::Login::Password, std::make_shared<const SecretKey>("hunter2")};
        QVERIFY(outcomeOf(server).contains("only over TLS"));
        server.url = trino.url();
        QVERIFY(outcomeOf(server).contains("certificate"));
        server.caFile = folder.path("ca.pem");
        server.url = stranger.url();
        QVERIFY(outcomeOf(server).contains("The connection to"));
        QVERIFY(plain.requests().empty() && stranger.requests().empty() && trino.requests().empty());

        server.url = trino.url();
        QCOMPARE(outcomeOf(server), "123");
        QCOMPARE(trino.requests().back().headers.at("authorization"), "Basic YW5hOmh1bnRlcjI=");
        server.login = Server::Login::Token;
        QCOMPARE(outcomeOf(server), "123");
        QCOMPARE(trino.requests().back().headers.at("authorization"), "Bearer hunter2");
    }

    void neverGoesOnToAnotherServer()
    {
        const FakeTrino other;
        FakeTrino trino;
        trino.meddle([&](const Request&, Reply& reply) {
            reply = {307, "", "Location: " + other.url() + "/v1/statement"};
        });
        QVERIFY(outcomeOf(serverAt(trino)).contains("redirects"));
        trino.meddle([&](const Request&, Reply& reply) {
            reply.body = Json{{"id", "q"}, {"nextUri", other.url() + "/v1/statement/0/0"}}.dump();
        });
        QVERIFY(outcomeOf(serverAt(trino)).contains("talks only to the server that you named"));
        QVERIFY(other.requests().empty());
    }

    void badLoginsAreRefusedBeforeSending()
    {
        const FakeTrino trino;
        const QString withPassword = outcomeOf({"http://ana:hunter2@" + trino.url().substr(7), "ana"});
        QVERIFY(withPassword.contains("a user or a password") && !withPassword.contains("hunter2"));
        QVERIFY(outcomeOf({trino.url().substr(7), "ana"}).contains("not an HTTP"));
        QVERIFY(outcomeOf({trino.url(), "ana\r\nX-Trino-Role: admin"}).contains("control character"));
        QVERIFY(trino.requests().empty());
    }

    void theAuditTakesItsTypesFromTheCatalogue()
    {
        FakeTrino trino;
        trino.answerCatalogue();
        trino.answerAudit(10'000);
        const Audit audit = runAudit(serverAt(trino), describedJoin(serverAt(trino)), {});
        QCOMPARE(audit.verdict.headline,
                 "The join as written is wrong for 10,000 of 5,000,000,000 rows in hive.shop.checkouts");
        QVERIFY(trino.queries().back().find("TRY_CAST(key_1 AS DOUBLE)") != std::string::npos);
    }

    void aCipherKeyIsNeverSent()
    {
        FakeTrino trino;
        trino.answerCatalogue();
        SourceJoin join = describedJoin(serverAt(trino));
        join.spec.keys[0].left.steps = {{.kind = StepKind::Encrypt, .recipe = {.cipher = Recipe::Cipher::HmacSha256}}};
        QVERIFY_THROWS_EXCEPTION(Failure, runAudit(serverAt(trino), join, {}));
        QCOMPARE(trino.count("POST"), 2);
    }

    void aDroppedConnectionLeavesNoTable()
    {
        const ScratchFolder folder;
        const auto file = CaseFile::create(folder.path("a.inquest"));
        FakeTrino trino;
        trino.answerCatalogue();
        trino.answerSuspects();
        const SourceJoin join = describedJoin(serverAt(trino));
        for (const char* lastPage : {"/5/1", "/6/1"}) {
            trino.meddle([lastPage](const Request& request, Reply& reply) {
                if (request.method == "GET" && request.path.ends_with(lastPage))
                    reply.fault = Reply::Fault::DropsHalfway;
            });
            QVERIFY_THROWS_EXCEPTION(Failure, pullJoin(*file, serverAt(trino), join, Question::Backfill, {}));
            QVERIFY(trino.requests().back().path.ends_with(lastPage));
            QVERIFY(file->tables().empty());
        }
        trino.meddle({});
        const PulledJoin pulled = pullJoin(*file, serverAt(trino), join, Question::Backfill, {});
        QCOMPARE(pulled.view.spec.tables.left, "checkouts_suspects");
        QCOMPARE(pulled.tables.left.rows, 2);
        QCOMPARE(pulled.tables.left.columns[0].declaredType, "string");
    }
};

INQUEST_TEST(ClientTest)
#include "client_test.moc"
