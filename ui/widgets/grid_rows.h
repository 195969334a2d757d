#pragma once

#include "ui/widgets/job.h"
#include "ui/widgets/value.h"

#include <map>
#include <vector>

namespace inquest::ui {

struct GridRow {
    std::vector<Value> cells;
    Tone tone = Tone::Neutral; ///< Tints the row. Put `toneSign` or a word in a cell too.
};

/// Gives rows `first` to `first + count`, all of which exist. It runs on a worker, so it captures values, never a
/// widget, and may read the case. A Failure is shown in the grid.
using GridFetch = std::function<std::vector<GridRow>(std::uint64_t first, std::size_t count)>;

/// The rows near the screen, fetched in windows off the GUI thread.
class GridRows : public QObject {
    Q_OBJECT
public:
    GridRows();

    void reset(std::vector<GridRow> rows);
    void reset(std::uint64_t count, GridFetch fetch);
    /// Fetches what is missing of these rows, and forgets those far from them.
    void want(std::uint64_t first, std::uint64_t count);

    [[nodiscard]] std::uint64_t count() const { return m_count; }
    [[nodiscard]] const GridRow* find(std::uint64_t row) const;
    /// Why rows could not be fetched, or empty.
    [[nodiscard]] const QString& error() const { return m_error; }

signals:
    void arrived();

private:
    void fetchNext();

    std::uint64_t m_count = 0;
    std::shared_ptr<GridFetch> m_fetch;
    std::map<std::uint64_t, std::vector<GridRow>> m_windows; ///< By first row.
    std::uint64_t m_wantedBegin = 0;
    std::uint64_t m_wantedEnd = 0;
    QString m_error;
    Job m_job{this};
};

} // namespace inquest::ui
