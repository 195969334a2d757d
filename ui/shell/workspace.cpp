// The open case and its changes. Rows in and out are in workspace_files.cpp.

#include "ui/shell/workspace.h"

#include "core/base/words.h"
#include "core/cipher/key_as_iv.h"
#include "core/samples/catalogue.h"
#include "ui/shell/known_cases.h"
#include "ui/shell/open_case.h"
#include "ui/shell/write_queue.h"
#include "ui/widgets/text.h"
#include "ui/widgets/value.h"

namespace inquest::ui {
namespace {

constexpr auto titleSetting = "title";

std::shared_ptr<OpenCase> createUnnamed()
{
    return std::make_shared<OpenCase>(OpenCase{CaseFile::create(newUnnamedCasePath())});
}

/// Lets go of the file, and deletes it if nobody named it and nothing in it is worth keeping.
void closeCase(OpenCase& open)
{
    const std::filesystem::path path = open.file->path();
    const bool discard = !open.worthKeeping && isUnnamedCase(path) && open.file->readOnlyReason().empty();
    open.file.reset();
    if (discard)
        removeCaseFile(path);
}

std::vector<std::string> fingerprint(const CaseState& state)
{
    std::vector<std::string> parts;
    for (const TableInfo& table : state.tables) {
        parts.insert(parts.end(), {table.name, std::to_string(table.revision)});
        for (const ColumnInfo& column : table.columns)
            parts.push_back(column.declaredType);
    }
    for (const EvidenceInfo& evidence : state.evidence)
        parts.push_back(evidence.name);
    return parts;
}

} // namespace

CaseState contentsOf(const OpenCase& open)
{
    return {.file = open.file,
            .tables = open.file->tables(),
            .evidence = open.file->evidenceFiles(),
            .named = !isUnnamedCase(open.file->path())};
}

Workspace::Workspace(std::unique_ptr<Dialogs> dialogs)
    : m_dialogs(std::move(dialogs)),
      m_case(createUnnamed()),
      m_state(std::make_unique<CaseState>(contentsOf(*m_case))),
      m_queue(std::make_unique<WriteQueue>())
{
    connect(&m_queue->job(), &Job::started, this, &Workspace::jobStarted);
    connect(m_queue.get(), &WriteQueue::failed, this, &Workspace::report);
    connect(m_queue.get(), &WriteQueue::emptied, this, &Workspace::writesFinished);
}

Workspace::~Workspace()
{
    m_state.reset();
    retire(m_case);
    m_queue.reset();
    setValuesMasked(false);
}

std::shared_ptr<const CaseFile> Workspace::caseFile() const
{
    return m_state->file;
}

const std::vector<TableInfo>& Workspace::tables() const
{
    return m_state->tables;
}

const TableInfo* Workspace::table(std::string_view name) const
{
    const auto found =
        std::ranges::find_if(tables(), [&](const TableInfo& each) { return equalIgnoringCase(each.name, name); });
    return found == tables().end() ? nullptr : &*found;
}

const std::vector<EvidenceInfo>& Workspace::evidenceFiles() const
{
    return m_state->evidence;
}

QString Workspace::caseTitle() const
{
    if (isNamed())
        return shown(caseFile()->path().stem().string());
    const Json title = setting(titleSetting);
    return title.is_string() ? shown(title.get<std::string>()) : tr("Unnamed case");
}

bool Workspace::isNamed() const
{
    return m_state->named;
}

void Workspace::write(const QString& label, Change change, QObject* context, Then then)
{
    const QPointer<QObject> alive = context ? context : this;
    m_queue->add(label, [this, open = m_case, change = std::move(change), alive,
                         then = std::move(then)](const Progress& progress) {
        change(*open->file, progress);
        open->worthKeeping = true;
        return [this, open, contents = contentsOf(*open), alive, then] {
            if (open != m_case)
                return;
            takeContents(contents);
            if (then && alive)
                then();
        };
    });
}

void Workspace::takeContents(const CaseState& state)
{
    const bool changed = state.file != m_state->file || fingerprint(state) != fingerprint(*m_state);
    m_state->file = state.file;
    m_state->named = state.named;
    if (!changed)
        return;
    m_state->tables = state.tables;
    m_state->evidence = state.evidence;
    emit tablesChanged();
}

Json Workspace::setting(const std::string& key) const
{
    return m_state->settings.value(key, Json());
}

void Workspace::setSetting(const std::string& key, const Json& value)
{
    if (setting(key) == value)
        return;
    m_state->settings[key] = value;
    m_queue->add({}, [open = m_case, key, value](const Progress&) {
        if (open->file->readOnlyReason().empty())
            open->file->setSetting(key, value);
        return nullptr;
    });
}

const Story& Workspace::story() const
{
    return m_state->story;
}

void Workspace::setStory(Story story)
{
    if (m_key) {
        for (StoryStep& step : story.steps)
            step.view = withoutKeyAsIv(std::move(step.view), *m_key);
    }
    if (story == m_state->story)
        return;
    m_state->story = std::move(story);
    write({}, [json = storyToJson(m_state->story)](CaseFile& file, const Progress&) { file.setStory(json); });
    emit storyChanged();
}

void Workspace::newCase()
{
    switchCase({}, [](const Progress&) { return createUnnamed(); }, {});
}

void Workspace::openCase(const std::filesystem::path& path, Then then)
{
    if (std::error_code absent; equivalent(path, caseFile()->path(), absent))
        return then ? then() : void();
    switchCase(
        tr("Opening %1").arg(shown(path.filename().string())),
        [path](const Progress&) {
            return std::make_shared<OpenCase>(OpenCase{CaseFile::open(path), true});
        },
        std::move(then));
}

void Workspace::openSample(const Sample& sample, Then then)
{
    const auto make = [sample](const Progress& progress) {
        auto open = createUnnamed();
        try {
            sample.fill(*open->file, progress);
            open->file->setSetting(titleSetting, sample.title);
            open->file->setSetting(sampleSetting, sample.id);
            open->file->setSetting(pageSetting, sample.page);
        } catch (...) {
            closeCase(*open);
            throw;
        }
        if (!sample.demoKey.empty())
            open->key = std::make_shared<SecretKey>(sample.demoKey);
        return open;
    };
    switchCase(tr("Making the rows"), make, std::move(then));
}

void Workspace::switchCase(const QString& label, std::function<std::shared_ptr<OpenCase>(const Progress&)> open,
                           Then then)
{
    m_queue->add(label, [this, open = std::move(open), then = std::move(then)](const Progress& progress) {
        const std::shared_ptr<OpenCase> next = open(progress);
        CaseState state = contentsOf(*next);
        state.settings.update(next->file->settings());
        const Result<Story> story = attempt([&] { return storyFromJson(next->file->story()); });
        state.story = story.value_or(Story());
        return [this, next, state, story, then] {
            emit leavingCase();
            *m_state = state;
            retire(std::exchange(m_case, next));
            setKey(std::exchange(next->key, nullptr));
            if (isNamed())
                rememberCase(caseFile()->path());
            emit caseOpened();
            if (!story)
                report(story.error());
            if (!caseFile()->readOnlyReason().empty())
                notify({Tone::Unsure, shown(caseFile()->readOnlyReason())});
            if (then)
                then();
        };
    });
}

void Workspace::retire(const std::shared_ptr<OpenCase>& old)
{
    m_queue->add({}, [old](const Progress&) {
        closeCase(*old);
        return nullptr;
    });
}

void Workspace::saveCaseAs(const std::filesystem::path& target)
{
    m_queue->add(tr("Saving the case"), [this, open = m_case, target](const Progress& progress) {
        if (std::error_code absent; !equivalent(target, open->file->path(), absent)) {
            open->file->saveAs(target, progress);
            OpenCase copied{std::exchange(open->file, CaseFile::open(target))};
            closeCase(copied);
        }
        return [this, open, contents = contentsOf(*open), target] {
            rememberCase(target);
            if (open != m_case)
                return;
            takeContents(contents);
            emit caseRenamed();
            notify({Tone::Good, tr("Saved as %1. Every change is saved as you make it.").arg(shown(target.string()))});
        };
    });
}

void Workspace::setKey(SharedKey key)
{
    if (key == m_key)
        return;
    m_key = std::move(key);
    if (m_key)
        removeKeyFromIvs();
    emit keyChanged();
}

void Workspace::removeKeyFromIvs()
{
    const Json settings = withoutKeyAsIv(m_state->settings, *m_key);
    const bool wasInSettings = settings != m_state->settings;
    for (const auto& setting : settings.items())
        setSetting(setting.key(), setting.value());
    const Story before = story();
    setStory(before);
    if (wasInSettings || story() != before)
        notify({Tone::Unsure,
                tr("An IV in this case was the key itself, so it was taken out. Its step now uses “the key as IV”.")});
}

bool Workspace::masked() const
{
    return valuesMasked();
}

void Workspace::setMasked(bool masked)
{
    if (masked == valuesMasked())
        return;
    setValuesMasked(masked);
    emit maskingChanged();
}

void Workspace::report(const Problem& problem)
{
    notify({Tone::Bad, shown(problem.sentence())});
}

Job* Workspace::newJob(QObject* parent)
{
    auto* job = new Job(parent);
    connect(job, &Job::started, this, &Workspace::jobStarted);
    connect(job, &Job::failed, this, &Workspace::report);
    std::erase_if(m_jobs, [](const QPointer<Job>& each) { return each.isNull(); });
    m_jobs.emplace_back(job);
    return job;
}

const Job* Workspace::runningJob() const
{
    const auto isShown = [](const Job* job) { return job && job->isRunning() && !job->label().isEmpty(); };
    if (isShown(&m_queue->job()))
        return &m_queue->job();
    const auto found = std::ranges::find_if(m_jobs, isShown);
    return found == m_jobs.end() ? nullptr : found->data();
}

void Workspace::cancel()
{
    if (runningJob() == &m_queue->job())
        return m_queue->cancel();
    // A copy, since whoever hears of it may make a job.
    for (const QPointer<Job>& job : std::vector(m_jobs)) {
        if (job && !job->label().isEmpty())
            job->cancel();
    }
}

bool Workspace::isWriting() const
{
    return m_queue->isBusy();
}

} // namespace inquest::ui
