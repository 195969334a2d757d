#pragma once

#include "core/cipher/secret_key.h"
#include "core/join/encrypted_scene.h"
#include "ui/widgets/cards.h"

namespace inquest::ui {

class StepChain;

/// The key steps of both sides, with the matches after each. The subject is the left side.
class ChainCard : public Card {
    Q_OBJECT
public:
    explicit ChainCard(const SharedKey& key);

    void setView(const BytesView& view);
    /// With no result, the steps show no counts.
    void setResult(const ChainResult* result, const Verdict& verdict);
    [[nodiscard]] const std::vector<Step>& steps(Side side) const;

signals:
    void edited();
    void findRequested();
    void joinRequested();

private:
    QWidget* m_sides;
    BySide<QLabel*> m_names;
    BySide<StepChain*> m_chains;
    QLabel* m_status;
    QPushButton* m_find;
    QPushButton* m_openInJoin;
};

} // namespace inquest::ui
