#include "ui/widgets/join_combos.h"

#include "core/engines/engine.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QCoreApplication>

namespace inquest::ui {
namespace {

struct JoinWords {
    Q_DECLARE_TR_FUNCTIONS(JoinWords)
};

} // namespace

QComboBox* newEngineCombo(const QString& accessibleName)
{
    QComboBox* combo = newCombo(QStringLiteral("engine"), accessibleName);
    for (const Engine* engine : allEngines())
        combo->addItem(qs(engine->name()), qs(engine->id()));
    return combo;
}

QComboBox* newKindCombo()
{
    QComboBox* combo = newCombo(QStringLiteral("kind"), JoinWords::tr("Kind of join"));
    combo->addItems(
        {JoinWords::tr("inner join"), JoinWords::tr("left join"), JoinWords::tr("anti join"), JoinWords::tr("NOT IN")});
    return combo;
}

} // namespace inquest::ui
