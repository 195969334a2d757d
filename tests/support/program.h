#pragma once

#include "tests/support/files.h"

#include <sys/types.h>

#include <csignal>
#include <vector>

namespace inquest::test {

/// A running program, with no input. Use it in place of QProcess, after which ThreadSanitizer takes the parent for the
/// child and checks no more.
class Program {
public:
    /// The first word is looked for on the PATH.
    explicit Program(std::vector<std::string> words);
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    void send(int signal) const;
    /// Its exit status, or minus the signal that ended it.
    int wait();

    /// What it has printed so far.
    [[nodiscard]] std::string out() const { return readBytes(m_folder.path("out")); }
    [[nodiscard]] std::string err() const { return readBytes(m_folder.path("err")); }

private:
    ScratchFolder m_folder;
    pid_t m_id = 0; ///< 0 once it has been waited for.
    int m_status = 0;
};

} // namespace inquest::test
