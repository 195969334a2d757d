#include "ui/widgets/text.h"

#include "core/base/words.h"
#include "core/text/reveal.h"

#include <QCoreApplication>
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

QString rowsInWords(std::uint64_t rows)
{
    return rows == 1 ? QCoreApplication::translate("Text", "1 row")
                     : QCoreApplication::translate("Text", "%1 rows").arg(number(rows));
}

std::string exactText(QString raw)
{
    return raw.replace(QChar::ParagraphSeparator, u'\n').replace(QChar::LineSeparator, u'\n').toStdString();
}

} // namespace inquest::ui
