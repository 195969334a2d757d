#include "core/base/in_order.h"
#include "core/base/pipeline.h"
#include "core/base/problem.h"
#include "tests/support/suites.h"

#include <numeric>

using namespace inquest;

class StreamsTest : public QObject {
    Q_OBJECT
private slots:
    void keepsTheOrderAndThrowsTheEarliestFailure_data()
    {
        QTest::addColumn<bool>("pushed");
        QTest::newRow("parallelInOrder") << false;
        QTest::newRow("Pipeline") << true;
    }
    void keepsTheOrderAndThrowsTheEarliestFailure()
    {
        QFETCH(bool, pushed);
        std::mt19937 random(3);
        for (unsigned round = 0; round < 300; ++round) {
            const unsigned length = random() % 40;
            // Where each of the three stages fails; past the length, it does not.
            std::array<unsigned, 3> fails{};
            std::ranges::generate(fails, [&] { return random() % 90; });
            const auto pass = [&](unsigned stage, unsigned number) {
                if (number % 3 == stage)
                    std::this_thread::yield();
                if (number == fails.at(stage))
                    fail(std::to_string(stage));
            };
            unsigned made = 0;
            std::vector<unsigned> taken;
            const auto fetch = [&](unsigned& piece) {
                if (made < length)
                    pass(0, made);
                return (piece = made++) < length;
            };
            const auto work = [&](unsigned& piece) { pass(1, std::exchange(piece, piece + 100)); };
            const auto take = [&](unsigned& piece) {
                pass(2, piece - 100);
                taken.push_back(piece);
            };
            const Result<void> result = attempt([&] {
                if (!pushed)
                    return parallelInOrder<unsigned>(fetch, work, take);
                Pipeline<unsigned> pipeline(work, take);
                pipeline.run([&] {
                    while (fetch(pipeline.next()))
                        pipeline.send();
                });
            });
            const auto first = std::ranges::min_element(fails);
            std::vector<unsigned> expected(std::min(length, *first));
            std::iota(expected.begin(), expected.end(), 100U);
            QCOMPARE(taken, expected);
            QCOMPARE(result ? "" : result.error().what, *first < length ? std::to_string(first - fails.begin()) : "");
        }
    }
};

INQUEST_TEST(StreamsTest)
#include "streams_test.moc"
