#include "core/report/export_writer.h"

#include "core/base/problem.h"

#include <fmt/format.h>

#include <cerrno>

namespace inquest::report {

PendingText::PendingText(const std::filesystem::path& target, PendingFile::Existing existing)
    : m_name(target.filename().string()), m_file(target, existing), m_stream(m_file.path(), std::ios::binary)
{
    check();
}

void PendingText::writeIfFull()
{
    if (m_text.size() >= std::size_t{256} << 10)
        write();
}

void PendingText::close()
{
    write();
    m_stream.close();
    check();
}

void PendingText::commit()
{
    close();
    m_file.commit();
}

void PendingText::write()
{
    m_stream << m_text;
    check();
    m_text.clear();
}

void PendingText::check() const
{
    if (!m_stream)
        fail(fmt::format("{} could not be written: {}.", m_name, std::generic_category().message(errno)));
}

} // namespace inquest::report
