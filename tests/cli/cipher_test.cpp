#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

#include <sstream>

using namespace inquest;
using namespace inquest::test;

namespace {

constexpr auto cipherTestKey = "demo-key-16-byte";

std::vector<Json> recordedVectors()
{
    std::vector<Json> vectors;
    std::istringstream lines(readBytes(dataPath("ciphers/vectors.jsonl")));
    for (std::string line; std::getline(lines, line);)
        vectors.push_back(Json::parse(line));
    return vectors;
}

std::string withoutBreaks(std::string text)
{
    std::erase_if(text, [](char c) { return c == '\r' || c == '\n'; });
    return text;
}

Json manyPhones(const std::string& prefix = {}, const std::string& suffix = {})
{
    Json phones = Json::array();
    for (int number = 0; number < 200; ++number)
        phones.push_back(fmt::format("{}{}{}", prefix, 10'000'770'000 + number, suffix));
    return phones;
}

} // namespace

class CipherTest : public QObject {
    Q_OBJECT
    ScratchFolder m_folder;

    /// A table with the one column `v`.
    std::string table(const char* name, const Json& values) const
    {
        std::string lines;
        for (const Json& value : values)
            lines += Json{{"v", value}}.dump() + '\n';
        return m_folder.write(std::string(name) + ".jsonl", lines);
    }

    CliRun run(std::vector<std::string> arguments, const Json& key) const
    {
        if (key.is_string() && !key.get<std::string>().empty())
            arguments.insert(arguments.end(), {"--key-file", m_folder.write("key", key.get<std::string>() + '\n')});
        arguments.insert(arguments.begin(), "cipher");
        arguments.emplace_back("--json");
        return runCli(arguments);
    }

    CliRun transform(const char* command, const Json& values, const Json& recipe, const Json& key = cipherTestKey) const
    {
        return run({command, table("in", values), "--column", "v", "--recipe", recipe.dump()}, key);
    }

    Json encrypted(const Json& values, const char* recipe = "{}") const
    {
        return transform("encrypt", values, Json::parse(recipe)).json()["results"];
    }

    CliRun identify(const Json& plain, const Json& values, const Json& key = cipherTestKey,
                    const std::string& iv = {}) const
    {
        std::vector<std::string> arguments{"identify", table("plain", plain), table("encrypted", values), "--on",
                                           "v=v"};
        if (!iv.empty())
            arguments.insert(arguments.end(), {"--iv", iv});
        return run(arguments, key);
    }

    static std::string causes(const CliRun& run)
    {
        const Json found = run.json();
        std::string all;
        for (const Json& finding : found["findings"]) {
            if (finding["severity"] == "fault")
                all += fmt::format("{} {};", finding["cause"].get<std::string>(), finding["rows"].get<int>());
        }
        return all;
    }

    /// The vectors that share a recipe and a key, as one with a list of texts and of outputs.
    static std::vector<Json> vectorKinds()
    {
        std::map<std::string, Json> kinds;
        for (const Json& vector : recordedVectors()) {
            Json& kind = kinds.try_emplace(vector["recipe"].dump() + vector["key_text"].dump(), vector).first->second;
            kind["texts"].push_back(vector["plaintext"]);
            kind["outputs"].push_back(vector["output"]);
        }
        std::vector<Json> all;
        all.reserve(kinds.size());
        for (const auto& kind : kinds)
            all.push_back(kind.second);
        return all;
    }

private slots:
    void everyVectorPasses()
    {
        std::size_t passed = 0;
        for (const Json& kind : vectorKinds()) {
            const bool forward = kind["deterministic"];
            const CliRun result = transform(forward ? "encrypt" : "decrypt", kind[forward ? "texts" : "outputs"],
                                            kind["recipe"], kind["key_text"]);
            QVERIFY2(result.status == 0 && result.json()["results"] == kind[forward ? "outputs" : "texts"],
                     (kind["recipe"].dump() + result.err).c_str());
            passed += kind["texts"].size();
        }
        QCOMPARE(passed, 189U);
    }

    void identifyFindsEveryDeterministicKindThroughTrailingJunk()
    {
        const std::array junk{"\r\n", "\t", " ", "\u200B\n"};
        std::size_t turn = 0;
        for (const Json& kind : vectorKinds()) {
            const std::string name = kind["recipe"].dump();
            const std::string iv = kind["recipe"]["iv"];
            Json values = kind["outputs"];
            for (Json& value : values)
                value = value.get<std::string>() + junk.at(turn++ % junk.size());
            const CliRun found = identify(kind["texts"], values, kind["key_text"],
                                          iv.starts_with("fixed") ? iv.substr(iv.find(':') + 1) : "");
            if (!kind["deterministic"]) {
                QVERIFY2(found.status == 1 && found.json()["recipe"].is_null() && found.json()["randomised"],
                         name.c_str());
                continue;
            }
            QVERIFY2(found.status == 0, (name + found.out + found.err).c_str());
            const Json again =
                transform("encrypt", kind["texts"], found.json()["recipe"], kind["key_text"]).json()["results"];
            for (std::size_t row = 0; row < values.size(); ++row)
                QVERIFY2(withoutBreaks(again[row]) == withoutBreaks(kind["outputs"][row]), (name + found.out).c_str());
        }
    }

    void aBadRowGetsAMessageAndStopsNothing()
    {
        const std::string good = encrypted({"10000770001"})[0];
        const std::string foreign =
            transform("encrypt", {"10000770001"}, Json::object(), "another-16-bytes").json()["results"][0];
        const CliRun result = transform(
            "decrypt", {good + "\r\n", foreign, "not*base64", good.substr(0, 20), nullptr, good}, Json::object());
        QCOMPARE(result.status, 1);
        QCOMPARE(result.json()["results"].dump(), R"(["10000770001",null,null,null,null,"10000770001"])");
        const Json errors = result.json()["errors"];
        QVERIFY(errors.size() == 3 && errors[0]["row"] == 1 && errors[2]["row"] == 3);
        QVERIFY(errors[0]["message"].get<std::string>().find("key") != std::string::npos);
    }

    void theVerdictSaysWhereTheDifferenceLies()
    {
        const Json plain = manyPhones();
        QCOMPARE(causes(identify(plain, encrypted(plain))), "");
        QCOMPARE(causes(identify(plain, encrypted(plain, R"({"wrap":"76-crlf-every"})"))),
                 "damage-after-encryption 200;");
        QCOMPARE(causes(identify(plain, encrypted(manyPhones("+86")))), "difference-before-encryption 200;");

        Json mixed = encrypted(plain);
        mixed[7] = encrypted(plain, R"({"key_derivation":"md5"})")[7];
        QCOMPARE(causes(identify(plain, mixed)), "difference-within-encryption 1;");

        QCOMPARE(causes(identify(plain, encrypted(encrypted(plain), R"({"cipher":"none"})"))), "encoded-twice 200;");
        Json digests = encrypted(plain, R"({"cipher":"md5"})");
        digests[7] = digests[7].get<std::string>().substr(1);
        QCOMPARE(causes(identify(plain, digests)), "unreadable-value 1;");

        Json folded = encrypted(plain);
        for (Json& value : folded)
            value = QString::fromStdString(value).toLower().toStdString();
        QCOMPARE(causes(identify(plain, folded)), "information-lost 200;");
        QCOMPARE(causes(identify(plain, encrypted(plain, R"({"mode":"gcm","iv":"random-prefix:12"})"))),
                 "randomised-encryption 200;");
    }

    void twoEncryptedColumnsNeedNoKey()
    {
        const Json wrapped = encrypted(manyPhones(), R"({"wrap":"76-crlf-every"})");
        const Json found = identify(encrypted(manyPhones(), R"({"encoding":"hex-upper"})"), wrapped, nullptr).json();
        QVERIFY(found["matches"] == 200 && found["recipe"].is_null());
        QVERIFY(found["plain_steps"][0]["step"] == "hex-to-base64");
        QVERIFY(found["encrypted_steps"][0]["step"] == "strip-invisibles");
    }

    void identifyFindsThePartThatWasEncrypted()
    {
        const Json found = identify(manyPhones("app:reg:", ":phone_user_0"), encrypted(manyPhones())).json();
        QVERIFY(found["matches"] == 200 && found["plain_steps"][0]["part"] == 3);
    }

    void withNoKeyOrAWrongOneOnlyTheShapeIsTold()
    {
        const Json values = encrypted(manyPhones());
        for (const Json& key : {Json(), Json("another-16-bytes")}) {
            const CliRun found = identify(manyPhones(), values, key);
            QVERIFY(found.status == 1 && found.json()["recipe"].is_null() && found.json()["matches"] == 0);
            QVERIFY2(found.json()["explanation"].get<std::string>().find("16 bytes") != std::string::npos,
                     found.out.c_str());
        }
    }

    void badUsageIsRefused()
    {
        QCOMPARE(transform("encrypt", {"a"}, Json::object(), nullptr).status, 2);
        QCOMPARE(transform("encrypt", {"a"}, Json::object(), "short").status, 2);
        QCOMPARE(transform("encrypt", {"a"}, {{"cipher", "rot13"}}).status, 2);
        QCOMPARE(transform("decrypt", {"a"}, {{"cipher", "md5"}}).status, 2);
        QCOMPARE(identify({"a"}, {"YQ=="}, cipherTestKey, "0g").status, 2);
    }

    void noOutputButDecryptsHoldsTheKeyOrAHiddenText()
    {
        const std::string hidden = "10000999123";
        Json texts = manyPhones();
        texts.push_back(hidden);
        const std::string values = table("values", encrypted(texts, R"({"wrap":"76-crlf-every"})"));
        const std::string plain = table("phones", manyPhones());
        const std::string key = m_folder.write("key", cipherTestKey);
        const std::string caseFile = m_folder.path("leak.inquest");
        std::string printed;
        for (std::vector<std::string> arguments : std::vector<std::vector<std::string>>{
                 {"import", caseFile, values},
                 {"scan", caseFile + ":values"},
                 {"cipher", "identify", plain, caseFile + ":values", "--on", "v=v", "--key-file", key},
                 {"cipher", "identify", plain, values, "--on", "v=v", "--key-file", cipherTestKey},
                 {"cipher", "encrypt", plain, "--column", "v", "--recipe", "{}", "--key-file", key},
                 {"cipher", "encrypt", plain, "--column", "v", "--recipe", R"({"key_derivation":"hex"})", "--key-file",
                  key},
                 {"cipher", "encrypt", plain, "--column", "v", "--recipe", "{}", "--key", cipherTestKey}}) {
            for (int form = 0; form < 2; ++form, arguments.emplace_back("--json")) {
                const CliRun result = runCli(arguments);
                QVERIFY(!(result.out + result.err).empty());
                printed += result.out + result.err;
            }
        }
        QVERIFY(printed.find("200 matches") != std::string::npos);
        printed += readBytes(caseFile);
        QVERIFY(printed.find(cipherTestKey) == std::string::npos);
        QVERIFY(printed.find(hidden) == std::string::npos);
        QVERIFY(runCli({"cipher", "decrypt", values, "--column", "v", "--recipe", "{}", "--key-file", key})
                    .out.find(hidden) != std::string::npos);
    }
};

INQUEST_TEST(CipherTest)
#include "cipher_test.moc"
