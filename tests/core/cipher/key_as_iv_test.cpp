#include "core/cipher/key_as_iv.h"
#include "core/text/hex.h"
#include "tests/support/suites.h"

#include <QCryptographicHash>

using namespace inquest;

class KeyAsIvTest : public QObject {
    Q_OBJECT
private slots:
    void everySpellingOfTheKeyIsSeen()
    {
        const SecretKey text(std::string_view("a key of twenty-four b.."));
        QVERIFY(ivGivesKeyAway(text.text(), text));
        QVERIFY(ivGivesKeyAway(toHex(text.text().substr(0, 16), true), text));
        QVERIFY(ivGivesKeyAway(
            QCryptographicHash::hash("a key of twenty-four b..", QCryptographicHash::Md5).toHex().toStdString(), text));
        QVERIFY(ivGivesKeyAway("00112233445566778899aabbccddeeff",
                               SecretKey(std::string_view("00112233445566778899AABBCCDDEEFF"))));
        QVERIFY(ivGivesKeyAway("00112233445566778899aabbccddeeff",
                               SecretKey(std::string_view("ABEiM0RVZneImaq7zN3u/w=="))));
        QVERIFY(ivGivesKeyAway(toHex("short") + std::string(22, '0'), SecretKey(std::string_view("short"))));
        QVERIFY(!ivGivesKeyAway(toHex("0123456789abcdef"), text));
        QVERIFY(!ivGivesKeyAway("", text));
    }

    void aViewKeepsEveryOtherIv()
    {
        const SecretKey key(std::string_view("zero to sixteen!"));
        const auto view = [](const std::string& lone, const std::string& inRecipe) {
            Json steps = Json::array();
            for (const std::string& iv : {inRecipe, "fixed:" + toHex("0123456789abcdef"), std::string("zero")})
                steps.push_back({{"cipher", "aes-128"}, {"iv", iv}});
            return Json{{"iv", lone}, {"steps", steps}};
        };
        QVERIFY(withoutKeyAsIv(view(toHex(key.text()), "fixed:" + toHex(key.text())), key) == view("", "key"));
    }
};

INQUEST_TEST(KeyAsIvTest)
#include "key_as_iv_test.moc"
