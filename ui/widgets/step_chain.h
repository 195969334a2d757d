#pragma once

#include "core/cipher/secret_key.h"
#include "core/engines/step.h"

#include <QWidget>

#include <optional>
#include <vector>

class QPushButton;

namespace inquest::ui {

/// What a step's chip shows after its label.
struct StepNote {
    std::optional<std::uint64_t> matches;
    QString remark; ///< "1 bad row"
};

/// The steps of one key as a row of chips, to add to, edit, reorder and remove from.
///
/// The chips are named NAME.0, NAME.1..., and the button that adds one NAME.add. Each opens a menu named "stepMenu",
/// whose actions are named after the steps' ids, or "edit", "earlier", "later" and "remove".
class StepChain : public QWidget {
    Q_OBJECT
public:
    /// `key` is where the cipher key in use is held. It must outlive the chain.
    StepChain(const QString& objectName, const QString& accessibleName, const SharedKey& key);

    /// Emits nothing. Other steps than those shown clear the notes.
    void setSteps(std::vector<Step> steps);
    [[nodiscard]] const std::vector<Step>& steps() const { return m_steps; }
    /// One for each step, or fewer.
    void setNotes(const std::vector<StepNote>& notes);

signals:
    /// The user has changed `steps`.
    void edited();

private:
    class StepChip;

    void rebuild();
    void offerNewSteps();
    void offerChanges(std::size_t index);
    /// Puts `step` at `index`, which may be the end, once its settings have been asked for.
    void ask(std::size_t index, const Step& step);
    void swapWith(std::size_t index, std::size_t other);
    void remove(std::size_t index);
    void commit(std::size_t focus);

    const SharedKey& m_key;
    std::vector<Step> m_steps;
    std::vector<StepChip*> m_chips;
    QPushButton* m_add = nullptr;
};

} // namespace inquest::ui
