#pragma once

#include <QString>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace inquest::ui {

/// For names and sentences. Cells stay bytes: draw them as a Value.
inline QString qs(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

/// A name or a sentence from the data, on one line and with its invisible characters spelled out.
QString shown(std::string_view bytes);

/// "12,345"
QString number(std::uint64_t value);

/// A tooltip that shows `text` as it is; Qt would otherwise take any tags in it for markup.
QString plainTip(const QString& text);

/// For buttons and menus, where & marks a shortcut.
QString withoutMnemonic(QString text);

std::filesystem::path toPath(const QString& path);
QString fromPath(const std::filesystem::path& path);

/// "1 row", "12,345 rows"
QString rowsInWords(std::uint64_t rows);

/// An editor's raw text with its line feeds. `toPlainText` would also turn no-break spaces into spaces.
std::string exactText(QString raw);

} // namespace inquest::ui
