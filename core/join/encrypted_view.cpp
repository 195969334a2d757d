#include "core/join/encrypted_view.h"

#include "core/base/problem.h"
#include "core/join/steps.h"

namespace inquest {
namespace {

constexpr std::array<std::string_view, 4> bytesTabIds{"values", "hive", "cipher", "matches"};

Json columnNameToJson(const ColumnName& name)
{
    return {{"table", name.table}, {"column", name.column}};
}

ColumnName columnNameFromJson(const Json& json)
{
    return {json.value("table", ""), json.value("column", "")};
}

KeySide keySideOf(const ColumnName& name, std::span<const ColumnInfo> columns, const std::vector<Step>& steps)
{
    const auto found = std::ranges::find(columns, name.column, &ColumnInfo::name);
    return {.column = name.column,
            .type = found == columns.end() ? Type() : parseType(found->declaredType).value_or(Type()),
            .steps = steps};
}

} // namespace

JoinSpec BytesView::joinSpec(std::span<const ColumnInfo> subjectColumns,
                             std::span<const ColumnInfo> againstColumns) const
{
    return {
        .tables = {subject.table, against.table},
        .keys = {{keySideOf(subject, subjectColumns, subjectSteps), keySideOf(against, againstColumns, againstSteps)}},
        .engine = engine};
}

std::vector<Step> BytesView::stepsBeforeCipher() const
{
    const auto ends = [](const Step& step) { return step.kind == StepKind::Encrypt || !takesText(step.kind); };
    return {againstSteps.begin(), std::ranges::find_if(againstSteps, ends)};
}

std::optional<Recipe> BytesView::recipe() const
{
    const auto found = std::ranges::find(againstSteps, StepKind::Encrypt, &Step::kind);
    return found == againstSteps.end() ? std::nullopt : std::optional(found->recipe);
}

std::string_view bytesTabId(BytesView::Tab tab)
{
    return bytesTabIds.at(static_cast<std::size_t>(tab));
}

BytesView::Tab findBytesTab(std::string_view id)
{
    return static_cast<BytesView::Tab>((std::ranges::find(bytesTabIds, id) - bytesTabIds.begin()) %
                                       std::ssize(bytesTabIds));
}

Json bytesViewToJson(const BytesView& view)
{
    Json json{{"subject", columnNameToJson(view.subject)},
              {"against", columnNameToJson(view.against)},
              {"engine", view.engine},
              {"iv", view.iv},
              {"tab", bytesTabId(view.tab)},
              {"filter", view.filter},
              {"hive_format", view.hiveFormat},
              {"match_titles", view.matchTitles}};
    json["subject"]["steps"] = stepsToJson(view.subjectSteps);
    json["against"]["steps"] = stepsToJson(view.againstSteps);
    if (view.row)
        json["row"] = *view.row;
    if (view.compared) {
        json["compared"] = columnNameToJson(view.compared->column);
        json["compared"]["row"] = view.compared->row;
    }
    return json;
}

BytesView bytesViewFromJson(const Json& json)
{
    const Json subject = json.value("subject", Json::object());
    const Json against = json.value("against", Json::object());
    BytesView view{.subject = columnNameFromJson(subject),
                   .against = columnNameFromJson(against),
                   .subjectSteps = stepsFromJson(subject.value("steps", Json::array())),
                   .againstSteps = stepsFromJson(against.value("steps", Json::array())),
                   .iv = json.value("iv", ""),
                   .tab = findBytesTab(json.value("tab", "")),
                   .filter = json.value("filter", ""),
                   .hiveFormat = json.value("hive_format", ""),
                   .matchTitles = json.value("match_titles", std::map<std::string, std::string>())};
    view.engine = findEngine(json.value("engine", view.engine)).id();
    if (json.contains("row"))
        view.row = json["row"].get<std::uint32_t>();
    if (json.contains("compared"))
        view.compared = {columnNameFromJson(json["compared"]), json["compared"].value("row", 0U)};
    return view;
}

Json bytesViewOn(const Json& saved, const ColumnName& subject, std::optional<std::uint32_t> row)
{
    BytesView view = attempt([&] { return bytesViewFromJson(saved); }).value_or(BytesView());
    view.subject = subject;
    view.tab = BytesView::Tab::Values;
    view.filter.clear();
    view.row = row;
    return bytesViewToJson(view);
}

} // namespace inquest
