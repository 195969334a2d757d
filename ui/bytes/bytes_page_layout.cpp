// The page's widgets, and how they show its results.

#include "core/base/words.h"
#include "core/join/join_view.h"
#include "ui/bytes/bytes_grids.h"
#include "ui/bytes/bytes_page.h"
#include "ui/bytes/chain_card.h"
#include "ui/bytes/chain_sql_card.h"
#include "ui/bytes/cipher_pane.h"
#include "ui/bytes/column_picker.h"
#include "ui/bytes/key_field.h"
#include "ui/bytes/value_pane.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/chips.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace inquest::ui {
namespace {

using Tab = BytesView::Tab;

std::vector<ChipInfo> filterChips(const BytesRows& rows)
{
    std::vector<ChipInfo> chips;
    for (const ScanFilter& filter : rows.filters) {
        const QString click = BytesPage::tr("Click to see only these rows, and again to see all.");
        chips.push_back({filter.id, filter.text + " · " + grouped(filter.rows), filter.tone,
                         filter.tip.empty() ? click : shown(filter.tip) + u'\n' + click, false});
    }
    return chips;
}

} // namespace

BytesPage::BytesPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent),
      m_suggesting(newJob()),
      m_rows(newVerdictJob(), [this] { stageEnded(); }),
      m_join(newVerdictJob(), [this] { stageEnded(); }),
      m_cipher(newVerdictJob(), [this] { stageEnded(); }),
      m_value(newJob(), [this] { m_valuePane->setValue(m_value.result()); }),
      m_picker(new ColumnPicker),

      m_details(new QStackedWidget),
      m_valuePane(new ValuePane),
      m_sql(new ChainSqlCard),
      m_chain(new ChainCard(workspace.key()))
{
    m_details->addWidget(m_valuePane);
    m_details->addWidget(m_sql);
    auto* top = new QHBoxLayout;
    auto* lines = new QVBoxLayout(this);
    lines->addLayout(top);
    top->addWidget(m_picker, 1);
    top->addWidget(new KeyField(workspace));
    lines->addWidget(m_verdict = newVerdictCard());
    lines->addWidget(newSplitter(QStringLiteral("bytesPanes"), Qt::Horizontal, {newListCard(), m_details}), 1);
    lines->addWidget(m_chain);

    m_patience.setSingleShot(true);
    m_patience.setInterval(150);
    connect(&m_patience, &QTimer::timeout, this, &BytesPage::draw);
    connectControls();
}

BytesPage::~BytesPage()
{
    // An editor that goes reports its text, which must not reach a page that is half gone.
    for (const QObject* child : findChildren<QObject*>())
        child->disconnect(this);
    workspace().disconnect(this);
}

Job* BytesPage::newVerdictJob()
{
    Job* job = newJob();
    // The verdict tells of a failure, so a banner would only repeat it.
    disconnect(job, &Job::failed, &workspace(), nullptr);
    return job;
}

QWidget* BytesPage::newListCard()
{
    m_tabs = new ChipBar(QStringLiteral("tab"), ChipBar::Look::Filters);
    m_tabs->setChips(
        {{.id = "values", .text = tr("Values").toStdString()},
         {.id = "hive", .text = tr("In Hive").toStdString(), .tip = tr("What the rows become in a Hive text table")},
         {.id = "cipher", .text = tr("Cipher").toStdString(), .tip = tr("How the values were encrypted")},
         {.id = "matches",
          .text = tr("Matches").toStdString(),
          .tip = tr("The pairs that the steps join, and the SQL")}});
    m_hiveFormat = newCombo(QStringLiteral("hiveFormat"), tr("How the Hive table is written"));
    m_hiveFormat->addItem(tr("default format"), QString());
    m_hiveFormat->addItem(tr("tab-delimited"), QStringLiteral("tab"));
    m_hiveFormat->addItem(tr("comma-delimited"), QStringLiteral("comma"));
    m_hiveFormat->addItem(tr("escaped line breaks"), QStringLiteral("escaped"));
    m_export = newButton(QStringLiteral("exportMatches"), tr("Export…"));
    m_export->setAccessibleName(tr("Export the matches"));
    m_values = new Grid(QStringLiteral("values"), tr("Values"));
    m_hiveRows = new Grid(QStringLiteral("hiveRows"), tr("The rows as Hive reads them back"));
    m_cipherPane = new CipherPane;
    m_matches = new Grid(QStringLiteral("matches"), tr("Matches"));
    m_lists = new QStackedWidget;
    for (QWidget* list : std::initializer_list<QWidget*>{m_values, m_hiveRows, m_cipherPane, m_matches})
        m_lists->addWidget(list);

    auto* card = new Card;
    auto* head = new QHBoxLayout;
    card->body()->addLayout(head);
    head->addWidget(m_tabs, 1);
    head->addWidget(m_hiveFormat, 0, Qt::AlignTop);
    head->addWidget(m_export, 0, Qt::AlignTop);
    card->body()->addWidget(m_lists, 1);
    return card;
}

void BytesPage::connectControls()
{
    const auto set = [this](auto& field, const auto& value) {
        field = value;
        analyse();
    };
    connect(m_picker, &ColumnPicker::chosen, this, &BytesPage::choose);
    connect(m_tabs, &ChipBar::clicked, this, [=, this](const std::string& id) { set(m_view.tab, findBytesTab(id)); });
    connect(m_verdict->chips(), &ChipBar::clicked, this,
            [=, this](const std::string& id) { set(m_view.filter, id == m_view.filter ? "" : id); });
    connect(m_hiveFormat, &QComboBox::activated, this,
            [=, this] { set(m_view.hiveFormat, m_hiveFormat->currentData().toString().toStdString()); });
    connect(m_sql, &ChainSqlCard::engineChosen, this, [=, this](const std::string& id) { set(m_view.engine, id); });
    connect(m_cipherPane, &CipherPane::ivEntered, this, [=, this](const std::string& hex) { set(m_view.iv, hex); });
    connect(m_chain, &ChainCard::findRequested, this, [=, this] { set(m_view.tab, Tab::Cipher); });
    connect(m_valuePane, &ValuePane::pinClicked, this, [=, this] {
        set(m_view.compared, m_view.compared ? std::nullopt : std::optional(m_valuePane->value()->name));
    });
    connect(m_chain, &ChainCard::edited, this, [=, this] {
        m_view.subjectSteps = m_chain->steps(Side::Left);
        set(m_view.againstSteps, m_chain->steps(Side::Right));
    });
    connect(m_cipherPane, &CipherPane::stepsChosen, this, [=, this] {
        if (const std::shared_ptr<const Identification> found = m_cipher.result()) {
            m_view.subjectSteps = found->encryptedSteps;
            m_view.againstSteps = found->plainSteps;
            set(m_view.tab, Tab::Matches);
        }
    });
    connect(m_chain, &ChainCard::joinRequested, this, [this] {
        const JoinSpec spec = m_view.joinSpec(workspace().table(m_view.subject.table)->columns,
                                              workspace().table(m_view.against.table)->columns);
        workspace().goTo("join", joinViewToJson({.spec = spec}));
    });
    connect(m_export, &QPushButton::clicked, this, &BytesPage::exportMatches);
    connect(m_values, &Grid::currentRowChanged, this, [this] {
        if (m_values->currentRow())
            selectRow(m_drawnRows->shownRows(*m_values->currentRow(), 1).front());
    });
    connect(m_hiveRows, &Grid::currentRowChanged, this, [this] {
        if (m_hiveRows->currentRow())
            selectRow(writtenRow(*m_drawnRows, *m_hiveRows->currentRow()));
    });
    connect(&workspace(), &Workspace::maskingChanged, m_valuePane, &ValuePane::redraw);
    connect(&workspace(), &Workspace::keyChanged, this, [this] {
        m_join.forget();
        m_cipher.forget();
        m_value.forget();
        m_valuePane->setValue(nullptr);
        dropWhatIsGone();
        analyse();
    });
}

void BytesPage::showControls()
{
    m_picker->setView(m_view);
    m_tabs->setCurrent(std::string(bytesTabId(m_view.tab)));
    m_lists->setCurrentIndex(static_cast<int>(m_view.tab));
    m_details->setCurrentIndex(m_view.tab == Tab::Matches ? 1 : 0);
    m_hiveFormat->setVisible(m_view.tab == Tab::Hive);
    m_hiveFormat->setCurrentIndex(std::max(0, m_hiveFormat->findData(qs(m_view.hiveFormat))));
    m_export->setVisible(m_view.tab == Tab::Matches);
    m_cipherPane->setIv(m_view.iv);
    m_chain->setView(m_view);
}

Verdict BytesPage::joinVerdict() const
{
    if (!m_view.hasJoin())
        return plainVerdict(Tone::Neutral, tr("Choose two columns to join"),
                            tr("The encrypted column goes first, and the plain one after “against”."));
    return m_join.result() ? m_join.result()->chain.verdict : m_join.meanwhile();
}

Verdict BytesPage::verdict() const
{
    if (workspace().tables().empty())
        return plainVerdict(
            Tone::Neutral, tr("Load a table to see its bytes"),
            tr("Drop a file on the window. This page shows the characters that you cannot see, and gets an "
               "encrypted join working."));
    if (m_view.tab == Tab::Matches)
        return joinVerdict();
    if (m_view.tab != Tab::Cipher)
        return m_rows.result() ? m_rows.result()->verdict : m_rows.meanwhile();
    if (m_view.subject.column.empty())
        return plainVerdict(Tone::Neutral, tr("Choose the encrypted column"),
                            tr("A recipe is looked for in one column, not in a whole table."));
    return m_cipher.result() ? m_cipher.result()->verdict : m_cipher.meanwhile();
}

void BytesPage::draw()
{
    m_patience.stop();
    m_verdict->setVerdict(verdict());
    // Chips stay while a filter of the same column is on its way, so that the one just clicked keeps the focus.
    const bool current =
        m_lastRows && m_lastRows->scan->name == m_view.subject.table && (m_rows.result() || m_rows.isRunning());
    m_verdict->chips()->setChips(current && m_view.tab == Tab::Values ? filterChips(*m_lastRows)
                                                                      : std::vector<ChipInfo>());
    m_verdict->chips()->setCurrent(m_view.filter);
    drawRows();
    drawMatches();

    const std::shared_ptr<const Identification>& found = m_cipher.result();
    m_cipherPane->setFound(found, tr("The recipe, and what keeps the columns apart, come here."));
    m_cipherPane->setStepsInUse(found && found->plainSteps == m_view.againstSteps &&
                                found->encryptedSteps == m_view.subjectSteps);
    if (!m_value.isRunning())
        m_valuePane->setValue(m_value.result());
}

void BytesPage::drawRows()
{
    const std::shared_ptr<const BytesRows>& rows = m_rows.result();
    Grid* grid = m_view.tab == Tab::Hive ? m_hiveRows : m_values;
    grid->setHint(rows ? tr("This table has no rows.") : tr("The rows of the chosen table come here."));
    if (std::exchange(m_drawnRows, rows) != rows) {
        m_values->clear();
        m_hiveRows->clear();
        if (rows)
            (grid == m_hiveRows ? fillHiveRows : fillValues)(*grid, workspace().caseFile(), rows);
    }
    if (!rows || !m_view.row)
        return;
    if (grid == m_values)
        grid->setCurrentRow(rows->positionOf(*m_view.row));
    else if (!grid->currentRow() || writtenRow(*rows, *grid->currentRow()) != *m_view.row)
        grid->setCurrentRow(firstHiveRow(*rows, *m_view.row));
}

void BytesPage::drawMatches()
{
    const std::shared_ptr<const BytesJoin>& join = m_join.result();
    m_chain->setResult(join ? &join->chain : nullptr, joinVerdict());
    m_sql->setSql(m_view.engine, join ? join->chain.sql.query : "");
    m_export->setEnabled(join && join->matches && join->matches->size() > 0);
    m_matches->setHint(tr("The pairs that the steps below join come here."));
    if (std::exchange(m_drawnJoin, join) == join)
        return;
    m_matches->clear();
    if (join && join->matches)
        fillMatches(*m_matches, workspace().caseFile(), join);
}

} // namespace inquest::ui
