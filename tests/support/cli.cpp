#include "tests/support/cli.h"

#include "tests/support/program.h"

namespace inquest::test {

CliRun runCli(const std::vector<std::string>& arguments)
{
    std::vector<std::string> words{qEnvironmentVariable("INQUEST_CLI").toStdString()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    Program program(std::move(words));
    const int status = program.wait();
    return {status, program.out(), program.err()};
}

} // namespace inquest::test
