#pragma once

#include "core/warehouse/server.h"

#include <functional>

namespace inquest::warehouse {

inline constexpr std::size_t maxReplyBytes = std::size_t{256} << 20;

struct HttpRequest {
    enum class Method { Get, Post, Delete };

    Method method = Method::Get;
    std::string url;
    std::string body;
    std::chrono::seconds timeout;
};

struct HttpReply {
    long status = 0;       ///< 0 where no whole reply came,
    std::string trouble;   ///< and why.
    bool isBroken = false; ///< The connection broke on the way, so asking again may help.
    std::string body;
    std::chrono::seconds retryAfter{0};
};

/// Requests to one server, with its login. It follows no redirect and uses no proxy, so nothing reaches another host.
class HttpSession {
public:
    explicit HttpSession(Server server);
    ~HttpSession();
    HttpSession(const HttpSession&) = delete;
    HttpSession& operator=(const HttpSession&) = delete;

    [[nodiscard]] const std::string& origin() const { return m_origin; }
    /// `givesUp` is asked about once a second while the server is silent.
    HttpReply send(const HttpRequest& request, const std::function<bool()>& givesUp);

private:
    struct Handles;

    Server m_server;
    std::string m_origin;
    std::unique_ptr<Handles> m_handles;
};

} // namespace inquest::warehouse
