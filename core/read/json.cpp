#include "core/base/problem.h"
#include "core/read/json_cursor.h"
#include "core/read/limits.h"
#include "core/read/readers.h"

#include <fmt/format.h>

#include <map>

namespace inquest::read {
namespace {

/// Streams JSON text through cursors, so that only one row has to be in memory.
class JsonText {
public:
    JsonText(const Input& input, const std::string& encoding) : m_name(input.name), m_stream(openText(input, encoding))
    {
    }

    /// Runs `parse` at the current place, again with more text whenever it runs out, and moves past what it read.
    template <typename Parse>
    auto step(const Parse& parse)
    {
        for (;; readMore()) {
            JsonCursor cursor(std::string_view(m_text).substr(m_taken), m_ended);
            try {
                const auto result = parse(cursor);
                m_taken = cursor.position() - m_text.data();
                return result;
            } catch (const JsonCursor::Error& error) {
                if (m_ended || error.where != m_text.data() + m_text.size())
                    refuse(error);
            }
        }
    }
    [[nodiscard]] double fraction() const { return m_stream->fraction(); }

private:
    void readMore()
    {
        m_line += countByte(m_text.data(), m_text.data() + m_taken, '\n');
        m_text.erase(0, std::exchange(m_taken, 0));
        if (m_text.size() >= maxRowBytes)
            fail(fmt::format("{}, line {}: this JSON value is longer than the limit of {} MiB.", m_name, m_line,
                             maxRowBytes >> 20),
                 "Export it as JSON Lines, with one object for each row.");
        const std::size_t kept = m_text.size();
        const std::size_t wanted = std::max(kept, std::size_t{256} << 10);
        m_text.resize(kept + wanted);
        m_text.resize(kept + m_stream->read(m_text.data() + kept, wanted));
        m_ended = m_text.size() < kept + wanted;
    }

    [[noreturn]] void refuse(const JsonCursor::Error& error) const
    {
        const std::string_view rest(error.where, m_text.data() + m_text.size() - error.where);
        const std::string_view shown = rest.substr(0, std::min<std::size_t>(rest.find_first_of("\r\n"), 20));
        fail(fmt::format("{}, line {}: this is not valid JSON. Expected {}, but found {}.", m_name,
                         m_line + countByte(m_text.data(), error.where, '\n'), error.expected,
                         rest.empty()    ? "the end of the file"
                         : shown.empty() ? "the end of the line"
                                         : fmt::format("'{}'", shown)));
    }

    std::string m_name;
    std::unique_ptr<ByteStream> m_stream;
    std::string m_text;
    std::size_t m_taken = 0;
    bool m_ended = false;
    std::uint64_t m_line = 1;
};

class JsonTable : public FileTable {
public:
    JsonTable(const Input& input, const ReadOptions& options, const Progress& progress)
        : FileTable(input.name), m_input(input)
    {
        m_decisions = {"json", encodingOf(input, options.encoding)};
        findShape(options.part);
        // Writers leave out members that are null, so the first row need not name every column.
        std::size_t rows = 0;
        forEachRow(
            nullptr, [&] { return ++rows < 10'000; }, progress.silent());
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

    /// Puts what `builder` wants of each row into `m_row`, for as long as `take` returns true.
    template <typename Take>
    void forEachRow(const BatchBuilder* builder, const Take& take, const Progress& progress)
    {
        JsonText text(m_input, m_decisions.encoding);
        bool more = text.step([&](JsonCursor& cursor) { return enterRows(cursor); });
        for (std::uint64_t row = 1; more; ++row) {
            more = text.step([&](JsonCursor& cursor) {
                parseRow(cursor, builder);
                return passSeparator(cursor);
            });
            more = take() && more;
            if (row % 4096 == 0)
                progress.report(text.fraction());
        }
    }

    void parseRow(JsonCursor& cursor, const BatchBuilder* builder)
    {
        m_row.clear();
        m_rowColumns.clear();
        ++m_attempt;
        std::size_t next = 0;
        const auto readMember = [&](std::string_view key) {
            // Rows usually name their members in the same order.
            const bool usual =
                next < m_keys.size() && m_keys[next].name == key && m_keys[next].lastAttempt != m_attempt;
            const std::size_t column = usual ? next : columnOf(key);
            m_keys[column].lastAttempt = m_attempt;
            next = column + 1;
            const Cell value = cursor.value();
            if (!builder || !builder->wants(column))
                return;
            if (value && value->size() > maxCellBytes)
                throw JsonCursor::Error{cursor.position() - 1,
                                        fmt::format("a value within the limit of {} MiB", maxCellBytes >> 20)};
            m_row.append(value);
            m_rowColumns.push_back(column);
        };
        if (cursor.peek() == '{')
            cursor.members(readMember);
        else if (cursor.peek() == '[')
            cursor.sequence('[', ']', [&] { readMember(fmt::format("column{}", next + 1)); });
        else
            readMember("value");
    }

    /// A key that comes twice in one row gets a second column.
    std::size_t columnOf(std::string_view key)
    {
        for (auto [same, end] = m_columnsByKey.equal_range(key); same != end; ++same) {
            if (m_keys[same->second].lastAttempt != m_attempt)
                return same->second;
        }
        addColumn(std::string(key));
        m_keys.push_back({std::string(key)});
        return m_columnsByKey.emplace(key, m_keys.size() - 1)->second;
    }

    std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                  const Progress& progress) override
    {
        BatchBuilder builder(wanted, columnCount(), take);
        const auto add = [&] {
            for (std::size_t i = 0; i < m_row.size(); ++i)
                builder.set(m_rowColumns[i], m_row[i]);
            builder.endRow();
            return true;
        };
        forEachRow(&builder, add, progress);
        builder.flush();
        return {};
    }

    struct Key {
        std::string name;
        std::uint64_t lastAttempt = 0;
    };

    Input m_input;
    Shape m_shape = Shape::Lines;
    std::vector<Key> m_keys;
    std::multimap<std::string, std::size_t, std::less<>> m_columnsByKey;
    std::uint64_t m_attempt = 0; ///< Counts tries at a row: one that runs past the text at hand is parsed again.
    Column m_row;
    std::vector<std::size_t> m_rowColumns;
};

} // namespace

std::unique_ptr<FileTable> openJson(const Input& input, const ReadOptions& options, const Progress& progress)
{
    return std::make_unique<JsonTable>(input, options, progress);
}

} // namespace inquest::read
