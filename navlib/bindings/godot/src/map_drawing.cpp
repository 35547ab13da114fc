#include "field.h"
#include "path.h"

#include <cmath>
#include <ranges>

// Debug drawing, for a CanvasItem's `_draw`.
namespace addon {
namespace {

using gd::Color;
using gd::Rect2;
using gd::Ref;
using navlib::Cell;

struct CanvasItem : gd::Object {
    static constexpr const char* kName = "CanvasItem";
};

constexpr Color kWall{0.85F, 0.15F, 0.2F, 0.45F};
constexpr Color kNoRoom{0.85F, 0.15F, 0.2F, 0.18F};
constexpr Color kThinWall{0.95F, 0.2F, 0.25F, 1};
constexpr Color kOpenDoor{0.3F, 0.9F, 0.4F, 1};
constexpr Color kShutDoor{1, 0.6F, 0.1F, 1};
constexpr Color kLink{0.8F, 0.45F, 1, 1};
constexpr Color kMarker{1, 1, 0.4F, 1};
constexpr Color kZone{0.3F, 0.8F, 1, 0.15F};
constexpr Color kExit{1, 1, 1, 0.8F};

/// Amber for dear cells and blue for cheap ones, each stronger with the cost's logarithm.
Color colourOf(const navlib::CellInfo& cell) {
    if (!cell.fits)
        return cell.cost == navlib::kImpassable ? kWall : kNoRoom;
    const float strength = std::min(0.6F, 0.16F * std::abs(static_cast<float>(std::log2(cell.cost))));
    return cell.cost > 1 ? Color{1, 0.65F, 0.1F, strength} : Color{0.2F, 0.6F, 1, 2 * strength};
}

/// Collects shapes, to draw them in two calls.
class Sketch {
public:
    explicit Sketch(const navlib::Grid& grid) : grid_(grid) {}

    void fill(Cell cell, Color colour) {
        const navlib::Outline outline = grid_.outlineOf(cell);
        for (int i = 2; i < outline.count && colour.a > 0; ++i) {
            for (const int corner : {0, i - 1, i})
                corners_.push_back(toVector(outline.corners[corner]));
        }
        cornerColours_.resize(corners_.size(), colour);
    }
    void outline(Cell cell, Color colour) {
        const navlib::Outline outline = grid_.outlineOf(cell);
        for (int i = 0; i < outline.count; ++i)
            line(outline.corners[i], outline.corners[(i + 1) % outline.count], colour);
    }
    void edge(navlib::Edge edge, Color colour) { line(grid_.endsOf(edge)[0], grid_.endsOf(edge)[1], colour); }
    /// It goes `share` of the way between the centres.
    void arrow(Cell fromCell, Cell toCell, double share, Color colour) {
        const navlib::Point from = grid_.centreOf(fromCell);
        const navlib::Point to = grid_.centreOf(toCell);
        const navlib::Point way{(to.x - from.x) * share, (to.y - from.y) * share};
        const navlib::Point tip{from.x + way.x, from.y + way.y};
        line(from, tip, colour);
        const double head = way == navlib::Point{} ? 0 : 0.14 * cellSide() / std::hypot(way.x, way.y);
        for (const double side : {-0.7, 0.7})
            line(tip, {tip.x - head * (way.x + side * way.y), tip.y - head * (way.y - side * way.x)}, colour);
    }

    void draw(const CanvasItem& canvas) const {
        if (!corners_.empty()) {
            gd::singleton("RenderingServer")
                .call("canvas_item_add_triangle_array", canvas.value.call("get_canvas_item"),
                      gd::Variant::empty(GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY), corners_,
                      cornerColours_);
        }
        // Godot draws lines with no width in one batch, and each wider one by itself.
        constexpr std::size_t kMostWideLines = 20000;
        if (!ends_.empty()) {
            canvas.value.call("draw_multiline_colors", ends_, lineColours_,
                              lineColours_.size() > kMostWideLines ? -1 : cellSide() / 16);
        }
    }

private:
    double cellSide() const { return std::min(grid_.cellSize.x, grid_.cellSize.y); }
    void line(navlib::Point from, navlib::Point to, Color colour) {
        ends_.insert(ends_.end(), {toVector(from), toVector(to)});
        lineColours_.push_back(colour);
    }

    const navlib::Grid& grid_;
    std::vector<Vector2> corners_;
    std::vector<Color> cornerColours_;
    std::vector<Vector2> ends_;
    std::vector<Color> lineColours_;
};

/// The cells that may touch the area, or all for an empty one, but no more than can be drawn quickly.
navlib::Rect cellsUnder(const navlib::Grid& grid, Rect2 area) {
    constexpr int kMostSide = 512;
    navlib::Rect cells;
    for (const float x : {area.position.x, area.position.x + area.size.x}) {
        for (const float y : {area.position.y, area.position.y + area.size.y})
            cells = cells.united(navlib::Rect::of(grid.cellAt({x, y})));
    }
    cells = area.size.x > 0 && area.size.y > 0 ? cells.grown(1).intersected(grid.bounds()) : grid.bounds();
    return cells.intersected({cells.x + (cells.width - kMostSide) / 2,
                              cells.y + (cells.height - kMostSide) / 2, kMostSide, kMostSide});
}

template <class Visit> void forEachCell(const Frame& frame, Rect2 area, int floor, const Visit& visit) {
    const navlib::Rect cells = cellsUnder(frame.grid(), area);
    for (Cell cell{0, cells.y, floor}; cell.y < cells.bottom(); ++cell.y) {
        for (cell.x = cells.x; cell.x < cells.right(); ++cell.x) {
            if (frame.contains(frame.fromGrid(cell)))
                visit(cell);
        }
    }
}

void sketchObjects(Sketch& sketch, const navlib::World& world, int floor) {
    const auto here = std::views::filter([floor](Cell cell) { return cell.floor == floor; });
    for (const navlib::Zone& zone : world.zones) {
        for (const Cell cell : zone.cells | here)
            sketch.fill(cell, kZone);
    }
    for (const navlib::Door& door : world.doors) {
        const Color colour = door.open ? kOpenDoor : kShutDoor;
        for (const Cell cell : door.cells | here)
            sketch.outline(cell, colour);
        for (const navlib::Edge edge : door.edges) {
            if (edge.cell.floor == floor)
                sketch.edge(edge, colour);
        }
    }
    for (const navlib::Link& link : world.links) {
        if (link.from.floor == floor)
            sketch.outline(link.from, kLink);
        if (link.from.floor == floor && link.to.floor == floor)
            sketch.arrow(link.from, link.to, 1, kLink);
    }
    for (const navlib::Marker& marker : world.markers) {
        if (marker.cell.floor == floor)
            sketch.outline(marker.cell, kMarker);
    }
}

void drawMap(Map& map, const CanvasItem& canvas, const std::string& profile, int floor, Rect2 area) {
    Question question(map.shared(), profile);
    const auto world = question.map()->view();
    const navlib::Lattice lattice = world->lattice();
    Sketch sketch(world->grid);
    forEachCell(question.frame(), area, floor, [&](Cell cell) {
        sketch.fill(cell, colourOf(question->inspect(cell)));
        for (int i = 0; i < navlib::kDirectionCount; ++i) {
            const auto side = static_cast<navlib::Direction>(i);
            if ((world->grid.valueAt(world->thinWalls, cell) & maskOf(side)) != 0)
                sketch.edge({cell, side}, kThinWall);
            if ((world->grid.valueAt(world->exits, cell) & lattice.directions() & maskOf(side)) != 0)
                sketch.arrow(cell, lattice.neighbour(cell, side), 0.4, kExit);
        }
    });
    sketchObjects(sketch, *world, floor);
    sketch.draw(canvas);
}

} // namespace

void describeMapDrawing(MapClass& c) {
    c.method("draw(canvas_item, profile = '', floor = 0, area = Rect2())",
             "Draws the map as an agent sees it, from [method CanvasItem._draw]. Walls are red, dear cells "
             "amber and cheap "
             "ones blue. Doors are green or, when shut, orange; links are violet and markers yellow. It "
             "draws at most "
             "512 x 512 cells, round the middle of [param area] if that is not empty.",
             [](Map& map, const CanvasItem& canvas, const std::string& profile, int floor, Rect2 area) {
                 drawMap(map, canvas, profile, floor, area);
             });
    c.method("draw_cells(canvas_item, cells, color)",
             "Fills cells, such as a range or a field of view, from [method CanvasItem._draw].",
             [](Map& map, const CanvasItem& canvas, const Cells& cells, Color colour) {
                 const Frame frame = map.frame();
                 Sketch sketch(frame.grid());
                 for (const Cell cell : frame.toGrid(cells))
                     sketch.fill(cell, colour);
                 sketch.draw(canvas);
             });
    c.method("draw_path(canvas_item, path, color, width = -1)",
             "Draws a path from [method CanvasItem._draw].",
             [](Map&, const CanvasItem& canvas, const Ref<Path>& path, Color colour, double width) {
                 if (path->path.points.size() > 1)
                     canvas.value.call("draw_polyline", path->positionsOf(path->path.points), colour, width);
             });
    c.method(
        "draw_field(canvas_item, field, color, floor = 0, area = Rect2())",
        "Draws a field's steps as arrows, from [method CanvasItem._draw]. [param area] is as in [method "
        "draw].",
        [](Map&, const CanvasItem& canvas, const Ref<Field>& field, Color colour, int floor, Rect2 area) {
            Sketch sketch(field->frame().grid());
            forEachCell(field->frame(), area, floor, [&](Cell cell) {
                if (const auto next = field->field().next(cell))
                    sketch.arrow(cell, next->cell, next->link == navlib::kNoLink ? 0.4 : 1, colour);
            });
            sketch.draw(canvas);
        });
}

} // namespace addon
