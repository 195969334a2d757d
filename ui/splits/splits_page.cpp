#include "ui/splits/splits_page.h"

#include "core/splits/recognise.h"
#include "core/store/splits_sources.h"
#include "ui/shell/workspace.h"
#include "ui/splits/counts_card.h"
#include "ui/splits/details_card.h"
#include "ui/splits/evidence_guide.h"
#include "ui/splits/replay_card.h"
#include "ui/splits/run_chips.h"
#include "ui/splits/settings_bar.h"
#include "ui/widgets/chips.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace inquest::ui {
namespace {

using splits::View;

bool claimsSplitsFile(const std::filesystem::path& path)
{
    const Input input = Input::file(path);
    return splits::looksLikePathResult(input) || splits::looksLikeRecording(input) || splits::looksLikeSizes(input);
}

const bool splitsPageAdded = addPage([] {
    return PageInfo{"splits", SplitsPage::tr("Splits"), 50, makePage<SplitsPage>, claimsSplitsFile};
});

} // namespace

SplitsPage::SplitsPage(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent),
      m_job(newJob()),
      m_chartJob(newJob()),
      m_sideJob(newJob()),
      m_settings(new SettingsBar(workspace)),
      m_verdict(newVerdictCard(m_job)),
      m_body(new QStackedWidget),
      m_guide(new EvidenceGuide),
      m_replay(new ReplayCard),
      m_filesCard(new Card(tr("Where the files went wrong"))),
      m_files(new Grid(QStringLiteral("files"), tr("Files that went wrong"))),
      m_details(new DetailsCard),
      m_counts(new CountsCard(newJob()))
{
    m_load = m_verdict->addButton(QStringLiteral("loadEvidence"), tr("Load evidence…"));
    setLook(m_load, "primary");
    m_load->hide();
    m_filesCard->body()->addWidget(m_files, 1);
    auto* upper = new QWidget;
    auto* either = new QVBoxLayout(upper);
    either->setContentsMargins(0, 0, 0, 0);
    either->addWidget(m_replay);
    either->addWidget(m_filesCard);
    QSplitter* work =
        newSplitter(QStringLiteral("splitsRows"), Qt::Vertical,
                    {upper, newSplitter(QStringLiteral("splitsColumns"), Qt::Horizontal, {m_details, m_counts})});
    work->setSizes({11'800, 8'200});
    m_body->addWidget(new QWidget);
    m_body->addWidget(m_work = work);
    m_body->addWidget(m_guide);
    auto* lines = new QVBoxLayout(this);
    lines->addWidget(m_settings);
    lines->addWidget(m_verdict);
    lines->addWidget(m_body, 1);
    connectParts();
}

void SplitsPage::connectParts()
{
    connect(m_settings, &SettingsBar::tabPicked, this, &SplitsPage::pickTab);
    connect(m_settings, &SettingsBar::edited, this, &SplitsPage::edit);
    connect(m_settings, &SettingsBar::evidencePicked, this, &SplitsPage::pickEvidence);
    connect(m_settings, &SettingsBar::sizesPicked, this, &SplitsPage::pickSizes);
    connect(m_settings, &SettingsBar::evidenceWanted, this, [this] { askForFile(FileUse::Evidence); });
    connect(m_load, &QPushButton::clicked, this, [this] { askForFile(FileUse::Evidence); });
    connect(m_settings, &SettingsBar::sizesWanted, this, [this] { askForFile(FileUse::Sizes); });
    connect(m_settings, &SettingsBar::traceWanted, this, &SplitsPage::exportTrace);
    connect(m_settings, &SettingsBar::guideToggled, this, [this](bool wanted) {
        m_guideWanted = wanted;
        showParts();
    });
    connect(m_guide, &EvidenceGuide::patternsChosen, this, [this](const std::string& patterns) {
        m_guideWanted = false;
        edit([&](View& view) { view.patterns = patterns; });
    });
    connect(m_verdict->chips(), &ChipBar::clicked, this, &SplitsPage::pickChip);
    connect(m_replay, &ReplayCard::scheduled, this, &SplitsPage::pickSchedule);
    connect(m_replay, &ReplayCard::playheadMoved, this, [this] { m_details->setPlayhead(m_replay->playhead()); });
    connect(m_details, &DetailsCard::playheadPicked, m_replay, &ReplayCard::goTo);
    connect(m_details, &DetailsCard::listingPicked, this, [this](const splits::Listing& listing) {
        pickSchedule(scheduleFor(m_scene->view.scenario, listing).value_or(splits::Schedule()));
    });
    connect(m_counts, &CountsCard::fixPicked, this, &SplitsPage::pickFix);
    connect(m_counts, &CountsCard::countPicked, this, &SplitsPage::pickCount);
    // What is on screen must never pass for the answer to a request that failed.
    connect(m_job, &Job::failed, this,
            [this] { m_view.tab == View::Tab::Recorded ? showParts() : m_body->setCurrentIndex(0); });
    connect(m_chartJob, &Job::cancelled, m_counts, &CountsCard::showCancelled);
    connect(m_job, &Job::cancelled, this, [this] { m_body->setCurrentIndex(0); });
}

View SplitsPage::currentView() const
{
    View view = m_view;
    if (m_sceneIsCurrent && m_scene->timeline)
        m_replay->saveTo(view);
    return view;
}

Json SplitsPage::view() const
{
    const View view = currentView();
    return view == View() ? Json::object() : viewToJson(view);
}

void SplitsPage::showView(const Json& json)
{
    View view = splits::viewFromJson(json);
    const std::vector<EvidenceInfo>& files = workspace().evidenceFiles();
    const bool arriving = m_arriving && m_arriving->name == view.evidence;
    if (!arriving && std::ranges::find(files, view.evidence, &EvidenceInfo::name) == files.end())
        view.evidence.clear();
    std::erase_if(view.pathTables, [this](const std::string& name) { return !workspace().table(name); });
    if (view.rowsTable && !view.rowsTable->empty() && !workspace().table(*view.rowsTable))
        view.rowsTable.reset();
    if (view.evidence.empty() && view.pathTables.empty() && !files.empty())
        view.evidence = files.front().name;
    request(std::move(view));
}

void SplitsPage::showItems(const std::vector<std::string>& names)
{
    if (!names.empty())
        pickEvidence(names.front());
}

void SplitsPage::edit(const std::function<void(View&)>& change)
{
    const View before = currentView();
    View view = before;
    change(view);
    if (view.scenario != before.scenario && view.schedule == before.schedule)
        view.schedule.reset();
    const auto runOf = [](const View& of) {
        return std::tie(of.tab, of.evidence, of.patterns, of.query, of.scenario, of.schedule);
    };
    if (runOf(view) != runOf(before))
        view.playhead.reset();
    if (std::tie(view.tab, view.evidence, view.query, view.scenario) !=
        std::tie(before.tab, before.evidence, before.query, before.scenario))
        view.from = view.to = 0;
    request(std::move(view));
}

void SplitsPage::request(View view)
{
    m_view = std::move(view);
    m_sceneIsCurrent = false;
    m_chartJob->abandon();
    m_sideJob->abandon();
    m_settings->showView(m_view, m_scene->rowsTable, m_guideWanted);
    m_guide->setPatterns(m_view.patterns, !m_view.evidence.empty());
    m_job->run(
        m_view.tab == View::Tab::WhatIf ? tr("Exploring every schedule") : tr("Reading the evidence"),
        [wanted = m_view, caseFile = workspace().caseFile(), arriving = m_arriving,
         previous = m_scene](const Progress& progress) {
            splits::Sources sources = splitsSources(caseFile);
            if (arriving && arriving->name == wanted.evidence)
                sources.evidence = [arriving](const std::string&) { return *arriving; };
            return sceneOf(wanted, sources, progress, *previous);
        },
        [this](const std::shared_ptr<splits::Scene>& scene) { showScene(scene); });
}

void SplitsPage::showScene(std::shared_ptr<const splits::Scene> scene)
{
    m_scene = std::move(scene);
    m_sceneIsCurrent = true;
    m_verdict->setVerdict(m_scene->verdict);
    m_verdict->chips()->setChips(runChips(m_scene->runs(), m_scene->run));
    m_verdict->chips()->setCurrent(std::to_string(m_scene->run));
    m_details->setScene(m_scene);
    m_counts->setScene(m_scene);
    if (m_scene->timeline)
        m_replay->setScene(m_scene);
    else if (m_scene->paths)
        fillFileGrid(*m_files, m_scene);
    (m_scene->timeline ? m_filesCard : m_replay)->hide();
    (m_scene->timeline ? m_replay : m_filesCard)->show();
    showParts();
    if (m_scene->charted && !m_scene->exploration)
        exploreInBackground();
}

void SplitsPage::showParts()
{
    const bool guide =
        m_view.tab == View::Tab::Recorded && (m_guideWanted || !m_sceneIsCurrent || m_scene->runs().empty());
    m_body->setCurrentWidget(guide ? m_guide : m_work);
    m_load->setVisible(guide);
    m_settings->offerActionsFor(m_sceneIsCurrent ? *m_scene : splits::Scene());
    m_settings->showView(m_view, m_scene->rowsTable, guide);
}

void SplitsPage::exploreInBackground()
{
    m_chartJob->run(
        tr("Finding every count"),
        [scene = m_scene](const Progress& progress) { return withExploration(*scene, progress); },
        [this](const std::shared_ptr<splits::Scene>& scene) {
            m_scene = scene;
            m_counts->setScene(m_scene);
        });
}

void SplitsPage::pickChip(const std::string& id)
{
    if (!m_sceneIsCurrent)
        return;
    const std::size_t run = runOfChip(id, m_scene->runs(), m_scene->run);
    m_guideWanted = false;
    edit([&](View& view) { view.query = m_scene->runs()[run].query; });
}

View SplitsPage::whatIfView() const
{
    const bool carries = m_sceneIsCurrent && m_view.tab == View::Tab::Recorded && m_scene->charted;
    View view = carries ? whatIfFrom(*m_scene) : m_view;
    view.tab = View::Tab::WhatIf;
    view.playhead.reset();
    view.from = view.to = 0;
    return view;
}

void SplitsPage::pickTab(View::Tab tab)
{
    // Numbers that the user has entered stay; otherwise "What if" starts from the recording.
    if (tab == View::Tab::WhatIf && m_view.tab != tab && m_view.scenario == View().scenario)
        request(whatIfView());
    else
        edit([tab](View& view) { view.tab = tab; });
}

void SplitsPage::pickFix(splits::Fix fix)
{
    View view = whatIfView();
    // The order that went wrong is replayed under the fix. One that went right would prove nothing.
    if (view.schedule && m_sceneIsCurrent && m_scene->outcomeAt({}).tone() == Tone::Bad)
        view.schedule = adaptSchedule(view.scenario, *view.schedule, fix);
    else
        view.schedule.reset();
    view.scenario.fix = fix;
    request(std::move(view));
}

void SplitsPage::pickCount(std::uint64_t count)
{
    if (!m_sceneIsCurrent)
        return;
    m_sideJob->run(
        tr("Finding the simplest schedule"),
        [exploration = m_scene->exploration, count](const Progress& progress) {
            return simplestSchedule(*exploration, count, progress);
        },
        [this](const std::shared_ptr<splits::Schedule>& schedule) {
            View view = whatIfView();
            view.schedule = *schedule;
            request(std::move(view));
        });
}

void SplitsPage::pickSchedule(const splits::Schedule& schedule)
{
    if (!m_sceneIsCurrent)
        return;
    // Only the timeline changes, which is quick, and the next click must find it there.
    m_view = currentView();
    m_view.schedule = schedule;
    m_view.playhead.reset();
    showScene(std::make_shared<splits::Scene>(sceneOf(m_view, {.revision = m_scene->revision}, {}, *m_scene)));
}

void SplitsPage::pickEvidence(const std::string& name)
{
    const std::vector<EvidenceInfo>& files = workspace().evidenceFiles();
    const bool isFile =
        (m_arriving && m_arriving->name == name) || std::ranges::find(files, name, &EvidenceInfo::name) != files.end();
    m_guideWanted = false;
    edit([&](View& view) {
        view.tab = View::Tab::Recorded;
        view.evidence = isFile ? name : "";
        view.pathTables = isFile ? std::vector<std::string>() : otherRunsOf(workspace(), name);
        if (!isFile)
            view.pathTables.insert(view.pathTables.begin(), name);
        view.rowsTable.reset();
        view.query.clear();
    });
}

void SplitsPage::pickSizes(const std::string& table)
{
    m_sideJob->run(
        tr("Reading the partitions"),
        [caseFile = workspace().caseFile(), table, threads = m_view.scenario.threads](const Progress& progress) {
            return scenarioOf(splits::PartitionSizes::read(*caseFile->openTable(table), progress), threads);
        },
        [this](const std::shared_ptr<splits::Scenario>& scenario) {
            edit([&](View& view) {
                view.tab = View::Tab::WhatIf;
                view.scenario = *scenario;
                view.seen.clear();
            });
        });
}

} // namespace inquest::ui
