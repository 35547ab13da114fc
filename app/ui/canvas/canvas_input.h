#pragma once

#include "tools/tool.h"

#include <QObject>
#include <QPointF>

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace waypaint {

class Canvas;
class Editor;

/// Turns the canvas's mouse, trackpad and key events into pans, zooms and input for the tools.
class CanvasInput : public QObject {
public:
    CanvasInput(Editor& editor, Canvas& canvas);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void wheel(const QWheelEvent& event);
    bool key(const QKeyEvent& event);
    /// Sends the pointer to the tool again, after it, the view or the keys changed.
    void track();
    ToolInput input() const;

    Editor& editor_;
    Canvas& canvas_;
    Qt::KeyboardModifiers modifiers_;
    Qt::MouseButton toolButton_ = Qt::NoButton;
    Qt::MouseButton panButton_ = Qt::NoButton;
    bool spaceDown_ = false;
};

} // namespace waypaint
