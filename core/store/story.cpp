#include "core/store/story.h"

#include "core/base/problem.h"

namespace inquest {
namespace {

Json questionToJson(const StoryQuestion& question)
{
    Json choices = Json::array();
    for (const StoryChoice& choice : question.choices)
        choices.push_back(
            {{"text", choice.text}, {"right", choice.right}, {"why", choice.why}, {"check", choice.check}});
    return {{"prompt", question.prompt}, {"choices", choices}, {"conceals", question.conceals}};
}

StoryQuestion questionFromJson(const Json& json)
{
    StoryQuestion question{.prompt = json.value("prompt", ""), .conceals = json.value("conceals", false)};
    for (const Json& choice : json.value("choices", Json::array()))
        question.choices.push_back({choice.value("text", ""), choice.value("right", false), choice.value("why", ""),
                                    choice.value("check", "")});
    return question;
}

} // namespace

std::string viewSetting(std::string_view page)
{
    return "view/" + std::string(page);
}

Json storyToJson(const Story& story)
{
    Json steps = Json::array();
    for (const StoryStep& step : story.steps) {
        steps.push_back({{"title", step.title}, {"note", step.note}, {"page", step.page}, {"view", step.view}});
        if (step.question)
            steps.back()["question"] = questionToJson(*step.question);
    }
    return {{"title", story.title}, {"steps", steps}, {"lesson", story.lesson}};
}

Story storyFromJson(const Json& json)
{
    if (json.is_null())
        return {};
    try {
        Story story{.title = json.value("title", ""), .lesson = json.value("lesson", "")};
        for (const Json& step : json.value("steps", Json::array())) {
            story.steps.push_back(
                {step.value("title", ""), step.value("note", ""), step.value("page", ""), step.value("view", Json())});
            if (step.contains("question"))
                story.steps.back().question = questionFromJson(step["question"]);
        }
        return story;
    } catch (const Json::exception&) {
        fail("The story in this case is damaged.", "Its tables are not affected.");
    }
}

} // namespace inquest
