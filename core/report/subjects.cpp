#include "core/report/subjects.h"

#include "core/base/problem.h"
#include "core/join/encrypted_view.h"
#include "core/store/story.h"
#include "core/store/table_view.h"

namespace inquest::report {
namespace {

constexpr std::size_t tablesPairedUp = 4;

/// Some pair of columns is always the likeliest key, so it takes rows that meet to believe in one.
bool isPlausible(const JoinAnalysis& analysis)
{
    const Diagnosis& diagnosis = analysis.diagnosis;
    const std::size_t fewerRows = std::min(diagnosis.keys->rows(Side::Left), diagnosis.keys->rows(Side::Right));
    std::uint64_t meeting =
        std::max(diagnosis.written.matching->matchedLeftRows(), diagnosis.intended.matching->matchedLeftRows());
    for (const Finding& finding : diagnosis.findings) {
        if (const std::optional<Cause> cause = causeWithId(finding.cause); cause && (only(*cause) & lostForGood) != 0)
            meeting += finding.rows;
    }
    return meeting > 0 && meeting * 20 >= fewerRows;
}

std::vector<PageView> suggestedJoins(Bench& bench, std::vector<TableInfo> tables, const std::string& engine,
                                     const Progress& progress)
{
    tables.resize(std::min(tables.size(), tablesPairedUp));
    std::vector<PageView> views;
    for (std::size_t right = 1; right < tables.size(); ++right) {
        for (std::size_t left = 0; left < right; ++left) {
            JoinView view{.spec = {.tables = {tables[left].name, tables[right].name}}};
            view.spec.engine = engine.empty() ? view.spec.engine : engine;
            const Result<JoinState> state = attempt([&] {
                return openJoin(*bench.file, view, nullptr, tables.size() == 2 ? progress : progress.silent());
            });
            if (state && isPlausible(*state->analysis)) {
                bench.join = *state;
                views.push_back({"join", joinViewToJson(state->view), true});
            }
        }
    }
    return views;
}

} // namespace

std::vector<PageView> viewsToReport(Bench& bench, const Json& settings, const std::string& engine,
                                    const Progress& progress)
{
    const auto saved = [&](std::string_view page) { return settings.value(viewSetting(page), Json::object()); };
    std::vector<PageView> views;
    if (Result<BytesView> bytes = attempt([&] { return bytesViewFromJson(saved("bytes")); });
        bytes && bytes->hasJoin() && bytes->subjectSteps.size() + bytes->againstSteps.size() > 0) {
        bytes->tab = BytesView::Tab::Matches;
        views.push_back({"bytes", bytesViewToJson(*bytes)});
    }
    if (const Result<JoinView> join = attempt([&] { return joinViewFromJson(saved("join")); });
        !join || !join->spec.tables.right.empty())
        views.push_back({"join", saved("join")});

    const std::vector<TableInfo> tables = bench.file->tables();
    splits::View loading = attempt([&] { return splits::viewFromJson(saved("splits")); }).value_or(splits::View());
    if (loading.evidence.empty() && loading.pathTables.empty()) {
        for (const TableInfo& table : tables) {
            if (splits::isPathResult(table.columns))
                loading.pathTables.push_back(table.name);
        }
    }
    // What was recorded comes before what might have been.
    if (!loading.evidence.empty() || !loading.pathTables.empty())
        loading.tab = splits::View::Tab::Recorded;
    loading.playhead.reset();
    if (loading.tab == splits::View::Tab::WhatIf || !loading.evidence.empty() || !loading.pathTables.empty())
        views.push_back({"splits", splits::viewToJson(loading)});
    return views.empty() ? suggestedJoins(bench, tables, engine, progress) : views;
}

void noteColumnsInPlay(Bench& bench, const PageView& shown)
{
    if (shown.page == "join") {
        const JoinSpec spec = joinViewFromJson(shown.view).spec;
        for (const KeyPair& key : spec.keys) {
            for (const Side side : bothSides)
                bench.columnsInPlay[spec.tables[side]].insert(key[side].column);
        }
    } else if (shown.page == "bytes") {
        const BytesView view = bytesViewFromJson(shown.view);
        for (const ColumnName& name : {view.subject, view.against})
            bench.columnsInPlay[name.table].insert(name.column);
    } else if (shown.page == "tables") {
        const TableView view = tableViewFromJson(shown.view);
        for (const std::optional<std::size_t> column : {view.sortColumn, view.searchColumn}) {
            if (column)
                bench.columnsInPlay[view.table].insert(bench.file->openTable(view.table)->columns().at(*column).name);
        }
    }
}

} // namespace inquest::report
