#pragma once

#include "ui/widgets/value.h"

#include <QHash>
#include <QLabel>

#include <vector>

namespace inquest::ui {

/// Text that is never read as markup. Looks: "muted", "caption", "headline", "title", "strong", "mono", "bad", "good".
class Label : public QLabel {
    Q_OBJECT
public:
    explicit Label(const QString& text = {}, const char* look = "", QWidget* parent = nullptr);
};

/// A Label that wraps, and can be selected with the mouse.
class Paragraph : public Label {
    Q_OBJECT
public:
    explicit Paragraph(const QString& text = {}, const char* look = "", QWidget* parent = nullptr);

    [[nodiscard]] int heightForWidth(int width) const override;

protected:
    void changeEvent(QEvent* event) override;

private:
    // Layouts ask for the same few widths many times over, and QLabel shapes the whole text for each answer.
    mutable QString m_measuredText;
    mutable QHash<int, int> m_heights;
};

/// What an empty pane says: what would be here, and how to get it.
class Hint : public Paragraph {
    Q_OBJECT
public:
    explicit Hint(const QString& text = {}, QWidget* parent = nullptr);
};

/// Values one after another on a line, drawn as in a grid. With a cell among them, its context menu copies that.
class ValueLabel : public QWidget {
    Q_OBJECT
public:
    explicit ValueLabel(const QString& objectName, QWidget* parent = nullptr);

    void setValues(std::vector<Value> values);
    [[nodiscard]] const std::vector<Value>& values() const { return m_values; }
    /// As `describeValue` gives it.
    [[nodiscard]] QString text() const;

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    std::vector<Value> m_values;
};

} // namespace inquest::ui
