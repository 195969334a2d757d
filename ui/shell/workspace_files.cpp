#include "core/base/words.h"
#include "core/report/export.h"
#include "core/store/origin.h"
#include "ui/shell/open_case.h"
#include "ui/shell/page.h"
#include "ui/shell/workspace.h"
#include "ui/shell/write_queue.h"
#include "ui/widgets/text.h"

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
        fail("A window holds one case at a time.", "Open just one.");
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
};

void Workspace::openFiles(const std::vector<std::filesystem::path>& paths)
{
    m_queue->add({}, [this, paths](const Progress&) {
        return [this, sorted = sortFiles(paths)] {
            const auto addTheRest = [this, sorted] {
                const auto loads = std::make_shared<Loads>();
                for (const std::filesystem::path& path : sorted.tables)
                    queueLoad([path] { return Input::file(path); }, std::nullopt, {}, loads);
                if (sorted.claimed.empty())
                    showLoaded(loads);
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

void Workspace::loadTable(const Input& input, const ReadOptions& options, const std::string& name)
{
    const auto loads = std::make_shared<Loads>();
    queueLoad([input] { return input; }, options, name, loads);
    showLoaded(loads);
}

void Workspace::offerTable(const Input& input)
{
    const auto loads = std::make_shared<Loads>();
    queueLoad([input] { return input; }, std::nullopt, {}, loads);
    showLoaded(loads);
}

void Workspace::queueLoad(std::function<Input()> find, const std::optional<ReadOptions>& options,
                          const std::string& name, const std::shared_ptr<Loads>& loads)
{
    const bool mayAsk = !options && m_importPreview;
    m_queue->add(tr("Loading the rows"),
                 [=, this, open = m_case, find = std::move(find)](const Progress& progress) -> WriteQueue::Sequel {
                     const Input input = find();
                     const auto source = openTable(input, options.value_or(ReadOptions()), progress.silent());
                     if (mayAsk && source->needsChoice())
                         return [this, input] { m_importPreview(input); };
                     NewTable description = newTableFrom(input, *source);
                     if (!name.empty())
                         description.name = name;
                     const TableInfo loaded = open->file->addTable(*source, description, progress);
                     open->worthKeeping = true;
                     return [this, open, loaded, loads, contents = contentsOf(*open)] {
                         if (open != m_case)
                             return;
                         loads->names.push_back(loaded.name);
                         takeContents(contents);
                         if (const QString oddities = sentencesOf(loaded.notices, Severity::Possible);
                             !oddities.isEmpty())
                             notify({Tone::Unsure, tr("%1: %2").arg(shown(loaded.name), oddities)});
                     };
                 });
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
                    tr("Exported %1 to %2.").arg(qs(counted(result.rows, "row")), shown(result.path.string()));
                notify(losses.isEmpty() ? Notice{Tone::Good, done} : Notice{Tone::Unsure, done + u' ' + losses});
            };
        });
    };
    dialogs().chooseTarget(tr("Export rows"), suggestedName, filters, writeTo);
}

} // namespace inquest::ui
