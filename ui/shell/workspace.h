#pragma once

#include "core/cipher/secret_key.h"
#include "core/read/open.h"
#include "core/store/case_file.h"
#include "core/store/story.h"
#include "ui/shell/dialogs.h"
#include "ui/widgets/job.h"

#include <QPointer>

namespace inquest {
struct Sample;
}

namespace inquest::ui {

class WriteQueue;
struct CaseState;
struct OpenCase;

/// A line at the top of the window.
struct Notice {
    Tone tone = Tone::Neutral; ///< Good ones go away by themselves.
    QString text;
    QString actionText; ///< With `action`, a button.
    std::function<void()> action;
};

/// Rows that wait for the user to say how they are read.
struct ImportRequest {
    Input input;
    ReadOptions options;
    std::string earlierTable; ///< What was loaded from this input before. A load under this name replaces it.
    /// May be called once for each sheet. With no name, the table gets the input's.
    std::function<void(const ReadOptions&, const std::string& name)> load;
};

/// What the pages of one window share. There is always an open case; until it is given a name, it is kept in the
/// program's data folder. Use it on the GUI thread only.
class Workspace : public QObject {
    Q_OBJECT
public:
    using Then = std::function<void()>;
    using Change = std::function<void(CaseFile&, const Progress&)>;

    /// Fails if no case can be made in the data folder.
    explicit Workspace(std::unique_ptr<Dialogs> dialogs);
    ~Workspace() override;

    // The open case

    /// For jobs to read from. Changes go through `write`.
    [[nodiscard]] std::shared_ptr<const CaseFile> caseFile() const;
    [[nodiscard]] const std::vector<TableInfo>& tables() const;
    /// Null if there is none.
    [[nodiscard]] const TableInfo* table(std::string_view name) const;
    [[nodiscard]] const std::vector<EvidenceInfo>& evidenceFiles() const;
    [[nodiscard]] QString caseTitle() const;
    [[nodiscard]] bool isNamed() const;

    /// Queues a change, to run on a worker after all earlier ones. With a label, it shows progress and can be
    /// cancelled. A failure becomes a banner. After success and `tablesChanged`, `then` runs if `context` still lives.
    void write(const QString& label, Change change, QObject* context = nullptr, Then then = {});

    /// Null if there is none. A setting reads back at once, and is saved behind the scenes.
    [[nodiscard]] Json setting(const std::string& key) const;
    void setSetting(const std::string& key, const Json& value);
    [[nodiscard]] const Story& story() const;
    void setStory(Story story);

    // Other cases. Each is opened once the queued changes are done.

    void newCase();
    void openCase(const std::filesystem::path& path, Then then = {});
    void openSample(const Sample& sample, Then then = {});
    void saveCaseAs(const std::filesystem::path& target);

    // Rows in and out

    /// As if they were dropped on the window: a case opens, a page takes what it claims, and the rest load as tables.
    void openFiles(const std::vector<std::filesystem::path>& paths);
    /// Asks which files first.
    void chooseFiles();
    /// These three show the preview first.
    void previewFiles(const std::vector<std::filesystem::path>& paths);
    void offerTable(const Input& input);
    void readAgain(const TableInfo& table);
    /// A case keeps no paths, so only a table that was loaded since it was opened can be read again.
    [[nodiscard]] bool canReadAgain(const TableInfo& table) const;
    /// The file, if the table was loaded from one since the case was opened, and as that file suggests; else empty.
    [[nodiscard]] std::filesystem::path plainSourceOf(const TableInfo& table) const;
    /// Without one, everything loads as the file suggests.
    void setImportPreview(std::function<void(const ImportRequest&)> preview) { m_importPreview = std::move(preview); }
    /// Asks where, then writes xlsx, CSV or JSON Lines. `rows` runs on a worker. The name has no ending.
    void exportRows(const QString& suggestedName, std::function<std::shared_ptr<RowSource>(const Progress&)> rows);

    // What is never saved

    [[nodiscard]] const SharedKey& key() const { return m_key; }
    void setKey(SharedKey key);
    /// Every Value obeys it by itself. A page needs it only for data that it draws in some other way.
    [[nodiscard]] bool masked() const;
    void setMasked(bool masked);

    // The window

    /// With a null view, the page stays as it was left.
    void goTo(const std::string& page, const Json& view = {}) { emit pageRequested(page, view); }
    /// Also calls the page's `showItems`.
    void goToItems(const std::string& page, const std::vector<std::string>& names) { emit itemsRequested(page, names); }
    void report(const Problem& problem);
    void notify(const Notice& notice) { emit noticed(notice); }
    [[nodiscard]] Dialogs& dialogs() const { return *m_dialogs; }

    /// A job with the window's progress bar and Cancel, whose failures become banners.
    Job* newJob(QObject* parent);
    /// The one whose progress to show, or null.
    [[nodiscard]] const Job* runningJob() const;
    /// Stops the change under way if it has a label, or else the analyses.
    void cancel();
    [[nodiscard]] bool isWriting() const;

signals:
    /// The last moment to save anything to the case that is open.
    void leavingCase();
    void caseOpened();
    void caseRenamed();
    /// Tables, their types or evidence files. A page hears of it through `Page::refresh`.
    void tablesChanged();
    void storyChanged();
    void keyChanged();
    void maskingChanged();
    void jobStarted();
    void writesFinished();

    // The window answers these.
    void pageRequested(const std::string& page, const inquest::Json& view);
    void itemsRequested(const std::string& page, const std::vector<std::string>& names);
    /// Two dropped files have begun to load.
    void pairArriving(const std::filesystem::path& left, const std::filesystem::path& right);
    void fileClaimed(const std::string& page, const std::filesystem::path& path);
    void addToStoryRequested();
    void noticed(const inquest::ui::Notice& notice);

private:
    struct Load;
    struct Loads;

    void switchCase(const QString& label, std::function<std::shared_ptr<OpenCase>(const Progress&)> open, Then then);
    void retire(const std::shared_ptr<OpenCase>& old);
    void takeContents(const CaseState& state);
    /// For an IV that was typed before the key was.
    void removeKeyFromIvs();
    void queueLoad(const Load& load);
    void preview(const Load& load);
    void announce(const TableInfo& loaded);
    void showLoaded(const std::shared_ptr<Loads>& loads);

    std::unique_ptr<Dialogs> m_dialogs;
    std::shared_ptr<OpenCase> m_case;
    std::unique_ptr<CaseState> m_state;
    std::unique_ptr<WriteQueue> m_queue;
    std::vector<QPointer<Job>> m_jobs;
    std::function<void(const ImportRequest&)> m_importPreview;
    SharedKey m_key;
};

} // namespace inquest::ui
