#pragma once

#include "core/base/json.h"

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace inquest::test {

/// A server on 127.0.0.1 that speaks Trino's protocol, with whatever faults a test asks for.
class FakeTrino {
public:
    struct Request {
        std::string method;
        std::string path;
        std::map<std::string, std::string> headers; ///< By their names in lower case.
        std::string body;
    };

    struct Reply {
        enum class Fault { None, DropsHalfway, NeverComes };

        int status = 200;
        std::string body;
        std::string header; ///< One more line.
        Fault fault = Fault::None;
    };

    /// Sees each request with the reply that it would get, on the server's thread.
    using Meddler = std::function<void(const Request&, Reply&)>;

    /// With a path, it speaks TLS, and writes its self-signed certificate there.
    explicit FakeTrino(const std::filesystem::path& certificate = {});
    ~FakeTrino();

    [[nodiscard]] std::string url() const;
    [[nodiscard]] std::vector<Request> requests() const;
    [[nodiscard]] std::size_t count(std::string_view method) const;
    /// The bodies of the POSTs.
    [[nodiscard]] std::vector<std::string> queries() const;

    /// The next query that has `words` in it, and that no earlier answer takes, gets these columns ("name type") and
    /// pages, each the JSON of some rows. The page at /v1/statement/ID/N is `pages[N]`. The last answer that fits
    /// serves again and again.
    void answer(std::string words, const std::vector<std::string>& columns, std::vector<std::string> pages);
    /// SHOW CATALOGS and all below it, for hive.shop.checkouts (id varchar, dt varchar) and hive.shop.sent (primary_id
    /// bigint).
    void answerCatalogue();
    /// The audit of those two, in which `wrong` rows have a false match.
    void answerAudit(int wrong);
    /// Two rows of checkouts whose ids are one double, and the row of sent that both join.
    void answerSuspects();
    /// One right run of the `$path` count, and then one that reads a partition twice.
    void answerPaths();
    void meddle(Meddler meddler);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace inquest::test
