#pragma once

#include "core/base/progress.h"
#include "core/report/document.h"

namespace inquest::ui {

/// The bytes of an A4 PDF. Safe on a worker thread.
std::string toPdf(const report::Document& document, const Progress& progress);

} // namespace inquest::ui
