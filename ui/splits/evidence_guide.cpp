#include "ui/splits/evidence_guide.h"

#include "core/splits/path_results.h"
#include "core/splits/recording.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>
#include <QPlainTextEdit>

namespace inquest::ui {
namespace {

QPlainTextEdit* addCodeBox(Card& card, const QString& name, const QString& accessibleName, int lines)
{
    QPlainTextEdit* box = newTextBox(name, accessibleName, "mono");
    box->setLineWrapMode(QPlainTextEdit::NoWrap);
    box->setMinimumHeight(QFontMetrics(theme().mono).lineSpacing() * lines + scaled(28));
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);

    card.body()->addWidget(box, 1);
    return box;
}

void offerForCopying(Card& card, QPlainTextEdit* box)
{
    box->setReadOnly(true);
    QPushButton* copy = newButton(box->objectName() + QStringLiteral(".copy"), EvidenceGuide::tr("Copy"));
    QObject::connect(copy, &QPushButton::clicked, box, [box] { copyBytes(box->toPlainText().toStdString()); });
    card.addToHeader(copy);
}

} // namespace

EvidenceGuide::EvidenceGuide(QWidget* parent) : QScrollArea(parent)
{
    setObjectName(QStringLiteral("guide"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    auto* content = new QWidget;
    auto* cards = new QGridLayout(content);
    cards->setContentsMargins(0, 0, 0, 0);
    cards->setSpacing(10);
    cards->addWidget(newQueryCard(), 0, 0);
    cards->addWidget(newPatternCard(), 0, 1);
    cards->addWidget(newLinesCard(), 1, 0, 1, 2);
    cards->setColumnStretch(0, 1);
    cards->setColumnStretch(1, 1);
    setWidget(content);
}

Card* EvidenceGuide::newQueryCard()
{
    auto* card = new Card(tr("With no patch to the engine"));
    card->body()->addWidget(
        new Paragraph(tr("Run this a few times, save each result as CSV, and drop them here. A path beside "
                         "another partition's value proves the race."),
                      "muted"));
    QLineEdit* table = newLineEdit(QStringLiteral("pathTable"), tr("Table"));
    QLineEdit* columns = newLineEdit(QStringLiteral("pathColumns"), tr("Partition columns, with commas"));
    auto* fields = new QHBoxLayout;
    fields->addWidget(table);
    fields->addWidget(columns);
    card->body()->addLayout(fields);
    QPlainTextEdit* query = addCodeBox(*card, QStringLiteral("pathQuery"), tr("Query to run"), 3);
    offerForCopying(*card, query);
    const auto write = [=] {
        const auto orElse = [](const QLineEdit* field, const char* example) {
            return field->text().trimmed().isEmpty() ? std::string(example) : field->text().trimmed().toStdString();
        };
        query->setPlainText(qs(splits::pathQuery(orElse(table, "my_table"), std::array{orElse(columns, "dt")})));
    };
    connect(table, &QLineEdit::textChanged, this, write);
    connect(columns, &QLineEdit::textChanged, this, write);
    write();
    return card;
}

Card* EvidenceGuide::newLinesCard()
{
    auto* card = new Card(tr("For a timeline: three debug lines"));
    card->body()->addWidget(new Paragraph(
        tr("Add the log.debug lines to the loader, set its logger to DEBUG in etc/log.properties, and drop the "
           "coordinator's server.log here, packed with gzip or not."),
        "muted"));
    QPlainTextEdit* lines = addCodeBox(*card, QStringLiteral("debugLines"), tr("Lines to add to the loader"), 8);
    lines->setPlainText(qs(splits::debugLines()).trimmed());
    offerForCopying(*card, lines);
    return card;
}

Card* EvidenceGuide::newPatternCard()
{
    auto* card = new Card(tr("A log in other words"));
    card->body()->addWidget(
        new Paragraph(tr("One regular expression a line. The groups partition, path and splits mark the three "
                         "events; query, conf, thread and time are optional."),
                      "muted"));
    m_patterns = addCodeBox(*card, QStringLiteral("patterns"), tr("Patterns"), 3);
    m_patterns->setPlaceholderText(qs(splits::examplePatterns()));
    QPushButton* apply = newButton(QStringLiteral("applyPatterns"), tr("Read the log with these"));
    connect(apply, &QPushButton::clicked, this,
            [this] { emit patternsChosen(m_patterns->toPlainText().toStdString()); });
    card->addToHeader(apply);
    m_apply = apply;
    return card;
}

void EvidenceGuide::setPatterns(const std::string& patterns, bool hasLog)
{
    if (!patterns.empty() && m_patterns->toPlainText() != qs(patterns))
        m_patterns->setPlainText(qs(patterns));
    m_apply->setEnabled(hasLog);
}

} // namespace inquest::ui
