#pragma once

#include "core/base/finding.h"

#include <cstdint>
#include <string>
#include <vector>

namespace inquest::read {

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
    /// Adds a note such as "2 rows with no cells: lines 4 and 9.", if anything was counted.
    void report(std::vector<Finding>& into, std::string cause, std::string_view noun, std::string_view what,
                std::string_view placeNoun, std::string detail = {}) const;

private:
    std::uint64_t m_count = 0;
    std::vector<std::uint64_t> m_places;
};

} // namespace inquest::read
