#pragma once

#include "core/read/open.h"
#include "core/store/case_file.h"

#include <filesystem>

namespace inquest {

/// A folder's hash is that of the lines `HASH  RELATIVE/PATH` of its files, sorted by path. A pipe has none.
Origin originOfFile(const std::filesystem::path& path, const Progress& progress);

Origin originOfBytes(std::string name, std::string_view bytes);

/// For `CaseFile::addTable`: where the rows come from, under the name that the source suggests.
NewTable newTableFrom(const Input& input, const FileTable& source);

} // namespace inquest
