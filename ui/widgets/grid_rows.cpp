#include "ui/widgets/grid_rows.h"

#include "ui/widgets/text.h"

namespace inquest::ui {
namespace {

constexpr std::uint64_t windowRows = 64;

} // namespace

GridRows::GridRows()
{
    connect(&m_job, &Job::failed, this, [this](const Problem& problem) {
        m_error = shown(problem.sentence());
        emit arrived();
    });
}

void GridRows::reset(std::vector<GridRow> rows)
{
    reset(rows.size(), nullptr);
    m_windows[0] = std::move(rows);
}

void GridRows::reset(std::uint64_t count, GridFetch fetch)
{
    m_job.abandon();
    m_count = count;
    m_fetch = fetch ? freedInBackground(std::move(fetch)) : nullptr;
    m_windows.clear();
    m_error.clear();
}

void GridRows::want(std::uint64_t first, std::uint64_t count)
{
    if (!m_fetch)
        return;
    m_wantedBegin = first / windowRows * windowRows;
    m_wantedEnd = std::min(m_count, first + count + windowRows / 2);
    std::erase_if(m_windows, [this](const auto& window) {
        return window.first + 4 * windowRows < m_wantedBegin || window.first > m_wantedEnd + 4 * windowRows;
    });
    fetchNext();
}

void GridRows::fetchNext()
{
    // One at a time, so that dragging the scroll bar leaves no queue behind.
    if (m_job.isRunning() || !m_error.isEmpty())
        return;
    std::uint64_t first = m_wantedBegin;
    while (first < m_wantedEnd && m_windows.contains(first))
        first += windowRows;
    if (first >= m_wantedEnd) {
        if (m_wantedBegin == 0 || m_windows.contains(m_wantedBegin - windowRows))
            return;
        first = m_wantedBegin - windowRows;
    }
    m_job.run(
        {},
        [fetch = m_fetch, first, count = std::min(windowRows, m_count - first)](const Progress&) {
            return (*fetch)(first, count);
        },
        [this, first](const std::shared_ptr<std::vector<GridRow>>& rows) {
            m_windows[first] = std::move(*rows);
            fetchNext();
            emit arrived();
        });
}

const GridRow* GridRows::find(std::uint64_t row) const
{
    auto window = m_windows.upper_bound(row);
    if (window == m_windows.begin())
        return nullptr;
    --window;
    return row - window->first < window->second.size() ? &window->second[row - window->first] : nullptr;
}

} // namespace inquest::ui
