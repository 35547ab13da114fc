#pragma once

#include "document/document.h"
#include "level/stamp.h"
#include "render/square_projection.h"
#include "tools/tool_settings.h"

namespace waypaint {

/// The pointer, on the projection's plane.
struct ToolInput {
    navlib::Point position = {}; ///< It may lie outside the level.
    bool secondary = false;      ///< The right button is the one that is down.
    bool shift = false;
    bool control = false;
    bool alt = false;
    double reach = 0.5; ///< How far from its centre a handle can be grabbed, on the plane.
    const Projection* projection = &kSquareProjection;
    int floor = 0; ///< The one that is shown. `ToolDriver` fills it in.

    QPointF point() const { return {position.x, position.y}; }
    Cell cell() const { return projection->cellAt(point(), floor); }
    Edge edge() const { return projection->edgeNear(point(), floor); }
    /// From the cell's centre, on the plane.
    double distanceTo(Cell other) const { return QLineF(point(), projection->centreOf(other)).length(); }
};

/// What a click or a drag is about to do.
struct Ghost {
    enum class Kind : std::uint8_t { Paint, Erase, Outline, Grab, Area };

    Region region = {};
    Kind kind = Kind::Outline;
    std::shared_ptr<const Stamp> stamp = {}; ///< Shown within the region's bounds.
    QString note = {};                       ///< Shown by the pointer, such as a size.
    std::vector<Edge> edges = {};            ///< Sides of cells, as for thin walls.
};

struct ToolContext {
    Document& document;
    ToolSettings& settings;
};

/// A gesture from press to release. It shows its work through `Document::preview`, and the whole of it
/// becomes one undo step. Either function may throw a `UserError`, which cancels the drag.
struct Drag {
    QString name; ///< Of the undo step.
    /// Gets the press too.
    std::function<Ghost(const ToolInput&)> move;
    /// Runs on release, before the preview is committed.
    std::function<void()> finish = {};
    /// It goes on when another floor is shown. Any other drag ends then.
    bool crossesFloors = false;
    /// If this holds when the button comes up, the drag follows the pointer until the next click.
    std::function<bool()> awaitsClick = {};
};

/// Turns plain input into edits, and knows no widget.
class Tool {
public:
    virtual ~Tool() = default;

    /// Nothing, if the press did all there was to do. It may throw a `UserError` to say why it cannot act.
    virtual std::optional<Drag> press(ToolContext context, const ToolInput& input) = 0;
    /// With no button down.
    virtual Ghost hover(ToolContext /*context*/, const ToolInput& input) {
        return {Region(Rect::of(input.cell()))};
    }
    /// Under a tool that paints cells, Alt picks, and a route's ends can be dragged.
    virtual bool paints() const { return false; }
    /// Ends what several clicks are making. False if there is nothing to end.
    virtual bool escape() { return false; }
};

} // namespace waypaint
