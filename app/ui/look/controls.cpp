#include "ui/look/controls.h"

#include "ui/look/icons.h"

#include <QGridLayout>
#include <QWheelEvent>

namespace waypaint {
namespace {

QLocale ungroupedLocale() {
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator | QLocale::RejectGroupSeparator);
    return locale;
}

} // namespace

QToolButton* iconButton(const QString& icon, const QString& name, const QString& tip) {
    auto* button = described(new QToolButton, name, tip);
    button->setIcon(themedIcon(icon));
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QString localNumber(double value) {
    return std::abs(value) >= 1e5 ? ungroupedLocale().toString(value, 'f', 0)
                                  : ungroupedLocale().toString(value, 'g', 6);
}

std::optional<double> parseNumber(const QString& text) {
    bool valid = false;
    const double value =
        ungroupedLocale().toDouble(QString(text).replace('.', QLocale().decimalPoint()), &valid);
    return valid && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

QString plainTip(const QString& text) { return "<qt>" + text.toHtmlEscaped() + "</qt>"; }

QString withoutMnemonic(QString text) { return text.replace('&', "&&"); }

NumberBox::NumberBox(double low, double high, double step, int decimals) {
    setLocale(ungroupedLocale());
    setDecimals(decimals);
    setRange(low, high);
    setSingleStep(step);
    setKeyboardTracking(false);
    setFocusPolicy(Qt::StrongFocus);
}

QSize NumberBox::minimumSizeHint() const {
    return {fontMetrics().horizontalAdvance("0000" + suffix()) + 28,
            QDoubleSpinBox::minimumSizeHint().height()};
}

QString NumberBox::textFromValue(double value) const { return locale().toString(value, 'g', 15); }

QValidator::State NumberBox::validate(QString& text, int& position) const {
    text.replace('.', locale().decimalPoint());
    return QDoubleSpinBox::validate(text, position);
}

void NumberBox::wheelEvent(QWheelEvent* event) {
    if (hasFocus())
        QDoubleSpinBox::wheelEvent(event);
    else
        event->ignore();
}

DirectionPad::DirectionPad(Shape shape) {
    const QStringList names{tr("East"), tr("South-east"), tr("South"), tr("South-west"),
                            tr("West"), tr("North-west"), tr("North"), tr("North-east")};
    const QString arrows = QString::fromUtf8("→↘↓↙←↖↑↗");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(1);
    grid->setAlignment(Qt::AlignLeft);
    for (int index = 0; index < navlib::kDirectionCount; ++index) {
        const auto direction = static_cast<navlib::Direction>(index);
        auto* button =
            described(new QToolButton, names[index], tr("May be left to the: %1").arg(names[index]));
        button->setText(arrows[index]);
        button->setCheckable(true);
        button->setFixedSize(26, 26);
        const navlib::Cell place =
            shape == Shape::Row ? navlib::Cell{index, 0} : navlib::stepOf(direction) + navlib::Cell{1, 1};
        grid->addWidget(button, place.y, place.x);
        buttons_.push_back(button);
        connect(button, &QToolButton::clicked, this, [this, direction] {
            const auto toggled = static_cast<navlib::DirectionMask>(directions_ ^ navlib::maskOf(direction));
            setDirections(toggled != 0 ? toggled : directions_);
            emit edited(directions_);
        });
    }
}

void DirectionPad::setDirections(navlib::DirectionMask directions) {
    directions_ = directions;
    for (std::size_t index = 0; index < buttons_.size(); ++index)
        buttons_[index]->setChecked((directions >> index & 1) != 0);
}

} // namespace waypaint
