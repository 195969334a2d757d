#include "core/read/xml_package.h"

#include "core/base/column.h"
#include "core/base/problem.h"
#include "core/read/limits.h"

#include <expat.h>
#include <fmt/format.h>
#include <zip.h>

#include <cstring>

namespace inquest::read {
namespace {

std::string_view localName(std::string_view name)
{
    return name.substr(name.find(':') + 1);
}

/// Stands between Expat and a handler, because an exception must not pass through C.
struct XmlReading {
    XML_Parser parser;
    XmlHandler& handler;
    const XmlPackage& package;
    std::exception_ptr error;
    std::size_t depth = 0;
    std::size_t bytesSinceEvent = 0;

    template <typename Event>
    static void deliver(void* state, const Event& event)
    {
        auto& self = *static_cast<XmlReading*>(state);
        self.bytesSinceEvent = 0;
        try {
            if (!self.error && !self.handler.finished())
                event(self);
        } catch (...) {
            self.error = std::current_exception();
            XML_StopParser(self.parser, XML_FALSE);
        }
    }

    void listen()
    {
        XML_SetUserData(parser, this);
        XML_SetStartElementHandler(parser, [](void* state, const char* name, const char** attributes) {
            deliver(state, [&](XmlReading& self) {
                if (++self.depth > maxNesting)
                    self.package.refuse(fmt::format("its XML nests past the limit of {} levels", maxNesting));
                self.handler.open(localName(name), XmlHandler::Attributes(attributes));
            });
        });
        XML_SetEndElementHandler(parser, [](void* state, const char* name) {
            deliver(state, [&](XmlReading& self) {
                --self.depth;
                self.handler.close(localName(name));
            });
        });
        XML_SetCharacterDataHandler(parser, [](void* state, const char* text, int size) {
            deliver(state, [&](XmlReading& self) { self.handler.text({text, static_cast<std::size_t>(size)}); });
        });
        XML_SetStartDoctypeDeclHandler(parser, [](void* state, const char*, const char*, const char*, int) {
            deliver(state, [](XmlReading& self) { self.package.refuse("its XML declares a document type"); });
        });
    }
};

} // namespace

std::string_view XmlHandler::Attributes::operator[](std::string_view name) const
{
    for (const char** pair = m_pairs; *pair; pair += 2) {
        if (localName(pair[0]) == name)
            return pair[1];
    }
    return {};
}

XmlPackage::XmlPackage(const Input& input) : m_input(input), m_zip(nullptr, zip_discard)
{
    if (isGzip(input))
        m_input = Input::pasted(input.name, openBytes(input)->readAll(input.name));
    zip_source_t* source = m_input.bytes
                               ? zip_source_buffer_create(m_input.bytes->data(), m_input.bytes->size(), 0, nullptr)
                               : zip_source_file_create(m_input.path.c_str(), 0, 0, nullptr);
    m_zip.reset(source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr);
    if (!m_zip) {
        zip_source_free(source);
        refuse("it is cut off, or not a zip archive");
    }
    const std::uint64_t packed = packedBytes();
    std::uint64_t unpacked = 0;
    zip_stat_t entry{};
    for (zip_uint64_t index = 0; zip_stat_index(m_zip.get(), index, 0, &entry) == 0; ++index) {
        if (unpacksTooFar(packed, entry.size) || unpacksTooFar(packed, unpacked += entry.size))
            refuseUnpacking(name());
    }
}

bool XmlPackage::has(const std::string& part) const
{
    return zip_name_locate(m_zip.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::uint64_t XmlPackage::packedBytes() const
{
    return m_input.bytes ? m_input.bytes->size() : file_size(m_input.path);
}

void XmlPackage::refuse(std::string_view reason) const
{
    fail(fmt::format("{} cannot be read as a workbook: {}.", name(), reason), "Save it again as .xlsx or as CSV.");
}

void XmlPackage::parse(const std::string& part, XmlHandler& handler, const Progress& progress) const
{
    zip_stat_t entry{};
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(m_zip.get(), part.c_str(), ZIP_FL_NOCASE),
                                                                 zip_fclose);
    if (!file || zip_stat(m_zip.get(), part.c_str(), ZIP_FL_NOCASE, &entry) != 0)
        refuse(fmt::format("{} cannot be opened ({})", part, zip_strerror(m_zip.get())));

    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
    XmlReading reading{parser.get(), handler, *this};
    reading.listen();
    constexpr int blockBytes = 256 << 10;
    for (std::uint64_t done = 0; !handler.finished();) {
        void* block = XML_GetBuffer(parser.get(), blockBytes);
        if (!block)
            throw std::bad_alloc();
        const zip_int64_t count = zip_fread(file.get(), block, blockBytes);
        done += count;
        reading.bytesSinceEvent += count;
        if (count < 0 || done > entry.size || reading.bytesSinceEvent > maxCellBytes)
            refuse(fmt::format("{} is damaged", part));
        const XML_Status status = XML_ParseBuffer(parser.get(), static_cast<int>(count), count == 0);
        if (reading.error)
            std::rethrow_exception(reading.error);
        if (status != XML_STATUS_OK)
            refuse(fmt::format("{}, line {}: {}", part, XML_GetCurrentLineNumber(parser.get()),
                               XML_ErrorString(XML_GetErrorCode(parser.get()))));
        if (count == 0)
            return;
        progress.report(double(done) / double(entry.size));
    }
}

} // namespace inquest::read
