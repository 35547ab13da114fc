#include "ui/panels/property_form.h"

#include "analysis/wording.h"
#include "ui/look/controls.h"
#include "ui/look/icons.h"

#include <QtWidgets>

namespace waypaint {

PropertyForm::PropertyForm(Document& document, Part part)
    : document_(&document), part_(part), rows_(new QFormLayout(this)) {
    rows_->setContentsMargins(10, 6, 10, 2);
    rows_->setVerticalSpacing(5);
    rows_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    // Any form's rows and ranges may depend on the grid.
    rebuildWhen([](const Level& now) {
        const navlib::Grid& grid = now.grid;
        return QString("%1 %2 %3 %4")
            .arg(grid.width)
            .arg(grid.height)
            .arg(grid.floors)
            .arg(static_cast<int>(grid.shape));
    });
}

void PropertyForm::edit(const QString& label, const Document::Edit& change, Merging merging) {
    if (showing_ || !document_)
        return;
    document_->waitForEdit();
    // A field of a form that is being replaced still reports what was typed in it.
    if (!fitsLevel())
        return;
    const QString key = QString("%1 %2 %3 %4")
                            .arg(static_cast<int>(part_.kind))
                            .arg(part_.index)
                            .arg(cellText(part_.cell), label);
    document_->edit(tr("Change %1").arg(label), change, merging == Merging::WithSameLabel ? key : QString());
}

bool PropertyForm::fitsLevel() const {
    return document_ && exists(level(), part_) && std::ranges::all_of(shapes_, [this](const auto& shape) {
               return shape.first(level()) == shape.second;
           });
}

void PropertyForm::rebuildWhen(const Getter<QString>& shape) { shapes_.emplace_back(shape, shape(level())); }

void PropertyForm::rebuildWhenToggled(const Getter<bool>& holds) {
    rebuildWhen([=](const Level& now) { return QString(holds(now) ? "on" : "off"); });
}

bool PropertyForm::refresh() {
    if (!fitsLevel())
        return false;
    const QScopedValueRollback guard(showing_, true);
    Level copy = level();
    for (const auto& show : refreshers_)
        show(copy);
    return true;
}

void PropertyForm::addRow(const QString& label, QWidget* control, std::function<void(Level&)> show) {
    rows_->addRow(withoutMnemonic(label), control);
    if (auto* shown = qobject_cast<QLabel*>(rows_->labelForField(control)))
        shown->setTextFormat(Qt::PlainText); // It may hold a user's name.
    refreshers_.push_back(std::move(show));
}

void PropertyForm::addWideRow(QWidget* control) { rows_->addRow(control); }

void PropertyForm::addHeading(const QString& text) {
    auto* label = new QLabel(text);
    label->setObjectName("heading");
    label->setTextFormat(Qt::PlainText);
    rows_->addRow(label);
}

void PropertyForm::addNote(const QString& text) {
    auto* label = new QLabel(text);
    label->setObjectName("note");
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    rows_->addRow(label);
}

void PropertyForm::addLine(const QString& label, const QString& tip,
                           const std::function<std::string(Level&)>& value, const Setter<std::string>& set) {
    auto* line = described(new QLineEdit, label, tip);
    line->setMaxLength(navlib::kMaxNameBytes / 4);
    connect(line, &QLineEdit::editingFinished, this, [=, this] {
        if (!line->isModified())
            return;
        line->setModified(false);
        edit(label, [&](Level& edited) { set(edited, line->text().trimmed().toStdString()); });
    });
    addRow(label, line, [=](Level& shown) {
        if (const QString text = QString::fromStdString(value(shown));
            !line->isModified() && line->text() != text)
            line->setText(text);
    });
}

void PropertyForm::addName(const Access<std::string>& name) {
    addLine(tr("Name"), tr("The name by which the game and the command line know it"), name,
            [part = part_](Level& edited, const std::string& text) { renamePart(edited, part, text); });
}

void PropertyForm::addText(const QString& label, const QString& tip, const Access<std::string>& value) {
    addLine(label, tip, value, [=](Level& edited, const std::string& text) { value(edited) = text; });
}

QWidget* PropertyForm::numberBox(const QString& label, const QString& tip, Range range, int decimals,
                                 const std::function<double(Level&)>& get, const Setter<double>& set) {
    auto* box = described(new NumberBox(range.low, range.high, range.step, decimals), label, tip);
    connect(box, &NumberBox::valueChanged, this,
            [=, this](double number) { edit(label, [&](Level& edited) { set(edited, number); }); });
    refreshers_.emplace_back([=](Level& shown) {
        if (box->value() != get(shown))
            box->setValue(get(shown));
    });
    return box;
}

void PropertyForm::addNumber(const QString& label, const QString& tip, Range range,
                             const Access<double>& value) {
    rows_->addRow(label, numberBox(label, tip, range, 6, value,
                                   [=](Level& edited, double number) { value(edited) = number; }));
}

void PropertyForm::addInteger(const QString& label, const QString& tip, Range range,
                              const Access<int>& value) {
    rows_->addRow(label, numberBox(label, tip, range, 0, value, [=](Level& edited, double number) {
                      value(edited) = static_cast<int>(number);
                  }));
}

void PropertyForm::addBoxes(const QString& label, const QList<QWidget*>& boxes) {
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (QWidget* box : boxes)
        row->addWidget(box);
    rows_->addRow(label, row);
}

void PropertyForm::addPoint(const QString& label, const QString& tip, Range range,
                            const Access<navlib::Point>& value) {
    const auto axis = [&](const QString& name, double navlib::Point::* member) {
        return numberBox(
            name.arg(label), tip, range, 6, [=](Level& shown) { return value(shown).*member; },
            [=](Level& edited, double number) { value(edited).*member = number; });
    };
    addBoxes(label, {axis(tr("%1 X"), &navlib::Point::x), axis(tr("%1 Y"), &navlib::Point::y)});
}

void PropertyForm::addCell(const QString& label, const QString& tip, const Access<Cell>& value) {
    const auto axis = [&](const QString& name, int Cell::* member, int count) {
        return numberBox(
            name.arg(label), tip, {0, count - 1.0}, 0, [=](Level& shown) { return value(shown).*member; },
            [=](Level& edited, double number) { value(edited).*member = static_cast<int>(number); });
    };
    const navlib::Grid& grid = level().grid;
    addBoxes(label, {axis(tr("%1 X"), &Cell::x, grid.width), axis(tr("%1 Y"), &Cell::y, grid.height)});
    if (grid.floors > 1)
        rows_->addRow(tr("%1 floor").arg(label), axis(tr("%1 floor"), &Cell::floor, grid.floors));
}

void PropertyForm::addColour(const QString& label, const QString& tip, const Access<Colour>& value) {
    auto* button = described(new QPushButton, label, tip);
    connect(button, &QPushButton::clicked, this, [=, this] {
        auto* dialog = new QColorDialog(QColor(button->text()), this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QColorDialog::colorSelected, this, [=, this](const QColor& colour) {
            edit(label, [&](Level& edited) { value(edited) = colour.rgb() & RGB_MASK; });
        });
        dialog->open();
    });
    addRow(label, button, [=](Level& shown) {
        if (const QString name = QColor::fromRgb(value(shown)).name(); button->text() != name) {
            button->setText(name);
            button->setIcon(swatchIcon(value(shown)));
        }
    });
}

void PropertyForm::addSwitch(const QString& label, const QString& tip, const Getter<bool>& get,
                             const Setter<bool>& set) {
    auto* box = described(new QCheckBox(withoutMnemonic(label)), label, tip);
    connect(box, &QCheckBox::clicked, this,
            [=, this](bool on) { edit(label, [&](Level& edited) { set(edited, on); }); });
    rows_->addRow(box);
    refreshers_.emplace_back([=](Level& shown) { box->setChecked(get(shown)); });
}

void PropertyForm::addSwitch(const QString& label, const QString& tip, const Access<bool>& value) {
    addSwitch(
        label, tip, [=](Level copy) { return value(copy); },
        [=](Level& level, bool on) { value(level) = on; });
}

void PropertyForm::pairSwitches() {
    auto* pair = new QHBoxLayout;
    for (int taken = 0; taken < 2; ++taken)
        pair->insertItem(0, rows_->takeRow(rows_->rowCount() - 1).fieldItem);
    rows_->addRow(pair);
}

void PropertyForm::addChoice(const QString& label, const QString& tip, const QStringList& names,
                             const Getter<int>& get, const Setter<int>& set) {
    auto* combo = described(new QComboBox, label, tip);
    narrowed(combo, 8);
    combo->addItems(names);
    connect(combo, &QComboBox::activated, this,
            [=, this](int index) { edit(label, [&](Level& edited) { set(edited, index); }); });
    addRow(label, combo, [=](Level& shown) { combo->setCurrentIndex(get(shown)); });
}

} // namespace waypaint
