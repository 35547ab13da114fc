#include "search/slider.h"

#include <hwy/base.h>

namespace navlib::detail {
namespace {

bool isNearSegment(Point position, Point begin, Point along, double reach) {
    const Point offset = minus(position, begin);
    const double ahead = dot(offset, along);
    const double squared = dot(along, along);
    if (ahead > 0 && ahead < squared)
        return cross(along, offset) * cross(along, offset) <= reach * reach * squared;
    const Point gap = ahead <= 0 ? offset : minus(offset, along);
    return dot(gap, gap) <= reach * reach;
}

} // namespace

Slider::Slider(const Grid& grid) : grid_(grid), polygon_(grid) {
    for (int n = 0; n < polygon_.count(); ++n)
        sides_[n] = Lattice(grid.shape).toAxial(polygon_.side(n));
}

// Flattened for the same reason as `FieldFlood::spread`.
HWY_FLATTEN Point Slider::slide(const Graph& graph, const SlideRequest& request) {
    // The centre always keeps this far from walls, so that `Grid::cellAt` finds its cell, even from floats.
    const double skin = 1e-3 * unit();
    const double radius = std::max(request.radius, skin);
    const Point span = minus(request.to, request.from);
    const double length = lengthOf(span);
    const int pieces = static_cast<int>(length / unit()) + 1;
    const Point piece = scaled(span, 1.0 / pieces);
    Point position = request.from;
    bool isDeflected = false;
    for (int done = 0; done < pieces; ++done) {
        const Cell cell = grid_.cellAt(position, request.floor);
        const CellWithCentre own{graph.embedding().toPlane(cell), grid_.centreOf(cell)};
        if (!graph.fits(own.cell))
            return position;
        gatherWalls(graph, own, position, radius + length / pieces + skin);
        const Point before = position;
        // On a wall's very line, nothing would tell its two sides apart.
        if (std::ranges::any_of(walls_, [&](const Wall& wall) {
                return isNearSegment(position, wall.begin, wall.along, skin / 100);
            }))
            position = plus(position, scaled(minus(own.centre, position), 1e-3));
        position = advance(position, piece, radius);
        isDeflected = isDeflected || position != plus(before, piece);
        if (position == before)
            break;
    }
    return isDeflected ? position : request.to;
}

// It spreads over the sides that are within reach. A neighbour's centre mirrors the cell's about their side.
void Slider::gatherWalls(const Graph& graph, CellWithCentre first, Point position, double reach) {
    walls_.clear();
    nearby_.assign(1, first);
    for (std::size_t i = 0; i < nearby_.size(); ++i) {
        const CellWithCentre here = nearby_[i];
        for (int n = 0; n < polygon_.count(); ++n) {
            const Wall wall{plus(here.centre, polygon_.corner(n)),
                            minus(polygon_.corner(n + 1), polygon_.corner(n))};
            if (wall.along == Point{} || !isNearSegment(position, wall.begin, wall.along, reach))
                continue;
            const Cell next = here.cell + stepOf(sides_[n]);
            if (!graph.fits(next) || graph.isBarred({here.cell, sides_[n]}))
                walls_.push_back(wall);
            else if (std::ranges::find(nearby_, next, &CellWithCentre::cell) == nearby_.end())
                nearby_.push_back({next, plus(wall.begin, polygon_.corner(n + 1))});
        }
    }
}

Point Slider::advance(Point position, Point wanted, double radius) const {
    constexpr int kMaxContacts = 4;
    Point move = wanted;
    // A body that would be turned back, or has next to no way left, is in a corner.
    for (int i = 0; i < kMaxContacts && dot(move, wanted) > 1e-12 * dot(wanted, wanted); ++i) {
        const auto [fraction, normal] = firstContact(position, move, radius);
        position = plus(position, scaled(move, fraction));
        move = scaled(minus(move, scaled(normal, dot(move, normal))), 1 - fraction);
    }
    return position;
}

// A body that overlaps a wall already meets it at once, but only if it is moving further in.
Slider::Contact Slider::firstContact(Point position, Point move, double radius) const {
    const double squared = dot(move, move);
    // The ends of walls are a little slimmer, so that a body does not catch where two walls join in a line.
    const double endRadius = radius * (1 - 1e-6);
    Contact first;
    for (const Wall& wall : walls_) {
        const Point offset = minus(position, wall.begin);
        const double length = lengthOf(wall.along);
        const Point normal = scaled({-wall.along.y, wall.along.x}, polygon_.winding() / length);
        const double gap = dot(offset, normal);
        if (const double speed = -dot(move, normal);
            gap >= 0 && speed > 0 && speed * speed > 1e-20 * squared) {
            const double fraction = std::max(0.0, (gap - radius) / speed);
            const double ahead = dot(plus(offset, scaled(move, fraction)), wall.along);
            if (fraction < first.fraction && ahead >= 0 && ahead <= length * length)
                first = {fraction, normal};
        }
        for (const Point fromEnd : {offset, minus(offset, wall.along)}) {
            const double closing = -dot(fromEnd, move);
            const double room = closing * closing - squared * (dot(fromEnd, fromEnd) - endRadius * endRadius);
            if (closing <= 0 || room <= 0 || closing * closing <= 1e-20 * squared * dot(fromEnd, fromEnd))
                continue;
            const double fraction = std::max(0.0, (closing - std::sqrt(room)) / squared);
            if (const Point away = plus(fromEnd, scaled(move, fraction)); fraction < first.fraction)
                first = {fraction, scaled(away, 1 / lengthOf(away))};
        }
    }
    return first;
}

} // namespace navlib::detail
