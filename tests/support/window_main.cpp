#include "tests/support/suites.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");

    const QApplication application(argc, argv);
    QApplication::setOrganizationName("inquest");
    QApplication::setApplicationName("inquest-test");
    return inquest::test::runSuite(argc, argv);
}
