#pragma once

#include "core/base/progress.h"

#include <string_view>

namespace inquest::cli {

/// Runs work that has to tidy up after itself. Ctrl+C or a termination request cancels it, and this then fails.
/// A terminal shows how far it is, after `label`.
void runInterruptibly(std::string_view label, const std::function<void(const Progress&)>& work);

} // namespace inquest::cli
