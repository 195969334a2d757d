#pragma once

#include "core/base/column.h"
#include "core/base/finding.h"

#include <QString>

class QFont;
class QColor;
class QMenu;
class QPainter;
class QRectF;

namespace inquest::ui {

/// Something to draw in a grid, a label or a chip. Invisible characters in it become boxed abbreviations.
struct Value {
    enum class Kind {
        Data,   ///< A user's cell: it is masked when masking is on, and NULL and the empty string are named.
        Words,  ///< Counts, names, SQL and the product's own text, which are never masked.
        Remark, ///< Grey italics, such as "no match".
    };

    OwnedCell bytes;
    Kind kind = Kind::Data;
    std::size_t markBegin = 0; ///< These bytes are highlighted, and masking spares them.
    std::size_t markEnd = 0;
    Tone tone = Tone::Neutral; ///< Colours the text.
    bool bold = false;

    static Value data(Cell cell, std::size_t markBegin = 0, std::size_t markEnd = 0);
    static Value words(std::string_view bytes, Tone tone = Tone::Neutral);
    static Value words(const QString& text, Tone tone = Tone::Neutral);
    static Value remark(const QString& text);
};

/// The switch is the program's, like the theme. Use `Workspace::setMasked`, which also tells the pages.
void setValuesMasked(bool masked);
bool valuesMasked();

/// Draws from the left of `area`, in the painter's font and pen. What does not fit is taken from the middle.
void paintValue(QPainter& painter, const QRectF& area, const Value& value);
qreal valueWidth(const Value& value, const QFont& font);

/// What is drawn, as text for tooltips and screen readers, with each invisible character's full name.
QString describeValue(const Value& value);

enum class CopyForm { Exact, Escaped, Hex };
void copyValue(const Value& value, CopyForm form);
/// Puts these very bytes on the clipboard.
void copyBytes(std::string_view bytes);
/// Adds one action for each CopyForm.
void addCopyActions(QMenu& menu, const Value& value);

} // namespace inquest::ui
