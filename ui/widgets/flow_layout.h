#pragma once

#include <QLayout>

namespace inquest::ui {

/// Lays widgets out like words: left to right, then on the next line.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(QWidget* parent = nullptr);
    ~FlowLayout() override;

    void addItem(QLayoutItem* item) override { m_items.append(item); }
    [[nodiscard]] int count() const override { return static_cast<int>(m_items.size()); }
    [[nodiscard]] QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override;

    [[nodiscard]] Qt::Orientations expandingDirections() const override { return {}; }
    [[nodiscard]] bool hasHeightForWidth() const override { return true; }
    [[nodiscard]] int heightForWidth(int width) const override;
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSize() const override;
    void setGeometry(const QRect& area) override;

private:
    /// One rectangle for each item, from the origin; null for a hidden one.
    [[nodiscard]] QList<QRect> places(int width) const;
    [[nodiscard]] QSize extent(int width) const;

    QList<QLayoutItem*> m_items;
};

} // namespace inquest::ui
