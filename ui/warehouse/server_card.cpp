#include "ui/warehouse/server_card.h"

#include "ui/shell/secret_field.h"
#include "ui/shell/workspace.h"
#include "ui/warehouse/form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/scroller.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QSettings>

namespace inquest::ui {
namespace {

using warehouse::CatalogueEntry;
using warehouse::Server;

QString loginSetting(const QWidget* field)
{
    return QStringLiteral("warehouse/") + field->objectName();
}

} // namespace

ServerCard::ServerCard(Workspace& workspace)
    : Card(tr("Server")),
      m_job(workspace.newJob(this)),
      m_form(new Form),
      m_address(newLineEdit(QStringLiteral("address"), tr("https://host:8443"))),
      m_protocol(newCombo(QStringLiteral("protocol"), tr("Kind of server"))),
      m_user(newLineEdit(QStringLiteral("user"), tr("User name"))),
      m_login(newCombo(QStringLiteral("login"), tr("Login"))),
      m_secret(newLineEdit(QStringLiteral("secret"), tr("Never saved"))),
      m_caFile(newLineEdit(QStringLiteral("caFile"), tr("The system's"))),
      m_disconnect(newButton(QStringLiteral("disconnect"), tr("Disconnect"), "quiet")),
      m_place(new Paragraph({}, "muted")),
      m_up(newButton(QStringLiteral("up"), tr("Up"))),
      m_list(new Grid(QStringLiteral("catalogue"), tr("Catalogue"))),
      m_use{newButton(QStringLiteral("useLeft"), tr("Use as left")),
            newButton(QStringLiteral("useRight"), tr("Use as right"))},
      m_count(newButton(QStringLiteral("useToCount"), tr("Count this table"))),
      m_loginPane(newLogin()),
      m_cataloguePane(newCatalogue())
{
    addToHeader(m_disconnect);
    body()->addWidget(m_loginPane, 1);
    body()->addWidget(m_cataloguePane, 1);
    connect(m_disconnect, &QPushButton::clicked, this, &ServerCard::disconnectFromServer);
    recallLogin();
    showControls();
}

QWidget* ServerCard::newLogin()
{
    m_protocol->addItems({tr("Trino"), tr("Presto"), tr("openLooKeng")});
    m_login->addItems({tr("None"), tr("Password"), tr("Token")});
    m_secret->setEchoMode(QLineEdit::Password);
    m_address->setAccessibleName(tr("Server address"));
    m_secret->setAccessibleName(tr("Password or token"));
    m_caFile->setAccessibleName(tr("File of trusted certificates"));
    m_caFile->setToolTip(tr("The path of a PEM file, for a server whose certificate your own authority signed."));
    QPushButton* button = newButton(QStringLiteral("connect"), tr("Connect"), "primary");
    m_form->addField(tr("Address"), m_address);
    m_form->addField(tr("Kind"), m_protocol);
    m_form->addField(tr("User"), m_user);
    m_form->addField(tr("Login"), m_login);
    m_form->addField(tr("Secret"), m_secret);
    m_form->addField(tr("Trust"), m_caFile);
    m_form->addWide(button);
    m_form->addWide(new Paragraph(tr("Connecting lists the catalogues. Only reads are sent, and a query on your tables "
                                     "only when you run it. A password or token needs https."),
                                  "muted"));
    connect(m_login, &QComboBox::activated, this, &ServerCard::showControls);
    connect(button, &QPushButton::clicked, this, &ServerCard::connectToServer);
    for (const QLineEdit* field : {m_address, m_user, m_secret, m_caFile})
        connect(field, &QLineEdit::returnPressed, this, &ServerCard::connectToServer);
    return newScroller(m_form, tr("Login"));
}

QWidget* ServerCard::newCatalogue()
{
    m_place->setObjectName(QStringLiteral("place"));
    m_list->setHint(tr("There is nothing here that this user may see."));
    auto* top = new QHBoxLayout;
    top->addWidget(m_place, 1);
    top->addWidget(m_up, 0, Qt::AlignTop);
    auto* uses = new QHBoxLayout;
    for (QPushButton* button : {m_use.left, m_use.right, m_count})
        uses->addWidget(button);
    auto* pane = new QWidget;
    auto* lines = new QVBoxLayout(pane);
    lines->setContentsMargins({});
    lines->addLayout(top);
    lines->addWidget(m_list, 1);
    lines->addLayout(uses);

    connect(m_up, &QPushButton::clicked, this, [this] { browseTo(*m_server, {m_path.begin(), m_path.end() - 1}); });
    connect(m_list, &Grid::activated, this, [this](std::uint64_t row) {
        warehouse::CataloguePath below = m_path;
        below.push_back(m_entries.at(row).name);
        if (below.size() <= warehouse::tableDepth)
            browseTo(*m_server, below);
    });
    for (const Side side : bothSides) {
        connect(m_use[side], &QPushButton::clicked, this, [this, side] {
            const std::optional<std::uint64_t> row = m_list->currentRow();
            emit tableChosen(side, warehouse::catalogueName(m_path),
                             row ? warehouse::catalogueName({m_entries.at(*row).name}) : "");
        });
        m_use[side]->setToolTip(tr("The selected column, if there is one, becomes its key."));
    }
    connect(m_count, &QPushButton::clicked, this,
            [this] { emit tableChosenToCount(warehouse::catalogueName(m_path), partitionKeys(m_entries)); });
    return pane;
}

void ServerCard::recallLogin()
{
    const QSettings settings;
    for (QLineEdit* field : {m_address, m_user, m_caFile})
        field->setText(settings.value(loginSetting(field)).toString());
    for (QComboBox* combo : {m_protocol, m_login})
        combo->setCurrentIndex(std::clamp(settings.value(loginSetting(combo)).toInt(), 0, combo->count() - 1));
}

void ServerCard::rememberLogin() const
{
    QSettings settings;
    for (const QLineEdit* field : {m_address, m_user, m_caFile})
        settings.setValue(loginSetting(field), field->text().trimmed());
    for (const QComboBox* combo : {m_protocol, m_login})
        settings.setValue(loginSetting(combo), combo->currentIndex());
}

void ServerCard::connectToServer()
{
    const auto login = static_cast<Server::Login>(m_login->currentIndex());
    browseTo({.url = m_address->text().trimmed().toStdString(),
              .user = m_user->text().trimmed().toStdString(),
              .protocol = m_protocol->currentIndex() == 0 ? Server::Protocol::Trino : Server::Protocol::Presto,
              .login = login,
              .secret = login == Server::Login::None ? nullptr : secretOf(m_secret->text()),
              .caFile = m_caFile->text().trimmed().toStdString()},
             {});
}

void ServerCard::disconnectFromServer()
{
    m_job->abandon();
    m_server.reset();
    showControls();
    m_address->setFocus();
    emit connectionChanged();
}

void ServerCard::browseTo(const Server& server, const warehouse::CataloguePath& path)
{
    m_job->run(
        m_server ? tr("Reading the catalogue") : tr("Connecting"),
        [server, path](const Progress& progress) { return browse(server, path, progress); },
        [this, server, path](const std::shared_ptr<std::vector<CatalogueEntry>>& entries) {
            const bool isNew = !std::exchange(m_server, server);
            m_path = path;
            m_entries = *entries;
            showEntries();
            showControls();
            m_list->setFocus();
            if (isNew) {
                m_secret->setText({});
                rememberLogin();
                emit connectionChanged();
            }
        });
}

void ServerCard::showEntries()
{
    const std::array titles{tr("Catalogue"), tr("Schema"), tr("Table"), tr("Column")};
    const bool areColumns = m_path.size() == warehouse::tableDepth;
    std::vector<GridColumn> columns{{titles.at(m_path.size()), areColumns ? QString() : tr("Enter opens one")}};
    if (areColumns)
        columns.push_back({tr("Type")});
    std::vector<GridRow> rows;
    for (const CatalogueEntry& entry : m_entries) {
        rows.push_back({{Value::words(entry.name)}});
        if (areColumns)
            rows.back().cells.push_back(
                Value::remark(entry.isPartitionKey ? tr("%1, partition").arg(shown(entry.type)) : shown(entry.type)));
    }
    m_list->setRows(columns, std::move(rows));
    m_place->setText(shown(warehouse::originOf(m_server->url)) + u'\n' + shown(warehouse::browseSql(m_path)));
}

void ServerCard::offerCounting(bool counts)
{
    m_counts = counts;
    showControls();
}

void ServerCard::showControls()
{
    const bool atTable = m_path.size() == warehouse::tableDepth;
    m_loginPane->setVisible(!m_server);
    m_cataloguePane->setVisible(m_server.has_value());
    m_disconnect->setVisible(m_server.has_value());
    m_form->showField(m_secret, m_login->currentIndex() != 0);
    m_up->setEnabled(!m_path.empty());
    m_count->setVisible(atTable && m_counts);
    for (const Side side : bothSides)
        m_use[side]->setVisible(atTable && !m_counts);
}

} // namespace inquest::ui
