#include "tests/support/suites.h"

#include <filesystem>
#include <iostream>
#include <map>

namespace inquest::test {
namespace {

std::map<std::string, std::function<std::unique_ptr<QObject>()>>& suites()
{
    static std::map<std::string, std::function<std::unique_ptr<QObject>()>> byName;
    return byName;
}

} // namespace

bool registerSuite(const char* sourceFile, std::function<std::unique_ptr<QObject>()> make)
{
    return suites().emplace(std::filesystem::path(sourceFile).stem(), std::move(make)).second;
}

int runSuite(int argc, char** argv)
{
    if (argc < 2 || !suites().contains(argv[1])) {
        std::cerr << "Name a suite:\n";
        for (const auto& suite : suites())
            std::cerr << "  " << suite.first << '\n';
        return 2;
    }
    return QTest::qExec(suites().at(argv[1])().get(), argc - 1, argv + 1);
}

} // namespace inquest::test
