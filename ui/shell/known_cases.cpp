#include "ui/shell/known_cases.h"

#include "core/base/problem.h"
#include "core/store/case_file.h"
#include "core/store/story.h"
#include "ui/widgets/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace inquest::ui {
namespace {

constexpr auto recentKey = "recentCases";
constexpr qsizetype recentLimit = 8;

QDir unnamedFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + QStringLiteral("/unnamed");
}

QStringList contentsOf(const CaseFile& file)
{
    QStringList names;
    for (const TableInfo& table : file.tables())
        names << shown(table.name);
    for (const EvidenceInfo& evidence : file.evidenceFiles())
        names << shown(evidence.name);
    if (const Story story = storyFromJson(file.story()); names.isEmpty() && !story.steps.empty())
        names << shown(story.steps.front().title);
    return names;
}

} // namespace

QStringList recentCases()
{
    return QSettings().value(recentKey).toStringList();
}

void rememberCase(const std::filesystem::path& path)
{
    QStringList paths = recentCases();
    paths.prepend(fromPath(absolute(path).lexically_normal()));
    paths.removeDuplicates();
    QSettings().setValue(recentKey, paths.mid(0, recentLimit));
}

std::filesystem::path newUnnamedCasePath()
{
    const QDir folder = unnamedFolder();
    if (!folder.mkpath(QStringLiteral(".")))
        fail(QCoreApplication::translate("Cases", "The folder %1 cannot be made. Unnamed work is kept there.")
                 .arg(folder.path())
                 .toStdString());
    return toPath(folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + qs(caseExtension)));
}

bool isUnnamedCase(const std::filesystem::path& path)
{
    return QFileInfo(path).dir() == unnamedFolder();
}

std::vector<UnnamedCase> findUnnamedCases(const std::filesystem::path& except)
{
    std::vector<UnnamedCase> found;
    for (const QFileInfo& file : unnamedFolder().entryInfoList({u'*' + qs(caseExtension)}, QDir::Files, QDir::Time)) {
        const std::filesystem::path path = file.filesystemFilePath();
        if (path == except)
            continue;
        const auto contents = attempt([&] { return contentsOf(*CaseFile::open(path, CaseFile::Access::Read)); });
        // One that cannot be read is listed too: opening it says what is wrong.
        if (!contents || !contents->isEmpty())
            found.push_back({path, file.lastModified(), contents.value_or(QStringList(file.fileName()))});
    }
    return found;
}

} // namespace inquest::ui
