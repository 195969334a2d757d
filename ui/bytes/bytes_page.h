#pragma once

#include "core/join/encrypted_scene.h"
#include "ui/bytes/stage.h"
#include "ui/shell/page.h"

#include <QTimer>

class QComboBox;
class QPushButton;
class QStackedWidget;

namespace inquest::ui {

class ChainCard;
class ChainSqlCard;
class ChipBar;
class CipherPane;
class ColumnPicker;
class Grid;
class ValuePane;
struct SelectedValue;

/// Invisible characters, phantom rows, and the steps that join a plain column to an encrypted one.
///
/// Every control changes `m_view` and calls `analyse`. What that starts calls `draw` when it is done.
class BytesPage : public Page {
    Q_OBJECT
public:
    BytesPage(Workspace& workspace, QWidget* parent);
    ~BytesPage() override;

    [[nodiscard]] Json view() const override;
    void showView(const Json& view) override;
    void refresh() override;
    void showItems(const std::vector<std::string>& names) override;

private:
    // In bytes_page_layout.cpp
    Job* newVerdictJob();
    QWidget* newListCard();
    void connectControls();
    void showControls();
    void draw();
    void drawRows();
    void drawMatches();
    [[nodiscard]] Verdict verdict() const;
    [[nodiscard]] Verdict joinVerdict() const;

    // In bytes_page.cpp
    void dropWhatIsGone();
    void suggestSubjectAmong(std::vector<std::string> tables);
    void choose(Side side, const ColumnName& name);
    void selectRow(std::optional<std::uint32_t> row);
    void exportMatches();
    void analyse();
    void askRows();
    void askJoin();
    void askCipher();
    void askValue();
    void stageEnded();

    BytesView m_view;
    Job* m_suggesting;
    Stage<BytesRows> m_rows;
    Stage<BytesJoin> m_join;
    Stage<Identification> m_cipher;
    Stage<SelectedValue> m_value;
    /// While it runs, the old results stay on screen, so that quick work does not flicker.
    QTimer m_patience;

    /// What need not be read again until the tables change.
    std::shared_ptr<const BytesRows> m_lastRows;
    std::shared_ptr<const BytesJoin> m_lastJoin;

    std::shared_ptr<const BytesRows> m_drawnRows;
    std::shared_ptr<const BytesJoin> m_drawnJoin;

    ColumnPicker* m_picker;
    VerdictCard* m_verdict = nullptr;
    ChipBar* m_tabs = nullptr;
    QComboBox* m_hiveFormat = nullptr;
    QPushButton* m_export = nullptr;
    QStackedWidget* m_lists = nullptr;
    Grid* m_values = nullptr;
    Grid* m_hiveRows = nullptr;
    CipherPane* m_cipherPane = nullptr;
    Grid* m_matches = nullptr;
    QStackedWidget* m_details;
    ValuePane* m_valuePane;
    ChainSqlCard* m_sql;
    ChainCard* m_chain;
};

} // namespace inquest::ui
