#include "ui/splits/details_card.h"

#include "ui/widgets/chips.h"
#include "ui/widgets/grid.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>

namespace inquest::ui {
namespace {

Value countValue(std::optional<std::uint64_t> count)
{
    return count ? Value::words(number(*count)) : Value::remark(DetailsCard::tr("not known"));
}

/// Short lists are filled at once, so that they do not flicker from step to step.
void setGridRows(Grid& grid, std::vector<GridColumn> columns, std::size_t count,
                 const std::function<GridRow(std::size_t)>& rowAt)
{
    const auto fetch = [rowAt](std::uint64_t first, std::size_t rows) {
        std::vector<GridRow> fetched;
        for (std::size_t index = first; index < first + rows; ++index)
            fetched.push_back(rowAt(index));
        return fetched;
    };
    if (count <= 300)
        grid.setRows(std::move(columns), fetch(0, count));
    else
        grid.setRows(std::move(columns), count, fetch);
}

GridRow partitionRow(const splits::PartitionTally& partition)
{
    const bool wrong = partition.missing() || partition.duplicated();
    const Value times = wrong ? Value::words(withSign(Tone::Bad, number(partition.listed)), Tone::Bad)
                        : partition.listed == 0 && partition.pending > 0 ? Value::remark(DetailsCard::tr("not yet"))
                        : partition.empty                                ? Value::remark(DetailsCard::tr("empty"))
                                                                         : Value::words(number(partition.listed));
    return {{Value::words(partition.name), countValue(partition.rows), times, countValue(partition.counted())},
            wrong ? Tone::Bad : Tone::Neutral};
}

} // namespace

DetailsCard::DetailsCard(QWidget* parent)
    : Card({}, parent),
      m_lists(new ChipBar(QStringLiteral("lists"), ChipBar::Look::Filters)),
      m_count(new Label({}, "strong")),
      m_grid(new Grid(QStringLiteral("details"), tr("Details of the run")))
{
    m_count->setObjectName(QStringLiteral("runningCount"));
    auto* header = new QHBoxLayout;
    header->addWidget(m_lists, 1);
    header->addWidget(m_count);
    body()->addLayout(header);
    body()->addWidget(m_grid, 1);
    connect(m_lists, &ChipBar::clicked, this, &DetailsCard::showList);
    connect(m_grid, &Grid::currentRowChanged, this, &DetailsCard::rowPicked);
}

void DetailsCard::setScene(std::shared_ptr<const splits::Scene> scene)
{
    const std::optional<std::uint64_t> row = m_grid->currentRow();
    const bool sameWays = m_scene && m_scene->exploration == scene->exploration && m_scene->seen == scene->seen;
    m_scene = std::move(scene);
    m_playhead = m_scene->view.playhead;
    std::vector<ChipInfo> lists = {{"partitions", tr("Partitions").toStdString()}};
    if (m_scene->timeline && m_scene->timeline->inferred)
        lists.push_back(
            {"lines", (m_scene->analysis->recording.isTrace ? tr("Events") : tr("Log lines")).toStdString()});
    if (!m_scene->explanations.empty())
        lists.push_back({"ways", tr("Counts seen").toStdString()});
    if (!m_scene->notices.empty())
        lists.push_back({"notes", tr("Notes (%1)").arg(m_scene->notices.size()).toStdString()});
    const bool kept = std::ranges::find(lists, m_lists->current(), &ChipInfo::id) != lists.end();
    const std::string id = kept ? m_lists->current() : "partitions";
    m_lists->setChips(std::move(lists));
    showList(id);
    if (id == "ways" && sameWays) {
        const QSignalBlocker quiet(m_grid);
        m_grid->setCurrentRow(row);
    }
}

void DetailsCard::setPlayhead(std::optional<std::size_t> playhead)
{
    m_playhead = playhead;
    followPlayhead();
}

void DetailsCard::showList(const std::string& id)
{
    m_lists->setCurrent(std::string(id));
    m_grid->clear();
    if (id == "lines")
        fillLines();
    else if (id == "ways")
        fillWays();
    else if (id == "notes")
        fillNotes();
    followPlayhead();
}

void DetailsCard::followPlayhead()
{
    const splits::Outcome outcome = m_scene->outcomeAt(m_playhead);
    const std::optional<std::uint64_t> count = outcome.countSoFar();
    const std::optional<std::uint64_t> truth = outcome.trueCount();
    QString text = !count || (!truth && !outcome.complete) ? QString()
                   : outcome.complete                      ? tr("count(*) %1").arg(number(*count))
                                                           : tr("count(*) so far %1").arg(number(*count));
    m_count->setText(count && truth ? tr("%1 · true %2").arg(text, number(*truth)) : text);

    const QSignalBlocker quiet(m_grid);
    if (m_lists->current() == "partitions") {
        fillPartitions();
    } else if (m_lists->current() == "lines") {
        const std::size_t playhead = m_playhead.value_or(m_scene->timeline->steps.size());
        m_grid->setCurrentRow(std::ranges::find(*m_stepsByLine, playhead - 1) - m_stepsByLine->begin());
    }
}

void DetailsCard::fillPartitions()
{
    const auto outcome = std::make_shared<splits::Outcome>(m_scene->outcomeAt(m_playhead));
    const std::uint64_t top = m_grid->topRow();
    const bool fresh = m_grid->rowCount() == 0;
    setGridRows(*m_grid, {{tr("Partition")}, {tr("Rows")}, {tr("Times listed")}, {tr("Counted")}},
                outcome->partitions.size(),
                [outcome](std::size_t index) { return partitionRow(outcome->partitions[index]); });
    const auto wrong = std::ranges::find_if(outcome->partitions, [](const splits::PartitionTally& partition) {
        return partition.missing() || partition.duplicated();
    });
    m_grid->setTopRow(fresh && wrong != outcome->partitions.end() ? wrong - outcome->partitions.begin() : top);
}

void DetailsCard::fillLines()
{
    m_stepsByLine = std::make_shared<std::vector<std::uint32_t>>(m_scene->timeline->stepsByLine());
    const splits::Recording& recording = m_scene->analysis->recording;
    setGridRows(*m_grid,
                {{recording.isTrace ? tr("Event") : tr("Line")},
                 {tr("Step"), tr("inferred")},
                 {tr("Thread")},
                 {tr("Message")},
                 {tr("In full")}},
                m_stepsByLine->size(), [scene = m_scene, order = m_stepsByLine](std::size_t row) {
                    const splits::Recording& source = scene->analysis->recording;
                    const splits::Step& step = scene->timeline->steps[(*order)[row]];
                    const bool faulty = step.overwrites() || step.wrong();
                    return GridRow{
                        {Value::words(number(source.lineNumbers[step.line])),
                         Value::words(number((*order)[row] + 1) + (faulty ? u' ' + toneSign(Tone::Bad) : QString())),
                         Value::words(scene->timeline->lanes[step.lane].name),
                         Value::words(source.messageOf(step.line)), Value::words(source.lines.text(step.line))},
                        faulty ? Tone::Bad : Tone::Neutral};
                });
}

void DetailsCard::fillWays()
{
    const splits::Scenario& scenario = m_scene->view.scenario;
    std::vector<GridRow> rows;
    m_ways.clear();
    for (const splits::CountExplanation& explanation : m_scene->explanations) {
        const Value count = Value::words(number(explanation.count));
        if (explanation.listings.empty()) {
            rows.push_back({{count, Value::words(describe(scenario, explanation))}, Tone::Unsure});
            m_ways.push_back(nullptr);
        }
        for (const splits::Listing& listing : explanation.listings) {
            rows.push_back({{count, Value::words(describeListing(scenario, listing))}});
            m_ways.push_back(&listing);
        }
    }
    m_grid->setRows({{tr("Count")}, {tr("It fits if"), tr("simplest first; pick one to replay it")}}, std::move(rows));
}

void DetailsCard::fillNotes()
{
    std::vector<GridRow> rows;
    for (const Finding& notice : m_scene->notices) {
        rows.push_back(
            {{Value::words(notice.summary)}, notice.severity == Severity::Note ? Tone::Neutral : Tone::Unsure});
        if (!notice.detail.empty())
            rows.push_back({{Value::remark(shown(notice.detail))}});
    }
    m_grid->setRows({{tr("Note")}}, std::move(rows));
}

void DetailsCard::rowPicked()
{
    const std::optional<std::uint64_t> row = m_grid->currentRow();
    if (row && m_lists->current() == "lines")
        emit playheadPicked((*m_stepsByLine)[*row] + 1);
    else if (row && m_lists->current() == "ways" && m_ways[*row])
        emit listingPicked(splits::Listing(*m_ways[*row]));
}

void fillFileGrid(Grid& grid, const std::shared_ptr<const splits::Scene>& scene)
{
    if (scene->paths->runs.size() == 1) {
        grid.setHint(DetailsCard::tr(
            "Every file stands beside its own partition. Load a second run to compare them file by file."));
        setGridRows(grid, {{DetailsCard::tr("The files of")}, {DetailsCard::tr("Were read as")}},
                    scene->runs()[0].misloads.size(), [scene](std::size_t row) {
                        const splits::Outcome& run = scene->runs()[0];
                        return GridRow{{Value::words(run.partitions[run.misloads[row].listed].name),
                                        Value::words(run.partitions[run.misloads[row].partition].name)}};
                    });
        return;
    }
    grid.setHint(DetailsCard::tr("The runs counted the same rows from every file."));
    std::vector<GridColumn> columns = {{DetailsCard::tr("File")}};
    for (const splits::Outcome& run : scene->runs())
        columns.push_back({shown(run.query), DetailsCard::tr("rows")});
    setGridRows(grid, std::move(columns), scene->paths->files.size(), [scene](std::size_t index) {
        const splits::FileDifference& file = scene->paths->files[index];
        GridRow row{{Value::words(file.path)}};
        for (const std::uint64_t rows : file.rows)
            row.cells.push_back(rows == 0 ? Value::remark(DetailsCard::tr("not read")) : Value::words(number(rows)));
        return row;
    });
}

} // namespace inquest::ui
