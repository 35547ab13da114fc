#include "frame.h"

#include <navlib/world_limits.h>

#include <cmath>

namespace addon {
namespace {

using Layout = Numbering::Layout;
using TileShape = Numbering::Shape;

constexpr int kFarthest = kFloorStride / 2 - 1;

Vector2i transposedIf(bool transpose, Vector2i v) { return transpose ? Vector2i{v.y, v.x} : v; }

/// With x and y exchanged, a vertical layout is one of the horizontal ones.
Layout horizontalLayout(Numbering numbering) {
    const auto value = static_cast<unsigned>(numbering.layout);
    return static_cast<Layout>(numbering.isVertical && numbering.layout >= Layout::StairsRight ? value ^ 1U
                                                                                               : value);
}

/// 1 if the even rows are the shifted ones.
int parityOf(Numbering numbering) { return numbering.layout == Layout::StackedOffset ? 1 : 0; }

/// Every shape but the square lies in shifted rows. This is a cell's row, with its x in half cells.
Vector2i toHalves(Numbering numbering, Vector2i cell) {
    const auto [x, y] = transposedIf(numbering.isVertical, cell);
    switch (horizontalLayout(numbering)) {
    case Layout::StairsRight:
        return {2 * x + y, y};
    case Layout::StairsDown:
        return {x, 2 * y + x};
    case Layout::DiamondRight:
        return {x + y, y - x};
    case Layout::DiamondDown:
        return {x - y, x + y};
    default:
        return {2 * x + ((y + parityOf(numbering)) & 1), y};
    }
}

Vector2i fromHalves(Numbering numbering, Vector2i halves) {
    const auto [u, v] = halves;
    const auto cell = [&](int x, int y) { return transposedIf(numbering.isVertical, {x, y}); };
    switch (horizontalLayout(numbering)) {
    case Layout::StairsRight:
        return cell((u - v) >> 1, v);
    case Layout::StairsDown:
        return cell(u, (v - u) >> 1);
    case Layout::DiamondRight:
        return cell((u - v) >> 1, (u + v) >> 1);
    case Layout::DiamondDown:
        return cell((u + v) >> 1, (v - u) >> 1);
    default:
        return cell(u >> 1, v);
    }
}

/// navlib's column and row, before they are shifted to start at 0.
Vector2i toUnshifted(Numbering numbering, Vector2i cell) {
    if (numbering.shape == TileShape::Square)
        return cell;
    const Vector2i halves = toHalves(numbering, cell);
    if (numbering.shape != TileShape::Isometric)
        return transposedIf(numbering.isVertical, {halves.x >> 1, halves.y});
    const auto [u, v] = transposedIf(numbering.isVertical, halves);
    return {(v + u) >> 1, (v - u) >> 1};
}

Vector2i fromUnshifted(Numbering numbering, Vector2i cell) {
    if (numbering.shape == TileShape::Square)
        return cell;
    if (numbering.shape == TileShape::Isometric) {
        const Vector2i halves{cell.x - cell.y, cell.x + cell.y + parityOf(numbering)};
        return fromHalves(numbering, transposedIf(numbering.isVertical, halves));
    }
    const auto [column, row] = transposedIf(numbering.isVertical, cell);
    return fromHalves(numbering, {2 * column + ((row + parityOf(numbering)) & 1), row});
}

/// What `TileMapLayer.map_to_local` gives, in tile sizes.
navlib::Point tileCentre(Numbering numbering, Vector2i cell) {
    if (numbering.shape == TileShape::Square)
        return {cell.x + 0.5, cell.y + 0.5};
    const double pitch = numbering.shape == TileShape::Isometric ? 0.5
                         : numbering.shape == TileShape::Hexagon ? 0.75
                                                                 : 1;
    const Vector2i halves = toHalves(numbering, cell);
    const navlib::Point centre{halves.x / 2.0 + 0.5, halves.y * pitch + 0.5};
    return numbering.isVertical ? navlib::Point{centre.y, centre.x} : centre;
}

/// The extremes lie at the region's corners or, with shifted rows, next to them.
navlib::Rect unshiftedBounds(Numbering numbering, Rect2i region) {
    navlib::Rect bounds;
    const auto [width, height] = region.size;
    for (const int y : {0, 1, height - 2, height - 1}) {
        for (const int x : {0, 1, width - 2, width - 1}) {
            const Vector2i cell = toUnshifted(numbering, {region.position.x + std::clamp(x, 0, width - 1),
                                                          region.position.y + std::clamp(y, 0, height - 1)});
            bounds = bounds.united({cell.x, cell.y, 1, 1});
        }
    }
    return bounds;
}

std::string textOf(Vector2i cell) { return gd::Variant::of(cell).text(); }

} // namespace

std::pair<Vector2i, int> splitFloor(Vector2i cell) {
    const auto floor = static_cast<int>(std::floor(cell.y / double{kFloorStride} + 0.5));
    return {{cell.x, static_cast<int>(cell.y - std::int64_t{floor} * kFloorStride)}, floor};
}

Frame::Frame(const navlib::Grid& grid) : grid_(grid), region_{{}, {grid.width, grid.height}} {}

Frame::Frame(Numbering numbering, Rect2i region, Vector2 tileSize, int floors)
    : numbering_(numbering), region_(region) {
    navlib::checkSize(region.size.x, region.size.y).orThrow();
    constexpr int kReach = 400000;
    if (!navlib::Rect{-kReach, -kReach, 2 * kReach + 1, 2 * kReach + 1}.contains(
            {region.position.x, region.position.y}))
        throw gd::Error("a region must start within 400000 cells of 0, 0");

    const navlib::Rect bounds = unshiftedBounds(numbering, region);
    corner_ = {bounds.x, bounds.y};
    grid_ = {.width = bounds.width, .height = bounds.height, .cellSize = toPoint(tileSize), .floors = floors};
    if (numbering.shape == TileShape::Isometric) {
        grid_.projection = navlib::Projection::Isometric;
    } else if (numbering.shape != TileShape::Square) {
        using enum navlib::Shape;
        const bool shiftsOdd =
            ((transposedIf(numbering.isVertical, corner_).y + parityOf(numbering)) & 1) == 0;
        grid_.shape =
            numbering.isVertical ? (shiftsOdd ? FlatOdd : FlatEven) : (shiftsOdd ? PointyOdd : PointyEven);
        grid_.hexSide = numbering.shape == TileShape::Hexagon ? 0.5 : 1;
    }
    navlib::checkSize(grid_).orThrow();
    const navlib::Point wanted = tileCentre(numbering, region.position);
    const navlib::Point centre = grid_.centreOf(toGrid(region.position));
    grid_.origin = {wanted.x * tileSize.x - centre.x, wanted.y * tileSize.y - centre.y};
}

Frame Frame::placedAs(const navlib::Grid& grid) const {
    if (grid.bounds() != grid_.bounds())
        throw gd::Error("the map does not have the size of its region");
    Frame placed = *this;
    placed.grid_ = grid;
    return placed;
}

bool Frame::contains(Vector2i cell) const {
    const auto [flat, floor] = splitFloor(cell);
    const navlib::Rect area{region_.position.x, region_.position.y, region_.size.x, region_.size.y};
    return area.contains({flat.x, flat.y}) && floor >= 0 && floor < grid_.floors;
}

navlib::Cell Frame::toGrid(Vector2i cell) const {
    const auto [flat, floor] = splitFloor(cell);
    const Vector2i place = toUnshifted(numbering_, {std::clamp(flat.x, -kFarthest, kFarthest), flat.y});
    return {place.x - corner_.x, place.y - corner_.y, floor};
}

std::vector<navlib::Cell> Frame::toGrid(const std::vector<Vector2i>& cells) const {
    std::vector<navlib::Cell> result(cells.size());
    std::ranges::transform(cells, result.begin(), [this](Vector2i cell) { return toGrid(cell); });
    return result;
}

navlib::Cell Frame::inside(Vector2i cell) const {
    if (!contains(cell))
        throw gd::Error(textOf(cell) + " is outside the map's region " + gd::Variant::of(region_).text());
    return toGrid(cell);
}

navlib::Edge Frame::edgeBetween(Vector2i cell, Vector2i neighbour) const {
    const navlib::Lattice lattice(grid_.shape);
    const navlib::Cell from = inside(cell);
    const navlib::Cell to = inside(neighbour);
    const auto side = lattice.runDirection(from, to);
    if (!side || (lattice.sides() & maskOf(*side)) == 0 || lattice.neighbour(from, *side) != to)
        throw gd::Error(textOf(cell) + " and " + textOf(neighbour) + " do not share a side");
    return {from, *side};
}

Vector2i Frame::fromGrid(navlib::Cell cell) const {
    const auto bounded = [](int value) { return std::clamp(value, -4 * kFloorStride, 4 * kFloorStride); };
    const Vector2i flat =
        fromUnshifted(numbering_, {bounded(cell.x) + corner_.x, bounded(cell.y) + corner_.y});
    return {flat.x, std::clamp(flat.y, -kFarthest, kFarthest) +
                        std::clamp(cell.floor, -1, navlib::kMaxFloors) * kFloorStride};
}

Cells Frame::fromGrid(std::span<const navlib::Cell> cells) const {
    return Cells::of(cells, [this](navlib::Cell cell) { return fromGrid(cell); });
}

bool Frame::keepsBlocks() const {
    if (numbering_.shape == TileShape::Isometric)
        return numbering_.layout == Layout::DiamondDown;
    return numbering_.shape == TileShape::Square || numbering_.layout <= Layout::StackedOffset;
}

navlib::Point Frame::bodyOffset(int size) const {
    if (size % 2 != 0 || grid_.shape != navlib::Shape::Square)
        return {};
    const navlib::Point first = grid_.centreOf({0, 0});
    const navlib::Point second = grid_.centreOf({1, 1});
    return {(second.x - first.x) / 2, (second.y - first.y) / 2};
}

Vector2 Frame::middleOf(navlib::Cell cell, int size) const {
    const navlib::Point centre = grid_.centreOf(cell);
    const navlib::Point offset = bodyOffset(size);
    return toVector({centre.x + offset.x, centre.y + offset.y});
}

} // namespace addon
