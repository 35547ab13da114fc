#include "tools/guard_tools.h"

#include "level/objects.h"
#include "level/stops.h"
#include "level/watchers.h"
#include "render/cell_colours.h"
#include "tools/handles.h"
#include "tools/ink.h"
#include "tools/new_object.h"

#include <cmath>

namespace waypaint {
namespace {

class PatrolTool : public Tool {
public:
    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        Document& document = context.document;
        const Plan plan = planFor(document, input);
        if (input.secondary) {
            const std::optional<Handle> handle = handleAt(document, input, {Part::Kind::Route});
            if (!handle)
                growing_.clear();
            return removeAt(document, handle);
        }
        if (plan.handle) {
            Drag drag = dragHandle(document, *plan.handle);
            drag.finish = [this, &document, plan] {
                if (document.state() == document.committed())
                    clickOnStop(document, plan);
            };
            return drag;
        }
        if (!document.level().grid.contains(input.cell()))
            return std::nullopt;
        const auto move = [this, &document, plan, focus = document.focus(), profile = document.profile(),
                           pressed = input.cell()](const ToolInput& now) {
            EditState state = document.committed();
            const Cell cell = clampedTo(state.level.grid.bounds(), now.cell());
            const int index = plan.step == Step::Begin ? begin(state.level, pressed, profile) : focus.index;
            Route& route = itemAt(state.level.routes, index);
            if (plan.step == Step::Insert)
                insertStop(route, nearestLegEnd(state.level, route, cell), endpointAt(state.level, cell));
            else if (route.via.empty() && route.to == route.from)
                route.to = endpointAt(state.level, cell);
            else
                insertStop(route, route.stopCount(), endpointAt(state.level, cell));
            if (plan.step == Step::Begin)
                growing_ = idOf(route);
            document.preview(std::move(state));
            document.setFocus({Part::Kind::Route, index});
            return Ghost{Region(Rect::of(cell))};
        };
        return Drag{.name =
                        plan.step == Step::Begin ? QObject::tr("Add Patrol") : QObject::tr("Add Waypoint"),
                    .move = move,
                    .crossesFloors = true};
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        const Plan plan = planFor(context.document, input);
        Ghost ghost = plan.handle ? grabGhost(*plan.handle) : Tool::hover(context, input);
        // In the order of `Step`.
        ghost.note = QStringList{
            QObject::tr("Click to begin a patrol"),
            QObject::tr("Next stop. Right-click to end."),
            QObject::tr("Insert a waypoint"),
            QObject::tr("Close the loop"),
            QObject::tr("End here"),
            QObject::tr("Click to go on from here"),
            {}}.at(static_cast<int>(plan.step));
        return ghost;
    }

    bool escape() override { return !std::exchange(growing_, {}).empty(); }

private:
    /// What a click does.
    enum class Step : std::uint8_t { Begin, Append, Insert, Close, End, Resume, Nothing };
    struct Plan {
        Step step;
        std::optional<Handle> handle = {};
    };

    Plan planFor(const Document& document, const ToolInput& input) const {
        const Part focus = document.focus();
        const Route* chosen =
            focus.kind == Part::Kind::Route ? &itemAt(document.level().routes, focus.index) : nullptr;
        if (input.shift && chosen != nullptr)
            return {Step::Insert};
        const bool grows = chosen != nullptr && idOf(*chosen) == growing_ && !chosen->looped;
        const std::optional<Handle> handle = handleAt(document, input, {Part::Kind::Route});
        // A growing patrol may stop where it or another has stopped before.
        if (!handle || (grows && handle->part != focus))
            return {grows ? Step::Append : Step::Begin};
        const Route& route = itemAt(document.level().routes, handle->part.index);
        if (handle->stop == 0 && !route.looped && (grows || route.isPatrol()))
            return {route.to == route.from && route.via.empty() ? Step::Nothing : Step::Close, handle};
        if (handle->stop == route.stopCount() - 1 && !route.looped)
            return {grows ? Step::End : Step::Resume, handle};
        return grows ? Plan{Step::Append} : Plan{Step::Nothing, handle};
    }

    void clickOnStop(Document& document, const Plan& plan) {
        const int index = plan.handle->part.index;
        if (plan.step == Step::Close)
            document.edit(QObject::tr("Close Loop"),
                          [=](Level& level) { itemAt(level.routes, index).looped = true; });
        if (plan.step != Step::Nothing)
            growing_ = plan.step == Step::Resume ? idOf(itemAt(document.level().routes, index)) : Id();
    }

    static int begin(Level& level, Cell cell, int profile) {
        const Endpoint start = endpointAt(level, cell);
        const int index = appendObject(level.routes,
                                       {.name = {},
                                        .colour = unusedColour(level),
                                        .profile = profile,
                                        .from = start,
                                        .to = start,
                                        .exported = true},
                                       QObject::tr("Patrol"));
        if (firstSightLayer(level) >= 0)
            startWatching(level, {Part::Kind::Route, index});
        return index;
    }

    Id growing_; ///< The route to which clicks add, for as long as it has the focus.
};

class WatcherTool : public Tool {
public:
    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        Document& document = context.document;
        const std::optional<Handle> handle = handleAt(document, input, {Part::Kind::Marker});
        if (input.secondary)
            return removeAt(document, handle);
        if (!handle && !document.level().grid.contains(input.cell()))
            return std::nullopt;
        requireEditable(document.level(), {Part::Kind::Marker});
        // The marker and its layer are made once, so that they keep their ids through the drag.
        Level placed = document.level();
        const Cell post = handle ? handle->cell : input.cell();
        const Part part{Part::Kind::Marker,
                        handle ? handle->part.index
                               : appendObject(placed.markers, {{}, "guard", post}, QObject::tr("Watcher"))};
        if (sightLayerOf(placed, visionOf(placed, part)) < 0)
            startWatching(placed, part);
        const auto move = [&document, placed, part, post, pressed = input.cell()](const ToolInput& now) {
            EditState state{placed, document.selection()};
            Vision& vision = *visionOf(state.level, part);
            if (const navlib::Lattice lattice = placed.lattice();
                now.cell() != pressed && now.cell() != post) {
                const auto squared =
                    static_cast<double>(lattice.squaredDistance(lattice.offset(post, now.cell())));
                vision.range = std::min(std::ceil(std::sqrt(squared)), kMaxVisionRange);
                vision.facing = std::round(bearingBetween(lattice, post, now.cell()));
            }
            Ghost ghost{.region = Region(Rect::of(now.cell())),
                        .note =
                            QObject::tr("Sees %1 cells, facing %2°").arg(vision.range).arg(vision.facing)};
            document.preview(std::move(state));
            document.setFocus(part);
            return ghost;
        };
        return Drag{handle ? QObject::tr("Aim Watcher") : QObject::tr("Add Watcher"), move};
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        const std::optional<Handle> handle = handleAt(context.document, input, {Part::Kind::Marker});
        Ghost ghost = handle ? grabGhost(*handle) : Tool::hover(context, input);
        ghost.note = QObject::tr("Drag to where it looks");
        return ghost;
    }
};

} // namespace

std::unique_ptr<Tool> makePatrolTool() { return std::make_unique<PatrolTool>(); }
std::unique_ptr<Tool> makeWatcherTool() { return std::make_unique<WatcherTool>(); }

} // namespace waypaint
