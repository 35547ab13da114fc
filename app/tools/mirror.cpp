#include "tools/mirror.h"

namespace waypaint {
namespace {

struct Reflection {
    bool across = false;
    bool down = false;
};

std::vector<Reflection> reflectionsOf(Mirror mirror) {
    switch (mirror) {
    case Mirror::LeftRight:
        return {{}, {true, false}};
    case Mirror::TopBottom:
        return {{}, {false, true}};
    case Mirror::FourWay:
        return {{}, {true, false}, {false, true}, {true, true}};
    case Mirror::HalfTurn:
        return {{}, {true, true}};
    case Mirror::None:
        break;
    }
    return {Reflection{}};
}

Rect reflected(Rect area, Reflection way, const navlib::Grid& grid) {
    return {way.across ? grid.width - area.right() : area.x, way.down ? grid.height - area.bottom() : area.y,
            area.width, area.height};
}

Cell reflectedPointy(Cell cell, Reflection way, Rect level, bool shiftsOdd) {
    const bool shifted = ((cell.y & 1) != 0) == shiftsOdd;
    // A shifted row must land on a shifted one, so the axis runs through a row.
    const int lastRow = (level.height - 1) & ~1;
    return {way.across ? level.width - 1 - cell.x - (shifted ? 1 : 0) : cell.x,
            way.down ? lastRow - cell.y : cell.y, cell.floor};
}

Cell reflected(Cell cell, Reflection way, Mirror mirror, const navlib::Grid& grid) {
    using navlib::Shape;
    // With an even number of rows, or of flat hexagons' columns, a half turn maps the level onto itself.
    const bool isExact =
        mirror == Mirror::HalfTurn && (isFlat(grid.shape) ? grid.width : grid.height) % 2 == 0;
    if (grid.shape == Shape::Square || isExact) {
        const Rect image = reflected(Rect::of(cell), way, grid);
        return {image.x, image.y, cell.floor};
    }
    if (isPointy(grid.shape))
        return reflectedPointy(cell, way, grid.bounds(), grid.shape == Shape::PointyOdd);
    const Cell image = reflectedPointy({cell.y, cell.x}, {way.down, way.across},
                                       {0, 0, grid.height, grid.width}, grid.shape == Shape::FlatOdd);
    return {image.y, image.x, cell.floor};
}

Region reflected(const Region& region, Reflection way, Mirror mirror, const navlib::Grid& grid) {
    if (grid.shape == navlib::Shape::Square) {
        std::vector<Span> spans;
        for (const Span& span : region.spans()) {
            const Rect image = reflected(span.rect(), way, grid);
            spans.push_back({image.y, image.x, image.right()});
        }
        return Region(std::move(spans));
    }
    const Rect area = reflected(region.bounds(), way, grid).grown(1);
    const navlib::Grid frame{area.width, area.height};
    std::vector<std::uint8_t> mask(area.area());
    for (const Span& span : region.spans()) {
        for (int x = span.left; x < span.right; ++x)
            mask[frame.indexOf(reflected(Cell{x, span.y}, way, mirror, grid) - Cell{area.x, area.y})] = 1;
    }
    return Region::ofMask(area, mask);
}

} // namespace

std::vector<Edge> mirrorImages(Edge edge, Mirror mirror, const navlib::Grid& grid) {
    const navlib::Lattice lattice(grid.shape);
    std::vector<Edge> images;
    for (const Reflection way : reflectionsOf(mirror)) {
        const Cell cell = reflected(edge.cell, way, mirror, grid);
        const Cell beyond = reflected(lattice.flipped(edge).cell, way, mirror, grid);
        images.push_back({cell, lattice.runDirection(cell, beyond).value_or(edge.side)});
    }
    return images;
}

std::vector<Rect> mirroredBrushes(Cell cell, int size, Mirror mirror, const navlib::Grid& grid) {
    const navlib::Lattice lattice(grid.shape);
    std::vector<Rect> images;
    // A square brush of even size is off its cell's centre.
    for (const Reflection way : reflectionsOf(mirror)) {
        images.push_back(lattice.isHex() ? lattice.bodyBounds(reflected(cell, way, mirror, grid), size)
                                         : reflected(lattice.bodyBounds(cell, size), way, grid));
    }
    return images;
}

Region withMirrorImages(const Region& region, Mirror mirror, const navlib::Grid& grid) {
    Region all = region;
    for (const Reflection way : reflectionsOf(mirror)) {
        if ((way.across || way.down) && !region.empty())
            all = all.united(reflected(region, way, mirror, grid));
    }
    return all;
}

} // namespace waypaint
