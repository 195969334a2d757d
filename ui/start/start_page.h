#pragma once

#include "ui/shell/page.h"

class QVBoxLayout;

namespace inquest::ui {

struct UnnamedCase;

/// The samples and lessons, a place to drop files, and earlier work.
class StartPage : public Page {
    Q_OBJECT
public:
    StartPage(Workspace& workspace, QWidget* parent);

    [[nodiscard]] Json view() const override { return Json::object(); }
    void showView(const Json&) override {}

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* newDropZone();
    void addSamples();
    void listLessons();
    void askForMystery();
    void findEarlierWork();
    void listEarlierWork(const std::vector<UnnamedCase>& unnamed);
    void offerToDiscard(QWidget* tile, const UnnamedCase& work);

    QVBoxLayout* m_sections;
    QVBoxLayout* m_earlier;
    QVBoxLayout* m_lessons;
    Job* m_search;
};

} // namespace inquest::ui
