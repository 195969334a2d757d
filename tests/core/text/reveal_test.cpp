#include "core/text/reveal.h"
#include "tests/support/suites.h"

#include <random>

using namespace inquest;

class RevealTest : public QObject {
    Q_OBJECT
private slots:
    void theRuleCoversTheFourPropertiesAndThreeMore()
    {
        int count = 0;
        for (char32_t code = 0; code < invalidByteBase; ++code)
            count += isInvisible(code) ? 1 : 0;
        // 4,290 in Unicode 15.0; later versions only add.
        QVERIFY(count >= 4293 && count < 4320);
        for (const char32_t code : U"\u200B\uFEFF\u00A0\u3164\u0085\u2800\uFFFD\u00AD\u202E\u3000")
            QVERIFY(isInvisible(code));
    }

    void ordinaryWritingStaysCalm()
    {
        for (const char* text :
             {"two words", "张三 李四", "مرحبا بالعالم", "می\u200Cخواهم", "क्\u200Dष", "café", "cafe\u0301",
              "❤\uFE0F you", "👨\u200D👩\u200D👧", "👩🏽\u200D💻", "🏳\uFE0F\u200D🌈", "1\uFE0F\u20E3",
              "\u0600١٢", "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F", ""})
            QVERIFY2(!hasInvisibles(text) && marked(text) == text, text);
    }

    void everythingElseIsMarked()
    {
        QCOMPARE(marked("a==\r\n"), "a==⟦CR⟧⟦LF⟧");
        QCOMPARE(marked(" a  b "), "⟦SP⟧a⟦SP⟧⟦SP⟧b⟦SP⟧");
        QCOMPARE(marked("\uFEFFa\u200Db\uFE0F1\uFE0F"), "⟦BOM⟧a⟦ZWJ⟧b⟦VS16⟧1⟦VS16⟧");
        QCOMPARE(marked("张\u200B三\u200D"), "张⟦ZWSP⟧三⟦ZWJ⟧");
        QCOMPARE(marked("a\xFF\xE4\xB8z\U000E0041"), "a⟦0xFF⟧⟦0xE4⟧⟦0xB8⟧z⟦U+E0041⟧");
        QCOMPARE(printable("  \x1b[2J "), "  ⟦ESC⟧[2J ");
    }

    void glyphsCoverAnyBytesInOrder()
    {
        std::mt19937 random(7);
        const std::vector<std::string> pieces{"a", " ",      "\r",        "\xF0", "\x9F",       "中",        "\u200D",
                                              "👩", "\uFE0F", "abcdefghi", "🏴", "\U000E0067", "\U000E007F"};
        for (int round = 0; round < 5000; ++round) {
            std::string value;
            for (unsigned count = random() % 12; count > 0; --count)
                value += pieces[random() % pieces.size()];
            std::string rebuilt;
            for (const Glyph& glyph : reveal(value)) {
                QCOMPARE(glyph.byteOffset, rebuilt.size());
                glyph.invisible ? appendUtf8(rebuilt, glyph.code) : void(rebuilt += glyph.label);
            }
            QCOMPARE(rebuilt, value);
            QVERIFY(isValidUtf8(marked(value)) && isValidUtf8(escaped(value)));
            QCOMPARE(characterCount(masked(value)), characterCount(value));
        }
    }

    void copyForms()
    {
        QCOMPARE(escaped("a\\n\u200B\xFF\t\r\n "), R"(a\\n\u200B\xFF\t\r\n\u0020)");
        QCOMPARE(hexForm("a\xFF\r"), "61 ff 0d");
    }

    void theFirstDifferenceIsAWholeCharacter()
    {
        QVERIFY(!firstDifference("abc", "abc"));
        QVERIFY(firstDifference("abc", "abc\r") == 3U);
        QVERIFY(firstDifference("a张", "a弡") == 1U);
    }

    void maskingKeepsWhatExplainsAFault()
    {
        QCOMPARE(masked("a张 b\r\n"), "••••\r\n");
        QCOMPARE(masked("12张45 ", {3, 6}), "••张4• ");
        QCOMPARE(masked("\xD5\xC5"), "\uFFFD\uFFFD");
        QCOMPARE(displayWidth("a张e\u0301"), 4U);
    }
};

INQUEST_TEST(RevealTest)
#include "reveal_test.moc"
