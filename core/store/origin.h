#pragma once

#include "core/store/stored_table.h"

#include <filesystem>

namespace inquest {

/// A folder's hash is that of the lines `HASH  RELATIVE/PATH` of its files, sorted by path. A pipe has none.
Origin originOfFile(const std::filesystem::path& path, const Progress& progress);

Origin originOfBytes(std::string name, std::string_view bytes);

} // namespace inquest
