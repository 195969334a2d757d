#include "ui/widgets/theme.h"

#include <QApplication>
#include <QResource>
#include <QStyle>
#include <QToolTip>
#include <QWidget>

namespace inquest::ui {
namespace {

Theme lightTheme()
{
    return {.window = 0xf5f6f8,
            .sidebar = 0xeceef2,
            .card = 0xffffff,
            .border = 0xd9dde4,
            .control = 0xc3c9d4,
            .rule = 0xeceef2,
            .text = 0x1b2130,
            .muted = 0x5d6780,
            .accent = 0x2456c8,
            .onAccent = 0xffffff,
            .accentText = 0x2456c8,
            .accentTint = 0xe6edfc,
            .mark = 0xffd987,
            .box = 0x6a3fc6,
            .series = {0xcfdfff, 0xffe2b8, 0xcdeedb, 0xe6d8fb, 0xc8ecf2, 0xfbd6e7, 0xe9edbc, 0xdfe2e8},
            .tones = {{{0x17693b, 0x1d8a4c, 0xe1f3e8, 0xedf8f1},
                       {0xa8271f, 0xc4342b, 0xfde5e3, 0xfef0ef},
                       {0x805200, 0xd9920b, 0xfdf0d3, 0xfff8e8},
                       {0x4b556b, 0xa9b2c5, 0xeaecf1, 0xffffff}}}};
}

Theme darkTheme()
{
    return {.dark = true,
            .window = 0x14171e,
            .sidebar = 0x0f1218,
            .card = 0x1d212b,
            .border = 0x2e3442,
            .control = 0x424a5d,
            .rule = 0x282d39,
            .text = 0xe4e8f0,
            .muted = 0x98a2b8,
            .accent = 0x3a6fe0,
            .onAccent = 0xffffff,
            .accentText = 0x8ab0ff,
            .accentTint = 0x232f4a,
            .mark = 0x7a5a10,
            .box = 0x7b55d6,
            .series = {0x2c4475, 0x644a1f, 0x245239, 0x4a3773, 0x1f505b, 0x662f49, 0x4d5220, 0x3d4350},
            .tones = {{{0x74d69d, 0x35a866, 0x1b3a2a, 0x1b2d27},
                       {0xff9a92, 0xe5534b, 0x47242a, 0x35232b},
                       {0xf0c368, 0xd9920b, 0x40341b, 0x302c24},
                       {0xb4bdd0, 0x5c667d, 0x2b313f, 0x1d212b}}}};
}

Theme& currentTheme()
{
    static Theme current = lightTheme();
    return current;
}

QFont themeFont(const QStringList& families, QFont::StyleHint fallback, int pixels)
{
    QFont font;
    font.setFamilies(families);
    font.setStyleHint(fallback);
    font.setPixelSize(scaled(pixels));
    return font;
}

QPalette paletteOf(const Theme& look)
{
    QPalette palette(look.card, look.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, look.text);
        palette.setColor(QPalette::Disabled, role, look.of(Tone::Neutral).solid);
    }
    palette.setColor(QPalette::Base, look.card);
    palette.setColor(QPalette::AlternateBase, look.window);
    palette.setColor(QPalette::ToolTipBase, look.card);
    palette.setColor(QPalette::PlaceholderText, look.muted);
    palette.setColor(QPalette::Highlight, look.accent);
    palette.setColor(QPalette::HighlightedText, look.onAccent);
    palette.setColor(QPalette::Link, look.accentText);
    return palette;
}

/// Fills in the sheet's `@name;` colours and its `@12px` lengths.
QString styleSheetOf(const Theme& look)
{
    QString sheet = QString::fromUtf8(QResource(QStringLiteral(":/theme/theme.qss")).uncompressedData());
    const std::pair<const char*, QColor> colours[] = {{"@window;", look.window},
                                                      {"@sidebar;", look.sidebar},
                                                      {"@card;", look.card},
                                                      {"@border;", look.border},
                                                      {"@control;", look.control},

                                                      {"@text;", look.text},
                                                      {"@muted;", look.muted},
                                                      {"@accent;", look.accent},
                                                      {"@onAccent;", look.onAccent},
                                                      {"@accentText;", look.accentText},
                                                      {"@accentTint;", look.accentTint},
                                                      {"@bad;", look.of(Tone::Bad).text},
                                                      {"@good;", look.of(Tone::Good).text},
                                                      {"@faint;", look.of(Tone::Neutral).solid}};
    for (const auto& colour : colours)
        sheet.replace(QLatin1String(colour.first), colour.second.name() + u';');
    for (int pixels = 1; pixels <= 32; ++pixels)
        sheet.replace(QStringLiteral("@%1px").arg(pixels), QStringLiteral("%1px").arg(scaled(pixels)));
    return sheet;
}

} // namespace

const Theme& theme()
{
    return currentTheme();
}

void applyTheme(bool dark, double scale)
{
    Theme& look = currentTheme();
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle(QStringLiteral("Fusion"));
    else if (look.dark == dark && look.scale == scale)
        return;
    look = dark ? darkTheme() : lightTheme();
    look.scale = scale;
    look.font = themeFont({QStringLiteral("Inter"), QStringLiteral("sans-serif")}, QFont::SansSerif, 13);
    look.mono = themeFont({QStringLiteral("JetBrains Mono"), QStringLiteral("monospace")}, QFont::Monospace, 13);
    // With its ligatures, the two = that end Base64 would be drawn as one mark.
    look.mono.setStyleStrategy(QFont::PreferNoShaping);

    QApplication::setPalette(paletteOf(look));
    QApplication::setFont(look.font);
    qApp->setStyleSheet(styleSheetOf(look));
}

int scaled(int pixels)
{
    return qRound(pixels * theme().scale);
}

QString toneSign(Tone tone)
{
    switch (tone) {
    case Tone::Good: return QStringLiteral("✓");
    case Tone::Bad: return QStringLiteral("✗");
    case Tone::Unsure: return QStringLiteral("?");
    case Tone::Neutral: break;
    }
    return {};
}

QString withSign(Tone tone, const QString& text)
{
    return tone == Tone::Neutral ? text : toneSign(tone) + u' ' + text;
}

void setLook(QWidget* widget, const char* look)
{
    const QString name = QString::fromLatin1(look);
    if (widget->property("look").toString() == name)
        return;
    widget->setProperty("look", name);
    if (name == u"mono") {
        QFont unshaped;
        unshaped.setStyleStrategy(QFont::PreferNoShaping);
        widget->setFont(unshaped);
    }
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

} // namespace inquest::ui
