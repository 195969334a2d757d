#pragma once

#include "core/splits/scene.h"
#include "ui/shell/page.h"

class QPushButton;
class QStackedWidget;

namespace inquest::ui {

class Card;
class CountsCard;
class DetailsCard;
class EvidenceGuide;
class Grid;
class ReplayCard;
class SettingsBar;

/// Replays how a query's splits were loaded, from evidence or as imagined.
class SplitsPage : public Page {
    Q_OBJECT
public:
    SplitsPage(Workspace& workspace, QWidget* parent);

    [[nodiscard]] Json view() const override;
    void showView(const Json& view) override;
    void showItems(const std::vector<std::string>& names) override;
    void takeFile(const std::filesystem::path& path) override;

private:
    enum class FileUse { Evidence, Sizes };

    void connectParts();
    [[nodiscard]] splits::View currentView() const;
    /// A change that puts another run on the timeline also puts the playhead at its end.
    void edit(const std::function<void(splits::View&)>& change);
    void request(splits::View view);
    void showScene(std::shared_ptr<const splits::Scene> scene);

    void showParts();
    void exploreInBackground();

    void pickTab(splits::View::Tab tab);
    void pickChip(const std::string& id);
    void pickFix(splits::Fix fix);
    void pickCount(std::uint64_t count);
    void pickSchedule(const splits::Schedule& schedule);
    void pickEvidence(const std::string& name);
    void pickSizes(const std::string& table);
    [[nodiscard]] splits::View whatIfView() const;

    // In splits_page_files.cpp
    void askForFile(FileUse use);
    void takeRecording(const Input& input);
    void takeTable(const Input& input, const std::function<void(const std::string&)>& then);
    void exportTrace();

    splits::View m_view;
    std::shared_ptr<const splits::Scene> m_scene = std::make_shared<splits::Scene>();
    bool m_sceneIsCurrent = false;
    bool m_guideWanted = false;
    /// A dropped file is analysed while it is still being copied into the case.
    std::optional<Input> m_arriving;

    Job* m_job;
    Job* m_chartJob;
    Job* m_sideJob;
    SettingsBar* m_settings;
    VerdictCard* m_verdict;
    QPushButton* m_load = nullptr;
    QStackedWidget* m_body;
    EvidenceGuide* m_guide;
    QWidget* m_work;
    ReplayCard* m_replay;
    Card* m_filesCard;
    Grid* m_files;
    DetailsCard* m_details;
    CountsCard* m_counts;
};

} // namespace inquest::ui
