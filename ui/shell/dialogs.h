#pragma once

#include <QStringList>

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

class QWidget;

namespace inquest::ui {

/// Each call returns at once, and `then` runs later unless the user backs out. The window is blocked meanwhile.
/// Filters are Qt's: "Logs (*.log *.gz)". Tests put their own answers in.
class Dialogs {
public:
    using Paths = std::vector<std::filesystem::path>;
    using TakePath = std::function<void(const std::filesystem::path&)>;

    virtual ~Dialogs() = default;

    virtual void chooseFiles(const QString& title, const QStringList& filters,
                             std::function<void(const Paths&)> then) = 0;
    virtual void chooseFolder(const QString& title, TakePath then) = 0;
    /// The name gets the chosen filter's ending if it has none. If the file exists, the user has agreed to replace it.
    virtual void chooseTarget(const QString& title, const QString& suggestedName, const QStringList& filters,
                              TakePath then) = 0;
    /// `action` is the text of the button that agrees, such as "Remove".
    virtual void confirm(const QString& question, const QString& action, std::function<void()> then) = 0;
    virtual void askText(const QString& title, const QString& question, const QString& suggested,
                         std::function<void(const QString&)> then) = 0;
};

std::unique_ptr<Dialogs> systemDialogs(QWidget* window);

} // namespace inquest::ui
