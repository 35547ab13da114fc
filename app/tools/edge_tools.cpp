#include "tools/edge_tools.h"

#include "level/objects.h"
#include "level/thin_walls.h"
#include "tools/ink.h"
#include "tools/mirror.h"
#include "tools/new_object.h"
#include "tools/shapes.h"

#include <unordered_map>

namespace waypaint {
namespace {

/// Holds edges under both their names.
class EdgeSet {
public:
    explicit EdgeSet(const navlib::Lattice& lattice) : lattice_(lattice) {}

    void insert(const std::vector<Edge>& edges) {
        for (const Edge edge : edges)
            sides_[lattice_.stored(edge).cell] |= navlib::maskOf(lattice_.stored(edge).side);
    }
    bool contains(Edge edge) const {
        const auto found = sides_.find(lattice_.stored(edge).cell);
        return found != sides_.end() && (found->second & navlib::maskOf(lattice_.stored(edge).side)) != 0;
    }

private:
    navlib::Lattice lattice_;
    std::unordered_map<Cell, navlib::DirectionMask> sides_;
};

/// The edges and their mirror images, by their stored names, where they lie between two cells of the level
/// and touch the selection if there is one.
std::vector<Edge> drawableEdges(const EditState& state, const std::vector<Edge>& edges, Mirror mirror) {
    const navlib::Lattice lattice = state.level.lattice();
    const Region& selection = state.selection;
    std::vector<Edge> kept;
    for (const Edge edge : edges) {
        for (const Edge image : mirrorImages(edge, mirror, state.level.grid)) {
            if (isInnerEdge(state.level.grid, image) &&
                (selection.empty() || touches(selection, image.cell.floor, image, lattice)))
                kept.push_back(lattice.stored(image));
        }
    }
    return kept;
}

Ghost lineGhost(const EditState& state, const ToolInput& first, const ToolInput& now, Mirror mirror) {
    std::vector<Edge> line = now.projection->edgesAlong(first.point(), now.point(), first.floor);
    if (line.empty())
        line.push_back(first.edge());
    return {.kind = first.secondary ? Ghost::Kind::Erase : Ghost::Kind::Outline,
            .note = line.size() > 1 ? QObject::tr("%1 edges").arg(line.size()) : QString(),
            .edges = drawableEdges(state, line, mirror)};
}

Ghost blockGhost(const EditState& state, const ToolInput& first, const ToolInput& now, Mirror mirror) {
    const navlib::Lattice lattice = state.level.lattice();
    const Rect block = blockBetween(first.cell(), now.cell()).intersected(state.level.grid.bounds());
    std::vector<Edge> edges = edgesAround(Region(block), first.floor, lattice);
    if (first.secondary) {
        const Region cells = withMirrorImages(Region(block), mirror, state.level.grid);
        edges = thinWallsTouching(state.level, cells, first.floor);
    }
    return {.region = Region(first.secondary ? block : Rect{}),
            .kind = first.secondary ? Ghost::Kind::Erase : Ghost::Kind::Outline,
            .note = QObject::tr("%1 × %2").arg(block.width).arg(block.height),
            .edges = drawableEdges(state, edges, first.secondary ? Mirror::None : mirror)};
}

class ThinWallTool : public Tool {
public:
    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        requireEditable(context.document.level(), {Part::Kind::Walls});
        return Drag{input.secondary ? QObject::tr("Erase Thin Walls") : QObject::tr("Draw Thin Walls"),
                    [context, first = input](const ToolInput& now) {
                        EditState state = context.document.committed();
                        Ghost ghost = ghostOf(state, first, now, context.settings.mirror);
                        if (first.secondary) {
                            for (const Edge edge : ghost.edges)
                                setThinWall(state.level, edge, false);
                        } else {
                            addThinWalls(state.level, ghost.edges);
                        }
                        context.document.preview(std::move(state));
                        return ghost;
                    }};
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        return {.edges = ghostOf(context.document.state(), input, input, context.settings.mirror).edges};
    }

private:
    static Ghost ghostOf(const EditState& state, const ToolInput& first, const ToolInput& now,
                         Mirror mirror) {
        return (now.shift ? blockGhost : lineGhost)(state, first, now, mirror);
    }
};

class ThinDoorTool : public Tool {
public:
    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        Document& document = context.document;
        requireEditable(document.level(), {Part::Kind::Door});
        const bool extends = input.shift && document.focus().kind == Part::Kind::Door;
        const int index = extends ? document.focus().index : countOf(document.level().doors);
        return Drag{input.secondary ? QObject::tr("Erase Door") : QObject::tr("Draw Door"),
                    [&document, index, first = input](const ToolInput& now) {
                        EditState state = document.committed();
                        Ghost ghost = lineGhost(state, first, now, Mirror::None);
                        if (first.secondary)
                            erase(state.level, ghost.edges);
                        else
                            draw(state.level, index, ghost.edges);
                        document.preview(std::move(state));
                        document.setFocus(first.secondary ? Part{} : Part{Part::Kind::Door, index});
                        return ghost;
                    }};
    }

    Ghost hover(ToolContext context, const ToolInput& input) override {
        return lineGhost(context.document.state(), input, input, Mirror::None);
    }

private:
    static void erase(Level& level, const std::vector<Edge>& edges) {
        EdgeSet gone(level.lattice());
        gone.insert(edges);
        for (Door& door : level.doors)
            std::erase_if(door.edges, [&](Edge edge) { return gone.contains(edge); });
        removeEmptyObjects(level);
    }

    static void draw(Level& level, int index, const std::vector<Edge>& edges) {
        if (edges.empty())
            return;
        if (index == countOf(level.doors))
            appendObject(level.doors, {}, QObject::tr("Door"));
        Door& door = itemAt(level.doors, index);
        for (const Edge edge : edges) {
            openDoorway(level, edge);
            door.edges.push_back(edge);
        }
        tidyDoor(door);
    }
};

} // namespace

std::vector<Edge> edgesAround(const Region& region, int floor, const navlib::Lattice& lattice) {
    std::vector<Edge> edges;
    for (const navlib::Direction side : directionsIn(lattice.sides())) {
        const Cell back = navlib::stepOf(lattice.toAxial(navlib::opposite(side)));
        const Region rim = region.subtracted(region.translated(back, lattice));
        for (const Span& span : rim.spans()) {
            for (int x = span.left; x < span.right; ++x)
                edges.push_back({{x, span.y, floor}, side});
        }
    }
    return edges;
}

void addThinWalls(Level& level, const std::vector<Edge>& edges) {
    EdgeSet doorways(level.lattice());
    for (const Door& door : level.doors)
        doorways.insert(door.edges);
    for (const Edge edge : edges) {
        if (!doorways.contains(edge))
            setThinWall(level, edge);
    }
}

std::unique_ptr<Tool> makeThinWallTool() { return std::make_unique<ThinWallTool>(); }
std::unique_ptr<Tool> makeThinDoorTool() { return std::make_unique<ThinDoorTool>(); }

} // namespace waypaint
