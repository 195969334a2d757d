#pragma once

#include "core/cipher/secret_key.h"
#include "core/join/join_spec.h"
#include "ui/widgets/cards.h"

class QGridLayout;

namespace inquest::ui {

class StepChain;

/// A chain of steps to edit for each column of the key: those of the query as written, or those that a fix adds.
class StepsCard : public Card {
    Q_OBJECT
public:
    /// The chains are named NAMELeft and NAMERight, then NAMELeft2...
    StepsCard(const QString& name, const QString& title, const SharedKey& secret);

    void showSteps(const JoinSpec& spec, const Fix& steps, const QString& remark);

signals:
    void edited(const inquest::Fix& steps);

private:
    struct Line {
        QLabel* column = nullptr;
        StepChain* chain = nullptr;
    };

    void addKey();

    QString m_name;
    const SharedKey& m_secret;
    QGridLayout* m_grid;
    QLabel* m_remark;
    std::vector<BySide<Line>> m_lines;
    Fix m_steps;
};

} // namespace inquest::ui
