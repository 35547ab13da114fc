#pragma once

#include "document/background.h"
#include "ui/import/mapping_attempt.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QPlainTextEdit;

namespace waypaint {

class LevelPreview;
class RuleBar;
class RuleTree;

/// Asks what the parts of a map become, and shows the level that would result.
class MappingDialog : public QDialog {
    Q_OBJECT

public:
    /// `map` was read with `mapping`. `levels` are those that the user may choose among.
    MappingDialog(QWidget* parent, std::shared_ptr<const SourceMap> map, Mapping mapping,
                  const QStringList& levels);

    /// Once the dialog is accepted. It has no notes, since the user has seen them.
    Imported takeImport() {
        attempt_.imported->notes.clear();
        return *std::move(attempt_.imported);
    }

private:
    void addLevelChoice(QFormLayout& form, const QStringList& levels);
    void addGridControls(QFormLayout& form);
    void addCoverControl(QFormLayout& form);
    void addImageControls(QFormLayout& form);
    void layOut(QFormLayout* form);
    void takeRules();
    void refresh();
    void showPreview();
    void showAttempt(MappingAttempt latest);
    void pointAt(Cell cell, Qt::KeyboardModifiers modifiers);
    void highlightSelected();

    Mapping mapping_;
    int threshold_ = kMiddleGrey; ///< What the tree's row for an image's dark pixels means by dark.
    MappingAttempt attempt_;
    navlib::Grid pixelGrid_; ///< Of the last import that worked, which the preview shows.
    Job running_{scheduler()};
    Job highlighting_{scheduler()};
    std::optional<Cell> pointedAt_;
    std::size_t pointedDepth_ = 0; ///< Which of the parts there is selected.
    RuleTree* tree_;
    RuleBar* bar_;
    LevelPreview* preview_;
    QLabel* hint_;
    QCheckBox* showArt_;
    QComboBox* shownFloor_;
    QCheckBox* floors_ = nullptr;
    QPlainTextEdit* notes_;
    QPushButton* accept_ = nullptr;
};

} // namespace waypaint
