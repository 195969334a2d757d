#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inquest {

/// A query of the plain form. Names are as written, without quotes: match them to tables and columns in any case.
struct JoinQuery {
    enum class Kind { Inner, Left, Anti, NotIn };
    struct Table {
        std::string name; ///< Without its schema.
        std::string alias;
    };
    struct Key {
        std::string leftColumn;
        std::string rightColumn;
        bool operator==(const Key&) const = default;
    };

    Table left; ///< The one whose rows are kept: a RIGHT JOIN is turned around.
    Table right;
    std::vector<Key> keys;
    Kind kind = Kind::Inner;
    std::vector<std::string> assumptions; ///< Sentences to show.
};

/// Reads two tables joined on equalities, perhaps with IS NULL, NOT IN or NOT EXISTS. For anything else it fails, and
/// quotes the part that was not understood.
JoinQuery parseJoinQuery(std::string_view sql);

} // namespace inquest
