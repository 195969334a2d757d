#pragma once

#include "core/report/export.h"

#include <fstream>
#include <memory>

namespace inquest::report {

/// Text on its way into a pending file.
class PendingText {
public:
    PendingText(const std::filesystem::path& target, PendingFile::Existing existing);

    /// Append here.
    std::string& text() { return m_text; }
    void writeIfFull();
    void close();
    /// Closes it, and puts it in its place.
    void commit();
    PendingFile& file() { return m_file; }

private:
    void write();
    void check() const;

    std::string m_name;
    PendingFile m_file;
    std::ofstream m_stream;
    std::string m_text;
};

/// One format of export.
class RowWriter {
public:
    virtual ~RowWriter() = default;

    virtual void add(const Batch& batch, std::size_t row) = 0;
    /// Puts the file in its place.
    virtual std::vector<Finding> finish(const Progress& progress) = 0;
};

using WriterMaker = std::unique_ptr<RowWriter>(const std::filesystem::path& path, PendingFile::Existing existing,
                                               const std::vector<ColumnInfo>& columns);
WriterMaker makeCsvWriter, makeJsonLinesWriter, makeWorkbookWriter;

} // namespace inquest::report
