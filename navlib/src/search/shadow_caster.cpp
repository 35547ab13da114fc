#include "search/shadow_caster.h"

// Each slope is one division of two exact numbers, so slopes that should be equal are.
namespace navlib::detail {
namespace {

using Bits = ViewWindow::Bits;

/// For products of a slope and a depth. It forgives their rounding, which is far less than their least
/// distance from a whole number.
int roundedDown(double value) {
    constexpr std::int64_t kBias = 1 << 29; // Truncating is much quicker than `std::floor`.
    return static_cast<int>(static_cast<std::int64_t>(value + (kBias + 2e-6)) - kBias);
}
int roundedUp(double value) { return -roundedDown(-value); }

} // namespace

void ShadowCaster::findView(const Sight& sight, Cell viewer, double radius, std::vector<Cell>& cells) {
    sight_ = &sight;
    viewer_ = viewer;
    window_.begin(sight, viewer, radius);
    window_.see(viewer);
    if (sight.lattice().isHex()) {
        forEachDirection(sight.lattice().sides(),
                         [&](unsigned d) { castOverHexagons(static_cast<Direction>(d)); });
    } else {
        castOverSquares(-1);
        castOverSquares(1);
    }
    window_.list(cells);
}

// Goes up or down, a whole run of open squares at a time. A slope is columns for each row.
void ShadowCaster::castOverSquares(int step) {
    const int middle = window_.columnOf(viewer_.x);
    const BitRow stops = window_.row(Bits::Stops, viewer_.y);
    const int first = stops.previousSet(middle - 1) + 1 - middle;
    const int last = stops.nextSet(middle) - middle;
    window_.see(viewer_.y, middle + first, middle + last);
    beams_.assign(1, {{2.0 * first - 1, 2.0 * last + 1}, first, last, 1});
    while (!beams_.empty()) {
        const Beam beam = beams_.back();
        beams_.pop_back();
        if (const int y = viewer_.y + step * beam.depth; window_.load(y))
            crossRow(beam, y);
    }
}

void ShadowCaster::crossRow(const Beam& beam, int y) {
    const int middle = window_.columnOf(viewer_.x);
    const BitRow shut = window_.row(Bits::Shut, y);
    const BitRow stops = window_.row(Bits::Stops, y);
    const double depth = beam.depth;
    const int from = middle + std::max(beam.first, roundedUp(beam.slopes.low * (depth - 0.5) - 0.5));
    const int to = middle + std::min(beam.last, roundedDown(beam.slopes.high * (depth - 0.5) + 0.5));
    // A wall's centre is in sight if the line comes to it at once: steeply, or by the end of a run.
    const auto seeWall = [&](int column, Cell back) {
        const Cell wall{viewer_.x + column - middle, y, viewer_.floor};
        if (!sight_->isBarred({wall, directionOf(back)}))
            window_.see(y, column, column);
    };
    const int firstCentre = middle + roundedUp(beam.slopes.low * depth);
    const int lastCentre = middle + roundedDown(beam.slopes.high * depth);
    for (int column = from; column <= to;) {
        const int open = shut.nextClear(column, to);
        for (int wall = std::max({column, firstCentre, middle - beam.depth});
             wall <= std::min({open - 1, to, lastCentre, middle + beam.depth}); ++wall)
            seeWall(wall, {0, viewer_.y - y});
        if (open > to)
            break;
        const int first = stops.previousSet(open - 1) + 1;
        const int last = stops.nextSet(open);
        column = std::min(last + 1, shut.nextSet(open));
        const Slopes in{std::max(beam.slopes.low, (open - middle - 0.5) / (depth - 0.5)),
                        std::min(beam.slopes.high, (column - middle - 0.5) / (depth - 0.5))};
        const int firstSeen = middle + roundedUp(in.low * depth);
        const int lastSeen = middle + roundedDown(in.high * depth);
        window_.see(y, std::max(first, firstSeen), std::min(last, lastSeen));
        if (firstSeen < first && lastSeen >= first - 1)
            seeWall(first - 1, {1, 0});
        if (lastSeen > last && firstSeen <= last + 1)
            seeWall(last + 1, {-1, 0});
        const Slopes out{std::max(in.low, (first - middle - 0.5) / (depth + 0.5)),
                         std::min(in.high, (last - middle + 0.5) / (depth + 0.5))};
        if (out.low <= out.high)
            beams_.push_back({out, first - middle, last - middle, beam.depth + 1});
    }
}

// In a sixth of the view, ring `r` has centres at places -r, -r + 2, ... r. A slope is places for each ring.
// It visits each hexagon that may touch a beam, with that beam.
template <class Visit> void ShadowCaster::forEachLitHexagon(int ring, const Visit& visit) {
    litBefore_ = lit_;
    for (const Slopes beam : litBefore_) {
        const int last = std::min(ring, roundedDown((beam.high * ring + ring + 1.5) / 2));
        for (int n = std::max(0, roundedUp((beam.low * ring + ring - 1.5) / 2)); n <= last; ++n)
            visit(beam, n, 2.0 * n - ring);
    }
}

// The sixth between the direction `left` and the next.
void ShadowCaster::castOverHexagons(Direction left) {
    const Lattice& lattice = sight_->lattice();
    const Direction right = lattice.rotated(left, 1);
    const Direction across = lattice.rotated(left, 2);
    const Cell u = stepOf(lattice.toAxial(left));
    const Cell v = stepOf(lattice.toAxial(right));
    lit_.assign(1, {-1 - 1e-9, 1 + 1e-9});
    for (int ring = 1; ring <= window_.reach() && !lit_.empty(); ++ring) {
        const auto cellAt = [&](int n) {
            return lattice.moved(viewer_, {(ring - n) * u.x + n * v.x, (ring - n) * u.y + n * v.y});
        };
        // Of a corner that lies so many thirds of a ring beyond the centres.
        const auto slopeOf = [&](double place, int thirds) { return 3 * place / (3 * ring + thirds); };
        const auto shadeSide = [&](Edge edge, double a, double b) {
            if (sight_->isBarred(edge))
                shade({std::min(a, b), std::max(a, b)});
        };
        if (sight_->hasThinWalls()) {
            forEachLitHexagon(ring, [&](Slopes, int n, double place) {
                shadeSide({cellAt(n), navlib::opposite(right)}, slopeOf(place - 1, -1), slopeOf(place, -2));
                shadeSide({cellAt(n), navlib::opposite(left)}, slopeOf(place, -2), slopeOf(place + 1, -1));
            });
        }
        forEachLitHexagon(ring, [&](Slopes beam, int n, double place) {
            const Cell cell = cellAt(n);
            const double centre = slopeOf(place, 0);
            // A line on a beam's very edge has touched a corner, where the rule is not a matter of slopes.
            if (centre >= beam.low && centre <= beam.high && sight_->grid().contains(cell) &&
                ((centre > beam.low && centre < beam.high) || sight_->sees(viewer_, cell)))
                window_.see(cell);
            if (sight_->isOpaque(cell))
                shade({slopeOf(place - 1, place > 1 ? 1 : -1), slopeOf(place + 1, place < -1 ? 1 : -1)});
            else if (sight_->hasThinWalls())
                shadeSide({cell, across}, slopeOf(place + 1, -1), slopeOf(place + 1, 1));
        });
    }
}

// A shadow leaves its two ends lit.
void ShadowCaster::shade(Slopes shadow) {
    const auto first = std::ranges::upper_bound(lit_, shadow.low, {}, &Slopes::high);
    const auto end = std::ranges::lower_bound(lit_, shadow.high, {}, &Slopes::low);
    if (first >= end || shadow.low == shadow.high)
        return;
    const std::array rests{Slopes{first->low, shadow.low}, Slopes{shadow.high, (end - 1)->high}};
    auto at = lit_.erase(first, end);
    for (const Slopes rest : rests) {
        if (rest.low <= rest.high)
            at = lit_.insert(at, rest) + 1;
    }
}

} // namespace navlib::detail
