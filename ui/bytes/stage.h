#pragma once

#include "core/base/json.h"
#include "ui/widgets/cards.h"
#include "ui/widgets/job.h"

namespace inquest::ui {

/// One of the page's analyses, which runs again only when its inputs change.
template <typename Output>
class Stage {
public:
    /// `ended` is called after a result, a failure or a cancellation.
    Stage(Job* job, std::function<void()> ended) : m_job(job), m_ended(std::move(ended))
    {
        const auto stop = [this](const Verdict& meanwhile) {
            m_meanwhile = meanwhile;
            m_ended();
        };
        QObject::connect(job, &Job::failed, job,
                         [stop](const Problem& problem) { stop(VerdictCard::afterFailure(problem)); });
        QObject::connect(job, &Job::cancelled, job, [stop] { stop(VerdictCard::afterCancel()); });
    }
    Q_DISABLE_COPY_MOVE(Stage)
    ~Stage() = default;

    /// `inputs` holds all that `work` depends on, but for the tables' cells and the key.
    template <typename Work>
    void ask(const Json& inputs, const QString& label, Work work)
    {
        if (inputs == m_inputs)
            return;
        m_inputs = inputs;
        m_result.reset();
        m_meanwhile = VerdictCard::whileRunning(label);
        m_job->run(label, std::move(work), [this](std::shared_ptr<Output> result) {
            m_result = std::move(result);
            m_ended();
        });
    }

    void forget()
    {
        m_job->abandon();
        m_inputs = nullptr;
        m_result.reset();
    }

    [[nodiscard]] bool isRunning() const { return m_job->isRunning(); }
    [[nodiscard]] bool wasAsked(const Json& inputs) const { return inputs == m_inputs; }
    /// Null unless it answers the latest inputs.
    [[nodiscard]] const std::shared_ptr<const Output>& result() const { return m_result; }
    /// What to say while there is no result.
    [[nodiscard]] const Verdict& meanwhile() const { return m_meanwhile; }

private:
    Job* m_job;
    std::function<void()> m_ended;
    Json m_inputs;
    std::shared_ptr<const Output> m_result;
    Verdict m_meanwhile;
};

} // namespace inquest::ui
