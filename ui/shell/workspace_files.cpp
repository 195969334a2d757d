#include "core/report/export.h"
#include "core/store/origin.h"
#include "ui/shell/open_case.h"
#include "ui/shell/page.h"
#include "ui/shell/workspace.h"
#include "ui/shell/write_queue.h"
#include "ui/widgets/text.h"

#include <atomic>

namespace inquest::ui {
namespace {

struct SortedFiles {
    std::vector<std::filesystem::path> cases;
    std::vector<std::pair<std::string, std::filesystem::path>> claimed; ///< With the page.
    std::vector<std::filesystem::path> tables;
};

SortedFiles sortFiles(const std::vector<std::filesystem::path>& paths)
{
    SortedFiles sorted;
    for (const std::filesystem::path& path : paths) {
        if (isCaseFile(path)) {
            sorted.cases.push_back(path);
            continue;
        }
        // A file that a page cannot even read is tried as a table, which says what is wrong with it.
        const auto claimant = std::ranges::find_if(allPages(), [&](const PageInfo& page) {
            return page.claims && attempt([&] { return is_regular_file(path) && page.claims(path); }).value_or(false);
        });
        if (claimant == allPages().end())
            sorted.tables.push_back(path);
        else
            sorted.claimed.emplace_back(claimant->id, path);
    }
    if (sorted.cases.size() > 1)
        fail(Workspace::tr("A window holds one case at a time. Open just one.").toStdString());
    return sorted;
}

QString sentencesOf(const std::vector<Finding>& notices, Severity mildest)
{
    QStringList sentences;
    for (const Finding& notice : notices) {
        if (notice.severity <= mildest)
            sentences << shown(notice.summary + ' ' + notice.detail).trimmed();
    }
    return sentences.join(u' ');
}

} // namespace

/// The tables that one drop or paste has given.
struct Workspace::Loads {
    std::vector<std::string> names;
    std::atomic<bool> cancelled = false; ///< One Cancel stops them all.
};

/// One table on its way into the case.
struct Workspace::Load {
    enum class Ask { Never, IfUnclear, Always };

    Input input; ///< With a path and no name, it is still to be looked at.
    Ask ask = Ask::IfUnclear;
    std::shared_ptr<Loads> loads = std::make_shared<Loads>();
    ReadOptions options;
    std::string name;
    std::string earlierTable;
};

void Workspace::openFiles(const std::vector<std::filesystem::path>& paths)
{
    m_queue->add({}, [this, paths](const Progress&) {
        return [this, sorted = sortFiles(paths)] {
            const auto addTheRest = [this, sorted] {
                const auto loads = std::make_shared<Loads>();
                for (const std::filesystem::path& path : sorted.tables)
                    queueLoad({.input = {.path = path}, .loads = loads});
                if (sorted.claimed.empty())
                    showLoaded(loads);
                if (sorted.claimed.empty() && sorted.tables.size() == 2 && findPage("join"))
                    emit pairArriving(sorted.tables[0], sorted.tables[1]);
                for (const auto& claim : sorted.claimed)
                    emit fileClaimed(claim.first, claim.second);
            };
            if (sorted.cases.empty())
                addTheRest();
            else
                openCase(sorted.cases.front(), addTheRest);
        };
    });
}

void Workspace::chooseFiles()
{
    dialogs().chooseFiles(tr("Load files"), {tr("All files (*)")},
                          [this](const Dialogs::Paths& paths) { openFiles(paths); });
}

void Workspace::previewFiles(const std::vector<std::filesystem::path>& paths)
{
    const auto loads = std::make_shared<Loads>();
    for (const std::filesystem::path& path : paths)
        queueLoad({{.path = path}, Load::Ask::Always, loads});
    showLoaded(loads);
}

void Workspace::offerTable(const Input& input)
{
    const Load load{input, Load::Ask::Always};
    queueLoad(load);
    showLoaded(load.loads);
}

bool Workspace::canReadAgain(const TableInfo& table) const
{
    return m_importPreview && m_state->sources.contains(table.revision);
}

std::filesystem::path Workspace::plainSourceOf(const TableInfo& table) const
{
    const auto found = m_state->sources.find(table.revision);
    const bool isPlain = found != m_state->sources.end() && found->second.second == ReadOptions();
    return isPlain ? found->second.first.path : std::filesystem::path();
}

void Workspace::readAgain(const TableInfo& table)
{
    const auto& [input, options] = m_state->sources.at(table.revision);
    preview({.input = input, .options = options, .earlierTable = table.name});
}

void Workspace::preview(const Load& load)
{
    const auto accept = [this, load](const ReadOptions& options, const std::string& name) {
        queueLoad({load.input, Load::Ask::Never, load.loads, options, name, load.earlierTable});
        showLoaded(load.loads);
    };
    m_importPreview({load.input, load.options, load.earlierTable, accept});
}

void Workspace::queueLoad(const Load& request)
{
    const Load::Ask ask = m_importPreview ? request.ask : Load::Ask::Never;
    const QString label =
        tr("Loading %1")
            .arg(shown(request.input.name.empty() ? request.input.path.filename().string() : request.input.name));
    m_queue->add(label, [this, request, ask, open = m_case](const Progress& progress) -> WriteQueue::Sequel {
        if (request.loads->cancelled && request.ask != Load::Ask::Never)
            return {};
        const std::stop_callback onCancel(progress.stopToken(), [&] { request.loads->cancelled = true; });
        Load load = request;
        if (load.input.name.empty())
            load.input = Input::file(load.input.path);
        const Result<std::optional<TableInfo>> loaded = attempt([&]() -> std::optional<TableInfo> {
            if (ask == Load::Ask::Always)
                return std::nullopt;
            const auto source = openTable(load.input, load.options, progress.silent());
            if (ask == Load::Ask::IfUnclear && source->needsChoice())
                return std::nullopt;
            NewTable description = newTableFrom(load.input, *source);
            if (!load.name.empty())
                description.name = load.name;
            if (!load.name.empty() && load.name == load.earlierTable)
                description.ifTaken = NewTable::IfTaken::Replace;
            const TableInfo added = open->file->addTable(*source, description, progress);
            open->worthKeeping = true;
            return added;
        });
        return [this, open, load, loaded, contents = contentsOf(*open)] {
            if (open != m_case)
                return;
            if (!loaded && !m_importPreview)
                return report(loaded.error());
            if (!loaded)
                return notify(
                    {Tone::Bad, shown(loaded.error().sentence()), tr("Preview…"), [this, load] { preview(load); }});
            if (!*loaded)
                return preview(load);
            const TableInfo& added = **loaded;
            load.loads->names.push_back(added.name);
            m_state->sources[added.revision] = {load.input, load.options};
            takeContents(contents);
            // Whoever comes from the preview has read all of this there.
            if (load.ask != Load::Ask::Never)
                announce(added);
        };
    });
}

void Workspace::announce(const TableInfo& loaded)
{
    if (loaded.notices.empty())
        return;
    const QString doubts = sentencesOf(loaded.notices, Severity::Possible);
    QStringList decisions;
    for (const Finding& notice : loaded.notices)
        decisions << shown(notice.summary);
    Notice notice{doubts.isEmpty() ? Tone::Neutral : Tone::Unsure,
                  tr("%1: %2").arg(shown(loaded.name), doubts.isEmpty() ? decisions.join(u' ') : doubts)};
    if (canReadAgain(loaded)) {
        notice.actionText = tr("Change…");
        notice.action = [this, revision = loaded.revision] {
            if (const auto same = std::ranges::find(tables(), revision, &TableInfo::revision); same != tables().end())
                readAgain(*same);
        };
    }
    notify(notice);
}

void Workspace::showLoaded(const std::shared_ptr<Loads>& loads)
{
    m_queue->add({}, [this, loads](const Progress&) {
        return [this, loads] {
            if (loads->names.size() >= 2 && findPage("join"))
                goToItems("join", loads->names);
            else if (loads->names.size() == 1 && tables().size() == 2 && evidenceFiles().empty() && findPage("join"))
                goToItems("join", {tables()[0].name, tables()[1].name});
            else if (!loads->names.empty() && findPage("tables"))
                goToItems("tables", loads->names);
        };
    });
}

void Workspace::exportRows(const QString& suggestedName,
                           std::function<std::shared_ptr<RowSource>(const Progress&)> rows)
{
    const QStringList filters{tr("Excel workbook, every cell as text (*.xlsx)"), tr("CSV, byte for byte (*.csv)"),
                              tr("JSON Lines (*.jsonl)")};
    const auto writeTo = [this, rows = std::move(rows)](const std::filesystem::path& target) {
        m_queue->add(tr("Exporting the rows"), [this, rows, target](const Progress& progress) {
            const auto source = rows(progress.part(0, 0.2));
            const ExportResult result =
                inquest::exportRows(*source, target, PendingFile::Existing::Replace, progress.part(0.2, 1));
            return [this, result] {
                const QString losses = sentencesOf(result.notices, Severity::Note);
                const QString done =
                    tr("Exported %1 to %2.").arg(rowsInWords(result.rows), shown(result.path.string()));
                notify(losses.isEmpty() ? Notice{Tone::Good, done} : Notice{Tone::Unsure, done + u' ' + losses});
            };
        });
    };
    dialogs().chooseTarget(tr("Export rows"), suggestedName, filters, writeTo);
}

} // namespace inquest::ui
