#pragma once

#include <QPushButton>

namespace inquest::ui {

/// A card that is one big button.
class Tile : public QPushButton {
    Q_OBJECT
public:
    /// Any of the three lines but the title may be empty.
    Tile(const QString& objectName, const QString& caption, const QString& title, const QString& detail);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;
};

} // namespace inquest::ui
