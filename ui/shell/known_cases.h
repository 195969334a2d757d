#pragma once

#include <QDateTime>
#include <QStringList>

#include <filesystem>
#include <vector>

namespace inquest::ui {

/// Paths of named cases, latest first.
QStringList recentCases();
void rememberCase(const std::filesystem::path& path);

/// A new name in the folder where work is kept until it is given one.
std::filesystem::path newUnnamedCasePath();
bool isUnnamedCase(const std::filesystem::path& path);

struct UnnamedCase {
    std::filesystem::path path;
    QDateTime changed;
    QStringList contents; ///< Names of its tables and evidence files.
};

/// Unnamed work but for `except`, latest first. It opens each file, so call it on a worker.
std::vector<UnnamedCase> findUnnamedCases(const std::filesystem::path& except);

} // namespace inquest::ui
