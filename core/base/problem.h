#pragma once

#include <tl/expected.hpp>

#include <exception>
#include <new>
#include <string>
#include <type_traits>

namespace inquest {

/// Why a whole operation could not be done, in words for the user.
struct Problem {
    std::string what;   ///< Names the place and the cause: "a.csv, line 7: this quote is never closed."
    std::string remedy; ///< What to do about it; may be empty.

    [[nodiscard]] std::string sentence() const { return remedy.empty() ? what : what + ' ' + remedy; }
};

/// Carries a Problem from deep inside core to the nearest `attempt`. Trouble with a single row is a value instead.
class Failure : public std::exception {
public:
    explicit Failure(Problem problem) : m_problem(std::move(problem)) {}
    [[nodiscard]] const Problem& problem() const { return m_problem; }
    [[nodiscard]] const char* what() const noexcept override { return m_problem.what.c_str(); }

private:
    Problem m_problem;
};

[[noreturn]] void fail(std::string what, std::string remedy = {});

template <typename T>
using Result = tl::expected<T, Problem>;

/// The boundary of a job or a command: whatever `work` throws becomes a value. Cancellation passes through.
template <typename Work>
Result<std::invoke_result_t<Work>> attempt(Work&& work)
{
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Failure& failure) {
        return tl::unexpected(failure.problem());
    } catch (const std::bad_alloc&) {
        return tl::unexpected(Problem{"There is not enough memory for this.", "Try it on fewer rows."});
    } catch (const std::exception& error) {
        return tl::unexpected(Problem{error.what(), {}});
    }
}

} // namespace inquest
