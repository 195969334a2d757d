#pragma once

#include "core/base/column.h"
#include "core/read/number_styles.h"
#include "core/read/xml_package.h"

#include <span>
#include <vector>

namespace inquest::read {

struct SheetCell {
    std::size_t column = 0;
    std::string text;
    NumberStyle style = NumberStyle::Plain;
};

/// The sheets of an xlsx file, with each cell's stored text.
class Workbook {
public:
    /// Takes a row's number, from 1, and the cells that hold something. Returns whether to go on.
    using RowTaker = std::function<bool(std::uint64_t, std::span<const SheetCell>)>;

    Workbook(const Input& input, const Progress& progress);

    /// The visible ones first.
    [[nodiscard]] std::vector<std::string> sheetNames() const;
    /// Passes over empty rows. Returns how many formulas had no stored result.
    std::uint64_t readSheet(std::size_t sheet, const RowTaker& take, const Progress& progress) const;

private:
    friend class SheetHandler;
    struct Sheet {
        std::string name;
        std::string part;
        bool hidden = false;
    };

    XmlPackage m_package;
    std::vector<Sheet> m_sheets;
    Column m_strings;
    std::vector<NumberStyle> m_styles;
    bool m_countsFrom1904 = false;
};

} // namespace inquest::read
