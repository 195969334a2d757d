#include "ui/start/tile.h"

#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>

namespace inquest::ui {

Tile::Tile(const QString& objectName, const QString& caption, const QString& title, const QString& detail)
{
    setObjectName(objectName);
    setAccessibleName(title);
    setAccessibleDescription(detail);
    setLook(this, "tile");
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* lines = new QVBoxLayout(this);
    const bool large = !caption.isEmpty();
    lines->setContentsMargins(14, large ? 14 : 9, 14, large ? 14 : 9);
    lines->setSpacing(large ? 5 : 2);
    for (const auto& line : {std::pair(caption.toUpper(), "caption"), std::pair(title, large ? "subtitle" : "strong"),
                             std::pair(detail, large ? "muted" : "small")}) {
        if (line.first.isEmpty())
            continue;
        auto* label = new Paragraph(line.first, line.second);
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
        lines->addWidget(label);
    }
    lines->addStretch();
}

QSize Tile::sizeHint() const
{
    return layout()->sizeHint();
}

QSize Tile::minimumSizeHint() const
{
    return layout()->minimumSize();
}

} // namespace inquest::ui
