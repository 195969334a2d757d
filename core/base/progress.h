#pragma once

#include <functional>
#include <stop_token>

namespace inquest {

/// Unwinds cancelled work. Not a std::exception, so that no error handler takes it for a failure.
struct Cancelled {};

/// How long work reports how far it is, and learns that it should stop. The default does neither.
class Progress {
public:
    /// Receives 0..1, from any thread.
    using Listener = std::function<void(double)>;

    Progress() = default;
    explicit Progress(std::stop_token stop, Listener listener = {});

    /// Throws Cancelled once a stop was requested.
    void check() const;
    /// Also checks.
    void report(double fraction) const;
    /// The progress of a stage that covers `from`..`to` of this one.
    [[nodiscard]] Progress part(double from, double to) const;
    /// Cancels with this one but reports nothing, for work that runs beside a reporting stage.
    [[nodiscard]] Progress silent() const { return Progress(m_stop); }
    [[nodiscard]] const std::stop_token& stopToken() const { return m_stop; }

private:
    std::stop_token m_stop;
    Listener m_listener;
};

} // namespace inquest
