#include "core/warehouse/http.h"

#include "core/base/problem.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <array>

namespace inquest::warehouse {
namespace {

constexpr long connectSeconds = 15;

std::size_t takeBytes(char* bytes, std::size_t /*one*/, std::size_t count, void* body)
{
    auto& text = *static_cast<std::string*>(body);
    if (text.size() + count > maxReplyBytes)
        return 0;
    text.append(bytes, count);
    return count;
}

int askToGoOn(void* givesUp, curl_off_t /*toGet*/, curl_off_t /*got*/, curl_off_t /*toSend*/, curl_off_t /*sent*/)
{
    return (*static_cast<const std::function<bool()>*>(givesUp))() ? 1 : 0;
}

bool isBreak(CURLcode code)
{
    return code == CURLE_GOT_NOTHING || code == CURLE_PARTIAL_FILE || code == CURLE_RECV_ERROR ||
           code == CURLE_SEND_ERROR || code == CURLE_COULDNT_CONNECT || code == CURLE_HTTP2_STREAM;
}

} // namespace

struct HttpSession::Handles {
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy{curl_easy_init(), curl_easy_cleanup};
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers{nullptr, curl_slist_free_all};
    std::array<char, CURL_ERROR_SIZE> error{};

    template <typename Value>
    void set(CURLoption option, Value value)
    {
        if (const CURLcode code = curl_easy_setopt(easy.get(), option, value); code != CURLE_OK)
            fail(fmt::format("The connection cannot be set up: {}.", curl_easy_strerror(code)));
    }
    void addHeader(const std::string& line) { headers.reset(curl_slist_append(headers.release(), line.c_str())); }
};

HttpSession::HttpSession(Server server)
    : m_server(std::move(server)), m_origin(originOf(m_server.url)), m_handles(std::make_unique<Handles>())
{
    checkServer(m_server);
    Handles& curl = *m_handles;
    const std::string_view family = m_server.protocol == Server::Protocol::Trino ? "Trino" : "Presto";
    if (!m_server.user.empty())
        curl.addHeader(fmt::format("X-{}-User: {}", family, m_server.user));
    curl.addHeader(fmt::format("X-{}-Source: inquest", family));
    // Without it, Trino rounds every time to milliseconds.
    curl.addHeader(fmt::format("X-{}-Client-Capabilities: PARAMETRIC_DATETIME", family));
    curl.addHeader("Content-Type: text/plain; charset=utf-8");
    curl.set(CURLOPT_HTTPHEADER, curl.headers.get());
    curl.set(CURLOPT_USERAGENT, "inquest");
    curl.set(CURLOPT_ACCEPT_ENCODING, "gzip");
    curl.set(CURLOPT_PROTOCOLS_STR, "http,https");
    curl.set(CURLOPT_PROXY, "");
    curl.set(CURLOPT_NOSIGNAL, 1L);
    curl.set(CURLOPT_CONNECTTIMEOUT, connectSeconds);
    curl.set(CURLOPT_ERRORBUFFER, curl.error.data());
    curl.set(CURLOPT_WRITEFUNCTION, takeBytes);
    curl.set(CURLOPT_XFERINFOFUNCTION, askToGoOn);
    curl.set(CURLOPT_NOPROGRESS, 0L);
    curl.set(CURLOPT_SSLVERSION, static_cast<long>(CURL_SSLVERSION_TLSv1_2));
    if (!m_server.caFile.empty()) {
        curl.set(CURLOPT_CAINFO, m_server.caFile.c_str());
        curl.set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    }
    if (m_server.login == Server::Login::None)
        return;

    SecretKey terminated(m_server.secret->size() + 1);
    std::ranges::copy(m_server.secret->bytes(), terminated.bytes().begin());
    if (m_server.login == Server::Login::Password) {
        curl.set(CURLOPT_USERNAME, m_server.user.c_str());
        curl.set(CURLOPT_PASSWORD, terminated.bytes().data());
    } else {
        curl.set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl.set(CURLOPT_XOAUTH2_BEARER, terminated.bytes().data());
    }
}

HttpSession::~HttpSession() = default;

HttpReply HttpSession::send(const HttpRequest& request, const std::function<bool()>& givesUp)
{
    if (const std::string origin = originOf(request.url); origin != m_origin)
        fail(fmt::format("{} points on to {}, and Inquest talks only to the server that you named.", m_origin, origin),
             "If you trust that one, connect to it. Behind a proxy, Trino needs http-server.process-forwarded=true.");
    Handles& curl = *m_handles;
    HttpReply reply;
    curl.set(CURLOPT_URL, request.url.c_str());
    curl.set(CURLOPT_HTTPGET, 1L);
    curl.set(CURLOPT_CUSTOMREQUEST, request.method == HttpRequest::Method::Delete ? "DELETE" : nullptr);
    if (request.method == HttpRequest::Method::Post) {
        curl.set(CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
        curl.set(CURLOPT_POSTFIELDS, request.body.data());
    }
    curl.set(CURLOPT_TIMEOUT, static_cast<long>(request.timeout.count()));
    curl.set(CURLOPT_WRITEDATA, &reply.body);
    curl.set(CURLOPT_XFERINFODATA, &givesUp);

    const CURLcode code = curl_easy_perform(curl.easy.get());
    if (code == CURLE_OK) {
        curl_off_t seconds = 0;
        curl_easy_getinfo(curl.easy.get(), CURLINFO_RESPONSE_CODE, &reply.status);
        curl_easy_getinfo(curl.easy.get(), CURLINFO_RETRY_AFTER, &seconds);
        reply.retryAfter = std::chrono::seconds(seconds);
    } else if (code == CURLE_WRITE_ERROR) {
        reply.trouble = fmt::format("a page of its answer is larger than the limit of {} MiB", maxReplyBytes >> 20);
    } else {
        reply.trouble = curl.error.front() != 0 ? curl.error.data() : curl_easy_strerror(code);
        reply.isBroken = isBreak(code);
    }
    return reply;
}

} // namespace inquest::warehouse
