#pragma once

#include "core/base/column.h"
#include "core/read/input.h"

namespace inquest::read {

/// The rules by which delimited text was written.
struct Dialect {
    char delimiter = ',';
    char newline = '\n';
    bool quotes = true;
    bool backslashes = false;
    std::string_view nullMark; ///< Unquoted.
    int carriageReturns = 1;   ///< How many before a newline belong to it.
};

/// Whether a field opens and closes with a quote, and doubles those between.
bool isWellQuoted(std::string_view field, bool backslashes);

/// A cache-sized chunk of whole rows, split into fields. It finds the separators of 64 bytes at once and touches a
/// field's bytes only when the cell is asked for. Rows count from the chunk's start.
class Records {
public:
    /// Finds the rows and fields, unless the reader had to. Comes before anything else.
    void split();

    [[nodiscard]] std::size_t rows() const { return m_rows; }
    [[nodiscard]] std::size_t width(std::size_t row) const { return m_firstFields[row + 1] - m_firstFields[row]; }
    /// As written, with its quotes and escapes.
    [[nodiscard]] std::string_view field(std::size_t row, std::size_t column) const
    {
        const std::size_t index = m_firstFields[row] + column;
        const char* begin = m_text.data() + m_starts[index];
        const char* end = m_text.data() + m_starts[index + 1] - 1;
        if (index + 1 == m_firstFields[row + 1]) {
            for (int i = 0; i < m_dialect.carriageReturns && end > begin && end[-1] == '\r'; ++i)
                --end;
        }
        return {begin, static_cast<std::size_t>(end - begin)};
    }
    /// Valid until the next call.
    Cell decode(std::string_view field);
    /// Appends one column of the rows `first` up to `last`. A row that is too short gives NULL.
    void appendCells(std::size_t first, std::size_t last, std::size_t column, Column& into);

    /// How many CR stand before the row's newline, up to two; -1 for a last row that has no newline.
    [[nodiscard]] int carriageReturns(std::size_t row) const
    {
        const std::size_t end = m_starts[m_firstFields[row + 1]] - 1;
        if (end == m_size)
            return -1;
        return end == 0 || m_text[end - 1] != '\r' ? 0 : end == 1 || m_text[end - 2] != '\r' ? 1 : 2;
    }
    /// Whether text follows a closing quote somewhere in this chunk.
    [[nodiscard]] bool hasBrokenQuotes() const { return m_brokenQuotes; }
    /// The line, from 1, on which a field of this chunk starts. Slow: for messages.
    [[nodiscard]] std::uint64_t lineOf(std::string_view field) const;
    [[noreturn]] void refuseOpenQuote(std::string_view field) const;

private:
    friend class RecordReader;

    /// With `ended`, the last row needs no newline.
    void index(bool ended);
    std::string_view unescape(std::string_view text, bool quoted);
    [[nodiscard]] std::string_view unfinishedField() const
    {
        return {m_text.data() + m_starts[m_fields], m_text.data() + m_size};
    }

    Dialect m_dialect;
    std::string_view m_name; ///< The reader's.
    Buffer<char> m_text;
    std::size_t m_size = 0;
    Buffer<std::uint32_t> m_starts;      ///< Where each field starts; it ends one byte before the next.
    Buffer<std::uint32_t> m_firstFields; ///< For each row, an index into m_starts.
    std::size_t m_fields = 0;
    std::size_t m_rows = 0;
    std::uint64_t m_firstLine = 1;
    bool m_endsInQuote = false;
    bool m_doubledQuotes = false;
    bool m_brokenQuotes = false;
    std::string m_scratch;
};

/// Reads delimited text chunk after chunk. A chunk stands by itself, so another thread can take its cells.
class RecordReader {
public:
    RecordReader(std::unique_ptr<ByteStream> stream, const Dialect& dialect, std::string name);

    /// False at the end.
    bool next(Records& into);
    [[nodiscard]] double fraction() const { return m_stream->fraction(); }

private:
    std::size_t findLastRowEnd(Records& records) const;

    std::unique_ptr<ByteStream> m_stream;
    Dialect m_dialect;
    std::string m_name;
    std::size_t m_capacity;
    std::string m_unfinished; ///< The start of the row that the last chunk ended in.
    std::uint64_t m_line = 1;
    bool m_ended = false;
};

} // namespace inquest::read
