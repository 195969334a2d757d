#include "core/base/problem.h"
#include "core/read/batch_builder.h"
#include "core/read/json_text.h"
#include "core/read/limits.h"
#include "core/read/readers.h"

#include <fmt/format.h>

#include <map>

namespace inquest::read {
namespace {

/// Reads rows, and gives each key its column.
class JsonRow {
public:
    /// Is told of each key that needs a new column, and may throw.
    using KeyTaker = std::function<void(std::string_view)>;

    /// Keeps what `builder` wants, if there is one. A row that runs past the text at hand is parsed again.
    [[gnu::flatten]] void parse(JsonCursor& cursor, const BatchBuilder* builder, const KeyTaker& addKey)
    {
        m_cells.clear();
        m_cellColumns.clear();
        ++m_attempt;
        std::size_t next = 0;
        const auto readMember = [&](std::string_view key) {
            // Rows usually name their members in the same order.
            const bool usual =
                next < m_keys.size() && m_keys[next].name == key && m_keys[next].lastAttempt != m_attempt;
            const std::size_t column = usual ? next : columnOf(key, addKey);
            m_keys[column].lastAttempt = m_attempt;
            next = column + 1;
            const Cell value = cursor.value();
            if (!builder || !builder->wants(column))
                return;
            if (value && value->size() > maxCellBytes)
                refuseLargeValue(cursor);
            m_cells.append(value);
            m_cellColumns.push_back(column);
        };
        if (cursor.peek() == '{')
            cursor.members(readMember);
        else if (cursor.peek() == '[')
            cursor.sequence('[', ']', [&] { readMember(numberedKey(next + 1)); });
        else
            readMember("value");
    }

    void addTo(BatchBuilder& builder) const
    {
        for (std::size_t i = 0; i < m_cells.size(); ++i)
            builder.set(m_cellColumns[i], m_cells[i]);
        builder.endRow();
    }

private:
    struct Key {
        std::string name;
        std::uint64_t lastAttempt = 0;
    };

    [[gnu::noinline]] static std::string numberedKey(std::size_t number) { return fmt::format("column{}", number); }

    [[noreturn, gnu::noinline]] static void refuseLargeValue(const JsonCursor& cursor)
    {
        throw JsonCursor::Error{cursor.position() - 1,
                                fmt::format("a value within the limit of {} MiB", maxCellBytes >> 20)};
    }

    /// A key that comes twice in one row gets a second column.
    [[gnu::noinline]] std::size_t columnOf(std::string_view key, const KeyTaker& addKey)
    {
        for (auto [same, end] = m_columnsByKey.equal_range(key); same != end; ++same) {
            if (m_keys[same->second].lastAttempt != m_attempt)
                return same->second;
        }
        addKey(key);
        m_keys.push_back({std::string(key)});
        return m_columnsByKey.emplace(key, m_keys.size() - 1)->second;
    }

    std::vector<Key> m_keys;
    std::multimap<std::string, std::size_t, std::less<>> m_columnsByKey;
    std::uint64_t m_attempt = 0;
    Column m_cells;
    std::vector<std::size_t> m_cellColumns;
};

std::size_t lastLineOfObject(std::string_view text)
{
    return text.rfind("\n{") + 1;
}

/// The last object that follows another, with a comma between them.
std::size_t lastObjectInArray(std::string_view text)
{
    const auto before = [&](std::size_t at) { return at == 0 ? 0 : text.find_last_not_of(" \t\r\n", at - 1); };
    for (std::size_t at = text.size(); at > 0 && (at = text.rfind('{', at - 1)) < text.size();) {
        const std::size_t comma = before(at);
        if (comma < at && text[comma] == ',' && before(comma) < comma && text[before(comma)] == '}')
            return at;
    }
    return 0;
}

class JsonTable : public FileTable {
public:
    JsonTable(const Input& input, const ReadOptions& options, const Progress& progress)
        : FileTable(input.name), m_input(input)
    {
        m_decisions = {"json", encodingOf(input, options.encoding)};
        findShape(options.part);
        // Writers leave out members that are null, so the first row need not name every column.
        JsonText text(m_input, m_decisions.encoding);
        bool more = text.step([&](JsonCursor& cursor) { return enterRows(cursor); });
        for (std::size_t row = 0; more && row < 10'000; ++row) {
            progress.check();
            more = readRow(text, nullptr);
        }
        if (columnCount() == 0)
            fail(fmt::format("{} holds no rows.", name()));
        checkEncoding(input);
    }

private:
    enum class Shape { Lines, Array, Member };

    void findShape(const std::string& askedPart)
    {
        JsonText text(m_input, m_decisions.encoding);
        const char first = text.step([](JsonCursor& cursor) { return cursor.peek(); });
        const bool namedLines =
            name().find(".jsonl") != std::string::npos || name().find(".ndjson") != std::string::npos;
        if (first == '{' && !namedLines)
            findRowsInObject(text, askedPart);
        // [1,2] on one line and [3,4] on the next are two rows.
        const auto holdsAllRows = [](JsonCursor& cursor) {
            cursor.expect('[');
            if (cursor.peek() == '{' || cursor.peek() == '[' || cursor.peek() == ']')
                return true;
            do
                cursor.value();
            while (cursor.accept(','));
            cursor.expect(']');
            return cursor.atEnd();
        };
        if (first == '[' && text.step(holdsAllRows))
            m_shape = Shape::Array;
    }

    /// For a file that is one object, such as {"count": 2, "data": [{...}, {...}]}.
    void findRowsInObject(JsonText& text, const std::string& askedPart)
    {
        std::vector<std::string> arrays;
        bool onlyObjects = true;
        const bool alone = text.step([&](JsonCursor& cursor) {
            arrays.clear();
            cursor.members([&](std::string_view member) {
                std::string key(member);
                const char first = cursor.peek();
                const std::string_view value = cursor.value().value_or("");
                onlyObjects = onlyObjects && first == '{' && JsonCursor(value.substr(1), true).peek() == '"' &&
                              value.find("\"0\"") != std::string_view::npos;
                if (first == '[' && JsonCursor(value.substr(1), true).peek() == '{' && arrays.size() < maxColumns)
                    arrays.push_back(std::move(key));
            });
            onlyObjects = onlyObjects && cursor.position()[-2] != '{';
            return cursor.atEnd();
        });
        if (alone && onlyObjects)
            fail(fmt::format("{} holds an object for each column, as pandas writes by default.", name()),
                 "Export it with to_json(orient='records', lines=True).");
        if (!alone || arrays.empty())
            return;
        m_shape = Shape::Member;
        choosePart(arrays, askedPart, "array");
        if (arrays.size() == 1)
            note("part", fmt::format("The rows were taken from the array '{}'.", m_decisions.part));
    }

    bool enterRows(JsonCursor& cursor) const
    {
        if (m_shape == Shape::Member) {
            for (cursor.expect('{');; cursor.value(), cursor.expect(',')) {
                const bool chosen = cursor.string() == m_decisions.part;
                cursor.expect(':');
                if (chosen && cursor.peek() == '[')
                    break;
            }
        }
        if (m_shape == Shape::Lines)
            return !cursor.atEnd();
        cursor.expect('[');
        return !leaveArray(cursor);
    }

    bool leaveArray(JsonCursor& cursor) const
    {
        if (!cursor.accept(']'))
            return false;
        if (m_shape == Shape::Array && !cursor.atEnd())
            throw JsonCursor::Error{cursor.position(), "nothing after the array"};
        return true;
    }

    /// Passes what stands between rows, and says whether another follows.
    bool passSeparator(JsonCursor& cursor) const
    {
        if (m_shape == Shape::Lines) {
            cursor.accept(',');
            return !cursor.atEnd();
        }
        if (leaveArray(cursor))
            return false;
        cursor.expect(',');
        return !leaveArray(cursor);
    }

    /// Says whether another follows.
    bool readRow(JsonText& text, const BatchBuilder* builder)
    {
        return text.step([&](JsonCursor& cursor) {
            m_row.parse(cursor, builder, m_addKey);
            return passSeparator(cursor);
        });
    }

    /// Goes as far as the rows are objects with known keys.
    void readInChunks(JsonText& text, std::span<const std::size_t> wanted, const BatchTaker& take,
                      const Progress& progress) const
    {
        const auto parse = [&](JsonCursor& cursor) {
            const JsonRow::KeyTaker giveUp = [&](std::string_view) { throw JsonCursor::Error{cursor.position()}; };
            // Rows that leave out most of their members make more cells than a batch may hold.
            const BatchTaker overflow = [&](const Batch&) { giveUp({}); };
            BatchBuilder builder(wanted, columnCount(), overflow);
            JsonRow row = m_row;
            while (!cursor.atEnd()) {
                row.parse(cursor, &builder, giveUp);
                row.addTo(builder);
                if (!cursor.accept(',') && m_shape != Shape::Lines)
                    giveUp({});
            }
            return std::move(builder).rest();
        };
        text.parseInChunks(m_shape == Shape::Lines ? lastLineOfObject : lastObjectInArray, parse, take, progress);
    }

    std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                  const Progress& progress) override
    {
        JsonText text(m_input, m_decisions.encoding);
        bool more = text.step([&](JsonCursor& cursor) { return enterRows(cursor); });
        if (more)
            readInChunks(text, wanted, take, progress);
        BatchBuilder builder(wanted, columnCount(), take);
        for (std::uint64_t row = 1; more; ++row) {
            more = readRow(text, &builder);
            m_row.addTo(builder);
            if (row % 4096 == 0)
                progress.report(text.fraction());
        }
        builder.flush();
        return {};
    }

    Input m_input;
    Shape m_shape = Shape::Lines;
    JsonRow m_row;
    JsonRow::KeyTaker m_addKey = [this](std::string_view key) { addColumn(std::string(key)); };
};

} // namespace

std::unique_ptr<FileTable> openJson(const Input& input, const ReadOptions& options, const Progress& progress)
{
    return std::make_unique<JsonTable>(input, options, progress);
}

} // namespace inquest::read
