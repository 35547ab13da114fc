#pragma once

#include <navlib/geometry.h>

#include <QDoubleSpinBox>
#include <QToolButton>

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

/// With up to six significant digits and no trailing zeros.
QString localNumber(double value);

/// Reads a number with the user's decimal sign, or with a point. Digits are never grouped, so "1,500"
/// is not fifteen hundred.
std::optional<double> parseNumber(const QString& text);

/// A tooltip that shows the text as it is, even if it looks like markup.
QString plainTip(const QString& text);

/// A menu's or a tab's text that shows any ampersand.
QString withoutMnemonic(QString text);

/// A spin box without trailing zeros, which reports a typed number only once it is whole.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(double low, double high, double step, int decimals = 6);

    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override;
    QString textFromValue(double value) const override;
    QValidator::State validate(QString& text, int& position) const override;

protected:
    /// Only with the focus, so that scrolling a panel changes no value.
    void wheelEvent(QWheelEvent* event) override;
};

/// Eight arrows, of which at least one is on.
class DirectionPad : public QWidget {
    Q_OBJECT

public:
    enum class Shape : std::uint8_t { Row, Compass };

    explicit DirectionPad(Shape shape);
    void setDirections(navlib::DirectionMask directions);

signals:
    void edited(navlib::DirectionMask directions);

private:
    navlib::DirectionMask directions_ = 0;
    std::vector<QToolButton*> buttons_;
};

} // namespace waypaint
