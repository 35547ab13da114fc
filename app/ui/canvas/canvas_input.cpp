#include "ui/canvas/canvas_input.h"

#include "render/marks.h"
#include "ui/canvas/canvas.h"
#include "ui/editor.h"

#include <QApplication>
#include <QKeyEvent>

namespace waypaint {
namespace {

bool isTyping() {
    const QWidget* focus = QApplication::focusWidget();
    return focus != nullptr && focus->testAttribute(Qt::WA_InputMethodEnabled);
}

} // namespace

CanvasInput::CanvasInput(Editor& editor, Canvas& canvas)
    : QObject(&canvas), editor_(editor), canvas_(canvas) {
    canvas.setMouseTracking(true);
    canvas.setFocusPolicy(Qt::StrongFocus);
    canvas.setContextMenuPolicy(Qt::PreventContextMenu);
    canvas.installEventFilter(this);
    connect(&canvas, &Canvas::viewChanged, this, &CanvasInput::track);
    connect(&editor, &Editor::toolChanged, this, &CanvasInput::track);
    connect(&editor.workspace(), &Workspace::settled, this, &CanvasInput::track, Qt::QueuedConnection);
}

bool CanvasInput::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::Wheel:
        wheel(*static_cast<QWheelEvent*>(event));
        return true;
    case QEvent::NativeGesture:
        if (const auto* gesture = static_cast<QNativeGestureEvent*>(event);
            gesture->gestureType() == Qt::ZoomNativeGesture)
            canvas_.zoomTo(canvas_.view().zoom * (1 + gesture->value()), gesture->position());
        return true;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return key(*static_cast<QKeyEvent*>(event));
    case QEvent::Enter:
        // So that Space pans at once.
        if (canvas_.isActiveWindow() && !isTyping())
            canvas_.setFocus();
        return false;
    case QEvent::Leave:
        editor_.tools().leave();
        canvas_.setPointer(editor_.tools().isDragging() ? canvas_.pointer() : std::nullopt);
        return false;
    case QEvent::FocusOut:
        // The release will go elsewhere, so what was painted so far is kept now.
        editor_.tools().release();
        spaceDown_ = false;
        toolButton_ = panButton_ = Qt::NoButton;
        return false;
    default:
        return false;
    }
}

ToolInput CanvasInput::input() const {
    const Viewport view = canvas_.view();
    const QPointF plane = view.toPlane(canvas_.pointer().value_or(QPointF()));
    return {.position = {plane.x(), plane.y()},
            .secondary = toolButton_ == Qt::RightButton,
            .shift = modifiers_.testFlag(Qt::ShiftModifier),
            .control = modifiers_.testFlag(Qt::ControlModifier),
            .alt = modifiers_.testFlag(Qt::AltModifier),
            .reach = (markRadius(view) + 2) / view.zoom,
            .projection = view.projection};
}

void CanvasInput::track() {
    ToolDriver& tools = editor_.tools();
    const bool pans = panButton_ != Qt::NoButton || spaceDown_;
    if (pans)
        tools.leave();
    else if (canvas_.pointer())
        tools.move(input());
    Qt::CursorShape shape = Qt::CrossCursor;
    if (pans || tools.ghost().kind == Ghost::Kind::Grab)
        shape = panButton_ != Qt::NoButton || tools.isDragging() ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
    if (canvas_.cursor().shape() != shape)
        canvas_.setCursor(shape);
    canvas_.requestFrame();
}

void CanvasInput::press(const QMouseEvent& event) {
    modifiers_ = event.modifiers();
    canvas_.setPointer(event.position());
    if (event.button() == Qt::MiddleButton || (event.button() == Qt::LeftButton && spaceDown_)) {
        panButton_ = event.button();
    } else if (event.button() == Qt::LeftButton || event.button() == Qt::RightButton) {
        toolButton_ = event.button();
        editor_.tools().press(input());
        // The picker changes the settings.
        if (modifiers_.testFlag(Qt::AltModifier) || !editor_.tools().isDragging())
            emit editor_.toolChanged();
    }
    track();
}

void CanvasInput::move(const QMouseEvent& event) {
    const QPointF moved = event.position() - canvas_.pointer().value_or(event.position());
    modifiers_ = event.modifiers();
    canvas_.setPointer(event.position());
    if (panButton_ != Qt::NoButton)
        canvas_.panBy(moved);
    else
        track();
}

void CanvasInput::release(const QMouseEvent& event) {
    if (event.position() != canvas_.pointer())
        move(event);
    if (event.button() == panButton_)
        panButton_ = Qt::NoButton;
    if (event.button() == toolButton_) {
        toolButton_ = Qt::NoButton;
        editor_.tools().lift();
    }
    track();
}

void CanvasInput::wheel(const QWheelEvent& event) {
    const bool fromTrackpad =
        event.phase() != Qt::NoScrollPhase || event.deviceType() == QInputDevice::DeviceType::TouchPad;
    const bool sideways = !fromTrackpad && event.modifiers().testFlag(Qt::ShiftModifier);
    const bool scrolls =
        fromTrackpad || sideways || event.angleDelta().y() == 0 || !settings::kWheelZooms.get();
    if (scrolls && !event.modifiers().testFlag(Qt::ControlModifier)) {
        const QPoint pixels = event.pixelDelta().isNull() ? event.angleDelta() / 2 : event.pixelDelta();
        return canvas_.panBy(sideways ? QPoint(pixels.x() + pixels.y(), 0) : pixels);
    }
    // Three notches double the zoom.
    canvas_.zoomTo(canvas_.view().zoom * std::exp2(event.angleDelta().y() / 360.0), event.position());
}

bool CanvasInput::key(const QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;
    const std::map<int, Qt::KeyboardModifier> modifierKeys{{Qt::Key_Shift, Qt::ShiftModifier},
                                                           {Qt::Key_Control, Qt::ControlModifier},
                                                           {Qt::Key_Alt, Qt::AltModifier}};
    const std::map<int, QPointF> arrowKeys{
        {Qt::Key_Left, {1, 0}}, {Qt::Key_Right, {-1, 0}}, {Qt::Key_Up, {0, 1}}, {Qt::Key_Down, {0, -1}}};
    if (event.key() == Qt::Key_Space) {
        spaceDown_ = down || event.isAutoRepeat();
    } else if (modifierKeys.contains(event.key())) {
        modifiers_.setFlag(modifierKeys.at(event.key()), down);
    } else if (arrowKeys.contains(event.key()) && down) {
        canvas_.panBy(arrowKeys.at(event.key()) * 48);
    } else if (event.key() == Qt::Key_Escape && down) {
        const bool busy = editor_.tools().isDragging() || !editor_.document().runningEdit().isEmpty() ||
                          editor_.document().state() != editor_.document().committed();
        editor_.tools().cancel();
        editor_.document().cancel();
        if (!busy && !editor_.tools().tool()->escape())
            editor_.action(editor_.action(ids::kStamp)->isChecked() ? ids::kSelect : ids::kSelectNone)
                ->trigger();
    } else {
        return false;
    }
    track();
    return true;
}

} // namespace waypaint
