#pragma once

#include "core/read/input.h"
#include "core/store/case_file.h"

#include <filesystem>

namespace inquest {

/// A folder's hash is that of the lines `HASH  RELATIVE/PATH` of its files, sorted by path. A pipe has none.
Origin originOfFile(const std::filesystem::path& path, const Progress& progress);

Origin originOfBytes(std::string name, std::string_view bytes);

/// What `CaseFile::addTable` needs to record where rows read from `input` came from.
NewTable newTableFrom(const Input& input);

} // namespace inquest
