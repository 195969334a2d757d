#include "core/read/json_text.h"

#include "core/base/in_order.h"
#include "core/base/problem.h"
#include "core/read/limits.h"

#include <fmt/format.h>

#include <atomic>

namespace inquest::read {
namespace {

constexpr std::size_t jsonChunkBytes = std::size_t{192} << 10;

struct JsonChunk {
    std::string text;
    bool parsed = false;
    std::size_t lines = 0;
    Batch batch;
};

} // namespace

JsonText::JsonText(const Input& input, const std::string& encoding)
    : m_name(input.name), m_stream(openText(input, encoding))
{
}

void JsonText::parseInChunks(Cut cut, const ParseChunk& parse, const BatchTaker& take, const Progress& progress)
{
    const auto work = [&](JsonChunk& chunk) {
        JsonCursor cursor(chunk.text, true);
        try {
            parse(cursor, chunk.batch);
            chunk.lines = countByte(chunk.text, '\n');
            chunk.parsed = true;
        } catch (const JsonCursor::Error&) {
            chunk.parsed = false;
        }
    };
    std::atomic<bool> stopped = false;
    std::string unparsed;
    const auto handOver = [&](const JsonChunk& chunk) {
        stopped = stopped || !chunk.parsed;
        if (stopped) {
            unparsed += chunk.text;
        } else {
            m_line += chunk.lines;
            take(chunk.batch);
        }
    };
    const auto fetch = [&](JsonChunk& chunk) {
        progress.report(fraction());
        if (stopped || m_ended)
            return false;
        chunk.text = m_text;
        append(chunk.text, jsonChunkBytes);
        const std::size_t end = cut(chunk.text);
        m_text.assign(chunk.text, end);
        chunk.text.resize(end);
        return end > 0;
    };
    dropTaken();
    parallelInOrder<JsonChunk>(fetch, work, handOver);
    m_text.insert(0, unparsed);
}

void JsonText::dropTaken()
{
    m_line += countByte({m_text.data(), m_taken}, '\n');
    m_text.erase(0, std::exchange(m_taken, 0));
}

void JsonText::append(std::string& text, std::size_t bytes)
{
    const std::size_t kept = text.size();
    text.resize(kept + bytes);
    text.resize(kept + m_stream->read(text.data() + kept, bytes));
    m_ended = text.size() < kept + bytes;
}

void JsonText::readMore()
{
    dropTaken();
    if (m_text.size() >= maxRowBytes)
        fail(fmt::format("{}, line {}: this JSON value is longer than the limit of {} MiB.", m_name, m_line,
                         maxRowBytes >> 20),
             "Export it as JSON Lines, with one object for each row.");
    append(m_text, std::max(m_text.size(), jsonChunkBytes));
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
