#include "core/read/xml_package.h"

#include "core/base/column.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/read/guessed_chunks.h"
#include "core/read/lane.h"
#include "core/read/limits.h"

#include <expat.h>
#include <fmt/format.h>
#include <zip.h>

namespace inquest::read {
namespace {

/// The unpacked bytes of one part.
class PartStream : public ByteStream {
public:
    PartStream(const XmlPackage& package, zip_t* archive, const std::string& part)
        : m_package(package), m_part(part), m_file(zip_fopen(archive, part.c_str(), ZIP_FL_NOCASE), zip_fclose)
    {
        if (!m_file || zip_stat(archive, part.c_str(), ZIP_FL_NOCASE, &m_entry) != 0)
            package.refuse(fmt::format("{} cannot be opened ({})", part, zip_strerror(archive)));
    }

    std::size_t read(char* into, std::size_t size) override
    {
        // The checksum is compared only by a read that finds the end.
        std::size_t count = 0;
        for (zip_int64_t more = 1; more > 0 && count < size; count += more) {
            more = zip_fread(m_file.get(), into + count, size - count);
            if (more < 0 || (m_done += more) > m_entry.size)
                m_package.refuse(fmt::format("{} is damaged", m_part));
        }
        return count;
    }
    [[nodiscard]] double fraction() const override
    {
        return m_entry.size == 0 ? 1 : double(m_done) / double(m_entry.size);
    }

private:
    const XmlPackage& m_package;
    const std::string& m_part;
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> m_file;
    zip_stat_t m_entry{};
    std::uint64_t m_done = 0;
};

/// Stands between Expat and a handler, because an exception must not pass through C.
class XmlReading {
public:
    XmlReading(const XmlPackage& package, const std::string& part, XmlHandler& handler)
        : m_package(package), m_part(part), m_handler(handler), m_itemName(handler.itemName())
    {
        if (!m_parser)
            throw std::bad_alloc();
        XML_SetUserData(m_parser.get(), this);
        XML_SetStartElementHandler(m_parser.get(), [](void* state, const char* name, const char** attributes) {
            deliver(state, [&](XmlReading& self) {
                if (++self.m_depth > maxNesting)
                    self.m_package.refuse(fmt::format("its XML nests past the limit of {} levels", maxNesting));
                self.m_handler.open(localXmlName(name), XmlHandler::Attributes(attributes));
            });
        });
        XML_SetEndElementHandler(m_parser.get(), [](void* state, const char* name) {
            deliver(state, [&](XmlReading& self) { self.close(localXmlName(name)); });
        });
        XML_SetCharacterDataHandler(m_parser.get(), [](void* state, const char* text, int size) {
            deliver(state, [&](XmlReading& self) { self.m_handler.text({text, static_cast<std::size_t>(size)}); });
        });
        XML_SetStartDoctypeDeclHandler(m_parser.get(), [](void* state, const char*, const char*, const char*, int) {
            deliver(state, [](XmlReading& self) { self.m_package.refuse("its XML declares a document type"); });
        });
        XML_SetXmlDeclHandler(m_parser.get(), [](void* state, const char*, const char* encoding, int) {
            deliver(state,
                    [&](XmlReading& self) { self.m_isUtf8 = !encoding || equalIgnoringCase(encoding, "UTF-8"); });
        });
    }
    XmlReading(const XmlReading&) = delete;
    XmlReading& operator=(const XmlReading&) = delete;

    void readAll(ByteStream& stream, const Progress& progress)
    {
        const std::string closingTag = fmt::format("</{}>", m_itemName);
        const auto afterLastItem = [&](std::string_view text) {
            const std::size_t at = text.rfind(closingTag);
            return at == std::string_view::npos ? 0 : at + closingTag.size();
        };
        std::string text;
        bool more = stream.appendTo(text, chunkBytes);
        const std::size_t head = afterLastItem(text);
        feed({text.data(), head}, false);
        text.erase(0, head);
        if (more && m_isUtf8 && std::cmp_equal(head, m_itemEnd) && !m_handler.finished()) {
            const auto absorb = [&](XmlHandler& forked, std::string_view chunk) {
                m_linesElsewhere += countByte(chunk, '\n');
                m_handler.absorb(forked);
                return !m_handler.finished();
            };
            parseGuessedChunks(
                stream, text, afterLastItem, [&](std::string_view chunk) { return parseItems(chunk); }, absorb,
                progress);
        }
        for (; !m_handler.finished(); more = stream.appendTo(text, chunkBytes)) {
            feed(text, !more);
            if (!more)
                return;
            text.clear();
            progress.report(stream.fraction());
        }
    }

private:
    template <typename Event>
    static void deliver(void* state, const Event& event)
    {
        auto& self = *static_cast<XmlReading*>(state);
        self.m_bytesSinceEvent = 0;
        try {
            if (!self.m_error && !self.m_handler.finished())
                event(self);
        } catch (...) {
            self.m_error = std::current_exception();
            XML_StopParser(self.m_parser.get(), XML_FALSE);
        }
    }

    void close(std::string_view name)
    {
        --m_depth;
        m_handler.close(name);
        if (name == m_itemName && m_depth > 0)
            m_itemEnd = XML_GetCurrentByteIndex(m_parser.get()) + XML_GetCurrentByteCount(m_parser.get());
    }

    void feed(std::string_view text, bool last)
    {
        if (m_bytesSinceEvent > maxCellBytes)
            m_package.refuse(fmt::format("{} is damaged", m_part));
        m_bytesSinceEvent += text.size();
        const XML_Status status = XML_Parse(m_parser.get(), text.data(), static_cast<int>(text.size()), last);
        if (m_error)
            std::rethrow_exception(m_error);
        if (status != XML_STATUS_OK)
            m_package.refuse(fmt::format("{}, line {}: {}", m_part,
                                         XML_GetCurrentLineNumber(m_parser.get()) + m_linesElsewhere,
                                         XML_ErrorString(XML_GetErrorCode(m_parser.get()))));
    }

    /// Null unless the chunk is well formed by itself.
    [[nodiscard]] std::unique_ptr<XmlHandler> parseItems(std::string_view chunk) const
    {
        std::unique_ptr<XmlHandler> forked = m_handler.fork();
        XmlReading reading(m_package, m_part, *forked);
        reading.m_depth = m_depth - 1;
        const Result<void> parsed = attempt([&] { reading.feed(fmt::format("<list>{}</list>", chunk), true); });
        return parsed ? std::move(forked) : nullptr;
    }

    const XmlPackage& m_package;
    const std::string& m_part;
    XmlHandler& m_handler;
    std::string_view m_itemName;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> m_parser{XML_ParserCreate(nullptr), XML_ParserFree};
    std::exception_ptr m_error;
    std::size_t m_depth = 0;
    std::size_t m_bytesSinceEvent = 0;
    XML_Index m_itemEnd = -1; ///< Of the last item that Expat saw end: its tag was not inside a comment or CDATA.
    std::uint64_t m_linesElsewhere = 0;
    bool m_isUtf8 = true;
};

} // namespace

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
    PartStream stream(*this, m_zip.get(), part);
    XmlReading(*this, part, handler).readAll(stream, progress);
}

} // namespace inquest::read
