#pragma once

#include "core/cipher/secret_key.h"

#include <chrono>
#include <string>

namespace inquest::warehouse {

/// Where queries go, and as whom.
struct Server {
    enum class Protocol { Trino, Presto }; ///< openLooKeng has Presto's header names.
    enum class Login { None, Password, Token };

    std::string url; ///< "https://trino.example.com:8443"
    std::string user;
    Protocol protocol = Protocol::Trino;
    Login login = Login::None;
    SharedKey secret;
    std::string caFile; ///< Certificates to trust in place of the system's.
    /// How long one request may take, and how long a busy server is asked again. A query can take any time.
    std::chrono::seconds patience{120};
};

/// "trino", "presto" or "openlookeng".
Server::Protocol findProtocol(std::string_view name);

/// Fails with what is wrong with it, before anything is sent.
void checkServer(const Server& server);

/// "https://trino.example.com:443", with the port even where it is the usual one. Fails unless `url` is HTTP or HTTPS
/// and holds no user or password.
std::string originOf(const std::string& url);

} // namespace inquest::warehouse
