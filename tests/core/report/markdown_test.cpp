#include "core/report/markdown.h"
#include "core/text/masking.h"
#include "tests/support/suites.h"

#include <random>

using namespace inquest;

class MarkdownTest : public QObject {
    Q_OBJECT
private slots:
    void rendersEmphasisCodeTablesAndLinks()
    {
        QCOMPARE(markdownToHtml("**a** `b<` [c](https://example.org/?a&b)"),
                 "<p><strong>a</strong> <code>b&lt;</code> <a href=\"https://example.org/?a&amp;b\">c</a></p>\n");
        QVERIFY(markdownToHtml("|a|\n|-|\n|b\\|c|").find("<td>b|c</td>") != std::string::npos);
    }

    void keepsHtmlImagesAndOtherLinksAsText()
    {
        QCOMPARE(markdownToHtml("a <b>c</b> ![d](https://example.org/d.png) [e](javascript:f()) [g](file:///h)"),
                 "<p>a &lt;b&gt;c&lt;/b&gt; d e g</p>\n");
        QCOMPARE(markdownToHtml("<script>a()</script>\n"),
                 "<pre><code class=\"language-text\">&lt;script&gt;a()&lt;/script&gt;\n</code></pre>\n");
        QCOMPARE(markdownToHtml("a\u202Eb &#x202E;"), "<p>a⟦RLO⟧b ⟦RLO⟧</p>\n");
    }

    void embeddedNotesStayBelowTheirHeadingAndCloseWhatTheyOpen()
    {
        const auto hide = [](std::string_view text) {
            return std::string(text.find("a_b") == std::string::npos ? text : "x");
        };
        QCOMPARE(embeddedMarkdown("# a\\_b\n\n[c](https://example.org/a_b)\n\n```mermaid\nd", 4, hide),
                 "#### x\n\nc\n\n``` text\nd\n```\n");
    }

    void noMixtureOfMarkupLeavesATagOrAnImage()
    {
        const std::vector<std::string> parts = {"<img src=x>", "<",   ">",    "![",     "](",  "https://example.org",
                                                ")",           "[",   "`",    "```",    "\n",  "\n\n",
                                                "|",           "|-|", "\\",   "*",      " ",   "    ",
                                                "- ",          "!",   "&lt;", "script", "<!--"};
        std::mt19937 random(8);
        for (int round = 0; round < 2000; ++round) {
            std::string note;
            for (std::size_t left = 1 + random() % 14; left > 0; --left)
                note += parts[random() % parts.size()];
            const std::string html = markdownToHtml(note);
            for (const char* tag : {"<img", "<script", "<!--"})
                QVERIFY2(html.find(tag) == std::string::npos, note.c_str());
        }
        QVERIFY(markdownToHtml(std::string(5000, '>')).starts_with("<pre>"));
    }

    void aMaskKeepsTheDefectAndNoMore()
    {
        QCOMPARE(maskValue("1541815603606036481", {16, 19}).bytes, "••••••••••••••••481");
        QCOMPARE(maskValue("QUJD==\r\n").bytes, "••••••\r\n");
        QCOMPARE(maskValue("007", {0, 2}).bytes, "00•");
        QCOMPARE(maskValue("ANN@EXAMPLE.ORG", {0, 15}).bytes, "AN•@•••••••.•••");
        QCOMPARE(maskValue("1.54182E+18", {1, 11}).bytes, "•.54•••E+••");
        QCOMPARE(maskValue("Bob", {0, 3}).bytes, "B••");
        QCOMPARE(maskValue("caf\xE9", {3, 4}).bytes, "•••\uFFFD");
        const MaskedValue name = maskValue("张三丰\t", {3, 6});
        QCOMPARE(name.bytes.substr(name.mark.begin, name.mark.end - name.mark.begin), "三");
    }
};

INQUEST_TEST(MarkdownTest)
#include "markdown_test.moc"
