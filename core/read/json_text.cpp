#include "core/read/json_text.h"

#include "core/base/problem.h"
#include "core/read/guessed_chunks.h"
#include "core/read/limits.h"

#include <fmt/format.h>

namespace inquest::read {

JsonText::JsonText(const Input& input, const std::string& encoding)
    : m_name(input.name), m_stream(openText(input, encoding))
{
}

void JsonText::parseInChunks(std::size_t (*cut)(std::string_view), const ParseChunk& parse, const BatchTaker& take,
                             const Progress& progress)
{
    const auto tryToParse = [&](std::string_view chunk) -> std::optional<Batch> {
        JsonCursor cursor(chunk, true);
        try {
            return parse(cursor);
        } catch (const JsonCursor::Error&) {
            return std::nullopt;
        }
    };
    const auto handOver = [&](const Batch& batch, std::string_view chunk) {
        m_line += countByte(chunk, '\n');
        take(batch);
        return true;
    };
    dropTaken();
    parseGuessedChunks(*m_stream, m_text, cut, tryToParse, handOver, progress);
}

void JsonText::dropTaken()
{
    m_line += countByte({m_text.data(), m_taken}, '\n');
    m_text.erase(0, std::exchange(m_taken, 0));
}

void JsonText::readMore()
{
    dropTaken();
    if (m_text.size() >= maxRowBytes)
        fail(fmt::format("{}, line {}: this JSON value is longer than the limit of {} MiB.", m_name, m_line,
                         maxRowBytes >> 20),
             "Export it as JSON Lines, with one object for each row.");
    m_ended = !m_stream->appendTo(m_text, std::max(m_text.size(), chunkBytes));
}

void JsonText::refuse(const JsonCursor::Error& error) const
{
    const std::string_view rest(error.where, m_text.data() + m_text.size() - error.where);
    const std::string_view shown = rest.substr(0, std::min<std::size_t>(rest.find_first_of("\r\n"), 20));
    fail(fmt::format("{}, line {}: this is not valid JSON. Expected {}, but found {}.", m_name,
                     m_line + countByte({m_text.data(), error.where}, '\n'), error.expected,
                     rest.empty()    ? "the end of the file"
                     : shown.empty() ? "the end of the line"
                                     : fmt::format("'{}'", shown)));
}

} // namespace inquest::read
