// How files get into the Splits page, and out of it.

#include "core/report/export.h"
#include "core/splits/recognise.h"
#include "core/store/origin.h"
#include "ui/shell/workspace.h"
#include "ui/splits/splits_page.h"
#include "ui/widgets/text.h"

#include <fstream>
#include <sstream>

namespace inquest::ui {
namespace {

/// As it lies on the disk, so that a packed log stays packed.
std::string bytesToKeep(const Input& input)
{
    if (input.bytes)
        return *input.bytes;
    const std::uintmax_t size = std::filesystem::file_size(input.path);
    if (size > maxEvidenceBytes)
        fail(SplitsPage::tr("%1 is shown, but is not kept: a case holds files of up to %2 MiB. Pack it with gzip and "
                            "load it again.")
                 .arg(qs(input.name), number(maxEvidenceBytes >> 20))
                 .toStdString());
    std::string bytes(size, '\0');
    if (!std::ifstream(input.path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        fail(SplitsPage::tr("%1 could not be read.").arg(qs(input.name)).toStdString());
    return bytes;
}

} // namespace

void SplitsPage::takeFile(const std::filesystem::path& path)
{
    const Input input = Input::file(path);
    if (splits::looksLikePathResult(input)) {
        takeTable(input, [this](const std::string& name) { pickEvidence(name); });
    } else if (splits::looksLikeSizes(input) && !splits::looksLikeRecording(input)) {
        takeTable(input, [this](const std::string& name) {
            if (m_view.evidence.empty() && m_view.pathTables.empty())
                pickSizes(name);
        });
    } else {
        takeRecording(input);
    }
}

void SplitsPage::askForFile(FileUse use)
{
    showParts();
    const auto take = [this, use](const std::filesystem::path& path) {
        if (use == FileUse::Evidence)
            return takeFile(path);
        takeTable(Input::file(path), [this](const std::string& name) {
            if (m_view.tab == splits::View::Tab::WhatIf)
                pickSizes(name);
            else
                edit([&](splits::View& view) { view.rowsTable = name; });
        });
    };
    workspace().dialogs().chooseFiles(use == FileUse::Evidence ? tr("Load a log, a trace or \"$path\" results")
                                                               : tr("Load the rows of each partition"),
                                      {tr("All files (*)")},
                                      [page = QPointer(this), take](const Dialogs::Paths& paths) {
                                          for (const std::filesystem::path& path : page ? paths : Dialogs::Paths()) {
                                              if (const auto taken = attempt([&] { take(path); }); !taken)
                                                  page->workspace().report(taken.error());
                                          }
                                      });
}

void SplitsPage::takeRecording(const Input& input)
{
    // An earlier file may have had the same name, so nothing that is known of that name is kept.
    const auto showAfresh = [this](const std::string& name) {
        m_scene = std::make_shared<splits::Scene>();
        m_sceneIsCurrent = false;
        pickEvidence(name);
    };
    m_arriving = input;
    showAfresh(input.name);
    const auto keptAs = std::make_shared<std::string>();
    workspace().write(
        tr("Copying %1 into the case").arg(shown(input.name)),
        [input, keptAs](CaseFile& file, const Progress&) {
            *keptAs = file.addEvidence(input.name, bytesToKeep(input));
        },
        this,
        [this, input, keptAs, showAfresh] {
            if (!m_arriving || m_arriving->path != input.path)
                return;
            m_arriving.reset();
            if (*keptAs != input.name)
                showAfresh(*keptAs);
        });
}

void SplitsPage::takeTable(const Input& input, const std::function<void(const std::string&)>& then)
{
    const auto name = std::make_shared<std::string>();
    workspace().write(
        tr("Loading the rows"),
        [input, name](CaseFile& file, const Progress& progress) {
            const auto source = openTable(input, {}, progress.silent());
            std::optional<MemoryTable> headed;
            if (splits::looksLikeBarePathResult(input))
                headed = splits::withPathHeader(*source, progress.silent());
            *name = file.addTable(headed ? static_cast<RowSource&>(*headed) : *source, newTableFrom(input, *source),
                                  progress)
                        .name;
        },
        this, [then, name] { then(*name); });
}

void SplitsPage::exportTrace()
{
    if (!m_sceneIsCurrent || !m_scene->analysis)
        return;
    const auto writeTo = [page = QPointer(this), analysis = m_scene->analysis](const std::filesystem::path& target) {
        if (!page)
            return;
        Job* job = page->newJob();
        connect(job, &Job::ended, job, &QObject::deleteLater);
        job->run(
            tr("Exporting the trace"),
            [analysis, target](const Progress& progress) {
                std::ostringstream trace;
                writeTrace(analysis->recording, trace, progress);
                writeWholeFile(target, trace.view(), PendingFile::Existing::Replace);
                return target;
            },
            [page](const std::shared_ptr<std::filesystem::path>& written) {
                page->workspace().notify({Tone::Good, tr("Exported the trace to %1.").arg(shown(written->string()))});
            });
    };
    const QString stem = fromPath(std::filesystem::path(m_view.evidence).stem());
    workspace().dialogs().chooseTarget(tr("Export trace"), stem + QStringLiteral("-trace"),
                                       {tr("Chrome trace (*.json)")}, writeTo);
}

} // namespace inquest::ui
