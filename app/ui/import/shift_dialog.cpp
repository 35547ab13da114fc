#include "ui/import/shift_dialog.h"

#include "level/floors.h"
#include "level/parts.h"
#include "ui/dialogs/prompts.h"
#include "ui/import/level_preview.h"
#include "ui/look/controls.h"

#include <QtWidgets>

namespace waypaint {
namespace {

ReimportAnswers answersWith(const std::string& map, Cell shift, ReimportAnswers answers) {
    if (map.empty())
        answers.shift = shift;
    else
        answers.mapShifts[map] = shift;
    return answers;
}

/// For the picture only: it answers the questions that are still to come by itself.
Imported previewMerge(const Level& level, const Imported& fresh, ReimportAnswers answers) {
    answers.discardStranded = true;
    while (true) {
        try {
            return mergeImport(level, fresh, answers);
        } catch (const ShiftNeeded& next) {
            answers = answersWith(next.map, next.choices.front(), answers);
        }
    }
}

/// The lowest on which one of a world's maps lies, or else floor 0.
int floorOfMap(const Level& level, const std::string& map) {
    const Source& source = *level.source;
    const int index = navlib::indexOfName(source.maps, map);
    return index < 0
               ? 0
               : std::max(floorWithId(level, floorId(*source.imported, itemAt(source.maps, index).floor)), 0);
}

class ShiftDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ShiftDialog)

public:
    ShiftDialog(QWidget* parent, Level level, Imported fresh, const ShiftNeeded& doubt,
                ReimportAnswers answers)
        : QDialog(parent),
          level_(std::move(level)),
          fresh_(std::move(fresh)),
          map_(doubt.map),
          earlier_(std::move(answers)) {
        setWindowTitle(tr("Has the Map Moved?"));
        setObjectName("shift-dialog");
        QLabel* question = plainLabel(tr("Question"), true);
        question->setText(
            tr("What %1 holds may have moved, and your own work should move with it. Say how far, "
               "and check in the picture that your work is in its place.")
                .arg(map_.empty() ? QFileInfo(QString::fromStdString(level_.source->path)).fileName()
                                  : QString::fromStdString(map_)));
        auto* row = new QHBoxLayout;
        right_ =
            addAmount(row, tr("Right"), tr("How many cells it has moved to the right; negative for left"));
        down_ = addAmount(row, tr("Down"), tr("How many cells it has moved down; negative for up"));
        if (level_.grid.floors > 1) {
            floor_ = addAmount(row, tr("Floor"), tr("The floor that the picture shows"));
            const QSignalBlocker quiet(floor_);
            floor_->setRange(0, level_.grid.floors - 1);
            floor_->setValue(floorOfMap(level_, map_));
        }
        row->addStretch();
        row->addWidget(new QLabel(tr("Likely")));
        for (const Cell choice : doubt.choices) {
            auto* button = new QPushButton(choice == Cell{} ? tr("Not moved")
                                                            : QString("%1, %2").arg(choice.x).arg(choice.y));
            button->setToolTip(tr("Tries this"));
            button->setAutoDefault(false);
            connect(button, &QPushButton::clicked, this, [this, choice] { choose(choice); });
            row->addWidget(button);
        }
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        accept_ = buttons->addButton(tr("Re-import"), QDialogButtonBox::AcceptRole);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(question);
        layout->addLayout(row);
        layout->addWidget(preview_, 1);
        layout->addWidget(refusal_);
        layout->addWidget(buttons);
        resize(620, 480);
        choose(doubt.choices.front());
    }

    ReimportAnswers answers() const { return answersWith(map_, {right_->value(), down_->value()}, earlier_); }

private:
    QSpinBox* addAmount(QHBoxLayout* row, const QString& name, const QString& tip) {
        auto* box = described(new QSpinBox, name, tip);
        box->setRange(-navlib::kMaxSide, navlib::kMaxSide);
        box->setKeyboardTracking(false);
        connect(box, &QSpinBox::valueChanged, this, &ShiftDialog::showMerge);
        row->addWidget(new QLabel(name));
        row->addWidget(box);
        return box;
    }

    void choose(Cell choice) {
        for (const auto& [box, value] : {std::pair(right_, choice.x), std::pair(down_, choice.y)}) {
            const QSignalBlocker quiet(box);
            box->setValue(value);
        }
        showMerge();
    }

    void showMerge() {
        refusal_->clear();
        try {
            const auto merge = [level = level_, fresh = fresh_, given = answers()] {
                return previewMerge(level, fresh, given);
            };
            if (const auto merged = computeWithProgress(this, tr("Merging…"), merge))
                preview_->setLevel(
                    merged->level, {},
                    floor_ == nullptr ? 0 : std::min(floor_->value(), merged->level.grid.floors - 1));
        } catch (const UserError& error) {
            refusal_->setText(QString::fromUtf8(error.what()));
        }
        refusal_->setVisible(!refusal_->text().isEmpty());
        accept_->setEnabled(refusal_->text().isEmpty());
    }

    Level level_;
    Imported fresh_;
    std::string map_;
    ReimportAnswers earlier_;
    QSpinBox* right_ = nullptr;
    QSpinBox* down_ = nullptr;
    QSpinBox* floor_ = nullptr; ///< Null if there is only one.
    LevelPreview* preview_ = new LevelPreview;
    QLabel* refusal_ = plainLabel(tr("Problem"), true);
    QPushButton* accept_ = nullptr;
};

} // namespace

std::optional<ReimportAnswers> askShift(QWidget* parent, const Level& level, const Imported& fresh,
                                        const ShiftNeeded& question, ReimportAnswers answers) {
    ShiftDialog dialog(parent, level, fresh, question, std::move(answers));
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.answers()) : std::nullopt;
}

} // namespace waypaint
