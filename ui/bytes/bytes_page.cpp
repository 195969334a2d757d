// The page's view and its analyses. Its widgets are in bytes_page_layout.cpp.

#include "ui/bytes/bytes_page.h"

#include "core/cipher/key_as_iv.h"
#include "core/join/join_view.h"
#include "core/join/steps.h"
#include "ui/bytes/column_picker.h"
#include "ui/bytes/value_pane.h"
#include "ui/shell/workspace.h"

#include <numeric>

namespace inquest::ui {
namespace {

const bool bytesPageAdded = addPage([] { return PageInfo{"bytes", BytesPage::tr("Bytes"), 40, makePage<BytesPage>}; });

constexpr std::uint64_t suggestionRows = 2000;

bool hasColumn(const TableInfo* table, const std::string& column)
{
    return table && std::ranges::count(table->columns, column, &ColumnInfo::name) > 0;
}

Json columnInputs(const BytesView& view)
{
    return {view.subject.table, view.subject.column, view.against.table, view.against.column};
}

ColumnName suggestFromFirstRows(const CaseFile& file, const std::vector<std::string>& tables)
{
    std::vector<MemoryTable> firstRows;
    for (const std::string& name : tables) {
        const auto table = file.openTable(name);
        std::vector<RowNumber> rows(std::min(table->info().rows, suggestionRows));
        std::iota(rows.begin(), rows.end(), 0);
        firstRows.emplace_back(table->name(), table->columns(), table->cells(rows));
    }
    return suggestSubject(firstRows);
}

} // namespace

Json BytesPage::view() const
{
    return m_view.subject.table.empty() ? Json::object() : bytesViewToJson(m_view);
}

void BytesPage::showView(const Json& view)
{
    m_view = bytesViewFromJson(view);
    m_suggesting->abandon();
    dropWhatIsGone();
    analyse();
}

void BytesPage::refresh()
{
    m_rows.forget();
    m_join.forget();
    m_cipher.forget();
    m_value.forget();
    m_lastRows.reset();
    m_lastJoin.reset();
    dropWhatIsGone();
    analyse();
}

void BytesPage::showItems(const std::vector<std::string>& names)
{
    suggestSubjectAmong(names);
}

void BytesPage::dropWhatIsGone()
{
    m_picker->setTables(workspace().tables());
    if (!hasColumn(workspace().table(m_view.against.table), m_view.against.column))
        m_view.against = {};
    if (m_view.compared) {
        const TableInfo* table = workspace().table(m_view.compared->column.table);
        if (!hasColumn(table, m_view.compared->column.column) || m_view.compared->row >= table->rows)
            m_view.compared.reset();
    }
    const TableInfo* subject = workspace().table(m_view.subject.table);
    if (!hasColumn(subject, m_view.subject.column))
        m_view.subject.column.clear();
    if (subject)
        return;
    m_view.subject = {};
    std::vector<std::string> names;
    for (const TableInfo& table : workspace().tables())
        names.push_back(table.name);
    suggestSubjectAmong(std::move(names));
}

void BytesPage::suggestSubjectAmong(std::vector<std::string> tables)
{
    std::erase_if(tables, [this](const std::string& name) { return workspace().table(name) == nullptr; });
    if (tables.empty())
        return;
    m_suggesting->run(
        {}, [file = workspace().caseFile(), tables](const Progress&) { return suggestFromFirstRows(*file, tables); },
        [this](const std::shared_ptr<ColumnName>& subject) {
            // Where the Join page joins this very column, its other side is the one to try.
            const Json join = workspace().setting(viewSetting("join"));
            const JoinSpec spec = attempt([&] { return joinViewFromJson(join).spec; }).value_or(JoinSpec());
            for (const Side side : bothSides) {
                if (!m_view.against.column.empty() || spec.keys.size() != 1 ||
                    *subject != ColumnName{spec.tables[side], spec.keys[0][side].column})
                    continue;
                const KeySide& other = spec.keys[0][opposite(side)];
                if (hasColumn(workspace().table(spec.tables[opposite(side)]), other.column))
                    m_view.against = {spec.tables[opposite(side)], other.column};
                m_view.subjectSteps = spec.keys[0][side].steps;
                m_view.againstSteps = other.steps;
                m_view.engine = spec.engine;
            }
            choose(Side::Left, *subject);
        });
}

void BytesPage::choose(Side side, const ColumnName& name)
{
    const ColumnName before = m_view.subject;
    (side == Side::Left ? m_view.subject : m_view.against) = name;
    if (m_view.subject != before)
        m_view.filter.clear();
    if (m_view.subject.table != before.table)
        m_view.row.reset();
    analyse();
}

void BytesPage::selectRow(std::optional<std::uint32_t> row)
{
    m_view.row = row;
    askValue();
}

void BytesPage::exportMatches()
{
    workspace().exportRows(QStringLiteral("matches"),
                           [file = workspace().caseFile(), join = m_drawnJoin](const Progress&) {
                               return join->matches->asTable(file->openTable(join->spec.tables.left),
                                                             file->openTable(join->spec.tables.right));
                           });
}

void BytesPage::analyse()
{
    // Many jobs use the key as the IV. The view is saved, and the search tries that IV anyway.
    if (const SharedKey& key = workspace().key(); key && ivGivesKeyAway(m_view.iv, *key)) {
        m_view.iv.clear();
        workspace().notify(
            {Tone::Unsure, tr("That IV is the key itself, so it is not kept. The search tries it anyway.")});
    }
    showControls();
    m_patience.start();
    askRows();
    askJoin();
    askCipher();
    stageEnded();
}

void BytesPage::askRows()
{
    if (m_view.subject.table.empty())
        return m_rows.forget();
    const bool sameTable = m_lastRows && m_lastRows->scan->name == m_view.subject.table;
    const bool hive = m_view.tab == BytesView::Tab::Hive;
    m_rows.ask({m_view.subject.table, m_view.subject.column, hive, m_view.filter, m_view.hiveFormat},
               tr("Scanning the rows"),
               [file = workspace().caseFile(), view = m_view,
                known = sameTable ? m_lastRows->scan : nullptr](const Progress& progress) {
                   return readBytesRows(view, *file->openTable(view.subject.table), known, progress);
               });
}

void BytesPage::askJoin()
{
    if (!m_view.hasJoin())
        return m_join.forget();
    BySide<std::shared_ptr<const KeyColumn>> known;
    for (const Side side : bothSides) {
        const ColumnName& name = side == Side::Left ? m_view.subject : m_view.against;
        if (m_lastJoin && name == ColumnName{m_lastJoin->spec.tables[side], m_lastJoin->spec.keys[0][side].column})
            known[side] = m_lastJoin->keys[side];
    }
    m_join.ask(
        {columnInputs(m_view), m_view.engine, stepsToJson(m_view.subjectSteps), stepsToJson(m_view.againstSteps),
         m_view.matchTitles},
        tr("Counting the matches"),
        [file = workspace().caseFile(), view = m_view, key = workspace().key(), known](const Progress& progress) {
            return joinBytes(view, *file->openTable(view.subject.table), *file->openTable(view.against.table),
                             key.get(), known, progress);
        });
}

void BytesPage::askCipher()
{
    const Json inputs{columnInputs(m_view), m_view.iv, stepsToJson(m_view.stepsBeforeCipher())};
    // What was found stays while other tabs are looked at.
    if (m_cipher.wasAsked(inputs))
        return;
    if (m_view.tab != BytesView::Tab::Cipher || m_view.subject.column.empty())
        return m_cipher.forget();
    m_cipher.ask(inputs, tr("Looking for the recipe"),
                 [file = workspace().caseFile(), view = m_view, key = workspace().key()](const Progress& progress) {
                     const auto against = view.hasJoin() ? file->openTable(view.against.table) : nullptr;
                     return identifyBytes(view, *file->openTable(view.subject.table), against.get(), key.get(),
                                          progress);
                 });
}

void BytesPage::askValue()
{
    const std::shared_ptr<const BytesRows>& rows = m_rows.result();
    if (!rows || !m_view.row)
        return m_value.forget();
    std::optional<Recipe> recipe = m_view.hasJoin() ? m_view.recipe() : std::nullopt;
    if (const auto& found = m_cipher.result(); found && (found->recipe || found->decrypting))
        recipe = found->recipe ? found->recipe : found->decrypting;
    const Json pinned = m_view.compared ? Json{m_view.compared->column.text(), m_view.compared->row} : Json();
    m_value.ask({columnInputs(m_view), *m_view.row, m_view.filter, m_view.hiveFormat, pinned,
                 recipe ? recipeToJson(*recipe) : Json()},
                {},
                [file = workspace().caseFile(), view = m_view, rows, recipe, key = workspace().key()](const Progress&) {
                    return readSelectedValue(*file, view, *rows, recipe, key.get());
                });
}

void BytesPage::stageEnded()
{
    if (const std::shared_ptr<const BytesRows>& rows = m_rows.result()) {
        m_lastRows = rows;
        if (!m_view.row || !rows->positionOf(*m_view.row))
            m_view.row = rows->shownCount() > 0 ? std::optional(rows->shownRows(0, 1).front()) : std::nullopt;
    }
    if (m_join.result())
        m_lastJoin = m_join.result();
    askValue();
    if (!m_patience.isActive() || !(m_rows.isRunning() || m_join.isRunning() || m_cipher.isRunning()))
        draw();
}

} // namespace inquest::ui
