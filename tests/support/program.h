#pragma once

#include <QProcess>

namespace inquest::test {

/// Use it in place of QProcess, whose child shares the parent's memory until it execs: ThreadSanitizer then takes the
/// parent for the child, and checks no more.
class Program : public QProcess {
public:
    // With a modifier, Qt calls plain fork.
    Program()
    {
        setChildProcessModifier([] {});
    }

    static bool succeeds(const QString& name, const QStringList& arguments)
    {
        Program program;
        program.start(name, arguments);
        return program.waitForFinished(-1) && program.exitStatus() == NormalExit && program.exitCode() == 0;
    }
};

} // namespace inquest::test
