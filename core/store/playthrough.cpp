#include "core/store/playthrough.h"

#include "core/base/problem.h"
#include "core/base/words.h"

#include <fmt/format.h>

namespace inquest {
namespace {

bool asksSomething(const StoryStep& step)
{
    return step.question && !step.question->choices.empty();
}

} // namespace

bool Playthrough::isOpen(const Story& story, std::size_t step) const
{
    const auto found = m_answers.find(step);
    return step < story.steps.size() && asksSomething(story.steps[step]) &&
           (found == m_answers.end() || !found->second.revealed);
}

bool Playthrough::isAsking(const Story& story) const
{
    return isOpen(story, m_step);
}

std::optional<std::size_t> Playthrough::choice(const Story& story) const
{
    const auto found = m_answers.find(m_step);
    if (found == m_answers.end() || hasEnded(story) || !asksSomething(story.steps[m_step]))
        return std::nullopt;
    const std::optional<std::size_t> chosen = found->second.choice;
    return chosen < story.steps[m_step].question->choices.size() ? chosen : std::nullopt;
}

const StoryStep* Playthrough::stepInView(const Story& story) const
{
    if (hasEnded(story) || (isAsking(story) && m_step == 0))
        return nullptr;
    const StoryStep& step = story.steps[isAsking(story) ? m_step - 1 : m_step];
    return step.page.empty() ? nullptr : &step;
}

std::optional<std::size_t> Playthrough::concealingStep(const Story& story) const
{
    for (std::size_t step = 0; step < story.steps.size(); ++step) {
        if (isOpen(story, step) && story.steps[step].question->conceals)
            return step;
    }
    return std::nullopt;
}

void Playthrough::answer(const Story& story, std::size_t choice)
{
    if (!isAsking(story) || choice >= story.steps[m_step].question->choices.size())
        return;
    const StoryQuestion& question = *story.steps[m_step].question;
    const bool right = question.choices[choice].right;
    Answer& given = m_answers[m_step];
    given = {choice, right && !given.choice, right || !question.conceals};
}

void Playthrough::forward(const Story& story)
{
    if (isAsking(story))
        m_answers[m_step].revealed = true;
    else if (!hasEnded(story))
        ++m_step;
}

void Playthrough::back()
{
    if (m_step > 0)
        --m_step;
}

std::string Playthrough::score(const Story& story) const
{
    const auto questions = static_cast<std::uint64_t>(std::ranges::count_if(story.steps, asksSomething));
    const auto right = std::ranges::count_if(m_answers, [](const auto& given) { return given.second.rightAtOnce; });
    return questions == 0 ? "" : fmt::format("{} of {} right", right, counted(questions, "answer"));
}

Json Playthrough::toJson() const
{
    Json answers = Json::array();
    for (const auto& [step, given] : m_answers) {
        answers.push_back({{"step", step}, {"right", given.rightAtOnce}, {"revealed", given.revealed}});
        if (given.choice)
            answers.back()["choice"] = *given.choice;
    }
    return {{"step", m_step}, {"answers", answers}};
}

Playthrough Playthrough::fromJson(const Json& json, const Story& story)
{
    const auto read = [&] {
        Playthrough saved;
        saved.m_step = std::min(json.at("step").get<std::size_t>(), story.steps.size());
        for (const Json& answer : json.at("answers")) {
            const std::size_t step = answer.at("step");
            if (!asksSomething(story.steps.at(step)))
                continue;
            saved.m_answers[step] = {.rightAtOnce = answer.at("right"), .revealed = answer.at("revealed")};
            if (answer.contains("choice"))
                saved.m_answers[step].choice = answer["choice"].get<std::size_t>();
        }
        return saved;
    };
    return attempt(read).value_or(Playthrough());
}

} // namespace inquest
