#pragma once

#include "core/store/case_file.h"

namespace inquest::cli {

/// Loads tables into the case, which is made if there is none. One that was made for a load that failed is not left
/// behind.
void changeCase(const std::filesystem::path& path, const std::function<void(CaseFile&)>& change);

} // namespace inquest::cli
