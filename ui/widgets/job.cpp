#include "ui/widgets/job.h"

#include "core/base/thread_priority.h"

#include <QThreadPool>

#include <atomic>
#include <deque>
#include <mutex>

namespace inquest::ui {
namespace {

int runningJobs = 0;

/// Calls on their way to another thread. Qt only wakes that thread, because ThreadSanitizer cannot see Qt's own locks.
class Mailbox : public QObject {
    Q_OBJECT
public:
    void post(std::function<void()> call)
    {
        ++m_unfinished;
        {
            const std::scoped_lock lock(m_mutex);
            m_calls.push_back(std::move(call));
        }
        emit posted();
    }

    void runNext()
    {
        take()();
        --m_unfinished;
    }

    [[nodiscard]] bool isIdle() const { return m_unfinished == 0; }

signals:
    void posted();

private:
    std::function<void()> take()
    {
        const std::scoped_lock lock(m_mutex);
        std::function<void()> call = std::move(m_calls.front());
        m_calls.pop_front();
        return call;
    }

    std::mutex m_mutex;
    std::deque<std::function<void()>> m_calls;
    std::atomic<int> m_unfinished = 0;
};

struct Threads;
Threads& threads();

struct Threads {
    Threads()
    {
        // More than the cores: a grid's next rows must not queue behind long analyses.
        pool.setMaxThreadCount(32);
        QObject::connect(&toWorkers, &Mailbox::posted, [this] {
            pool.start([] {
                platform::giveWayToMainThread();
                threads().toWorkers.runNext();
            });
        });
        QObject::connect(&toWindow, &Mailbox::posted, &toWindow, &Mailbox::runNext, Qt::QueuedConnection);
    }

    QThreadPool pool;
    Mailbox toWorkers;
    Mailbox toWindow;
};

Threads& threads()
{
    // Never destroyed, since a result that is freed late still hands itself to a worker.
    static auto* const made = new Threads;
    return *made;
}

} // namespace

struct Job::Request {
    std::stop_source stop;
    std::atomic<double> fraction = -1;
};

void runInBackground(std::function<void()> task)
{
    threads().toWorkers.post(std::move(task));
}

Job::~Job()
{
    release();
}

void Job::start(const QString& label, ErasedWork work, ErasedDone done)
{
    release();
    m_request = std::make_shared<Request>();
    m_done = std::move(done);
    m_label = label;
    ++runningJobs;
    runInBackground([this, request = m_request, work = std::move(work)] {
        const Progress progress(request->stop.get_token(), [request](double part) { request->fraction = part; });
        try {
            // A job stops its request before it goes, so `this` is alive wherever the request is not stopped.
            threads().toWindow.post([this, request, output = attempt([&] { return work(progress); })] {
                if (!request->stop.stop_requested())
                    finish(output);
            });
        } catch (const Cancelled&) {
            // `release` has already ended the request.
        }
    });
    emit started();
}

void Job::finish(const Result<std::shared_ptr<void>>& output)
{
    const ErasedDone done = std::move(m_done);
    release();
    emit ended();
    const Result<void> shown = output ? attempt([&] { done(*output); }) : tl::unexpected(output.error());
    if (!shown)
        emit failed(shown.error());
}

bool Job::release()
{
    if (!m_request)
        return false;
    std::exchange(m_request, nullptr)->stop.request_stop();
    m_done = nullptr;
    --runningJobs;
    return true;
}

void Job::abandon()
{
    if (release())
        emit ended();
}

void Job::cancel()
{
    if (!isRunning())
        return;
    abandon();
    emit cancelled();
}

double Job::fraction() const
{
    return m_request ? m_request->fraction.load() : -1;
}

bool Job::anyRunning()
{
    return runningJobs > 0;
}

void Job::waitForWorkers()
{
    do
        threads().pool.waitForDone();
    while (!threads().toWorkers.isIdle());
}

} // namespace inquest::ui

#include "job.moc"
