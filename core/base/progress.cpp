#include "core/base/progress.h"

namespace inquest {

Progress::Progress(std::stop_token stop, Listener listener) : m_stop(std::move(stop)), m_listener(std::move(listener))
{
}

void Progress::check() const
{
    if (m_stop.stop_requested())
        throw Cancelled{};
}

void Progress::report(double fraction) const
{
    check();
    if (m_listener)
        m_listener(fraction);
}

Progress Progress::part(double from, double to) const
{
    if (!m_listener)
        return *this;
    return Progress(m_stop, [listener = m_listener, from, to](double done) { listener(from + done * (to - from)); });
}

} // namespace inquest
