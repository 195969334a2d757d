#pragma once

#include "core/join/number_line.h"

#include <QWidget>

namespace inquest::ui {

/// Two keys among the doubles around them: a disc for the left one and a square for the right.
class NumberLineView : public QWidget {
    Q_OBJECT
public:
    NumberLineView();

    /// Hides itself when there is none.
    void setLine(const std::optional<NumberLine>& line);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    NumberLine m_line;
};

} // namespace inquest::ui
