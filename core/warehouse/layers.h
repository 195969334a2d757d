#pragma once

#include <string>
#include <vector>

namespace inquest::warehouse {

/// An expression on the rows of one table.
struct Term {
    std::string sql;
    std::size_t layer = 0; ///< The first that has all the columns which it names.
    bool isName = false;

    /// Another expression, made of this one.
    [[nodiscard]] Term into(std::string outer) const { return outer == sql ? *this : Term{std::move(outer), layer}; }
};

/// SELECTs that each add columns to the one before, so that no expression has to be written twice.
class Layers {
public:
    /// Makes it a column.
    Term name(const Term& term, const std::string& name);
    /// The same, under a name of no meaning, unless it has one.
    Term named(const Term& term);

    /// For a WITH clause. The last is called `name`, and the first reads `source`.
    [[nodiscard]] std::vector<std::string> definitions(const std::string& name, const std::string& source) const;

private:
    std::vector<std::vector<std::string>> m_columns;
    int m_unnamed = 0;
};

} // namespace inquest::warehouse
