#pragma once

#include "core/report/document.h"
#include "core/report/quotations.h"
#include "core/store/case_file.h"
#include "core/text/reveal.h"

#include <map>
#include <set>

namespace inquest::report {

/// Whatever may hold a value goes through here on its way into a document. When it is off, it hides nothing.
class Masker {
public:
    Masker(bool on, std::span<const TableInfo> tables);

    /// A cell. A long one loses some of its middle, but neither its end nor the start of its mark.
    [[nodiscard]] Span value(Cell cell, ByteRange mark = {}) const;

    /// From now on, sentences and prose say `standIn` for `text`.
    void replace(std::string text, std::string standIn);
    /// Partitions are named by values. Gives each a stand-in, such as dt=••••••••21, that no other has.
    void replacePartitions(const std::set<std::string>& names);
    /// One of the product's own, which holds no values but those given to `replace`.
    [[nodiscard]] std::string sentence(std::string_view text) const;

    /// Has `learnQuotedCells` take this for a cell too: a value that was typed, such as a search.
    void hideInProse(std::string_view value);
    /// Finds the cells of the case that `texts` quote, whole or in part, for `prose`.
    void learnQuotedCells(const CaseFile& file, const std::vector<std::string>& texts, const Progress& progress);
    /// What a person wrote. Hides what it quotes, and any number that is long enough to be an id.
    [[nodiscard]] std::string prose(std::string_view text) const;

    /// Hides quoted text that names no table, column, type or engine, and numbers of three digits or more, and drops
    /// comments.
    [[nodiscard]] std::string sql(std::string_view text) const;

private:
    bool m_on;
    std::map<std::string, std::string, std::less<>> m_standIns;
    std::set<std::string> m_names; ///< Of tables, columns and engines, which are no secret. In lower case.
    std::vector<std::string> m_typedValues;
    Quotations m_quotations;
};

} // namespace inquest::report
