#include "core/report/figures.h"

#include "core/base/ascii.h"
#include "core/base/problem.h"
#include "core/report/figure_values.h"

#include <fmt/format.h>
#include <re2/re2.h>

namespace inquest {
namespace {

/// Numbers of schedules outgrow every integer type, so figures stay text.
std::string withThousands(std::string figure)
{
    if (isAsciiDigits(figure)) {
        for (std::size_t end = figure.size(); end > 3; end -= 3)
            figure.insert(end - 3, 1, ',');
    }
    return figure;
}

bool comparisonHolds(const std::string& left, std::string_view sign, const std::string& right)
{
    if (sign == "=" || sign == "!=")
        return (left == right) == (sign == "=");
    if (!isAsciiDigits(left) || !isAsciiDigits(right))
        return false;
    const auto order = std::pair(left.size(), left) <=> std::pair(right.size(), right);
    return sign == "<" ? std::is_lt(order) : std::is_gt(order);
}

bool checkHolds(const std::string& check)
{
    static const RE2 comparison(R"(\s*([\w.-]+)\s*(=|!=|<|>)\s*([\w.-]+)\s*(?:and\b|$))");
    bool holds = true;
    for (re2::StringPiece rest = check; !rest.empty();) {
        std::string left;
        std::string sign;
        std::string right;
        if (!RE2::Consume(&rest, comparison, &left, &sign, &right))
            fail("A check compares two figures with =, !=, < or >, as in {{join.rows}} = 0.", "Join several with and.");
        holds = holds && comparisonHolds(left, sign, right);
    }
    return holds;
}

class StepFiller {
public:
    StepFiller(FigureValues& values, const Story& story, std::size_t index)
        : m_values(values), m_story(story), m_index(index)
    {
    }

    FilledStep fill()
    {
        StoryStep step = m_story.steps.at(m_index);
        fillText(step.title);
        fillText(step.note);
        if (step.question) {
            fillText(step.question->prompt);
            for (StoryChoice& choice : step.question->choices) {
                fillText(choice.text);
                fillText(choice.why);
                decide(choice);
            }
        }
        return {std::move(step), std::move(m_problems)};
    }

private:
    template <typename Spell>
    std::string replaced(const std::string& text, Spell spell)
    {
        static const RE2 next(R"((?s)(.*?)\{\{ *((?:join|fix|engine|bytes|splits|rows)\.[^{}\n]+?|sql\s.+?) *\}\})",
                              RE2::Latin1);
        std::string result;
        re2::StringPiece rest = text;
        for (std::string before, name; RE2::Consume(&rest, next, &before, &name);)
            result += before + spell(name);
        return result.append(rest.data(), rest.size());
    }

    void fillText(std::string& text)
    {
        text = replaced(text, [this](const std::string& name) {
            const Result<std::string> value = attempt([&] { return m_values.of(name, m_story, m_index); });
            if (!value)
                m_problems.push_back(fmt::format("{{{{{}}}}}: {}", name, value.error().sentence()));
            return withThousands(value.value_or("(unknown)"));
        });
    }

    void decide(StoryChoice& choice)
    {
        if (choice.check.empty())
            return;
        const Result<bool> holds = attempt([&] {
            return checkHolds(replaced(
                choice.check, [this](const std::string& name) { return m_values.of(name, m_story, m_index); }));
        });
        if (!holds)
            m_problems.push_back(fmt::format("{}: {}", choice.check, holds.error().sentence()));
        choice.right = holds.value_or(choice.right);
    }

    FigureValues& m_values;
    const Story& m_story;
    std::size_t m_index;
    std::vector<std::string> m_problems;
};

} // namespace

FilledStep fillStep(const CaseFile& file, const Story& story, std::size_t index, const SharedKey& key,
                    const Progress& progress)
{
    FigureValues values(file, key, progress.silent());
    return StepFiller(values, story, index).fill();
}

Story withFigures(const CaseFile& file, Story story, const SharedKey& key, const Progress& progress)
{
    FigureValues values(file, key, progress.silent());
    for (std::size_t index = 0; index < story.steps.size(); ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(story.steps.size()));
        story.steps[index] = StepFiller(values, story, index).fill().step;
    }
    return story;
}

} // namespace inquest
