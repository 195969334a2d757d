#include "tests/support/cli.h"

#include "tests/support/program.h"

namespace inquest::test {

CliRun runCli(const std::vector<std::string>& arguments)
{
    QStringList words;
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);
    Program process;
    process.start(qEnvironmentVariable("INQUEST_CLI"), words);
    process.closeWriteChannel();
    const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace inquest::test
