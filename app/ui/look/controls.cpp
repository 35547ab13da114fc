#include "ui/look/controls.h"

#include "ui/look/icons.h"

#include <QGridLayout>
#include <QPainter>
#include <QStyle>
#include <QStyledItemDelegate>

namespace waypaint {

namespace {

/// Text that is too long ends in an ellipsis, where a plain label would cut it off.
class ElidingLabel : public QLabel {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QRect room = contentsRect();
        style()->drawItemText(&painter, room, static_cast<int>(alignment()), palette(), isEnabled(),
                              fontMetrics().elidedText(text(), Qt::ElideRight, room.width()),
                              foregroundRole());
    }
};

/// Qt wraps a row's text to measure it before it takes off the style sheet's padding, and so may count a line
/// too few.
class WrappingDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int kPadding = 16;
        QStyleOptionViewItem narrower = option;
        narrower.rect.setWidth(option.rect.width() - kPadding);
        return QStyledItemDelegate::sizeHint(narrower, index);
    }
};

} // namespace

QToolButton* actionButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

void wrapRows(QListView& list) {
    list.setWordWrap(true);
    list.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list.setResizeMode(QListView::Adjust);
    list.setItemDelegate(new WrappingDelegate(&list));
}

QToolButton* iconButton(const QString& icon, const QString& name, const QString& tip) {
    auto* button = described(new QToolButton, name, tip);
    button->setIcon(themedIcon(icon));
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QComboBox* narrowed(QComboBox* box, int letters) {
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(letters);
    return box;
}

QLabel* plainLabel(const QString& name, bool wraps) {
    QLabel* label = wraps ? new QLabel : new ElidingLabel;
    label->setAccessibleName(name);
    label->setTextFormat(Qt::PlainText);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setWordWrap(wraps);
    return label;
}

NumberBox::NumberBox(double low, double high, double step, int decimals) {
    setLocale(ungroupedLocale());
    setDecimals(decimals);
    setRange(low, high);
    setSingleStep(step);
    setKeyboardTracking(false);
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

DirectionPad::DirectionPad(Shape shape) {
    const QStringList names = directionNames();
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

void DirectionPad::offer(navlib::DirectionMask directions) {
    for (std::size_t index = 0; index < buttons_.size(); ++index)
        buttons_[index]->setHidden((directions >> index & 1) == 0);
}

void DirectionPad::setDirections(navlib::DirectionMask directions) {
    directions_ = directions;
    for (std::size_t index = 0; index < buttons_.size(); ++index)
        buttons_[index]->setChecked((directions >> index & 1) != 0);
}

} // namespace waypaint
