#pragma once

#include <QWidget>

class QPushButton;

namespace inquest::ui {

class Workspace;

/// Takes the user's key, typed or from a file, and hands it to the workspace. The field itself keeps none.
class KeyField : public QWidget {
    Q_OBJECT
public:
    explicit KeyField(Workspace& workspace);

private:
    void chooseFile();
    void showState();

    Workspace& m_workspace;
    QPushButton* m_fromFile;
    QPushButton* m_forget;
};

} // namespace inquest::ui
