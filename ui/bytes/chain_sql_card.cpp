#include "ui/bytes/chain_sql_card.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/join_combos.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QPlainTextEdit>

namespace inquest::ui {

ChainSqlCard::ChainSqlCard()
    : Card(tr("The steps as SQL")),
      m_engine(newEngineCombo(tr("Engine"))),
      m_copy(newButton(QStringLiteral("copySql"), tr("Copy"))),
      m_text(newTextBox(QStringLiteral("chainSql"), tr("The steps as SQL"), "mono")),
      m_note(new Paragraph({}, "muted"))
{

    m_copy->setAccessibleName(tr("Copy the SQL"));

    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);

    addToHeader(m_engine);
    addToHeader(m_copy);
    body()->addWidget(m_text, 1);
    body()->addWidget(m_note);
    connect(m_copy, &QPushButton::clicked, this, [this] { copyBytes(m_query); });
    connect(m_engine, &QComboBox::activated, this,
            [this] { emit engineChosen(m_engine->currentData().toString().toStdString()); });
}

void ChainSqlCard::setSql(const std::string& engine, const std::string& query)
{
    m_engine->setCurrentIndex(m_engine->findData(qs(engine)));
    m_copy->setEnabled(!query.empty());
    m_note->setText(query.empty() ? tr("The query comes with the matches.")
                                  : tr("Put your key in place of <key> where you run it."));
    m_note->setVisible(query.empty() || query.find("<key>") != std::string::npos);
    if (std::exchange(m_query, query) != query)
        m_text->setPlainText(qs(query));
}

} // namespace inquest::ui
