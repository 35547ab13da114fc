#pragma once

#include "document/background.h"
#include "formats/import.h"
#include "formats/mapping/choices.h"

#include <QDialog>
#include <QImage>

class QCheckBox;
class QFormLayout;
class QPlainTextEdit;

namespace waypaint {

class LevelPreview;
class RuleTree;

/// Asks what the parts of a map become, and shows the level that would result.
class MappingDialog : public QDialog {
    Q_OBJECT

public:
    /// `map` was read with `mapping`. `levels` are those that the user may choose among.
    MappingDialog(QWidget* parent, std::shared_ptr<const SourceMap> map, Mapping mapping,
                  const QStringList& levels);

    /// Once the dialog is accepted. It has no notes, since the user has seen them.
    Imported takeImport() { return {std::move(attempt_.imported->level)}; }

private:
    /// A mapping, and what came of it. It is made on another thread.
    struct Attempt {
        std::shared_ptr<const SourceMap> map;
        Mapping mapping;
        std::optional<std::vector<Choice>> choices = {}; ///< If the tree must be filled anew.
        std::optional<Imported> imported = {};
        navlib::Grid artGrid = {};
        QImage art = {};
        QString error = {};
    };

    static Attempt attempt(Attempt last, const Mapping& mapping, bool first);
    void addLevelChoice(QFormLayout& form, const QStringList& levels);
    void addCoverControl(QFormLayout& form);
    void addImageControls(QFormLayout& form);
    void takeRules();
    void refresh();
    void showPreview();
    void showAttempt(Attempt latest);

    Mapping mapping_;
    int threshold_ = kMiddleGrey; ///< What the tree's row for an image's dark pixels means by dark.
    Attempt attempt_;
    Job running_{scheduler()};
    RuleTree* tree_;
    LevelPreview* preview_;
    QCheckBox* showArt_;
    QPlainTextEdit* notes_;
    QPushButton* accept_ = nullptr;
};

} // namespace waypaint
