#pragma once

#include "core/base/finding.h"

#include <QColor>
#include <QFont>

#include <array>

namespace inquest::ui {

struct ToneColours {
    QColor text; ///< Reads well on `chip`, on `row` and on a card.
    QColor solid;
    QColor chip;
    QColor row;
};

/// Read it while painting and keep no copy. When it changes, every widget gets QEvent::StyleChange.
struct Theme {
    bool dark = false;
    double scale = 1; ///< Above 1 while presenting.

    QColor window, sidebar, card, border, control, rule;
    QColor text, muted;
    QColor accent, onAccent, accentText, accentTint;
    QColor mark;                  ///< Behind the bytes that differ.
    QColor box;                   ///< Behind the name of an invisible character.
    std::array<QColor, 8> series; ///< Soft fills that `text` reads on.
    std::array<ToneColours, 4> tones;

    QFont font, mono;

    [[nodiscard]] const ToneColours& of(Tone tone) const { return tones[static_cast<std::size_t>(tone)]; }
};

const Theme& theme();
void applyTheme(bool dark, double scale = 1);

/// A length of the normal layout at the present scale.
int scaled(int pixels);

/// The sign that carries a tone where colour cannot. Empty for Neutral.
QString toneSign(Tone tone);
/// The sign, if there is one, and then `text`.
QString withSign(Tone tone, const QString& text);

/// Picks one of the looks in resources/theme/theme.qss, such as "primary" for a button or "mono" for an editor.
void setLook(QWidget* widget, const char* look);

} // namespace inquest::ui
