#pragma once

#include "tools/tool.h"

namespace waypaint {

/// Feeds a pointer's input to the current tool, and makes each drag one undo step.
class ToolDriver {
public:
    ToolDriver();

    ToolSettings settings;

    /// Neither is owned, and either may be null. Changing them cancels a drag.
    void setDocument(Document* document);
    void setTool(Tool* tool);
    Tool* tool() const { return tool_; }

    void press(ToolInput input);
    /// With or without a drag.
    void move(ToolInput input);
    /// The button has come up. That ends the drag, unless it awaits another click.
    void lift();
    /// Ends the drag. One that was awaiting a click is cancelled.
    void release();
    void cancel();
    /// The pointer has left the canvas.
    void leave();

    /// A drag ends by itself when something else edits the document, such as an undo.
    bool isDragging() const { return drag_ != nullptr; }
    const Ghost& ghost() const { return ghost_; }

private:
    /// Turns a refusal into a message, and cancels the drag.
    void guarded(const std::function<void()>& work);

    Document* document_ = nullptr;
    Tool* tool_ = nullptr;
    std::unique_ptr<Tool> picker_;
    std::shared_ptr<Drag> drag_; ///< Shared with a call into it, which may end it.
    int dragFloor_ = 0;
    bool buttonUp_ = false; ///< The drag awaits a click.
    Ghost ghost_;
    std::unique_ptr<QObject> watcher_; ///< Holds the connections to the document.
};

} // namespace waypaint
