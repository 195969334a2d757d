#include "core/store/join_state.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/join/key_suggestion.h"

#include <fmt/format.h>

namespace inquest {
namespace {

const ColumnInfo* columnNamed(const TableInfo& table, std::string_view name)
{
    const auto found = std::ranges::find_if(
        table.columns, [&](const ColumnInfo& column) { return equalIgnoringCase(column.name, name); });
    return found == table.columns.end() ? nullptr : &*found;
}

const TableInfo& tableOfQuery(std::string_view name, const std::vector<std::string>& columns,
                              std::span<const TableInfo> tables)
{
    std::vector<const TableInfo*> fitting;
    for (const TableInfo& table : tables) {
        const auto missing =
            std::ranges::find_if(columns, [&](const auto& column) { return !columnNamed(table, column); });
        if (equalIgnoringCase(table.name, name) && missing != columns.end())
            fail(fmt::format("The table {} has no column named {}.", table.name, *missing));
        if (equalIgnoringCase(table.name, name))
            return table;
        if (missing == columns.end())
            fitting.push_back(&table);
    }
    if (fitting.size() != 1)
        fail(fmt::format("The case has no table named {}, and {} that has {}.", name,
                         fitting.empty() ? "none" : "more than one", listed(columns)),
             "Load it, or put the name of a loaded table in the query.");
    return *fitting.front();
}

} // namespace

std::optional<std::uint64_t> JoinState::selectedLine() const
{
    const std::vector<Row>& changed = sides->changed();
    const std::vector<Row>& examples = analysis->diagnosis.examples;
    for (const Row row : {view.row.value_or(noRow), changed.empty() ? noRow : changed.front(),
                          examples.empty() ? noRow : examples.front()}) {
        const std::optional<std::uint64_t> first = lines->firstLineOf(row);
        if (!first)
            continue;
        // A row's true matches come first, and it is the line after them that tells.
        const std::uint64_t after =
            *first + (lines->at(*first).left == row ? sides->partners(Side::Left, row).shared.size() : 0);
        const bool tells = view.filter != differencesFilter && after < lines->size() && lines->at(after).left == row;
        return tells ? after : *first;
    }
    return lines->size() > 0 ? std::optional<std::uint64_t>(0) : std::nullopt;
}

JoinState openJoin(const CaseFile& file, JoinView view, SharedKey secret, const Progress& progress,
                   const JoinState& earlier)
{
    const BySide<std::shared_ptr<StoredTable>> tables{file.openTable(view.spec.tables.left),
                                                      file.openTable(view.spec.tables.right)};
    const bool sameTables = earlier.analysis && std::ranges::all_of(bothSides, [&](Side side) {
                                return tables[side]->info().revision == earlier.tables[side]->info().revision;
                            });
    JoinState state = joinSources(*tables.left, *tables.right, std::move(view), std::move(secret), progress,
                                  sameTables ? earlier : JoinState());
    state.tables = tables;
    return state;
}

JoinState joinSources(RowSource& left, RowSource& right, JoinView view, SharedKey secret, const Progress& progress,
                      const JoinState& earlier)
{
    JoinState state{.secret = std::move(secret)};
    if (view.spec.keys.empty()) {
        const std::optional<KeyPair> key = suggestKey(left, right, {}, progress.silent());
        if (!key)
            fail("These tables have no columns to join on.");
        view.spec.keys = {*key};
    }
    state.declared = withDeclaredTypes(view.spec, left, right);

    const bool sameCells = earlier.analysis && hasSameKeyColumns(state.declared, earlier.declared);
    if (sameCells && state.declared == earlier.declared && state.secret == earlier.secret) {
        state.analysis = earlier.analysis;
    } else {
        auto raw =
            sameCells ? earlier.analysis->raw : JoinKeys::read(state.declared, left, right, progress.part(0, 0.5));
        state.analysis = std::make_shared<const JoinAnalysis>(
            analyseJoin(state.declared, std::move(raw), state.secret.get(), progress.part(sameCells ? 0 : 0.5, 0.9)));
    }

    const std::vector<Finding>& findings = state.analysis->diagnosis.findings;
    if (causeWithId(view.filter) && std::ranges::find(findings, view.filter, &Finding::cause) == findings.end())
        view.filter = allRowsFilter;
    const bool sameSides = state.analysis == earlier.analysis && view.fix == earlier.view.fix &&
                           view.otherEngine == earlier.view.otherEngine;
    state.sides =
        sameSides ? earlier.sides : std::make_shared<const SideBySide>(state.analysis, view, progress.silent());
    const bool sameLines = sameSides && view.filter == earlier.view.filter && view.search == earlier.view.search;
    state.lines = sameLines ? earlier.lines : std::make_shared<const JoinLines>(state.sides, view, progress.silent());
    state.view = std::move(view);
    return state;
}

bool hasSameKeyColumns(const JoinSpec& a, const JoinSpec& b)
{
    const auto columns = [](const KeyPair& key) { return std::pair(key.left.column, key.right.column); };
    return std::ranges::equal(a.keys, b.keys, {}, columns, columns);
}

JoinSpec withQuery(JoinSpec spec, const JoinQuery& query, std::span<const TableInfo> tables)
{
    spec.keys.assign(query.keys.size(), {});
    for (const Side side : bothSides) {
        std::vector<std::string> columns;
        for (const JoinQuery::Key& key : query.keys)
            columns.push_back(side == Side::Left ? key.leftColumn : key.rightColumn);
        const TableInfo& table = tableOfQuery((side == Side::Left ? query.left : query.right).name, columns, tables);
        spec.tables[side] = table.name;
        for (std::size_t key = 0; key < columns.size(); ++key)
            spec.keys[key][side] = {.column = columnNamed(table, columns[key])->name, .typeIsGuessed = true};
    }
    switch (query.kind) {
    case JoinQuery::Kind::Inner: spec.kind = JoinKind::Inner; break;
    case JoinQuery::Kind::Left: spec.kind = JoinKind::Left; break;
    case JoinQuery::Kind::Anti: spec.kind = JoinKind::Anti; break;
    case JoinQuery::Kind::NotIn: spec.kind = JoinKind::NotIn; break;
    }
    return spec;
}

} // namespace inquest
