#include "ui/shell/dialogs.h"

#include "ui/widgets/text.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace inquest::ui {
namespace {

constexpr auto lastFolderKey = "folder";

/// "xlsx" from "Excel workbook (*.xlsx)".
QString endingOf(const QString& filter)
{
    return filter.section(QStringLiteral("*."), 1, 1).section(u' ', 0, 0).remove(u')');
}

class SystemDialogs : public Dialogs {
public:
    explicit SystemDialogs(QWidget* window) : m_window(window) {}

    void chooseFiles(const QString& title, const QStringList& filters, std::function<void(const Paths&)> then) override
    {
        QFileDialog* dialog = newFileDialog(title, std::move(then));
        dialog->setNameFilters(filters);
        dialog->setFileMode(QFileDialog::ExistingFiles);
        dialog->open();
    }

    void chooseFolder(const QString& title, TakePath then) override
    {
        QFileDialog* dialog = newFileDialog(title, [then](const Paths& paths) { then(paths.front()); });
        dialog->setFileMode(QFileDialog::Directory);
        dialog->open();
    }

    void chooseTarget(const QString& title, const QString& suggestedName, const QStringList& filters,
                      TakePath then) override
    {
        QFileDialog* dialog = newFileDialog(title, [then](const Paths& paths) { then(paths.front()); });
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setNameFilters(filters);
        dialog->setDefaultSuffix(endingOf(filters.value(0)));
        dialog->selectFile(QString(suggestedName).replace(u'/', u'-'));
        QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                         [dialog](const QString& filter) { dialog->setDefaultSuffix(endingOf(filter)); });
        dialog->open();
    }

    void confirm(const QString& question, const QString& action, std::function<void()> then) override
    {
        auto* box = new QMessageBox(QMessageBox::NoIcon, action, question, QMessageBox::Cancel, m_window);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->setTextFormat(Qt::PlainText);
        QObject::connect(box->addButton(action, QMessageBox::AcceptRole), &QPushButton::clicked, box, std::move(then));
        box->setDefaultButton(QMessageBox::Cancel);
        box->open();
    }

    void askText(const QString& title, const QString& question, const QString& suggested,
                 std::function<void(const QString&)> then) override
    {
        auto* dialog = new QInputDialog(m_window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(title);
        dialog->setLabelText(question);
        dialog->setTextValue(suggested);
        dialog->findChild<QLabel*>()->setTextFormat(Qt::PlainText);
        QObject::connect(dialog, &QInputDialog::textValueSelected, dialog, std::move(then));
        dialog->open();
    }

private:
    QFileDialog* newFileDialog(const QString& title, std::function<void(const Paths&)> then)
    {
        auto* dialog = new QFileDialog(m_window, title, QSettings().value(lastFolderKey).toString());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, then = std::move(then)] {
            Paths paths;
            for (const QString& file : dialog->selectedFiles())
                paths.push_back(toPath(file));
            if (paths.empty())
                return;
            QSettings().setValue(lastFolderKey, fromPath(paths.front().parent_path()));
            then(paths);
        });
        return dialog;
    }

    QWidget* m_window;
};

} // namespace

std::unique_ptr<Dialogs> systemDialogs(QWidget* window)
{
    return std::make_unique<SystemDialogs>(window);
}

} // namespace inquest::ui
