#include "ui/widgets/value.h"

#include "core/text/masking.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QPainter>

namespace inquest::ui {
namespace {

struct ValueWords {
    Q_DECLARE_TR_FUNCTIONS(Value)
};

bool maskingOn = false;

/// Of a longer value only this much of each end is laid out, as no screen holds more.
constexpr std::size_t bytesAtEachEnd = 400;
constexpr qreal boxGap = 1.5;

struct Piece {
    QString text;
    bool boxed = false;
    bool marked = false;
    qreal width = 0;
    char32_t code = 0; ///< Of a boxed character of a user's cell.
};
using Pieces = std::vector<Piece>;

bool isFaint(const Value& value)
{
    return value.kind == Value::Kind::Remark ||
           (value.kind == Value::Kind::Data && (!value.bytes || value.bytes->empty()));
}

std::size_t characterStart(std::string_view bytes, std::size_t offset)
{
    for (int back = 0; back < 3 && offset > 0 && offset < bytes.size() && (bytes[offset] & 0xC0) == 0x80; ++back)
        --offset;
    return offset;
}

/// Calls `take(part, marked)` for what lies before, in and after the mark. `bytes` starts at `offset` of the value.
template <typename Take>
void splitAtMark(const Value& value, std::string_view bytes, std::size_t offset, Take take)
{
    const auto inside = [&](std::size_t at) {
        return characterStart(bytes, std::clamp(at, offset, offset + bytes.size()) - offset);
    };
    const std::size_t begin = inside(value.markBegin);
    const std::size_t end = std::max(begin, inside(value.markEnd));
    if (begin == end)
        return take(bytes, false);
    take(bytes.substr(0, begin), false);
    take(bytes.substr(begin, end - begin), true);
    take(bytes.substr(end), false);
}

void appendData(Pieces& pieces, const Value& value, std::string_view bytes, std::size_t offset)
{
    for (const Glyph& glyph : reveal(bytes)) {
        const std::size_t at = offset + glyph.byteOffset;
        if (!glyph.invisible) {
            splitAtMark(value, glyph.label, at, [&](std::string_view part, bool marked) {
                pieces.push_back({qs(part), false, marked});
            });
            continue;
        }
        pieces.push_back({qs(glyph.label), true, at >= value.markBegin && at < value.markEnd, 0, glyph.code});
    }
}

void appendMaskedData(Pieces& pieces, const Value& value, std::string_view bytes, std::size_t offset)
{
    const MaskedValue hidden =
        maskValue(bytes, {std::max(value.markBegin, offset) - offset, std::max(value.markEnd, offset) - offset});
    appendData(pieces, {.markBegin = hidden.mark.begin, .markEnd = hidden.mark.end}, hidden.bytes, 0);
}

/// Core's sentences carry their marks as text, and their ordinary spaces need none.
void appendWords(Pieces& pieces, const Value& value, std::string_view bytes, std::size_t offset)
{
    splitAtMark(value, bytes, offset, [&](std::string_view part, bool marked) {
        const QStringList runs = shown(part).split(qs(markOpen));
        pieces.push_back({runs.front(), false, marked});
        for (const QString& run : runs.mid(1)) {
            const qsizetype close = run.indexOf(qs(markClose));
            if (close >= 0)
                pieces.push_back({run.left(close), true, marked});
            pieces.push_back({close >= 0 ? run.mid(close + 1) : qs(markOpen) + run, false, marked});
        }
    });
}

Pieces piecesOf(const Value& value)
{
    const bool isData = value.kind == Value::Kind::Data;
    if (!value.bytes || value.bytes->empty())
        return {{!isData ? QString() : value.bytes ? ValueWords::tr("empty") : QStringLiteral("NULL")}};
    const std::string_view bytes = *value.bytes;
    const auto append = !isData ? appendWords : maskingOn ? appendMaskedData : appendData;
    Pieces pieces;
    if (bytes.size() <= 3 * bytesAtEachEnd) {
        append(pieces, value, bytes, 0);
        return pieces;
    }
    const std::size_t headEnd = characterStart(bytes, bytesAtEachEnd);
    const std::size_t tailBegin = characterStart(bytes, bytes.size() - bytesAtEachEnd);
    append(pieces, value, bytes.substr(0, headEnd), 0);
    pieces.push_back({QStringLiteral("…"), false, value.markBegin < tailBegin && value.markEnd > headEnd});
    append(pieces, value, bytes.substr(tailBegin), tailBegin);
    return pieces;
}

/// A value's pieces with their fonts and widths.
class Line {
public:
    Line(const Value& value, const QFont& base) : m_font(base), m_boxFont(theme().font), m_pieces(piecesOf(value))
    {
        if (isFaint(value))
            m_font.setItalic(true);
        if (value.bold)
            m_font.setBold(true);
        m_boxFont.setPixelSize(scaled(10));
        m_boxFont.setBold(true);
        // Shaped, the x of 0x81 would become a multiplication sign.
        m_boxFont.setStyleStrategy(QFont::PreferNoShaping);
        for (Piece& piece : m_pieces)
            measure(piece);
    }

    [[nodiscard]] qreal width() const { return widthOf(m_pieces); }

    /// Keeps `headShare` of the room for the start, and the rest for the end.
    void elide(qreal room, qreal headShare)
    {
        if (width() <= room + 0.01)
            return;
        Piece dots{QStringLiteral("…")};
        measure(dots);
        Pieces head = fitting((room - dots.width) * headShare, false);
        const Pieces tail = fitting(room - dots.width - widthOf(head), true);
        dots.marked = markedLength(head) + markedLength(tail) < markedLength(m_pieces);
        head.push_back(dots);
        head.insert(head.end(), tail.rbegin(), tail.rend());
        m_pieces = std::move(head);
    }

    void paint(QPainter& painter, const QRectF& area, const QColor& colour) const
    {
        const qreal middle = area.center().y();
        qreal left = area.left();
        for (const Piece& piece : m_pieces) {
            painter.setPen(Qt::NoPen);
            if (piece.marked) {
                painter.setBrush(theme().mark);
                painter.drawRoundedRect(QRectF(left, middle - scaled(9), piece.width, 2 * scaled(9)), 2, 2);
            }
            if (piece.boxed) {
                painter.setBrush(theme().box);
                painter.drawRoundedRect(
                    QRectF(left + boxGap, middle - scaled(7), piece.width - 2 * boxGap, 2 * scaled(7)), 3, 3);
            }
            painter.setFont(fontOf(piece));
            painter.setPen(piece.boxed ? theme().onAccent : piece.marked ? theme().text : colour);
            const qreal baseline = std::round(middle + QFontMetricsF(painter.font()).capHeight() / 2);
            painter.drawText(QPointF(left + (piece.boxed ? boxGap + scaled(4) : 0), baseline), piece.text);
            left += piece.width;
        }
    }

private:
    static qreal widthOf(const Pieces& pieces)
    {
        qreal total = 0;
        for (const Piece& piece : pieces)
            total += piece.width;
        return total;
    }

    static qsizetype markedLength(const Pieces& pieces)
    {
        qsizetype total = 0;
        for (const Piece& piece : pieces)
            total += piece.marked ? piece.text.size() : 0;
        return total;
    }

    [[nodiscard]] QFont fontOf(const Piece& piece) const
    {
        QFont font = piece.boxed ? m_boxFont : m_font;
        // The monospaced font is not shaped, which would leave Arabic letters unjoined and accents astray.
        if (std::ranges::any_of(piece.text, [](QChar c) { return c.joiningType() != QChar::Joining_None; }))
            font.setStyleStrategy(QFont::PreferDefault);
        return font;
    }

    void measure(Piece& piece) const
    {
        piece.width =
            QFontMetricsF(fontOf(piece)).horizontalAdvance(piece.text) + (piece.boxed ? 2 * (boxGap + scaled(4)) : 0);
    }

    /// From one end inwards.
    [[nodiscard]] Pieces fitting(qreal room, bool fromEnd) const
    {
        Pieces taken;
        for (std::size_t index = 0; index < m_pieces.size(); ++index) {
            Piece piece = m_pieces[fromEnd ? m_pieces.size() - 1 - index : index];
            if (piece.width > room) {
                const QFontMetricsF metrics(fontOf(piece));
                const QString cut = metrics.elidedText(piece.text, fromEnd ? Qt::ElideLeft : Qt::ElideRight,
                                                       room + metrics.horizontalAdvance(u'…'));
                piece.text = fromEnd ? cut.mid(1) : cut.left(cut.size() - 1);
                measure(piece);
                if (!piece.boxed)
                    taken.push_back(piece);
                break;
            }
            room -= piece.width;
            taken.push_back(piece);
        }
        return taken;
    }

    QFont m_font;
    QFont m_boxFont;
    Pieces m_pieces;
};

} // namespace

Value Value::data(Cell cell, std::size_t markBegin, std::size_t markEnd)
{
    return {.bytes = OwnedCell(cell), .markBegin = markBegin, .markEnd = markEnd};
}

Value Value::words(std::string_view bytes, Tone tone)
{
    return {.bytes = std::string(bytes), .kind = Kind::Words, .tone = tone};
}

Value Value::words(const QString& text, Tone tone)
{
    return words(text.toStdString(), tone);
}

Value Value::remark(const QString& text)
{
    return {.bytes = text.toStdString(), .kind = Kind::Remark};
}

void setValuesMasked(bool masked)
{
    maskingOn = masked;
}

bool valuesMasked()
{
    return maskingOn;
}

void paintValue(QPainter& painter, const QRectF& area, const Value& value)
{
    Line line(value, painter.font());
    line.elide(area.width(), value.kind == Value::Kind::Data ? 0.3 : 0.7);
    const QColor colour = isFaint(value)                ? theme().muted
                          : value.tone == Tone::Neutral ? painter.pen().color()
                                                        : theme().of(value.tone).text;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setLayoutDirection(Qt::LeftToRight);
    line.paint(painter, area, colour);
    painter.restore();
}

qreal valueWidth(const Value& value, const QFont& font)
{
    return Line(value, font).width();
}

QString describeValue(const Value& value)
{
    QString text;
    for (const Piece& piece : piecesOf(value)) {
        const bool named = piece.boxed && value.kind == Value::Kind::Data;
        const QString name = named ? qs(codeText(piece.code) + ' ' + characterName(piece.code)) : piece.text;
        text += piece.boxed ? qs(markOpen) + name + qs(markClose) : name;
    }
    return text;
}

void copyBytes(std::string_view bytes)
{
    // Not setText, whose QString would drop a byte order mark and replace invalid bytes.
    auto* mime = new QMimeData;
    mime->setData(QStringLiteral("text/plain"), QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size())));
    QGuiApplication::clipboard()->setMimeData(mime);
}

void copyValue(const Value& value, CopyForm form)
{
    const std::string bytes = value.bytes.value_or("");
    copyBytes(form == CopyForm::Exact ? bytes : form == CopyForm::Escaped ? escaped(bytes) : hexForm(bytes));
}

void addCopyActions(QMenu& menu, const Value& value)
{
    const auto add = [&](const QString& name, const QString& text, CopyForm form) {
        QAction* action = menu.addAction(text, [value, form] { copyValue(value, form); });
        action->setObjectName(name);
        action->setEnabled(value.bytes.has_value());
    };
    add(QStringLiteral("copyExactly"), ValueWords::tr("&Copy exactly"), CopyForm::Exact);
    add(QStringLiteral("copyEscaped"), ValueWords::tr("Copy &escaped"), CopyForm::Escaped);
    add(QStringLiteral("copyHex"), ValueWords::tr("Copy as &hex"), CopyForm::Hex);
}

} // namespace inquest::ui
