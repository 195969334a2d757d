#include "core/join/join_view.h"

#include "core/join/steps.h"

namespace inquest {

Json joinViewToJson(const JoinView& view)
{
    Json json{{"join", joinSpecToJson(view.spec)}, {"filter", view.filter}};
    if (view.fix) {
        json["fix"] = Json::array();
        for (const auto& steps : *view.fix)
            json["fix"].push_back({{"left", stepsToJson(steps.left)}, {"right", stepsToJson(steps.right)}});
    }
    if (!view.otherEngine.empty())
        json["other_engine"] = view.otherEngine;
    if (!view.search.empty())
        json["search"] = view.search;
    if (view.row)
        json["row"] = *view.row;
    return json;
}

JoinView joinViewFromJson(const Json& json)
{
    JoinView view{.spec = joinSpecFromJson(json.value("join", Json::object()))};
    if (json.contains("fix")) {
        view.fix.emplace();
        for (const Json& steps : json["fix"])
            view.fix->push_back({stepsFromJson(steps.at("left")), stepsFromJson(steps.at("right"))});
        view.fix->resize(view.spec.keys.size());
    }
    if (json.contains("other_engine"))
        view.otherEngine = findEngine(json["other_engine"].get<std::string>()).id();
    view.filter = json.value("filter", view.filter);
    view.search = json.value("search", "");
    if (json.contains("row"))
        view.row = json["row"].get<Row>();
    return view;
}

} // namespace inquest
