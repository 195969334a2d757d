#include "ui/widgets/job.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <atomic>

namespace inquest::ui {
namespace {

int runningJobs = 0;

QThreadPool& workers()
{
    // Never destroyed, since a result that is freed late still hands itself to it.
    static QThreadPool* const pool = [] {
        auto* made = new QThreadPool;
        // More than the cores: a grid's next rows must not queue behind long analyses.
        made->setMaxThreadCount(32);
        return made;
    }();
    return *pool;
}

} // namespace

struct Job::Request {
    std::stop_source stop;
    std::atomic<double> fraction = -1;
};

void runInBackground(std::function<void()> task)
{
    workers().start(std::move(task));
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
            QMetaObject::invokeMethod(QCoreApplication::instance(),
                                      [this, request, output = attempt([&] { return work(progress); })] {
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
    workers().waitForDone();
}

} // namespace inquest::ui
