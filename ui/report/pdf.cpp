#include "ui/report/pdf.h"

#include "core/report/writers.h"
#include "ui/widgets/text.h"

#include <fmt/format.h>

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgRenderer>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextTable>

namespace inquest::ui {
namespace {

/// The text is laid out on a page of this width, as in a browser, and scaled to the paper.
constexpr qreal pageWidth = 940;
constexpr qreal footerHeight = 40;
constexpr int pictureSharpness = 3;

constexpr std::string_view printStyles = R"(
h1 { font-size: 32px; margin-bottom: 6px; }
h2 { font-size: 23px; margin-top: 34px; margin-bottom: 10px; }
h3 { font-size: 19px; margin-top: 24px; margin-bottom: 6px; }
p, li { line-height: 120%; }
p { margin-top: 10px; margin-bottom: 10px; }
p.title { font-weight: 600; margin-top: 22px; margin-bottom: 6px; }
p.caption { font-size: 14px; margin-top: 8px; }
p.picture { line-height: 100%; margin-top: 0; margin-bottom: 0; }
code, pre { font-family: 'JetBrains Mono', monospace; font-size: 13px; }
code.hash { font-size: 11px; }
pre { white-space: pre-wrap; margin-top: 4px; margin-bottom: 10px; }
blockquote { margin-left: 20px; margin-right: 20px; }
table { border-collapse: collapse; }
th, td { padding: 5px 7px; font-size: 14px; border-bottom: 1px solid #dfe3ea; }
th { font-size: 13px; font-weight: 600; text-align: left; }
th.blank { border-bottom: 0; }
.number { text-align: right; }
.number, .short { white-space: nowrap; }
table.rows { margin-bottom: 8px; }
table.card, table.totals { margin-top: 12px; margin-bottom: 12px; }
td.inside { padding: 12px 16px; font-size: 15px; border-bottom: 0; }
td.edge { padding: 0; border-bottom: 0; }
.headline { font-size: 18px; font-weight: 700; }
.total { font-size: 27px; font-weight: 700; }
.box { font-family: Inter; font-size: 11px; font-weight: 700; }
)";

std::string addPicture(QTextDocument& text, const report::Picture& picture, int number)
{
    QSvgRenderer drawing(QByteArray::fromStdString(picture.svg));
    const QSize size = drawing.viewBox().size();
    QImage image(size * pictureSharpness, QImage::Format_RGB32);
    image.fill(Qt::white);
    {
        QPainter painter(&image);
        drawing.render(&painter);
    }
    const std::string name = fmt::format("picture:{}", number);
    text.addResource(QTextDocument::ImageResource, QUrl(qs(name)), image);
    return fmt::format(R"(<p class="picture"><img src="{}" width="{}" height="{}"></p>)", name, size.width(),
                       size.height());
}

bool introducesWhatFollows(const QTextBlock& block)
{
    return block.blockFormat().headingLevel() > 0 ||
           (block.length() > 1 && block.begin().fragment().charFormat().fontWeight() == QFont::DemiBold);
}

/// Qt breaks a page anywhere. This moves a short table to the next page whole, and a heading with what it heads.
void keepTogether(QTextDocument& text, const Progress& progress)
{
    const QAbstractTextDocumentLayout& layout = *text.documentLayout();
    const qreal pageHeight = text.pageSize().height();
    const auto pageOf = [&](qreal y) { return static_cast<int>(y / pageHeight); };
    QTextBlock heading;
    for (QTextFrame::iterator item = text.rootFrame()->begin(); !item.atEnd(); ++item) {
        progress.check();
        QTextFrame* table = item.currentFrame();
        const QTextBlock block = item.currentBlock();
        if (!table && (!block.isVisible() || block.length() <= 1))
            continue;
        if (!table && introducesWhatFollows(block)) {
            heading = heading.isValid() ? heading : block;
            continue;
        }
        const QRectF area = table ? layout.frameBoundingRect(table) : layout.blockBoundingRect(block);
        const qreal top = heading.isValid() ? layout.blockBoundingRect(heading).top() : area.top();
        const bool isShort = area.bottom() - top < pageHeight / 2;
        if (pageOf(top) != pageOf(isShort ? area.bottom() - 1 : area.top() + 100)) {
            if (heading.isValid()) {
                QTextBlockFormat format;
                format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
                QTextCursor(heading).mergeBlockFormat(format);
            } else if (table) {
                QTextFrameFormat format = table->frameFormat();
                format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
                table->setFrameFormat(format);
            }
        }
        heading = {};
    }
}

} // namespace

std::string toPdf(const report::Document& document, const Progress& progress)
{
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter paper(&bytes);
    paper.setTitle(shown(document.title));
    paper.setCreator(QStringLiteral("Inquest"));
    paper.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {16, 16, 16, 12}, QPageLayout::Millimeter});
    paper.setResolution(96);
    const qreal scale = paper.width() / pageWidth;
    const QSizeF page(pageWidth, std::floor(paper.height() / scale - footerHeight));

    QFont font(QStringLiteral("Inter"));
    font.setPixelSize(16);
    font.setHintingPreference(QFont::PreferNoHinting);
    QTextDocument text;
    text.setDefaultFont(font);
    text.setUseDesignMetrics(true);
    text.setDocumentMargin(0);
    text.setDefaultStyleSheet(qs(printStyles) + qs(report::colourStyles()));
    int pictures = 0;
    const std::string body =
        toHtmlBody(document, [&](const report::Picture& picture) { return addPicture(text, picture, ++pictures); });
    text.setHtml(qs("<body>" + body + "</body>"));
    text.setPageSize(page);
    keepTogether(text, progress);

    QPainter painter(&paper);
    const int pages = text.pageCount();
    for (int number = 0; number < pages; ++number) {
        progress.report(static_cast<double>(number) / pages);
        if (number > 0)
            paper.newPage();
        painter.save();
        painter.scale(scale, scale);
        font.setPixelSize(13);
        painter.setFont(font);
        painter.setPen(Qt::gray);
        painter.drawText(QRectF(0, page.height(), pageWidth, footerHeight), Qt::AlignRight | Qt::AlignBottom,
                         QStringLiteral("%1 / %2").arg(number + 1).arg(pages));
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = QRectF(QPointF(0, number * page.height()), page);
        context.palette.setColor(QPalette::Text, Qt::black);
        painter.translate(0, -context.clip.top());
        painter.setClipRect(context.clip);
        text.documentLayout()->draw(&painter, context);
        painter.restore();
    }
    painter.end();
    return bytes.data().toStdString();
}

} // namespace inquest::ui
