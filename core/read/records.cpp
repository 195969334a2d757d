#include "core/read/records.h"

#include "core/base/problem.h"
#include "core/read/lane.h"
#include "core/read/limits.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>

namespace inquest::read {
namespace {

constexpr std::size_t blockBytes = 64;

/// One bit for each byte of a block.
using Bits = std::uint64_t;

[[gnu::always_inline]] inline Bits find(const char* block, char byte)
{
    return Lane(block).find(byte) | Lane(block + 16).find(byte) << 16 | Lane(block + 32).find(byte) << 32 |
           Lane(block + 48).find(byte) << 48;
}

Bits lowestBit(Bits bits)
{
    return bits & (0 - bits);
}

/// Sets the bits from each odd-numbered one up to the next.
Bits between(Bits bits)
{
    bits ^= bits << 1;
    bits ^= bits << 2;
    bits ^= bits << 4;
    bits ^= bits << 8;
    bits ^= bits << 16;
    return bits ^ bits << 32;
}

/// The bytes that a backslash escapes. `carry` is 1 when the block before ended in such a backslash.
Bits escapedBytes(Bits backslashes, Bits& carry)
{
    Bits escaped = carry;
    carry = 0;
    while ((backslashes &= ~escaped) != 0) {
        const Bits backslash = lowestBit(backslashes);
        escaped |= backslash << 1;
        carry = backslash >> 63;
        backslashes ^= backslash;
    }
    return escaped;
}

/// Follows quoting from block to block.
struct Quoting {
    Bits inside = 0;         ///< All ones while a quote is open.
    Bits afterSeparator = 1; ///< These two describe the last byte of the block before.
    Bits afterClose = 0;
    Bits doubled = 0;
    Bits broken = 0;

    /// The bytes inside quotes. `harmless` may follow a closing quote.
    Bits follow(Bits quotes, Bits separators, Bits harmless)
    {
        for (;;) {
            const Bits quoted = between(quotes) ^ inside;
            const Bits closing = quotes & ~quoted;
            const Bits closed = closing << 1 | afterClose;
            // A quote opens only at the start of a field: in 5" pipe it is text.
            if (const Bits stray = quotes & quoted & ~(separators << 1 | afterSeparator | closed)) [[unlikely]] {
                quotes ^= lowestBit(stray);
                continue;
            }
            doubled |= closed & quotes;
            broken |= closed & ~(quotes | separators | harmless);
            inside = 0 - (quoted >> 63);
            afterClose = closing >> 63;
            return quoted;
        }
    }
};

char unescaped(char letter)
{
    constexpr std::string_view letters = "0bfnrtvZ";
    const std::size_t index = letters.find(letter);
    return index == std::string_view::npos ? letter : "\0\b\f\n\r\t\v\x1A"[index];
}

} // namespace

bool isWellQuoted(std::string_view field, bool backslashes)
{
    if (!field.starts_with('"'))
        return false;
    for (std::size_t i = 1; i < field.size(); ++i) {
        if (field[i] == '"' && (i + 1 == field.size() || field[i + 1] != '"'))
            return i + 1 == field.size();
        if (field[i] == '"' || (backslashes && field[i] == '\\'))
            ++i;
    }
    return false;
}

RecordReader::RecordReader(std::unique_ptr<ByteStream> stream, const Dialect& dialect, std::string name)
    : m_stream(std::move(stream)), m_dialect(dialect), m_name(std::move(name)), m_capacity(chunkBytes / 2)
{
}

bool RecordReader::next(Records& into)
{
    if (m_ended && m_unfinished.empty())
        return false;
    into.m_dialect = m_dialect;
    into.m_name = m_name;
    into.m_firstLine = m_line;
    into.m_text.clear();
    into.m_text.append(m_unfinished.data(), m_unfinished.size());
    std::size_t& size = into.m_size = m_unfinished.size();
    std::size_t finished = 0;
    for (;; m_capacity *= 2) {
        into.m_text.resize(m_capacity + blockBytes);
        if (!m_ended)
            size += m_stream->read(into.m_text.data() + size, m_capacity - size);
        m_ended = size < m_capacity;
        if ((finished = findLastRowEnd(into)) > 0 || size == 0)
            break;
        if (into.m_endsInQuote && (m_ended || size >= maxRowBytes))
            into.refuseOpenQuote(into.unfinishedField());
        if (size >= maxRowBytes)
            fail(fmt::format("{}, line {}: this row is longer than the limit of {} MiB.", m_name, m_line,
                             maxRowBytes >> 20));
    }
    m_unfinished.assign(into.m_text.data() + finished, size - finished);
    if (into.m_rows == 0)
        size = finished;
    m_line += countByte({into.m_text.data(), finished}, m_dialect.newline);
    // The first chunk is often all that is looked at.
    m_capacity = std::max(m_capacity, chunkBytes);
    return finished > 0;
}

/// Where nothing is quoted or escaped, any newline ends a row, and the splitting is left for later.
std::size_t RecordReader::findLastRowEnd(Records& records) const
{
    const std::string_view text(records.m_text.data(), records.m_size);
    const auto holds = [&](char byte) { return text.find(byte) != std::string_view::npos; };
    records.m_rows = 0;
    records.m_endsInQuote = false;
    if (!m_ended && !(m_dialect.quotes && holds('"')) && !(m_dialect.backslashes && holds('\\')))
        return text.rfind(m_dialect.newline) + 1;
    records.index(m_ended);
    return std::min<std::size_t>(records.m_starts[records.m_firstFields[records.m_rows]], text.size());
}

void Records::split()
{
    if (m_rows == 0)
        index(false);
}

void Records::index(bool ended)
{
    if (m_starts.size() < m_text.size()) {
        // Anew, since growing would copy them and so touch pages that few chunks need.
        m_starts = Buffer<std::uint32_t>(m_text.size());
        m_firstFields = Buffer<std::uint32_t>(m_text.size());
    }
    std::uint32_t* const starts = m_starts.data();
    std::uint32_t* const firstFields = m_firstFields.data();
    const char* const text = m_text.data();
    const std::size_t size = m_size;
    const Dialect dialect = m_dialect;
    std::memset(m_text.data() + size, '\r', blockBytes);
    starts[0] = firstFields[0] = 0;
    std::size_t fields = 0;
    std::size_t rows = 0;
    Quoting quoting;
    Bits escapeCarry = 0;

    for (std::size_t offset = 0; offset < size; offset += blockBytes) {
        const char* const block = text + offset;
        const Bits present = size - offset < blockBytes ? (Bits{1} << (size - offset)) - 1 : ~Bits{0};
        const Bits newlines = find(block, dialect.newline) & present;
        const Bits active = dialect.backslashes ? present & ~escapedBytes(find(block, '\\'), escapeCarry) : present;
        Bits separators = (find(block, dialect.delimiter) | newlines) & active;
        const Bits quotes = dialect.quotes ? find(block, '"') & active : 0;
        if (quotes | quoting.inside | quoting.afterClose)
            separators &= ~quoting.follow(quotes, separators, find(block, '\r'));
        quoting.afterSeparator = separators >> 63;
        for (; separators != 0; separators &= separators - 1) {
            const int bit = std::countr_zero(separators);
            starts[++fields] = offset + bit + 1;
            firstFields[rows + 1] = fields;
            rows += newlines >> bit & 1;
        }
    }

    m_endsInQuote = quoting.inside != 0;
    if (ended && !m_endsInQuote && starts[firstFields[rows]] < size) {
        starts[++fields] = size + 1;
        firstFields[++rows] = fields;
    }
    m_fields = fields;
    m_rows = rows;
    m_doubledQuotes = quoting.doubled != 0;
    m_brokenQuotes = quoting.broken != 0;
}

std::string_view Records::unescape(std::string_view text, bool quoted)
{
    const bool escapes = m_dialect.backslashes && text.find('\\') != std::string_view::npos;
    if (!escapes && !(quoted && text.find('"') != std::string_view::npos))
        return text;
    // Copies a whole lane at a time, so both buffers have room past their ends.
    m_scratch.resize(std::max(m_scratch.size(), text.size() + sizeof(Lane)));
    char* out = m_scratch.data();
    const char* const end = text.data() + text.size();
    for (const char* next = text.data(); next < end;) {
        const Bits stops = (quoted ? Lane(next).find('"') : 0) | (escapes ? Lane(next).find('\\') : 0);
        const auto plain = std::min<std::ptrdiff_t>(std::countr_zero(stops | Bits{1} << sizeof(Lane)), end - next);
        std::memcpy(out, next, sizeof(Lane));
        out += plain;
        next += plain;
        if (stops != 0 && next < end) {
            *out++ = *next == '\\' && next + 1 < end ? unescaped(next[1]) : *next;
            next += 2;
        }
    }
    return {m_scratch.data(), static_cast<std::size_t>(out - m_scratch.data())};
}

Cell Records::decode(std::string_view field)
{
    if (field == m_dialect.nullMark)
        return std::nullopt;
    const bool quoted = m_dialect.quotes && field.size() >= 2 && field.front() == '"' && field.back() == '"' &&
                        (!m_brokenQuotes || isWellQuoted(field, m_dialect.backslashes));
    const std::string_view text = quoted ? field.substr(1, field.size() - 2) : field;
    return m_dialect.backslashes || (quoted && m_doubledQuotes) ? unescape(text, quoted) : text;
}

[[gnu::flatten]] void Records::appendCells(std::size_t first, std::size_t last, std::size_t column, Column& into)
{
    for (std::size_t row = first; row < last; ++row) {
        if (column >= width(row)) [[unlikely]] {
            into.appendNull();
            continue;
        }
        const std::string_view written = field(row, column);
        const Cell cell = decode(written);
        if (cell && cell->size() > maxCellBytes) [[unlikely]]
            fail(fmt::format("{}, line {}: a cell is larger than the limit of {} MiB.", m_name, lineOf(written),
                             maxCellBytes >> 20));
        into.append(cell);
    }
}

std::uint64_t Records::lineOf(std::string_view field) const
{
    return m_firstLine + countByte({m_text.data(), field.data()}, m_dialect.newline);
}

void Records::refuseOpenQuote(std::string_view field) const
{
    fail(fmt::format("{}, line {}: the quote that opens here is never closed.", m_name, lineOf(field)),
         "Close it, or choose the format 'unquoted' if quotes are ordinary text in this file.");
}

} // namespace inquest::read
