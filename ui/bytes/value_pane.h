#pragma once

#include "core/cipher/layers.h"
#include "core/join/encrypted_scene.h"
#include "ui/widgets/cards.h"

class QVBoxLayout;

namespace inquest {
class CaseFile;
}

namespace inquest::ui {

class Grid;

/// One cell of the case, and all that the pane shows of it.
struct SelectedValue {
    CellName name;
    OwnedCell value;
    ValueLayers layers;
    std::vector<std::vector<OwnedCell>> readBack; ///< The first of the rows that its row becomes in Hive.
    std::optional<CellName> pinnedName;
    OwnedCell pinned;
};

/// It reads the case, so call it on a worker. `key` may be null.
SelectedValue readSelectedValue(const CaseFile& file, const BytesView& view, const BytesRows& rows,
                                const std::optional<Recipe>& recipe, const SecretKey* key);

/// The selected value layer by layer, as hex, beside a pinned one, and as Hive reads it back.
class ValuePane : public Card {
    Q_OBJECT
public:
    ValuePane();

    /// Null shows a hint. The plain text is masked again.
    void setValue(const std::shared_ptr<const SelectedValue>& value);
    [[nodiscard]] const std::shared_ptr<const SelectedValue>& value() const { return m_value; }
    void redraw();

signals:
    /// To pin the selected value, or to let go of the pinned one.
    void pinClicked();

private:
    void addCaption(const QString& text);
    void addLayers();
    void addHex();
    void addComparison();
    void addReadBack();

    std::shared_ptr<const SelectedValue> m_value;
    QPushButton* m_copy;
    QPushButton* m_pin;
    QVBoxLayout* m_lines;
};

} // namespace inquest::ui
