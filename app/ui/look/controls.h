#pragma once

#include <navlib/geometry.h>

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QListView>
#include <QToolButton>

#include "ui/look/text.h"

// Small controls that panels, bars and dialogs share.
namespace waypaint {

/// Gives a control its accessible name and its tooltip, and returns it.
template <class Control> Control* described(Control* control, const QString& name, const QString& tip) {
    control->setAccessibleName(name);
    control->setAccessibleDescription(tip);
    control->setToolTip(tip);
    return control;
}

QToolButton* iconButton(const QString& icon, const QString& name, const QString& tip);

QToolButton* actionButton(QAction* action);

/// Makes the list's rows as tall as their texts need.
void wrapRows(QListView& list);

/// A combo box that asks for the room of so many letters, however long its entries are.
QComboBox* narrowed(QComboBox* box, int letters);
/// A label for text that may hold the user's names. It never widens its panel.
QLabel* plainLabel(const QString& name, bool wraps = false);

/// A spin box without trailing zeros, which reports a typed number only once it is whole.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(double low, double high, double step, int decimals = 6);

    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override;
    QString textFromValue(double value) const override;
    QValidator::State validate(QString& text, int& position) const override;
};

/// An arrow for each direction, of which at least one is on.
class DirectionPad : public QWidget {
    Q_OBJECT

public:
    enum class Shape : std::uint8_t { Row, Compass };

    explicit DirectionPad(Shape shape);
    /// Hides the other arrows.
    void offer(navlib::DirectionMask directions);
    void setDirections(navlib::DirectionMask directions);

signals:
    void edited(navlib::DirectionMask directions);

private:
    navlib::DirectionMask directions_ = 0;
    std::vector<QToolButton*> buttons_;
};

} // namespace waypaint
