#include "ui/editor.h"
#include "ui/features.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QScrollBar>

namespace waypaint {
namespace {

/// The object as a control whose value the wheel would change, or null.
QWidget* asValueControl(QObject* object) {
    const bool isSlider =
        qobject_cast<QAbstractSlider*>(object) != nullptr && qobject_cast<QScrollBar*>(object) == nullptr;
    const bool isBox =
        qobject_cast<QAbstractSpinBox*>(object) != nullptr || qobject_cast<QComboBox*>(object) != nullptr;
    return isSlider || isBox ? static_cast<QWidget*>(object) : nullptr;
}

/// In every panel and dialog, the wheel over a control without the focus scrolls what is behind it.
class WheelGuard : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::Polish && event->type() != QEvent::Wheel)
            return false;
        QWidget* control = asValueControl(watched);
        if (control == nullptr)
            return false;
        // Qt would otherwise give it the focus before any filter sees the wheel.
        if (control->focusPolicy() == Qt::WheelFocus)
            control->setFocusPolicy(Qt::StrongFocus);
        if (event->type() == QEvent::Polish || control->hasFocus())
            return false;
        event->ignore(); // So it goes on to the parent.
        return true;
    }
};

} // namespace

void installWheelGuard(Editor& editor) { qApp->installEventFilter(new WheelGuard(&editor)); }

} // namespace waypaint
