#include "core/store/pasted_types.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/engines/type.h"
#include "core/read/declarations.h"

#include <fmt/format.h>

namespace inquest {
namespace {

/// For each of the table's columns, its declaration or null.
using Declarations = std::vector<const ColumnInfo*>;

const ColumnInfo* declarationOf(std::string_view name, const DeclaredTable& declared)
{
    // Hive heads its results with table.column.
    for (const std::string_view spelling : {name, name.substr(name.rfind('.') + 1)})
        for (const ColumnInfo& column : declared.columns)
            if (equalIgnoringCase(column.name, spelling))
                return &column;
    return nullptr;
}

Declarations matchColumns(const TableInfo& table, const DeclaredTable& declared)
{
    bool inOrder = table.columns.size() == declared.columns.size();
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        inOrder = inOrder && table.columns[column].name == fmt::format("column{}", column + 1);
    Declarations matches;
    for (const ColumnInfo& column : table.columns)
        matches.push_back(inOrder ? &declared.columns[matches.size()] : declarationOf(column.name, declared));
    return matches;
}

Declarations bestMatch(const TableInfo& table, const std::vector<DeclaredTable>& candidates)
{
    Declarations best;
    std::ptrdiff_t mostFound = 0;
    bool tied = false;
    for (const DeclaredTable& declared : candidates) {
        Declarations matches = matchColumns(table, declared);
        const std::ptrdiff_t found = std::ssize(matches) - std::ranges::count(matches, nullptr);
        if (found > 0 && equalIgnoringCase(declared.name, table.name))
            return matches;
        tied = found == mostFound || (tied && found < mostFound);
        if (found > mostFound) {
            best = matches;
            mostFound = found;
        }
    }
    if (mostFound == 0)
        fail(fmt::format("What was pasted declares no column of {}.", table.name));
    if (tied)
        fail(fmt::format("More than one of the pasted tables could be {}.", table.name), "Copy only its own.");
    return best;
}

std::string listedBriefly(std::vector<std::string> items)
{
    constexpr std::size_t most = 5;
    if (const std::size_t count = items.size(); count > most) {
        items.resize(most);
        items.back() = fmt::format("{} more", count - most + 1);
    }
    return listed(items);
}

} // namespace

PastedTypes typesFromPaste(const TableInfo& table, std::string_view text)
{
    const std::vector<DeclaredTable> candidates = parseDeclarations(text);
    const Declarations matches = bestMatch(table, candidates);
    PastedTypes pasted;
    std::vector<std::string> missing;
    std::vector<std::string> unknown;
    for (const ColumnInfo& column : table.columns) {
        const ColumnInfo* declared = matches[pasted.types.size()];
        const std::optional<Type> type = declared ? parseType(declared->declaredType) : std::nullopt;
        pasted.types.push_back(type ? typeName(*type) : column.declaredType);
        if (!declared)
            missing.push_back(column.name);
        else if (!type)
            unknown.push_back(fmt::format("{} ({})", column.name, declared->declaredType));
    }
    pasted.summary = fmt::format("Declared {} of the {} of {}.", matches.size() - missing.size() - unknown.size(),
                                 counted(matches.size(), "column"), table.name);
    if (!missing.empty())
        pasted.summary += fmt::format(" The paste does not have {}.", listedBriefly(missing));
    if (!unknown.empty())
        pasted.summary += fmt::format(" Inquest has no type for {}.", listedBriefly(unknown));
    if (!missing.empty() || !unknown.empty())
        pasted.tone = Tone::Unsure;
    return pasted;
}

} // namespace inquest
