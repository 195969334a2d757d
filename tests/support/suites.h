#pragma once

#include <QObject>
#include <QTest>

#include <functional>
#include <memory>

namespace inquest::test {

bool registerSuite(const char* sourceFile, std::function<std::unique_ptr<QObject>()> make);

/// Runs the suite that the first argument names, and hands the other arguments to Qt Test.
int runSuite(int argc, char** argv);

} // namespace inquest::test

/// Makes `Suite` the test that is named after its file.
#define INQUEST_TEST(Suite)                                                                                            \
    static const bool registered##Suite =                                                                              \
        inquest::test::registerSuite(__FILE__, [] { return std::unique_ptr<QObject>(new (Suite)); });
