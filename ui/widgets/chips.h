#pragma once

#include "core/base/finding.h"

#include <QAbstractButton>

#include <string>
#include <vector>

namespace inquest::ui {

struct ChipInfo {
    std::string id;   ///< Stable. The button's object name is the bar's, a dot and this.
    std::string text; ///< Invisible characters in it are boxed, so "\r\n at the end" shows CR and LF.
    Tone tone = Tone::Neutral;
    QString tip;
    bool showsSign = true; ///< Starts with the tone's sign.

    bool operator==(const ChipInfo&) const = default;
};

/// A tinted pill.
class Chip : public QAbstractButton {
    Q_OBJECT
public:
    Chip();

    void setInfo(const ChipInfo& info);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::string m_bytes;
    Tone m_tone = Tone::Neutral;
};

/// Chips or filter buttons on as many lines as they need, of which at most one is current.
class ChipBar : public QWidget {
    Q_OBJECT
public:
    enum class Look { Pills, Filters };

    ChipBar(const QString& objectName, Look look, QWidget* parent = nullptr);

    void setChips(std::vector<ChipInfo> chips);
    [[nodiscard]] const std::vector<ChipInfo>& chips() const { return m_chips; }
    /// An id that no chip has marks none. A click does not change it: the page does, when it hears `clicked`.
    void setCurrent(const std::string& id);
    [[nodiscard]] const std::string& current() const { return m_current; }

signals:
    void clicked(const std::string& id);

private:
    void addButton();

    Look m_look;
    std::vector<ChipInfo> m_chips;
    std::vector<QAbstractButton*> m_buttons;
    std::string m_current;
};

} // namespace inquest::ui
