#include "core/text/hex.h"
#include "core/text/steps.h"
#include "core/text/utf8.h"
#include "tests/support/suites.h"

#include <unicode/locid.h>
#include <unicode/unistr.h>

#include <random>

using namespace inquest;

namespace {

std::string stepped(std::string_view (*step)(std::string_view, std::string&), std::string_view in)
{
    std::string scratch = "left over from the row before";
    return std::string(step(in, scratch));
}

std::string withEach(std::string text, std::string_view from, std::string_view to)
{
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

} // namespace

class TextStepsTest : public QObject {
    Q_OBJECT
private slots:
    void decodesAsIcuDoes()
    {
        for (unsigned bytes = 0x800000; bytes <= 0xFFFFFF; bytes += 7) {
            const std::array text{static_cast<char>(bytes >> 16), static_cast<char>(bytes >> 8),
                                  static_cast<char>(bytes)};
            for (const std::string_view cell : {std::string_view(text.data(), 2), std::string_view(text.data(), 3)}) {
                const Decoded quick = decodeUtf8(cell, 0);
                const Decoded full = decodeWideUtf8(cell, 0);
                if (quick.code != full.code || quick.size != full.size)
                    QFAIL(fmt::format("{:X}", bytes).c_str());
            }
        }
    }

    void lowersAsIcuDoes()
    {
        for (char32_t code = 1; code < 0x20000; code += code == 0xD7FF ? 0x801 : 1) {
            std::string cell = "ÀZ";
            appendUtf8(cell, code);
            std::string expected;
            icu::UnicodeString::fromUTF8(cell).toLower(icu::Locale::getRoot()).toUTF8String(expected);
            QCOMPARE(stepped(lowerCase, cell), expected);
        }
    }

    void partsAndStrips()
    {
        QVERIFY(takePart("app:reg:100:x", ":", 3) == "100" && takePart("a::", "::", 2) == "");
        QVERIFY(!takePart("REDIS0006", ":", 3) && !takePart("a", ":", 0));
        QCOMPARE(stepped(stripInvisibles, "\uFEFF a\u200Bb\u00A0 \r\n"), " ab ");
        QCOMPARE(stepped(stripInvisibles, "caf\xE9\t"), "caf\xE9");
        QCOMPARE(stepped(trimSpaces, "  a b\t "), "a b\t");
        QVERIFY(strippableCharacters({"a\r\n", std::nullopt, " \u200B\xFF", "\t"}) == U"\t\n\r\u200B");
    }

    void caseAndNormalForms()
    {
        QCOMPARE(stepped(lowerCase, "@AZ[`az{"), "@az[`az{");
        QCOMPARE(stepped(upperCase, "@AZ[`az{"), "@AZ[`AZ{");
        QCOMPARE(stepped(lowerCase, "ÉCOLE\xFF"), "école\xFF");
        QCOMPARE(stepped(normalise, "cafe\u0301１"), "caf\u00E9１");
        QCOMPARE(stepped(foldWidth, "＋１\xFF"), "+1\xFF");
    }

    void numbersDatesAndPhones()
    {
        for (const auto& [in, out] : {std::pair{"007", "7"}, {"000", "0"}, {"07a", "07a"}, {"", ""}})
            QCOMPARE(stepped(stripZeros, in), out);
        for (const auto& [in, out] :
             {std::pair{"7.0", "7"}, {"-70.00", "-70"}, {"7.10", "7.10"}, {"v1.0", "v1.0"}, {"00", "00"}})
            QCOMPARE(stepped(stripPointZero, in), out);
        for (const char* date : {"2024/1/5", "2024.01.05", "2024-1-05", "2024-01-5", "2024-01-05", "20240105"})
            QCOMPARE(stepped(isoDate, date), "2024-01-05");
        for (const char* other :
             {"2024/1-5", "2024/123", "2024/1/555", "2024/12/", "20241305", "20240100", "30240105", "2024011x"})
            QCOMPARE(stepped(isoDate, other), other);
        std::string scratch;
        for (const char* phone : {"+86 138-0013-8000", "008613800138000", "(138) 0013.8000", "13800138000"})
            QVERIFY2(stripPhonePrefix(phone, "86", scratch) == "13800138000", phone);
        QVERIFY(stripPhonePrefix("+1 555", "86", scratch) == "+1555");
    }

    void everyKindOfBase64DamageIsRepaired()
    {
        std::mt19937 random(3);
        for (int round = 0; round < 6000; ++round) {
            std::string bytes(16 * (1 + round % 5), '\0');
            std::ranges::generate(bytes, [&] { return char(random()); });
            const std::string clean = toBase64(bytes);
            QVERIFY(fromBase64(clean) == bytes && fromHex(toHex(bytes)) == bytes);
            QCOMPARE(stepped(hexToBase64, toHex(bytes, round % 2 == 0)), clean);
            const std::string unpadded = withEach(clean, "=", "");
            for (const std::string& damaged :
                 {clean + "\r\n", clean + "\\n", clean + " ", unpadded, unpadded + " ", withEach(clean, "+", " "),
                  withEach(withEach(unpadded, "+", "-"), "/", "_"), withEach(clean, "=", "\\u003d"),
                  withEach(withEach(withEach(clean, "+", "%2B"), "/", "%2f"), "=", "%3D") + "%0A",
                  clean.substr(0, 8) + "\r\n" + clean.substr(8), "\uFEFF" + withEach(clean, "/", "\\/")}) {
                QCOMPARE(stepped(repairBase64, damaged), clean);
                QVERIFY2(looksLikeBase64(damaged), damaged.c_str());
            }
        }
    }

    void otherTextIsNotBase64()
    {
        for (const char* text : {"", "hello", "hello world", "Mary Ann Lee", "internationalisation", "13800138000",
                                 "+8613800138000", "5d41402abc4b2a76b9719d911017c592", "2024-01-05", "AB-1234", "a=b",
                                 "123e4567-e89b-12d3-a456-426614174000", "someone@example.com", "order_status_code_id",
                                 "The quick brown fox jumps", "CustomerAccountNames", "INV-2024-000123-EAST", "100%"}) {
            QVERIFY2(!looksLikeBase64(text), text);
            QCOMPARE(stepped(repairBase64, text), text);
        }
        QVERIFY(!fromBase64("YQ") && !fromBase64("YQ==\n") && !fromBase64("Y===") && !fromHex("0g"));
        QVERIFY(looksLikeHex("5D41402ABC4B2A76") && !looksLikeHex("1234567890123456") && !looksLikeHex("face"));
    }
};

INQUEST_TEST(TextStepsTest)
#include "steps_test.moc"
