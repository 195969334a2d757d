#include "core/read/join_query.h"

#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/sql_tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace inquest {
namespace {

using Kind = JoinQuery::Kind;

class QueryParser {
public:
    explicit QueryParser(std::string_view sql) : m_tokens(sql) {}

    JoinQuery parse()
    {
        passSelectList();
        m_query.left = table();
        if (m_tokens.accept({"where"}))
            subquery();
        else
            join();
        // These change how the joined rows are shown, and not which are joined.
        if (m_tokens.peek().isAnyOf({"group", "order", "limit"})) {
            while (!m_tokens.atEnd() && !m_tokens.peek().isAnyOf({";", "union", "except", "intersect"}))
                m_tokens.skip();
        }
        m_tokens.accept({";"});
        if (!m_tokens.atEnd())
            refuse(m_tokens.position(), "Only one join of two tables can be set up.");
        return m_query;
    }

private:
    struct ColumnName {
        std::optional<bool> onLeft;
        std::string name;
    };

    [[nodiscard]] bool atClauseEnd() const
    {
        return m_tokens.atEnd() || m_tokens.peek().isAnyOf({"and", "where", "group", "order", "limit", ";", ")"});
    }

    [[noreturn]] void refuse(std::size_t start, std::string remedy)
    {
        m_tokens.rewind(start);
        do
            m_tokens.skip();
        while (!atClauseEnd() && m_tokens.textSince(start).size() < 60);
        const std::string_view part = m_tokens.textSince(start);
        fail(part.empty() ? "The query ends too early." : fmt::format("This part was not understood: {}.", part),
             std::move(remedy));
    }

    void passSelectList()
    {
        if (m_tokens.peek().is("with"))
            refuse(0, "Export each side as a table, and paste the join of those two.");
        // A fragment, such as a JOIN b ON ..., has none.
        if (!m_tokens.peek().isAnyOf({"select", "from", "insert", "create", "explain"}))
            return;
        while (!m_tokens.accept({"from"})) {
            if (m_tokens.atEnd())
                fail("The query has no FROM.", "Paste a join of two tables.");
            m_tokens.skip();
        }
    }

    JoinQuery::Table table()
    {
        const std::size_t start = m_tokens.position();
        const std::vector<std::string> name = m_tokens.takeDottedName();
        if (name.empty() || m_tokens.peek().is("("))
            refuse(start, "A table's name has to stand here. Export a subquery as a table of its own.");
        JoinQuery::Table found{name.back()};
        const bool keyword =
            m_tokens.peek().isAnyOf({"join", "inner", "left", "right", "full", "cross", "natural", "anti", "semi", "on",
                                     "using", "where", "group", "order", "limit"});
        if (m_tokens.accept({"as"}) || (m_tokens.peek().isName() && !keyword))
            found.alias = m_tokens.take().name();
        return found;
    }

    void join()
    {
        const std::size_t start = m_tokens.position();
        const bool comma = m_tokens.accept({","});
        const bool turned = m_tokens.accept({"right"});
        if (turned || m_tokens.accept({"left"}))
            m_query.kind = Kind::Left;
        if (m_tokens.accept({"anti"}))
            m_query.kind = Kind::Anti;
        m_tokens.accept({m_query.kind == Kind::Inner ? "inner" : "outer"});
        if (!comma && !m_tokens.accept({"join"}))
            refuse(start, "The joins are JOIN, LEFT JOIN, RIGHT JOIN, ANTI JOIN, NOT IN and NOT EXISTS.");
        m_query.right = table();
        if (turned)
            std::swap(m_query.left, m_query.right);

        const std::size_t condition = m_tokens.position();
        if (m_tokens.accept({"using", "("}))
            usingList(condition);
        else if (m_tokens.accept({comma ? "where" : "on"}))
            conditions([&] { equality(turned); });
        else
            refuse(condition, "ON or USING has to follow the second table.");
        if (m_tokens.accept({"where"}))
            conditions([&] { nullTest(); });
    }

    void usingList(std::size_t start)
    {
        while (m_tokens.peek().isName()) {
            const std::string name = m_tokens.take().name();
            m_query.keys.push_back({name, name});
            m_tokens.accept({","});
        }
        if (m_query.keys.empty() || !m_tokens.accept({")"}))
            refuse(start, "USING takes a list of columns.");
    }

    /// Terms joined by AND, among any parentheses.
    template <typename Term>
    void conditions(const Term& term)
    {
        const std::size_t start = m_tokens.position();
        std::size_t open = 0;
        do {
            while (m_tokens.accept({"("}))
                ++open;
            term();
            while (open > 0 && m_tokens.accept({")"}))
                --open;
        } while (m_tokens.accept({"and"}));
        if (open > 0)
            refuse(start, "A parenthesis is never closed.");
    }

    /// Nothing if what follows is not a plain column.
    std::optional<ColumnName> column()
    {
        if (m_tokens.peek().isAnyOf({"null", "true", "false", "not", "case", "current_date"}))
            return std::nullopt;
        const std::vector<std::string> names = m_tokens.takeDottedName();
        if (names.empty())
            return std::nullopt;
        if (names.size() == 1)
            return ColumnName{std::nullopt, names.back()};
        const std::string& owner = names[names.size() - 2];
        for (const auto member : {&JoinQuery::Table::alias, &JoinQuery::Table::name}) {
            const bool left = equalIgnoringCase(owner, m_query.left.*member);
            if (left != equalIgnoringCase(owner, m_query.right.*member))
                return ColumnName{left, names.back()};
        }
        fail(fmt::format("In {}.{}, {} is neither of the two tables.", owner, names.back(), owner));
    }

    void equality(bool rightFirst)
    {
        const std::size_t start = m_tokens.position();
        const std::optional<ColumnName> a = column();
        const bool equals = m_tokens.accept({"="}) || m_tokens.accept({"=="});
        const std::optional<ColumnName> b = equals ? column() : std::nullopt;
        const bool ends = atClauseEnd() || m_tokens.peek().isAnyOf({"join", "left", "right", "inner", "union"});
        if (!a || !b || !ends || (a->onLeft && a->onLeft == b->onLeft))
            refuse(start, "Only equalities of a column of each table can be set up. Leave it out: add a function as a "
                          "key step, and apply a filter when you export the table.");
        const bool aOnLeft = a->onLeft.value_or(b->onLeft ? !*b->onLeft : !rightFirst);
        m_query.keys.push_back(aOnLeft ? JoinQuery::Key{a->name, b->name} : JoinQuery::Key{b->name, a->name});
        if (!a->onLeft && !b->onLeft && a->name != b->name)
            m_query.assumptions.push_back(
                fmt::format("{} was taken to be a column of {}.", m_query.keys.back().leftColumn, m_query.left.name));
    }

    void nullTest()
    {
        const std::size_t start = m_tokens.position();
        const std::optional<ColumnName> tested = column();
        const bool isKey = tested && std::ranges::any_of(m_query.keys, [&](const JoinQuery::Key& key) {
                               return equalIgnoringCase(key.rightColumn, tested->name);
                           });
        if (!tested || tested->onLeft.value_or(!isKey) || !m_tokens.accept({"is", "null"}) || !atClauseEnd() ||
            m_query.kind == Kind::Inner)
            refuse(start, "WHERE can only test a column of a left join's second table with IS NULL. Leave a filter "
                          "out, and apply it when you export the table.");
        m_query.kind = Kind::Anti;
        if (!isKey)
            m_query.assumptions.push_back(
                fmt::format("{} was taken never to be NULL in {} itself.", tested->name, m_query.right.name));
    }

    void subquery()
    {
        const std::size_t start = m_tokens.position();
        const char* remedy = "Without a JOIN, the forms are x NOT IN (SELECT y FROM t) and NOT EXISTS (SELECT ...).";
        if (m_tokens.accept({"not", "exists", "(", "select"})) {
            while (!m_tokens.atEnd() && !m_tokens.accept({"from"}))
                m_tokens.skip();
            m_query.right = table();
            m_query.kind = Kind::Anti;
            if (!m_tokens.accept({"where"}))
                refuse(start, remedy);
            conditions([&] { equality(true); });
        } else {
            const std::vector<std::string> outer = m_tokens.takeDottedName();
            if (outer.empty() || !m_tokens.accept({"not", "in", "(", "select"}))
                refuse(start, remedy);
            m_tokens.accept({"distinct"});
            const std::size_t selected = m_tokens.position();
            const std::vector<std::string> inner = m_tokens.takeDottedName();
            if (inner.empty() || !m_tokens.accept({"from"}))
                refuse(selected, remedy);
            m_query.right = table();
            m_query.kind = Kind::NotIn;
            m_query.keys.push_back({outer.back(), inner.back()});
        }
        if (!m_tokens.accept({")"}))
            refuse(m_tokens.position(), "Leave a filter out, and apply it when you export the table.");
    }

    read::SqlTokens m_tokens;
    JoinQuery m_query;
};

} // namespace

JoinQuery parseJoinQuery(std::string_view sql)
{
    return QueryParser(sql).parse();
}

} // namespace inquest
