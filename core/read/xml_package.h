#pragma once

#include "core/read/input.h"

struct zip;

namespace inquest::read {

/// Less its prefix.
inline std::string_view localXmlName(const char* name)
{
    const char* end = name;
    for (; *end != 0; ++end)
        name = *end == ':' ? end + 1 : name;
    return {name, end};
}

/// Receives the events of an XML document. Names come without their prefix.
class XmlHandler {
public:
    class Attributes {
    public:
        explicit Attributes(const char** pairs) : m_pairs(pairs) {}
        /// Empty if there is none.
        std::string_view operator[](std::string_view name) const
        {
            for (const char** pair = m_pairs; *pair; pair += 2) {
                if (localXmlName(pair[0]) == name)
                    return pair[1];
            }
            return {};
        }

    private:
        const char** m_pairs;
    };

    virtual ~XmlHandler() = default;

    virtual void open(std::string_view name, const Attributes& attributes) = 0;
    virtual void close(std::string_view /*name*/) {}
    virtual void text(std::string_view /*piece*/) {}
    /// True stops the reading early.
    [[nodiscard]] virtual bool finished() const { return false; }

    /// For a long list, such as a sheet's rows, which is then parsed on all cores: the name of its elements.
    [[nodiscard]] virtual std::string_view itemName() const { return {}; }
    /// A handler that keeps a run of those elements, for `absorb`. If it fails, the run comes here after all.
    [[nodiscard]] virtual std::unique_ptr<XmlHandler> fork() const { return nullptr; }
    virtual void absorb(XmlHandler& /*forked*/) {}
};

/// A zip archive of XML documents, as a workbook is.
class XmlPackage {
public:
    explicit XmlPackage(const Input& input);

    [[nodiscard]] const std::string& name() const { return m_input.name; }
    [[nodiscard]] bool has(const std::string& part) const;
    [[nodiscard]] std::uint64_t packedBytes() const;
    void parse(const std::string& part, XmlHandler& handler, const Progress& progress) const;
    [[noreturn]] void refuse(std::string_view reason) const;

private:
    Input m_input;
    std::unique_ptr<zip, void (*)(zip*)> m_zip;
};

} // namespace inquest::read
