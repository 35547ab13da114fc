#include "ui/dialogs/size_dialog.h"

#include "level/user_error.h"
#include "tools/shapes.h"
#include "ui/look/controls.h"
#include "ui/settings.h"

#include <QtWidgets>

namespace waypaint {
namespace {

class SizeDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(SizeDialog)

public:
    SizeDialog(QWidget* parent, const QString& title, QSize initial)
        : QDialog(parent),
          form_(new QFormLayout(this)),
          width_(addSide(tr("Width"), initial.width())),
          height_(addSide(tr("Height"), initial.height())) {
        setWindowTitle(title);
        setMinimumWidth(280);
        width_->selectAll();
    }

    void addRow(QWidget* control) { form_->addRow(control->accessibleName(), control); }

    /// Adds the choice of where the old cells stay. Ids count the nine places in reading order.
    const QButtonGroup& addAnchors() {
        const QStringList names{tr("Top left"),    tr("Top"),    tr("Top right"),
                                tr("Left"),        tr("Centre"), tr("Right"),
                                tr("Bottom left"), tr("Bottom"), tr("Bottom right")};
        auto* group = new QButtonGroup(this);
        auto* grid = new QGridLayout;
        grid->setSpacing(2);
        grid->setAlignment(Qt::AlignLeft);
        for (int place = 0; place < names.size(); ++place) {
            auto* button =
                described(new QToolButton, names[place], tr("Keep the old cells at: %1").arg(names[place]));
            button->setText(QString::fromUtf8("↖↑↗←•→↙↓↘")[place]);
            button->setCheckable(true);
            button->setChecked(place == 0);
            button->setFixedSize(32, 32);
            group->addButton(button, place);
            grid->addWidget(button, place / 3, place % 3);
        }
        form_->addRow(tr("Anchor"), grid);
        return *group;
    }

    std::optional<QSize> askSize() {
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        form_->addRow(buttons);
        return exec() == Accepted ? std::optional(QSize(width_->value(), height_->value())) : std::nullopt;
    }

private:
    QSpinBox* addSide(const QString& name, int value) {
        auto* box = described(new QSpinBox, name, tr("In cells, up to %1").arg(navlib::kMaxSide));
        box->setRange(1, navlib::kMaxSide);
        box->setValue(value);
        box->setSuffix(tr(" cells"));
        form_->addRow(name, box);
        return box;
    }

    QFormLayout* form_;
    QSpinBox* width_;
    QSpinBox* height_;
};

} // namespace

std::optional<navlib::Grid> askNewGrid(QWidget* parent) {
    constexpr int kIsometric = -1;
    SizeDialog dialog(parent, SizeDialog::tr("New Level"), settings::kNewLevelSize.get());
    auto* cells = described(new QComboBox, SizeDialog::tr("Cells"), SizeDialog::tr("The shape of the cells"));
    const QStringList names = shapeNames();
    for (int shape = 0; shape < names.size(); ++shape)
        cells->addItem(names[shape], shape);
    cells->insertItem(1, SizeDialog::tr("Isometric diamonds"), kIsometric);
    cells->setCurrentIndex(std::max(0, cells->findData(settings::kNewLevelCells.get())));
    dialog.addRow(cells);
    auto* floors =
        described(new QSpinBox, SizeDialog::tr("Floors"), SizeDialog::tr("More can be added later"));
    floors->setRange(1, navlib::kMaxFloors);
    dialog.addRow(floors);
    const std::optional<QSize> size = dialog.askSize();
    if (!size)
        return std::nullopt;
    const int choice = cells->currentData().toInt();
    navlib::Grid grid = choice == kIsometric
                            ? navlib::Grid{.cellSize = {2, 1}, .projection = navlib::Projection::Isometric}
                            : regularGrid(static_cast<navlib::Shape>(choice));
    grid.width = size->width();
    grid.height = size->height();
    grid.floors = floors->value();
    orThrow(navlib::checkSize(grid));
    settings::kNewLevelSize.set(*size);
    settings::kNewLevelCells.set(choice);
    return grid;
}

std::optional<Rect> askResize(QWidget* parent, const Level& level) {
    SizeDialog dialog(parent, SizeDialog::tr("Resize Level"), {level.grid.width, level.grid.height});
    const QButtonGroup& anchors = dialog.addAnchors();
    const std::optional<QSize> size = dialog.askSize();
    if (!size)
        return std::nullopt;
    const auto [row, column] = std::div(anchors.checkedId(), 3);
    return Rect{(level.grid.width - size->width()) * column / 2,
                (level.grid.height - size->height()) * row / 2, size->width(), size->height()};
}

} // namespace waypaint
