#include "core/warehouse/client.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/warehouse/http.h"
#include "core/warehouse/result_page.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <condition_variable>

namespace inquest::warehouse {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Method = HttpRequest::Method;

constexpr int triesAfterBreak = 3;
constexpr int triesToStop = 3;
constexpr auto timeToStop = 5s;
constexpr auto firstPause = 50ms;
constexpr auto longestPause = 2000ms;
constexpr std::size_t longestMessage = 600;

bool isBusy(long status)
{
    return status == 429 || (status >= 502 && status <= 504);
}

std::string sentenceFrom(std::string_view message)
{
    std::string text(message.substr(0, longestMessage));
    text.erase(text.find_last_not_of(" \r\n.") + 1);
    return text + '.';
}

void pause(Clock::duration time, const Progress& progress)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, progress.stopToken(), time, [] { return false; });
    progress.check();
}

class RunningQuery {
public:
    RunningQuery(const Server& server, const std::string& sql)
        : m_http(server),
          m_patience(server.patience),
          m_next{Method::Post, server.url.substr(0, server.url.find_last_not_of('/') + 1) + "/v1/statement", sql,
                 server.patience}
    {
    }

    [[nodiscard]] bool hasMore() const { return !m_next.url.empty(); }

    ResultPage nextPage(const Progress& progress)
    {
        std::optional<ResultPage> page = readResultPage(bodyOfNext(progress), m_columns);
        if (!page)
            fail(fmt::format("{} did not answer with a page of query results.", m_http.origin()),
                 "Check that it is a Trino, Presto or openLooKeng coordinator.");
        m_id = page->id;
        m_columns = page->columns;
        m_next = {Method::Get, page->nextUri, {}, m_patience};
        if (!hasMore() || originOf(page->nextUri) == m_http.origin())
            m_stopUri = page->nextUri;
        if (page->error)
            fail(fmt::format("The query failed on {}: {}", m_http.origin(), sentenceFrom(*page->error)));
        return std::move(*page);
    }

    /// Whether the query is known to run no longer.
    bool stop()
    {
        for (int tries = 0; !m_stopUri.empty() && tries < triesToStop; ++tries) {
            const HttpReply reply = m_http.send({Method::Delete, m_stopUri, {}, timeToStop}, [] { return false; });
            if (!isBusy(reply.status) && !reply.isBroken)
                return reply.status / 100 == 2 || reply.status == 404 || reply.status == 410;
            pause(firstPause, {});
        }
        return m_stopUri.empty();
    }

    [[nodiscard]] const std::string& id() const { return m_id; }

private:
    std::string bodyOfNext(const Progress& progress)
    {
        // Only the answer to the first request says how to stop the query, so a cancel waits a little for it.
        std::optional<Clock::time_point> stoppedAt;
        const auto givesUp = [&] {
            if (!stoppedAt && progress.stopToken().stop_requested())
                stoppedAt = Clock::now();
            return stoppedAt && (m_next.method != Method::Post || Clock::now() > *stoppedAt + timeToStop);
        };
        const Clock::time_point start = Clock::now();
        int breaks = 0;
        for (auto wait = firstPause;; wait = std::min(wait * 2, longestPause)) {
            progress.check();
            HttpReply reply = m_http.send(m_next, givesUp);
            if (reply.status == 200)
                return std::move(reply.body);
            progress.check();
            // A page can be asked for again, but a query that may have arrived is not sent twice.
            const bool mayMend = reply.isBroken && m_next.method == Method::Get && ++breaks <= triesAfterBreak;
            if ((!mayMend && !isBusy(reply.status)) || reply.retryAfter > m_patience)
                refuse(reply);
            const Clock::duration time = std::max<Clock::duration>(wait, reply.retryAfter);
            if (Clock::now() + time > start + m_patience)
                refuse(reply);
            pause(time, progress);
        }
    }

    [[noreturn]] void refuse(const HttpReply& reply) const
    {
        const std::string& origin = m_http.origin();
        if (reply.status == 0)
            fail(fmt::format("The connection to {} failed: {}", origin, sentenceFrom(reply.trouble)));
        if (isBusy(reply.status))
            fail(fmt::format("{} stays busy (HTTP {}) for longer than the limit of {}.", origin, reply.status,
                             counted(m_patience.count(), "second")),
                 "Try again later.");
        if (reply.status / 100 == 3)
            fail(fmt::format("{} redirects the request (HTTP {}), and Inquest talks only to the server that you named.",
                             origin, reply.status),
                 "Give the coordinator's own address.");
        // A proxy's page of markup would tell nobody anything.
        const bool isPlain = !reply.body.empty() && reply.body.find('<') == std::string::npos;
        fail(fmt::format("{} refused the request with HTTP {}{}", origin, reply.status,
                         isPlain ? ": " + sentenceFrom(reply.body) : "."),
             reply.status == 401 || reply.status == 403
                 ? "Check the user, the password or token, and whether the server is Trino or Presto."
                 : "");
    }

    HttpSession m_http;
    std::chrono::seconds m_patience;
    HttpRequest m_next;
    std::string m_stopUri;
    std::string m_id;
    std::vector<ColumnInfo> m_columns;
};

} // namespace

RemoteRows::RemoteRows(Server server, std::string sql, std::vector<ColumnInfo> declared)
    : m_server(std::move(server)), m_sql(std::move(sql)), m_columns(std::move(declared))
{
    // The server takes one statement at a time, so its first word decides what it is.
    static const RE2 reads(R"(^(?i:SELECT|WITH|SHOW|DESCRIBE)\s)", RE2::Latin1);
    if (!RE2::PartialMatch(m_sql, reads))
        fail("Inquest sends only queries that read.");
    checkServer(m_server);
}

void RemoteRows::scan(std::span<const std::size_t> wanted, const BatchTaker& take, const Progress& progress)
{
    RunningQuery query(m_server, m_sql);
    std::uint64_t rows = 0;
    double done = 0;
    try {
        while (query.hasMore()) {
            ResultPage page = query.nextPage(progress);
            if (m_columns.empty())
                m_columns = page.columns;
            if (!page.columns.empty() && page.columns.size() != m_columns.size())
                fail(fmt::format("The server gives {} where {} were asked for.", counted(page.columns.size(), "column"),
                                 m_columns.size()));
            if (page.fraction)
                progress.report(done = std::max(done, *page.fraction));
            if (page.cells.empty())
                continue;
            if ((rows += page.cells.front().size()) > maxRowsFetched)
                fail(fmt::format("The result has more rows than the limit of {}.", grouped(maxRowsFetched)),
                     "Narrow it with a filter, or take a smaller sample.");
            if (wanted.empty())
                take(page.cells);
            else
                MemoryTable({}, m_columns, std::move(page.cells)).scan(wanted, take, progress.silent());
        }
    } catch (const Cancelled&) {
        if (!query.stop())
            fail(fmt::format("The server did not confirm that it stopped the query {}.", query.id()),
                 "It gives a query up by itself when nobody asks for its rows, by default after five minutes.");
        throw;
    } catch (...) {
        query.stop();
        throw;
    }
}

MemoryTable fetchAll(const Server& server, const std::string& sql, const Progress& progress)
{
    RemoteRows rows(server, sql);
    Batch cells;
    const auto keep = [&](const Batch& batch) {
        cells.resize(batch.size());
        for (std::size_t column = 0; column < batch.size(); ++column)
            cells[column].appendAll(batch[column]);
    };
    rows.scan({}, keep, progress);
    if (rows.columns().empty())
        fail("The server's answer has no columns.");
    cells.resize(rows.columns().size());
    return {rows.name(), rows.columns(), std::move(cells)};
}

} // namespace inquest::warehouse
