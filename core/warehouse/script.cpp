#include "core/warehouse/script.h"

#include "core/base/choice.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/join/steps.h"
#include "core/warehouse/keyed_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

namespace inquest::warehouse {
namespace {

using Definitions = std::vector<std::string>;

/// From text to a whole number that is not negative.
std::string_view hashPattern(std::string_view dialect)
{
    if (dialect == "trino")
        return "crc32(to_utf8({0}))";
    if (dialect == "postgresql")
        return "CAST(CAST('x' || substr(md5({0}), 1, 15) AS BIT(60)) AS BIGINT)";
    if (dialect == "duckdb")
        return "hash({0})";
    if (dialect == "sqlite")
        return "(WITH RECURSIVE h(rest, v) AS (SELECT {0}, 1 UNION ALL SELECT substr(rest, 2), (v + unicode(rest)) * "
               "48271 % 2147483647 FROM h WHERE length(rest) > 0) SELECT v FROM h WHERE length(rest) = 0)";
    return "crc32({0})";
}

std::string asComment(std::string sentence)
{
    // Some shells end a statement, or fill in a variable, even inside a comment.
    static const RE2 unsafe(R"([[:cntrl:];{}'"`])", RE2::Latin1);
    RE2::GlobalReplace(&sentence, unsafe, " ");
    RE2::GlobalReplace(&sentence, RE2("  +", RE2::Latin1), " ");
    return "-- " + sentence + '\n';
}

class ScriptWriter {
public:
    explicit ScriptWriter(const SourceJoin& join)
        : m_join(join),
          m_kind(checkedKind(join)),
          m_speller(join),
          m_left(join, Side::Left, m_speller),
          m_right(join, Side::Right, m_speller)
    {
    }

    Script write(Question question)
    {
        Script script{.raises = m_left.raises() || m_right.raises()};
        switch (question) {
        case Question::Audit: script.statements = {audit()}; break;
        case Question::Backfill: script.statements = {backfill(), partners()}; break;
        case Question::Sample: script.statements = {sample(m_left, Side::Left), sample(m_right, Side::Right)}; break;
        case Question::Guard: script.statements = {guard()}; break;
        }
        addCaveats();
        script.caveats = m_speller.caveats();
        return script;
    }

private:
    /// `pattern` for each column of the key, whose number is {0}.
    [[nodiscard]] std::string eachKey(std::string_view pattern, std::string_view joint = ", ") const
    {
        std::vector<std::string> items;
        for (std::size_t key = 1; key <= m_join.spec.keys.size(); ++key)
            items.push_back(fmt::format(fmt::runtime(pattern), key));
        return fmt::to_string(fmt::join(items, joint));
    }

    static std::string query(const Definitions& definitions, const std::string& select)
    {
        return fmt::format("WITH {}\n{}", fmt::join(definitions, ",\n"), select);
    }

    static std::string flag(const std::string& condition)
    {
        return fmt::format("CASE WHEN {} THEN 1 ELSE 0 END", condition);
    }

    /// How many result rows a left row gives.
    [[nodiscard]] std::string resultRows() const
    {
        std::string rows = "joined";
        if (m_kind == JoinKind::Left)
            rows = "CASE WHEN joined = 0 THEN 1 ELSE joined END";
        else if (m_kind == JoinKind::Anti)
            rows = flag("joined = 0");
        else if (m_kind == JoinKind::NotIn)
            rows = flag("joined = 0 AND (right_rows = 0 OR right_nulls + missing + unconverted = 0)");
        return m_left.raises() ? fmt::format("(1 - unconverted) * {}", rows) : rows;
    }

    /// A fix that casts makes NULL of text that is no number or date, and NOT IN drops a row whose key is NULL.
    [[nodiscard]] std::string hasKeyUnderFix() const
    {
        std::string condition = "missing = 0";
        for (std::size_t key = 0; key < m_join.fix.size(); ++key) {
            if (!typeAfter({}, m_join.fix[key].left).isText())
                condition += fmt::format(" AND meant_{} IS NOT NULL", key + 1);
        }
        return condition;
    }

    [[nodiscard]] std::string isAffected() const
    {
        std::string wrong = "joined <> rightly OR meant <> rightly";
        if (m_kind == JoinKind::Anti)
            wrong = "joined = 0 AND meant > 0 OR joined > 0 AND meant = 0";
        else if (m_kind == JoinKind::NotIn)
            wrong = fmt::format(
                "{} <> {}", resultRows(),
                flag(fmt::format("meant = 0 AND ({} OR right_rows = 0 OR right_nulls > 0)", hasKeyUnderFix())));
        return m_left.raises() ? wrong + " OR unconverted = 1" : wrong;
    }

    /// Up to iq_judged: each left row, with the right rows that it is joined to, is meant to be, and both.
    [[nodiscard]] Definitions judged(bool withInvisibles) const
    {
        Definitions definitions = m_left.definitions();
        std::ranges::copy(m_right.definitions(), std::back_inserter(definitions));
        std::string joins;
        const auto countBy = [&](std::string_view name, char alias, std::initializer_list<std::string_view> keys) {
            std::vector<std::string> columns;
            std::vector<std::string> equalities;
            for (const std::string_view key : keys) {
                columns.push_back(eachKey(fmt::format("{}_{{0}}", key)));
                equalities.push_back(eachKey(fmt::format("l.{0}_{{0}} = {1}.{0}_{{0}}", key, alias), " AND "));
            }
            definitions.push_back(fmt::format("{0} AS (\n  SELECT {1}, count(*) AS n FROM iq_right GROUP BY {1})", name,
                                              fmt::join(columns, ", ")));
            joins += fmt::format("\n  LEFT JOIN {} {} ON {}", name, alias, fmt::join(equalities, " AND "));
        };
        countBy("iq_by_written", 'w', {"written"});
        countBy("iq_by_meant", 'm', {"meant"});
        countBy("iq_by_both", 'b', {"written", "meant"});

        std::string columns = eachKey("l.key_{0}, l.written_{0}, l.meant_{0}") + ", l.missing, l.unconverted";
        if (withInvisibles)
            columns += ", l.invisible";
        if (m_kind == JoinKind::NotIn) {
            // A condition that always holds, for Hive refuses a join without one.
            definitions.push_back(fmt::format("iq_nulls AS (\n  SELECT 0 AS zero, count(*) AS right_rows, "
                                              "coalesce(sum({}), 0) AS right_nulls FROM iq_right)",
                                              m_right.raises() ? "missing" : "missing + unconverted"));
            joins += "\n  JOIN iq_nulls z ON z.zero = l.missing * 0";
            columns += ", z.right_rows, z.right_nulls";
        }
        definitions.push_back(fmt::format("iq_judged AS (\n  SELECT {},\n    coalesce(w.n, 0) AS joined, coalesce(m.n, "
                                          "0) AS meant, coalesce(b.n, 0) AS rightly\n  FROM iq_left l{})",
                                          columns, joins));
        return definitions;
    }

    Statement audit()
    {
        m_left.flagInvisibles();
        m_right.flagInvisibles();
        const auto totals = [](std::string_view name, std::string_view side, std::string_view from,
                               std::vector<std::pair<std::string, std::string>> sums) {
            sums.emplace_back("invisible", fmt::format("{}_invisible", side));
            sums.emplace_back("unconverted", fmt::format("{}_unconverted", side));
            std::string list;
            for (const auto& [summand, title] : sums)
                list += fmt::format(",\n    coalesce(sum({}), 0) AS {}", summand, title);
            return fmt::format("{} AS (\n  SELECT count(*) AS {}_rows{}\n  FROM {})", name, side, list, from);
        };
        Definitions definitions = judged(true);
        definitions.push_back(totals("iq_left_totals", "left", "iq_judged",
                                     {{"joined", "pairs"},
                                      {"joined - rightly", "false_matches"},
                                      {"meant - rightly", "lost_matches"},
                                      {resultRows(), "result_rows"},
                                      {flag(isAffected()), "affected_rows"}}));
        definitions.push_back(totals("iq_right_totals", "right", "iq_right", {}));
        return {"Audit: the false and lost matches, counted",
                query(definitions, "SELECT left_rows, right_rows, pairs, false_matches, lost_matches, result_rows, "
                                   "affected_rows,\n  left_invisible, right_invisible, left_unconverted, "
                                   "right_unconverted\nFROM iq_left_totals l\n"
                                   "JOIN iq_right_totals r ON l.left_rows * 0 = r.right_rows * 0")};
    }

    [[nodiscard]] std::string affectedKeys() const
    {
        return fmt::format(
            "SELECT {0}, count(*) AS left_rows,\n    max(joined - rightly) AS false_matches, max(meant - "
            "rightly) AS lost_matches\n  FROM iq_judged\n  WHERE {1}\n  GROUP BY {0}",
            eachKey("key_{0}"), isAffected());
    }

    [[nodiscard]] Statement guard() const
    {
        return {"Guard: the keys that the join gets wrong, so no rows while it is right",
                query(judged(false), affectedKeys())};
    }

    [[nodiscard]] Statement backfill() const
    {
        Definitions definitions = judged(false);
        definitions.push_back(fmt::format("iq_affected AS (\n  {})", affectedKeys()));
        const std::vector<std::string> extras{"false_matches", "lost_matches"};
        Statement statement{"Backfill: the left rows whose result is wrong",
                            query(definitions, m_left.rowsWithKeys("iq_affected", extras)), m_join.columns.left};
        for (const std::string& extra : extras)
            statement.columns.push_back({extra, "bigint"});
        return statement;
    }

    /// What empties a NOT IN belongs with the rows that it hides.
    [[nodiscard]] std::string_view orNullOnTheRight() const
    {
        return m_kind == JoinKind::NotIn ? " OR r.missing + r.unconverted > 0" : "";
    }

    [[nodiscard]] Statement partners() const
    {
        Definitions definitions = judged(false);
        // With DISTINCT, SQLite expects a handful of rows and joins them without an index.
        for (const std::string_view key : {"written", "meant"})
            definitions.push_back(fmt::format("iq_wrong_{0} AS (\n  SELECT {1} FROM iq_judged WHERE {2} GROUP BY {1})",
                                              key, eachKey(fmt::format("{}_{{0}}", key)), isAffected()));
        definitions.push_back(fmt::format(
            "iq_partners AS (\n  SELECT DISTINCT {}\n  FROM iq_right r\n  LEFT JOIN iq_wrong_written w ON {}\n"
            "  LEFT JOIN iq_wrong_meant m ON {}\n  WHERE w.written_1 IS NOT NULL OR m.meant_1 IS NOT NULL{})",
            eachKey("r.key_{0}"), eachKey("r.written_{0} = w.written_{0}", " AND "),
            eachKey("r.meant_{0} = m.meant_{0}", " AND "),
            m_right.raises() && m_kind != JoinKind::NotIn ? " OR r.unconverted = 1" : orNullOnTheRight()));
        return {"Their partners: the right rows that they are joined to, or should be",
                query(definitions, m_right.rowsWithKeys("iq_partners", {})), m_join.columns.right};
    }

    Statement sample(KeyedTable& table, Side side)
    {
        if (m_join.oneIn < 1 || m_join.oneIn > maxSampleParts || m_join.part >= m_join.oneIn)
            fail(fmt::format("There is no part {} of {}.", m_join.part, grouped(m_join.oneIn)),
                 fmt::format("A sample is one of 1 to {} parts, which are numbered from 0.", grouped(maxSampleParts)));
        table.addLooseKey();
        Definitions definitions = table.definitions();
        definitions.push_back(fmt::format("iq_chosen AS (\n  SELECT DISTINCT {} FROM {} r\n  WHERE {} % {} = {}{})",
                                          eachKey("key_{0}"), table.name(),
                                          fillPattern(hashPattern(m_speller.runner().id()), {"r.loose"}).value(),
                                          m_join.oneIn, m_join.part, side == Side::Right ? orNullOnTheRight() : ""));
        return {fmt::format("Sample of the {} table: one key in {}, with all that collide with it or are near it",
                            side == Side::Left ? "left" : "right", grouped(m_join.oneIn)),
                query(definitions, table.rowsWithKeys("iq_chosen", {})), m_join.columns[side]};
    }

    void addCaveats()
    {
        for (const KeyPair& key : m_join.spec.keys) {
            for (const Side side : bothSides) {
                if (key[side].typeIsGuessed)
                    m_speller.caveat(
                        fmt::format("The type of {} is only guessed: {}.", key[side].column, typeName(key[side].type)));
            }
        }
        if (m_kind == JoinKind::NotIn && m_join.spec.keys.size() > 1)
            m_speller.caveat("A NULL in any column of a right key is taken to empty the NOT IN, though the other "
                             "columns can rule a match out.");
    }

    const SourceJoin& m_join;
    JoinKind m_kind;
    Speller m_speller;
    KeyedTable m_left;
    KeyedTable m_right;
};

} // namespace

std::string_view questionId(Question question)
{
    static constexpr std::array ids{"audit", "backfill", "sample", "guard"};
    return ids.at(static_cast<std::size_t>(question));
}

Question findQuestion(std::string_view id)
{
    return findChoice(allQuestions, questionId, id, "a query that Inquest writes", "queries");
}

std::string Script::text() const
{
    std::string text;
    for (const std::string& caveat : caveats)
        text += asComment(caveat);
    for (const Statement& statement : statements)
        text += asComment(statement.title) + statement.sql + (&statement == &statements.back() ? "" : ";\n\n");
    return text;
}

Script writeScript(const SourceJoin& join, Question question)
{
    if (join.spec.keys.empty() || join.spec.keys.size() > maxKeyColumns)
        fail(fmt::format("A join needs 1 to {} pairs of key columns.", maxKeyColumns));
    return ScriptWriter(join).write(question);
}

} // namespace inquest::warehouse
