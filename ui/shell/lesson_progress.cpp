#include "ui/shell/lesson_progress.h"

#include "ui/widgets/text.h"

#include <QCoreApplication>
#include <QSettings>

namespace inquest::ui {
namespace {

constexpr auto lessonsKey = "lessons";

Json allLessonRecords()
{
    const Json records = Json::parse(QSettings().value(lessonsKey).toString().toStdString(), nullptr, false);
    return records.is_object() ? records : Json::object();
}

QString progressIn(const Json& record)
{
    return record.contains("progress") && record["progress"].is_string() ? qs(record["progress"].get<std::string>())
                                                                         : QString();
}

QString progressWords(const Story& story, const Playthrough& playthrough)
{
    if (!playthrough.hasEnded(story))
        return QCoreApplication::translate("Lessons", "Step %1 of %2")
            .arg(playthrough.step() + 1)
            .arg(story.steps.size());
    const std::string score = playthrough.score(story);
    return QCoreApplication::translate("Lessons", "✓ Done") + qs(score.empty() ? "" : ", " + score);
}

std::string recordedPath(const std::filesystem::path& file)
{
    return absolute(file).lexically_normal().string();
}

} // namespace

Playthrough savedPlaythrough(const Story& story)
{
    return Playthrough::fromJson(allLessonRecords().value(story.lesson, Json()), story);
}

void savePlaythrough(const Story& story, const std::filesystem::path& file, const Playthrough& playthrough)
{
    Json record = playthrough.toJson();
    record["file"] = recordedPath(file);
    record["progress"] = progressWords(story, playthrough).toStdString();
    Json records = allLessonRecords();
    records[story.lesson] = record;
    QSettings().setValue(lessonsKey, qs(jsonText(records)));
}

QString progressOfLesson(const std::string& lesson)
{
    return progressIn(allLessonRecords().value(lesson, Json()));
}

QString progressOfFile(const std::filesystem::path& file)
{
    for (const Json& record : allLessonRecords()) {
        if (record.contains("file") && record["file"] == recordedPath(file))
            return progressIn(record);
    }
    return {};
}

} // namespace inquest::ui
