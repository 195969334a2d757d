#pragma once

#include "core/read/open.h"

namespace inquest::read {

/// Cells in one batch, at most: few enough to stay in the cache.
inline constexpr std::size_t cellsPerBatch = std::size_t{1} << 16;

/// Counts something odd, and keeps the first few places.
class Tally {
public:
    /// `place` is called only while its answer is of use.
    template <typename Place>
    void add(const Place& place)
    {
        if (++m_count <= 5)
            m_places.push_back(place());
    }
    [[nodiscard]] std::uint64_t count() const { return m_count; }
    /// "line 4", "lines 4, 9 and 12", "lines 1, 2, 3, 4, 5 and 80 more"
    [[nodiscard]] std::string places(std::string_view noun) const;

private:
    std::uint64_t m_count = 0;
    std::vector<std::uint64_t> m_places;
};

std::unique_ptr<FileTable> openDelimited(const Input& input, const ReadOptions& options, const Progress& progress);

} // namespace inquest::read
