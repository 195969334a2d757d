#include "core/base/problem.h"
#include "core/cipher/column_cipher.h"
#include "tests/core/cipher/vectors.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

class ColumnCipherTest : public QObject {
    Q_OBJECT
    const SecretKey m_key{"demo-key-16-byte"};

private slots:
    void everyRecordedVectorPasses()
    {
        const std::vector<CipherVector> vectors = cipherVectors();
        QCOMPARE(vectors.size(), 189U);
        for (const CipherVector& vector : vectors) {
            const char* name = vector.name.c_str();
            QVERIFY2(recipeToJson(vector.recipe) == vector.recipeJson, name);
            QCOMPARE(vector.recipe.isDeterministic(), vector.deterministic);
            // Twice, since a runner carries its state from one row to the next.
            const Column ours = encryptColumn({vector.plain, vector.plain}, vector.recipe, vector.key.get()).values;
            if (vector.deterministic)
                QVERIFY2(ours[0] == vector.output && ours[1] == vector.output, name);
            else
                QVERIFY2(ours[0] != ours[1] && ours.text(0).size() == vector.output.size(), name);
            if (vector.recipe.isHash())
                continue;
            const std::string damaged = vector.output + "\r\n\t";
            const Column back =
                decryptColumn({vector.output, ours[1], damaged}, vector.recipe, vector.key.get()).values;
            QVERIFY2(back[0] == vector.plain && back[1] == vector.plain && back[2] == vector.plain, name);
        }
    }

    void aBadRowStopsNothingElse()
    {
        const CipherColumn result =
            decryptColumn({"W7U9glc0IMXtcniJ0bUraw==", "not Base64!", std::nullopt, "", "W7U9glc0IMXtcniJ",
                           "X7U9glc0IMXtcniJ0bUraw==", "DyMtAW7nv46AUNUD1 NJKg"},
                          {}, &m_key);
        QVERIFY(result.values[0] == "10000000001" && result.values[6] == "10000000002");
        std::map<std::size_t, CipherError> errors;
        for (const RowError& error : result.errors) {
            errors[error.row] = error.error;
            QVERIFY(result.values.isNull(error.row));
        }
        const std::map<std::size_t, CipherError> expected{{1, CipherError::NotEncoded},
                                                          {3, CipherError::Empty},
                                                          {4, CipherError::WrongLength},
                                                          {5, CipherError::WrongKey}};
        QVERIFY(errors == expected);
    }

    void manyRowsKeepTheirOrderAndAWrongKeyYieldsNoText()
    {
        Column plain;
        for (int row = 0; row < 70'000; ++row)
            plain.append(row % 97 == 0 ? OwnedCell() : std::string(row % 40, 'x') + std::to_string(row));
        const Column encrypted = encryptColumn(plain, {}, &m_key).values;
        const Column back = decryptColumn(encrypted, {}, &m_key).values;
        const SecretKey other("another-16-bytes");
        const Column wrong = decryptColumn(encrypted, {}, &other).values;
        QCOMPARE(back.size(), plain.size());
        for (std::size_t row = 0; row < plain.size(); ++row)
            QVERIFY(back[row] == plain[row] && wrong.isNull(row));
    }

    void aKeyThatDoesNotFitIsRefusedWithoutBeingRepeated()
    {
        const SecretKey brief("8 bytes!");
        QCOMPARE(attempt([&] { encryptColumn({}, {}, &brief); }).error().what,
                 "The key has 8 bytes, and this cipher needs 16.");
        QCOMPARE(attempt([&] { encryptColumn({"a"}, {}, nullptr); }).error().what,
                 "AES-128 ECB, Base64 needs the key.");
        QVERIFY(!attempt([&] { decryptColumn({"a"}, usualRecipe(Recipe::Cipher::Md5), nullptr); }));
    }

    void textOutsideTheCharsetIsAnErrorOfItsRow()
    {
        const CipherColumn result = encryptColumn({"张三", "😀"}, {.charset = Recipe::Charset::Gbk}, &m_key);
        QVERIFY(result.values[0] && result.errors.size() == 1 && result.errors[0].error == CipherError::OutsideCharset);
    }

    void contradictoryRecipesAreRefused()
    {
        for (const char* text :
             {R"({"mode":"cbc"})", R"({"iv":"zero"})", R"({"mode":"cbc","iv":"fixed:00"})", R"({"cipher":"rot13"})",
              R"({"key":"secret"})", R"({"wrap":"0-lf-every"})", R"({"cipher":"md5","key_derivation":"utf8"})", "[]",
              R"({"cipher":"sm4","mode":"gcm","iv":"zero"})", R"({"key_derivation":"evp-md5"})", R"({"mode":1})"}) {
            const Result<Recipe> recipe = attempt([&] { return recipeFromJson(Json::parse(text)); });
            QVERIFY2(!recipe && recipe.error().sentence().find("secret") == std::string::npos, text);
        }
    }

    void aKeyFileLosesOneLineBreakOnly()
    {
        const ScratchFolder folder;
        QVERIFY(readKeyFile(folder.write("a", "key \n"))->text() == "key ");
        QVERIFY(readKeyFile(folder.write("b", "\xEF\xBB\xBFkey\r\n"))->text() == "key");
        QVERIFY(readKeyFile(folder.write("c", "key\n\n"))->text() == "key\n");
        QVERIFY(!attempt([&] { readKeyFile(folder.write("d", "\n")); }));
        QVERIFY(attempt([] { readKeyFile("my-secret"); }).error().sentence().find("my-secret") == std::string::npos);
    }
};

INQUEST_TEST(ColumnCipherTest)
#include "column_cipher_test.moc"
