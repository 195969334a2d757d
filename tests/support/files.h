#pragma once

#include "core/base/json.h"

#include <QTemporaryDir>

#include <filesystem>
#include <string>

namespace inquest::test {

/// A path below tests/data.
std::filesystem::path dataPath(std::string_view relative);

std::string readBytes(const std::filesystem::path& path);
Json readJson(const std::filesystem::path& path);

/// A folder that goes away with the object.
class ScratchFolder {
public:
    [[nodiscard]] std::filesystem::path path(std::string_view name = {}) const;
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    QTemporaryDir m_folder;
};

} // namespace inquest::test
