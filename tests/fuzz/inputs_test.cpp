#include "tests/fuzz/targets.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace inquest;
using namespace inquest::test;

/// Replays tests/data/fuzz: what the fuzzers start from, and what they have found.
class FuzzInputsTest : public QObject {
    Q_OBJECT
private slots:
    void everyInputPasses()
    {
        for (const fuzz::Target& target : fuzz::allTargets()) {
            for (const auto& file : std::filesystem::directory_iterator(dataPath("fuzz") / target.name)) {
                try {
                    target.run(readBytes(file.path()));
                } catch (const std::exception& find) {
                    QFAIL((file.path().string() + ": " + find.what()).c_str());
                }
            }
        }
    }
};

INQUEST_TEST(FuzzInputsTest)
#include "inputs_test.moc"
