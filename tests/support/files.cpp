#include "tests/support/files.h"

#include <fstream>
#include <sstream>

namespace inquest::test {

std::filesystem::path dataPath(std::string_view relative)
{
    return std::filesystem::path(qgetenv("INQUEST_TEST_DATA").toStdString()) / relative;
}

std::string readBytes(const std::filesystem::path& path)
{
    const std::ifstream file(path, std::ios::binary);
    if (!file)
        qFatal("Cannot read %s. CTest sets INQUEST_TEST_DATA to tests/data.", path.c_str());
    return (std::ostringstream() << file.rdbuf()).str();
}

Json readJson(const std::filesystem::path& path)
{
    return Json::parse(readBytes(path));
}

std::filesystem::path ScratchFolder::path(std::string_view name) const
{
    return std::filesystem::path(m_folder.path().toStdString()) / name;
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view bytes) const
{
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

} // namespace inquest::test
