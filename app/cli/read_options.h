#pragma once

#include "app/cli/command.h"
#include "core/read/open.h"

namespace inquest::cli {

/// `parameters`, and after them the options that say how a file is read.
std::vector<Parameter> withReadOptions(std::vector<Parameter> parameters);

ReadOptions readOptions(const Arguments& arguments);

} // namespace inquest::cli
