#include "core/cipher/column_cipher.h"
#include "core/cipher/encoders.h"
#include "core/cipher/recipe_search.h"
#include "core/text/steps.h"
#include "tests/core/cipher/vectors.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

namespace {

Column phoneNumbers(int first, int count)
{
    Column column;
    for (int number = first; number < first + count; ++number)
        column.appendText(std::to_string(10'000'000'000 + number));
    return column;
}

Column eachChanged(const Column& column, const std::function<std::string(std::string_view)>& change)
{
    Column changed;
    for (std::size_t row = 0; row < column.size(); ++row)
        changed.appendText(change(column.text(row)));
    return changed;
}

std::string gravestFinding(const Column& cells)
{
    const Finding first = shapeFindings(EncryptedColumn(cells, {}).shape()).at(0);
    return first.cause + ' ' + std::string(severityName(first.severity)) + ": " + first.summary + ' ' + first.detail;
}

} // namespace

class RecipeSearchTest : public QObject {
    Q_OBJECT
    const SecretKey m_key{"demo-key-16-byte"};

    Column encrypted(const Column& plain, const char* recipe) const
    {
        return encryptColumn(plain, recipeFromJson(Json::parse(recipe)), &m_key).values;
    }

private slots:
    void findsAWorkingRecipeForEveryDeterministicVector()
    {
        for (const CipherVector& vector : cipherVectors()) {
            for (const std::string junk : {"", "\r\n", "\t", " ", "\u200B\n"}) {
                const std::string name = vector.name + " with " + Json(junk).dump();
                const std::string value = vector.output + junk;
                const EncryptedColumn column({value, std::nullopt}, {});
                const RecipeSearch search(column, vector.key.get(), vector.recipe.ivBytes, {});
                const std::optional<RecipeFit> fit = search.best({"another text", vector.plain}, {});
                if (!vector.deterministic) {
                    QVERIFY2(!fit && search.decrypting() && !search.decrypting()->isDeterministic(), name.c_str());
                    break;
                }
                QVERIFY2(fit && fit->matches == 1, name.c_str());
                const Column again = encryptColumn({vector.plain}, fit->recipe, vector.key.get()).values;
                std::string ours;
                std::string theirs;
                QVERIFY2(junk.empty() ? again[0] == vector.output
                                      : stripInvisibles(again.text(0), ours) == stripInvisibles(vector.output, theirs),
                         name.c_str());
            }
        }
    }

    void oneMatchAmongManyRowsIsFound()
    {
        for (const char* recipe :
             {R"({"key_derivation":"sha1prng"})", R"({"cipher":"sm3","key_derivation":"salt-suffix"})",
              R"({"mode":"cbc","iv":"fixed-prefix:000102030405060708090a0b0c0d0e0f"})"}) {
            const EncryptedColumn column(encrypted(phoneNumbers(19'999, 3000), recipe), {});
            const std::optional<RecipeFit> fit = RecipeSearch(column, &m_key, {}, {}).best(phoneNumbers(0, 20'000), {});
            QVERIFY2(fit && fit->matches == 1 && fit->recipe == recipeFromJson(Json::parse(recipe)), recipe);
        }
    }

    void aWrongKeyFindsNothingThoughBothSidesHaveEmptyValues()
    {
        Column plain = phoneNumbers(0, 500);
        Column cells = encrypted(plain, "{}");
        plain.appendText("");
        cells.appendText("");
        const SecretKey other("another-16-bytes");
        const EncryptedColumn column(cells, {});
        const RecipeSearch search(column, &other, {}, {});
        QVERIFY(!search.best(plain, {}) && !search.decrypting());
    }

    void theShapeSpeaksWithoutAKey()
    {
        const Column plain = phoneNumbers(0, 300);
        const auto says = [](const Column& cells, const char* words) {
            return gravestFinding(cells).find(words) != std::string::npos;
        };
        const Column ecb = encrypted(plain, "{}");
        QVERIFY(says(ecb, "cipher-shape note: The values are 16 bytes"));
        QVERIFY(says(encrypted(plain, R"({"cipher":"sha-1"})"), "SHA-1"));
        QVERIFY(says(encrypted(plain, R"({"cipher":"none"})"), "only encoded"));
        QVERIFY(says(encrypted(plain, R"({"mode":"gcm","iv":"random-prefix:12"})"), "randomised-encryption possible"));
        QVERIFY(says(encrypted(plain, R"({"mode":"cbc","iv":"salted","key_derivation":"evp-md5"})"),
                     "randomised-encryption fault"));
        std::string scratch;
        QVERIFY(says(eachChanged(ecb, [&](std::string_view text) { return std::string(lowerCase(text, scratch)); }),
                     "one letter case"));
        for (const std::size_t width : {18, 20, 21})
            QVERIFY(says(eachChanged(ecb, [&](std::string_view text) { return std::string(text.substr(0, width)); }),
                         "cut off at"));
        QVERIFY(
            says(eachChanged(ecb, [](std::string_view text) { return std::string(text.substr(0, 22)); }), "unpadded"));
    }

    void theEncodersBehindAWrappingAreNamed()
    {
        const auto first = [](const std::string& value) { return encodersWriting(std::vector{value}).at(0); };
        QCOMPARE(first("W7U9glc0IMXtcniJ0bUraw==\r\n"), "commons-codec 1.4 (encodeBase64String)");
        QCOMPARE(first(std::string(76, 'A') + "\nAAAA"), "MySQL's TO_BASE64");
        QCOMPARE(first(std::string(64, 'A') + "\nAAAA\n"), "openssl base64");
        QVERIFY(encodersWriting(std::vector<std::string>{"W7U9glc0IMXtcniJ0bUraw==\t", "AAAA\nAAAA"}).empty());
    }
};

INQUEST_TEST(RecipeSearchTest)
#include "recipe_search_test.moc"
