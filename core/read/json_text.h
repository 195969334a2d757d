#pragma once

#include "core/base/rows.h"
#include "core/read/input.h"
#include "core/read/json_cursor.h"

namespace inquest::read {

/// Streams JSON text through cursors, so that only a few rows have to be in memory.
class JsonText {
public:
    JsonText(const Input& input, const std::string& encoding);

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

    /// Reads all of a chunk as rows, or throws JsonCursor::Error.
    using ParseChunk = std::function<Batch(JsonCursor&)>;
    /// From the start of a row, as `parseGuessedChunks`. What it leaves, the last row at least, is for `step`.
    void parseInChunks(std::size_t (*cut)(std::string_view), const ParseChunk& parse, const BatchTaker& take,
                       const Progress& progress);

    [[nodiscard]] double fraction() const { return m_stream->fraction(); }

private:
    void dropTaken();
    void readMore();
    [[noreturn]] void refuse(const JsonCursor::Error& error) const;

    std::string m_name;
    std::unique_ptr<ByteStream> m_stream;
    std::string m_text;
    std::size_t m_taken = 0;
    bool m_ended = false;
    std::uint64_t m_line = 1;
};

} // namespace inquest::read
