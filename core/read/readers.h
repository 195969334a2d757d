#pragma once

#include "core/read/open.h"

namespace inquest::read {

/// Fails for a paste, a pipe or gzip: the library that reads this `kind` of file opens it by its path.
void requirePlainFile(const Input& input, std::string_view kind);

using Opener = std::unique_ptr<FileTable>(const Input& input, const ReadOptions& options, const Progress& progress);
Opener openDelimited, openDrawn, openJson, openWorkbook, openDatabase, openParquet, openOrc, openFolder;

/// The name of a format, or empty for some kind of delimited text. Fails, naming what it is, if it holds no table.
std::string recogniseFormat(const Input& input, const std::string& encoding);

} // namespace inquest::read
