#pragma once

#include "core/base/column.h"
#include "core/text/reveal.h"

#include <vector>

namespace inquest {

/// Finds what was typed in cells, in either ASCII case: as it stands, and with escapes such as \r undone.
class Searcher {
public:
    explicit Searcher(std::string_view search);

    ByteRange matchIn(std::string_view cell);
    /// Sets the mark of each row that has a match.
    void markRows(const Column& column, std::vector<char>& marks);

private:
    const std::string& fold(std::string_view text);
    /// The length of the folded text where there is no match.
    [[nodiscard]] std::size_t find(std::string_view wanted, std::size_t from) const;

    std::string m_folded;
    std::vector<std::string> m_wanted;
};

} // namespace inquest
