#pragma once

#include "core/report/document.h"

#include <functional>

namespace inquest::report {

/// One file with no script, which asks for nothing outside itself.
std::string toHtml(const Document& document);

/// What goes inside <body>, in markup that Qt's rich text takes too. `draw` gives the markup of a picture.
std::string toHtmlBody(const Document& document, const std::function<std::string(const Picture&)>& draw);

/// The colours of that markup, without its layout.
std::string_view colourStyles();

/// CommonMark with tables, and no HTML.
std::string toMarkdown(const Document& document);

/// For the text of an element or of a quoted attribute. Invisible characters are marked.
std::string escapedHtml(std::string_view text);

} // namespace inquest::report
