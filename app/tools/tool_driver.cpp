#include "tools/tool_driver.h"

#include "level/user_error.h"
#include "tools/handles.h"
#include "tools/paint_tools.h"

namespace waypaint {
namespace {

/// A route's end that a painting tool would grab instead of painting.
std::optional<Handle> routeEndUnder(const Document& document, const Tool& tool, const ToolInput& input) {
    if (!tool.paints() || input.secondary || input.shift || input.control)
        return std::nullopt;
    return handleAt(document, input, {Part::Kind::Route});
}

} // namespace

ToolDriver::ToolDriver() : picker_(makePickerTool()) {}

void ToolDriver::setDocument(Document* document) {
    cancel();
    document_ = document;
    watcher_ = std::make_unique<QObject>();
    if (document != nullptr)
        QObject::connect(document, &Document::settled, watcher_.get(), [this] { drag_.reset(); });
}

void ToolDriver::setTool(Tool* tool) {
    cancel();
    tool_ = tool;
}

void ToolDriver::guarded(const std::function<void()>& work) {
    try {
        work();
    } catch (const UserError& error) {
        cancel();
        emit document_->refused(QString::fromUtf8(error.what()));
    }
}

void ToolDriver::press(ToolInput input) {
    if (document_ == nullptr || tool_ == nullptr)
        return;
    const bool awaited = std::exchange(buttonUp_, false) && !input.secondary;
    // The other button, during a drag, takes it back.
    if (drag_)
        return awaited ? move(input) : cancel();
    document_->waitForEdit();
    input.floor = dragFloor_ = document_->floor();
    guarded([&] {
        if (input.alt && tool_->paints())
            picker_->press({*document_, settings}, input);
        else if (const std::optional<Handle> handle = routeEndUnder(*document_, *tool_, input))
            drag_ = std::make_shared<Drag>(dragHandleOrMarker(*document_, *handle));
        else if (std::optional<Drag> drag = tool_->press({*document_, settings}, input))
            drag_ = std::make_shared<Drag>(std::move(*drag));
    });
    move(input);
}

void ToolDriver::move(ToolInput input) {
    if (document_ == nullptr || tool_ == nullptr)
        return;
    if (drag_ && !drag_->crossesFloors && dragFloor_ != document_->floor())
        release();
    input.floor = document_->floor();
    if (const std::shared_ptr<Drag> drag = drag_)
        guarded([&] { ghost_ = drag->move(input); });
    else if (input.alt && tool_->paints())
        ghost_ = picker_->hover({*document_, settings}, input);
    else if (const std::optional<Handle> handle = routeEndUnder(*document_, *tool_, input))
        ghost_ = grabGhost(*handle);
    else
        ghost_ = tool_->hover({*document_, settings}, input);
    if (tool_->paints() && ghost_.kind != Ghost::Kind::Grab && ghost_.region.empty() &&
        ghost_.edges.empty() && !input.alt && !document_->selection().empty() &&
        document_->level().grid.contains(input.cell()))
        ghost_.note = drag_ ? QObject::tr("Outside the selection")
                            : QObject::tr("Outside the selection. Esc drops it.");
}

void ToolDriver::lift() {
    if (drag_ && drag_->awaitsClick && drag_->awaitsClick())
        buttonUp_ = true;
    else
        release();
}

void ToolDriver::release() {
    if (std::exchange(buttonUp_, false))
        return cancel();
    const std::shared_ptr<Drag> drag = std::exchange(drag_, nullptr);
    if (!drag)
        return;
    ghost_ = {};
    guarded([&] {
        if (drag->finish)
            drag->finish();
        document_->commit(drag->name);
    });
}

void ToolDriver::cancel() {
    ghost_ = {};
    if (std::exchange(drag_, nullptr))
        document_->cancel();
}

void ToolDriver::leave() {
    if (!drag_)
        ghost_ = {};
}

} // namespace waypaint
