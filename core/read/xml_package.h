#pragma once

#include "core/read/input.h"

struct zip;

namespace inquest::read {

/// Receives the events of an XML document. Names come without their prefix.
class XmlHandler {
public:
    class Attributes {
    public:
        explicit Attributes(const char** pairs) : m_pairs(pairs) {}
        /// Empty if there is none.
        std::string_view operator[](std::string_view name) const;

    private:
        const char** m_pairs;
    };

    virtual ~XmlHandler() = default;

    virtual void open(std::string_view name, const Attributes& attributes) = 0;
    virtual void close(std::string_view /*name*/) {}
    virtual void text(std::string_view /*piece*/) {}
    /// True stops the reading early.
    [[nodiscard]] virtual bool finished() const { return false; }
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
