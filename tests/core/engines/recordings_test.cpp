#include "core/engines/cast_explorer.h"
#include "core/engines/decimal.h"
#include "core/engines/grammar/dates.h"
#include "core/read/input.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <fmt/format.h>

using namespace inquest;

namespace {

using Pairs = std::set<std::pair<std::size_t, std::size_t>>;

Json readRecording(const std::filesystem::path& path)
{
    return Json::parse(openBytes(Input::file(path))->readAll(path.filename().string()));
}

/// Spark puts a bare time on the day of the query, which is not the day of the recording.
bool agrees(const Json& result, const Json& recorded)
{
    static const std::string day = valueText(dateOf(today())) + ' ';
    if (result.is_string() && recorded.is_string() && result.get_ref<const std::string&>().starts_with(day))
        return recorded.get<std::string>().ends_with(result.get<std::string>().substr(day.size() - 1));
    return result == recorded || recorded.contains("not_compared");
}

/// Replays what one real engine did with one pool of values, and lists where the rules give something else.
class Replay {
public:
    Replay(const Engine& engine, Json pool) : m_engine(engine), m_pool(std::move(pool)) {}

    void join(const Json& record)
    {
        const std::string left = record["left"];
        const std::string right = record["right"];
        m_subject = left + " = " + right;
        const std::optional<Comparison> comparison = m_engine.compare({findType(left)}, {findType(right)});
        if (!agreesOnRefusal(record, !comparison) || !comparison)
            return;
        const auto leftKeys = keys(left, Side::Left, *comparison, record["raises_left"]);
        const auto rightKeys = keys(right, Side::Right, *comparison, record["raises_right"]);
        Pairs expected = record["pairs"];
        for (const auto& [key, row] : leftKeys) {
            for (auto [other, end] = rightKeys.equal_range(key); other != end; ++other) {
                if (expected.erase({row, other->second}) == 0)
                    note(fmt::format("{} joins {}", shown(left, row), shown(right, other->second)));
            }
        }
        for (const auto& [row, other] : expected)
            note(fmt::format("{} does not join {}", shown(left, row), shown(right, other)));
    }

    void cast(const Json& record)
    {
        const std::string source = record["from"];
        const Type from = findType(source);
        const Type to = findType(record["to"].get<std::string>());
        m_subject = source + " to " + typeName(to);
        if (!agreesOnRefusal(record, !m_engine.canCast(from, to)) || record["outcome"] != "ok")
            return;
        for (std::size_t row = 0; row < m_pool[source].size(); ++row) {
            std::string scratch;
            const Value value = m_engine.cast(stored(source, row), from, to, scratch);
            const Json result = value.isPresent()                  ? Json(castResultText(m_engine, value, to))
                                : value.form == Value::Form::Error ? Json{{"raises", true}}
                                                                   : Json();
            if (!agrees(result, record["results"][row]))
                note(fmt::format("{} gives {}, not {}", shown(source, row), result.dump(),
                                 record["results"][row].dump()));
        }
    }

    [[nodiscard]] const std::string& differences() const { return m_differences; }

private:
    bool agreesOnRefusal(const Json& record, bool refused)
    {
        const bool same = refused == (record["outcome"] == "rejected");
        if (!same)
            note(refused ? "is refused" : "is not refused");
        return same;
    }

    Value stored(const std::string& type, std::size_t row)
    {
        const Json& cell = m_pool[type][row];
        return cell.is_null() ? Value::null()
                              : m_engine.store(cell.get_ref<const std::string&>(), findType(type), m_stored);
    }

    std::multimap<std::string, std::size_t> keys(const std::string& type, Side side, const Comparison& comparison,
                                                 const std::set<std::size_t>& raising)
    {
        std::multimap<std::string, std::size_t> rows;
        for (std::size_t row = 0; row < m_pool[type].size(); ++row) {
            std::string scratch;
            const Value key = m_engine.key(stored(type, row), side, comparison, scratch);
            if ((key.form == Value::Form::Error) != raising.contains(row))
                note(shown(type, row) + (raising.contains(row) ? " does not raise" : " raises"));
            else if (key.isPresent())
                rows.emplace(static_cast<char>(key.form) + valueText(withoutTrailingZeros(key)), row);
        }
        return rows;
    }

    [[nodiscard]] std::string shown(const std::string& type, std::size_t row) const
    {
        return m_pool[type][row].dump(-1, ' ', true);
    }
    void note(const std::string& difference) { m_differences += fmt::format("\n{}: {}", m_subject, difference); }

    const Engine& m_engine;
    Json m_pool;
    std::string m_stored;
    std::string m_subject;
    std::string m_differences;
};

} // namespace

class RecordingsTest : public QObject {
    Q_OBJECT
private slots:
    void everyJoinAndCastAgrees_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("engine");
        std::set<std::filesystem::path> folders{test::dataPath("joins")};
        for (const auto& entry : std::filesystem::directory_iterator(test::dataPath("conformance"))) {
            if (entry.is_directory())
                folders.insert(entry.path());
        }
        for (const std::filesystem::path& folder : folders) {
            for (const Engine* engine : allEngines())
                QTest::addRow("%s/%s", folder.filename().c_str(), std::string(engine->id()).c_str())
                    << QString::fromStdString(folder) << QString::fromUtf8(engine->id());
        }
    }

    void everyJoinAndCastAgrees()
    {
        QFETCH(QString, folder);
        QFETCH(QString, engine);
        const std::filesystem::path place = folder.toStdString();
        const std::string ending = exists(place / "values.json") ? ".json" : ".json.gz";
        const Json recording = readRecording(place / (engine.toStdString() + ending));
        QCOMPARE(recording["joins"].size(), 66U);
        QVERIFY(recording["casts"].size() >= 33);

        Replay replay(findEngine(engine.toStdString()), readRecording(place / ("values" + ending)));
        for (const Json& record : recording["joins"])
            replay.join(record);
        for (const Json& record : recording["casts"])
            replay.cast(record);
        std::fputs(replay.differences().c_str(), stdout);
        QVERIFY(replay.differences().empty());
    }
};

INQUEST_TEST(RecordingsTest)
#include "recordings_test.moc"
