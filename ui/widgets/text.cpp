#include "ui/widgets/text.h"

#include "core/base/words.h"
#include "core/text/reveal.h"

#include <QDir>

namespace inquest::ui {

QString shown(std::string_view bytes)
{
    return qs(printable(bytes));
}

QString number(std::uint64_t value)
{
    return qs(grouped(value));
}

QString plainTip(const QString& text)
{
    return text.isEmpty() ? text : QStringLiteral("<p style='white-space:pre-wrap'>%1</p>").arg(text.toHtmlEscaped());
}

QString withoutMnemonic(QString text)
{
    return text.replace(u'&', QStringLiteral("&&"));
}

std::filesystem::path toPath(const QString& path)
{
    return QFileInfo(path).filesystemFilePath();
}

QString fromPath(const std::filesystem::path& path)
{
    return qs(path.string());
}

} // namespace inquest::ui
