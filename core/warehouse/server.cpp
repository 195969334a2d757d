#include "core/warehouse/server.h"

#include "core/base/choice.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/text/steps.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>

namespace inquest::warehouse {
namespace {

std::string urlPart(CURLU* url, CURLUPart which)
{
    char* text = nullptr;
    curl_url_get(url, which, &text, CURLU_DEFAULT_PORT);
    const std::unique_ptr<char, decltype(&curl_free)> owned(text, curl_free);
    return text ? text : "";
}

bool fitsHeader(std::string_view text)
{
    return std::ranges::none_of(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; });
}

} // namespace

Server::Protocol findProtocol(std::string_view name)
{
    static constexpr std::array<std::string_view, 3> kinds{"trino", "presto", "openlookeng"};
    const std::string_view kind = findChoice(kinds, std::identity(), name, "a kind of server", "kinds");
    return kind == "trino" ? Server::Protocol::Trino : Server::Protocol::Presto;
}

std::string originOf(const std::string& url)
{
    // The messages leave the address out, since it may hold a password.
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
    const bool isUrl = fitsHeader(url) && curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) == CURLUE_OK;
    const std::string scheme = isUrl ? urlPart(parsed.get(), CURLUPART_SCHEME) : "";
    if (scheme != "http" && scheme != "https")
        fail("The server's address is not an HTTP or HTTPS address.", "Write it as https://trino.example.com:8443.");
    if (!urlPart(parsed.get(), CURLUPART_USER).empty() || !urlPart(parsed.get(), CURLUPART_PASSWORD).empty())
        fail("The server's address has a user or a password in it.", "Give them apart from the address.");
    std::string scratch;
    return fmt::format("{}://{}:{}", scheme, lowerCase(urlPart(parsed.get(), CURLUPART_HOST), scratch),
                       urlPart(parsed.get(), CURLUPART_PORT));
}

void checkServer(const Server& server)
{
    const bool isEncrypted = originOf(server.url).starts_with("https:");
    if (server.url.find_first_of("?#") != std::string::npos)
        fail("The server's address has options in it.", "Write it as https://trino.example.com:8443.");
    if (server.user.empty() && server.login != Server::Login::Token)
        fail("The server needs a user name.");
    if (!fitsHeader(server.user))
        fail("The user name has a control character in it.");
    if (server.login == Server::Login::None)
        return;
    const std::string_view secret = server.login == Server::Login::Password ? "password" : "token";
    if (!isEncrypted)
        fail(fmt::format("A {} is sent only over TLS.", secret), "Use the server's https address.");
    if (!server.secret || server.secret->size() == 0 || !fitsHeader(server.secret->text()))
        fail(fmt::format("The {} is empty, or has a control character in it.", secret));
    if (server.login == Server::Login::Password && server.user.find(':') != std::string::npos)
        fail("A user name that goes with a password cannot have a colon in it.");
}

} // namespace inquest::warehouse
