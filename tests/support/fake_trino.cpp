#include "tests/support/fake_trino.h"

#include "core/base/problem.h"

#include <fmt/format.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <arpa/inet.h>
#include <csignal>
#include <mutex>
#include <sstream>
#include <thread>
#include <unistd.h>

namespace inquest::test {
namespace {

using Channel = std::unique_ptr<BIO, decltype(&BIO_free_all)>;
using TlsContext = std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)>;

TlsContext selfSignedContext(const std::filesystem::path& certificatePath)
{
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
    const std::unique_ptr<X509, decltype(&X509_free)> certificate(X509_new(), X509_free);
    const std::unique_ptr<X509_EXTENSION, decltype(&X509_EXTENSION_free)> address(
        X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, "IP:127.0.0.1"), X509_EXTENSION_free);
    X509* const own = certificate.get();
    X509_set_version(own, X509_VERSION_3);
    X509_gmtime_adj(X509_getm_notBefore(own), -3600);
    X509_gmtime_adj(X509_getm_notAfter(own), 3600);
    X509_NAME_add_entry_by_txt(X509_get_subject_name(own), "CN", MBSTRING_ASC,
                               reinterpret_cast<const unsigned char*>("Fake Trino"), -1, -1, 0);
    X509_set_issuer_name(own, X509_get_subject_name(own));
    X509_set_pubkey(own, key.get());
    X509_add_ext(own, address.get(), -1);
    X509_sign(own, key.get(), EVP_sha256());
    PEM_write_bio_X509(Channel(BIO_new_file(certificatePath.c_str(), "w"), BIO_free_all).get(), own);

    TlsContext context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
    SSL_CTX_use_certificate(context.get(), own);
    SSL_CTX_use_PrivateKey(context.get(), key.get());
    return context;
}

std::optional<FakeTrino::Request> readRequest(BIO* channel)
{
    std::string bytes;
    const auto readMore = [&] {
        std::array<char, 16384> buffer{};
        const int count = BIO_read(channel, buffer.data(), buffer.size());
        bytes.append(buffer.data(), std::max(count, 0));
        return count > 0;
    };
    while (bytes.find("\r\n\r\n") == std::string::npos) {
        if (!readMore())
            return std::nullopt;
    }
    const std::size_t bodyStart = bytes.find("\r\n\r\n") + 4;
    FakeTrino::Request request;
    std::istringstream head(bytes.substr(0, bodyStart - 2));
    std::string line;
    std::getline(head >> request.method >> request.path, line);
    while (std::getline(head, line)) {
        std::string name = line.substr(0, line.find(':'));
        std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
        request.headers[name] = line.substr(name.size() + 2, line.size() - name.size() - 3);
    }
    const std::size_t length = request.method == "POST" ? std::stoul(request.headers.at("content-length")) : 0;
    while (bytes.size() < bodyStart + length) {
        if (!readMore())
            return std::nullopt;
    }
    request.body = bytes.substr(bodyStart);
    return request;
}

} // namespace

struct FakeTrino::State {
    struct Answer {
        std::string words;
        Json columns;
        std::vector<std::string> pages;
        bool wasUsed = false;
    };

    [[nodiscard]] std::string page(std::size_t query, std::size_t next, const std::string& rest) const
    {
        const std::size_t pages = answers[query].pages.size();
        return fmt::format(
            R"({{"id":"q{}",{}{}"stats":{{"scheduled":true,"completedSplits":{},"totalSplits":{}}}}})", query, rest,
            next < pages ? fmt::format(R"("nextUri":"{}/v1/statement/{}/{}",)", url, query, next) : "", next, pages);
    }

    Reply start(const std::string& sql)
    {
        std::optional<std::size_t> chosen;
        for (std::size_t index = 0; index < answers.size() && (!chosen || answers[*chosen].wasUsed); ++index)
            chosen = sql.find(answers[index].words) != std::string::npos ? index : chosen;
        if (!chosen)
            return {.body = R"({"id":"q","error":{"message":"line 1:1: Table does not exist"}})"};
        answers[*chosen].wasUsed = true;
        return {.body = page(*chosen, 0, "")};
    }

    Reply replyTo(const Request& request)
    {
        const std::scoped_lock lock(mutex);
        requests.push_back(request);
        Reply reply{.status = 204};
        if (request.method == "POST") {
            reply = start(request.body);
        } else if (request.method == "GET") {
            const std::filesystem::path path(request.path);
            const std::size_t query = std::stoul(path.parent_path().filename());
            const std::size_t number = std::stoul(path.filename());
            const std::string& rows = answers.at(query).pages.at(number);
            reply = {.body = page(query, number + 1,
                                  fmt::format(R"({}"columns":{},)", rows.empty() ? "" : R"("data":)" + rows + ',',
                                              answers[query].columns.dump()))};
        }
        if (meddler)
            meddler(request, reply);
        return reply;
    }

    void serve()
    {
        std::vector<Channel> leftWaiting;
        for (int client = 0; (client = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
            BIO* const socket = BIO_new_socket(client, BIO_CLOSE);
            Channel channel(tls ? BIO_push(BIO_new_ssl(tls.get(), 0), socket) : socket, BIO_free_all);
            const std::optional<Request> request = readRequest(channel.get());
            if (!request)
                continue;
            const Reply reply = replyTo(*request);
            if (reply.fault == Reply::Fault::NeverComes) {
                leftWaiting.push_back(std::move(channel));
                continue;
            }
            const std::string bytes = fmt::format(
                "HTTP/1.1 {} X\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}", reply.status, reply.body.size(),
                reply.header.empty() ? "" : reply.header + "\r\n",
                reply.body.substr(0, reply.body.size() / (reply.fault == Reply::Fault::DropsHalfway ? 2 : 1)));
            BIO_write(channel.get(), bytes.data(), static_cast<int>(bytes.size()));
        }
    }

    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    std::string url;
    TlsContext tls{nullptr, SSL_CTX_free};
    std::mutex mutex;
    std::vector<Answer> answers;
    std::vector<Request> requests;
    Meddler meddler;
    std::thread thread;
};

FakeTrino::FakeTrino(const std::filesystem::path& certificate) : m_state(std::make_unique<State>())
{
    std::signal(SIGPIPE, SIG_IGN);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(m_state->listener, generic, size) != 0 || listen(m_state->listener, SOMAXCONN) != 0 ||
        getsockname(m_state->listener, generic, &size) != 0)
        fail("The fake server cannot listen.");
    if (!certificate.empty())
        m_state->tls = selfSignedContext(certificate);
    m_state->url = fmt::format("http{}://127.0.0.1:{}", m_state->tls ? "s" : "", ntohs(address.sin_port));
    m_state->thread = std::thread(&State::serve, m_state.get());
}

FakeTrino::~FakeTrino()
{
    shutdown(m_state->listener, SHUT_RDWR);
    m_state->thread.join();
    close(m_state->listener);
}

std::string FakeTrino::url() const
{
    return m_state->url;
}

std::vector<FakeTrino::Request> FakeTrino::requests() const
{
    const std::scoped_lock lock(m_state->mutex);
    return m_state->requests;
}

std::size_t FakeTrino::count(std::string_view method) const
{
    return std::ranges::count(requests(), method, &Request::method);
}

std::vector<std::string> FakeTrino::queries() const
{
    std::vector<std::string> bodies;
    for (const Request& request : requests()) {
        if (request.method == "POST")
            bodies.push_back(request.body);
    }
    return bodies;
}

void FakeTrino::answer(std::string words, const std::vector<std::string>& columns, std::vector<std::string> pages)
{
    Json described = Json::array();
    for (const std::string& column : columns)
        described.push_back(
            {{"name", column.substr(0, column.find(' '))}, {"type", column.substr(column.find(' ') + 1)}});
    const std::scoped_lock lock(m_state->mutex);
    m_state->answers.push_back({std::move(words), described, std::move(pages)});
}

void FakeTrino::answerCatalogue()
{
    const std::vector<std::string> description{"Column varchar", "Type varchar", "Extra varchar", "Comment varchar"};
    answer("SHOW CATALOGS", {"Catalog varchar"}, {R"([["hive"],["system"]])"});
    answer("SHOW SCHEMAS FROM hive", {"Schema varchar"}, {R"([["shop"]])"});
    answer("SHOW TABLES FROM hive.shop", {"Table varchar"}, {R"([["checkouts"],["sent"]])"});
    answer("SHOW COLUMNS FROM hive.shop.checkouts", description,
           {R"([["id","varchar","",""],["dt","varchar","partition key",""]])"});
    answer("SHOW COLUMNS FROM hive.shop.sent", description, {R"([["primary_id","bigint","",""]])"});
}

void FakeTrino::answerAudit(int wrong)
{
    answer("iq_left_totals",
           {"left_rows bigint", "right_rows bigint", "pairs bigint", "false_matches bigint", "lost_matches bigint",
            "result_rows bigint", "affected_rows bigint", "left_invisible bigint", "right_invisible bigint",
            "left_unconverted bigint", "right_unconverted bigint"},
           {"", fmt::format("[[5000000000,4000000000,4000000000,{0},0,1000000000,{0},0,0,0,0]]", wrong)});
}

void FakeTrino::answerSuspects()
{
    answer("iq_affected", {"id varbinary", "dt varbinary", "false_matches bigint", "lost_matches bigint"},
           {R"([["OTAwNzE5OTI1NDc0MDk5Mw==","MDc=",1,0]])", R"([["OTAwNzE5OTI1NDc0MDk5Mi41","MDc=",1,0]])"});
    answer("iq_partners", {"primary_id bigint"}, {"", "[[9007199254740992]]"});
}

void FakeTrino::answerPaths()
{
    const std::vector<std::string> columns{"$path varchar", "dt varchar", "_col2 bigint"};
    answer("$path", columns, {R"([["s3://t/dt=07/a.parquet","07",700],["s3://t/dt=08/b.parquet","08",120]])"});
    answer("$path", columns, {R"([["s3://t/dt=07/a.parquet","07",700],["s3://t/dt=07/a.parquet","08",700]])"});
}

void FakeTrino::meddle(Meddler meddler)
{
    const std::scoped_lock lock(m_state->mutex);
    m_state->meddler = std::move(meddler);
}

} // namespace inquest::test
