#pragma once

#include "support/reference.h"

#include <map>

namespace testing {

/// The rules for a line between two centres, found by clipping it to each cell in turn.
class ReferenceLine {
public:
    using Cell = navlib::Cell;
    using Vector = ReferenceGrid::Vector;

    ReferenceLine(const Reference& reference, Cell from, Cell to)
        : reference_(reference), grid_(reference.grid()), from_(from), to_(to) {}

    /// Infinite if the agent cannot follow the line.
    double cost() const {
        if (from_.floor != to_.floor || !reference_.fits(from_) || !reference_.fits(to_) ||
            (reference_.corners() == navlib::Corners::Never && !clearsBody()))
            return Reference::kNever;
        // Two hexagons have the same stretch if the line follows the side between them.
        std::map<long, std::vector<Stretch>> byStart;
        for (const Stretch& stretch : clipToAll(0.5, 1))
            byStart[std::lround(stretch.begin * 1e7)].push_back(stretch);
        double sum = 0;
        Cell last = from_;
        for (auto& [start, stretches] : byStart) {
            const Stretch first = stretches[0];
            const bool isBetween = stretches.size() > 1;
            std::erase_if(stretches, [&](const Stretch& each) { return !reference_.fits(each.cell); });
            if (stretches.empty() || (!isBetween && !joins(std::exchange(last, first.cell), first.cell)))
                return Reference::kNever;
            for (const Stretch& each : stretches) {
                const Cell charged = each.cell == from_ && reference_.paysOnEntering() ? to_ : each.cell;
                sum += (each.end - each.begin) * reference_.cellCost(charged) /
                       static_cast<double>(stretches.size());
            }
        }
        return sum * std::abs(grid_.centre(to_) - grid_.centre(from_)) * reference_.straightLength();
    }

private:
    static constexpr double kHair = 1e-9;

    /// A part of the line, which runs from 0 to 1.
    struct Stretch {
        Cell cell;
        double begin = 0;
        double end = 1;
    };

    /// Clips to a polygon round each cell, whose sides lie `reach` away and face as the cell's, times `spin`.
    std::vector<Stretch> clipToAll(double reach, Vector spin) const {
        std::vector<Stretch> stretches;
        for (int y = std::min(from_.y, to_.y) - 1; y <= std::max(from_.y, to_.y) + 1; ++y) {
            for (int x = std::min(from_.x, to_.x) - 1; x <= std::max(from_.x, to_.x) + 1; ++x) {
                if (const Stretch stretch = clip({x, y, from_.floor}, reach, spin);
                    stretch.end - stretch.begin > 1e-6)
                    stretches.push_back(stretch);
            }
        }
        return stretches;
    }

    Stretch clip(Cell cell, double reach, Vector spin) const {
        Stretch stretch{cell};
        for (int d = 0; d < 8; ++d) {
            if (!grid_.isSide(d))
                continue;
            const Vector normal = grid_.heading(d) * spin;
            const double room = reach - ((grid_.centre(from_) - grid_.centre(cell)) / normal).real();
            const double speed = ((grid_.centre(to_) - grid_.centre(from_)) / normal).real();
            if (speed > kHair)
                stretch.end = std::min(stretch.end, room / speed);
            else if (speed < -kHair)
                stretch.begin = std::max(stretch.begin, room / speed);
            else if (room < -kHair)
                stretch.end = 0;
        }
        return stretch;
    }

    /// The body is partly at each position that is less than a step away.
    bool clearsBody() const {
        const auto near =
            grid_.isHex() ? clipToAll(std::numbers::sqrt3 / 2 - 1e-8, std::polar(1.0, std::numbers::pi / 6))
                          : clipToAll(1 - 1e-8, 1);
        for (const Stretch& a : near) {
            const auto isCutOff = [&](const Stretch& b) {
                const int side = sideTowards(a.cell, b.cell);
                return side >= 0 && std::min(a.end, b.end) - std::max(a.begin, b.begin) > 1e-6 &&
                       reference_.isBarred(a.cell, side);
            };
            if (!reference_.fits(a.cell) || std::ranges::any_of(near, isCutOff))
                return false;
        }
        return true;
    }

    /// -1 if they share no side.
    int sideTowards(Cell a, Cell b) const {
        for (int d = 0; d < 8; ++d) {
            if (grid_.isSide(d) && grid_.neighbour(a, d) == b)
                return d;
        }
        return -1;
    }

    bool joins(Cell a, Cell b) const {
        if (const int side = sideTowards(a, b); side >= 0 || a == b)
            return a == b || !reference_.isBarred(a, side);
        int ways = 0;
        for (int d = 0; d < 8; ++d) {
            const int onward = grid_.isSide(d) ? sideTowards(grid_.neighbour(a, d), b) : -1;
            ways += static_cast<int>(onward >= 0 && reference_.isOpenWay(a, d, onward));
        }
        return ways >= (reference_.corners() == navlib::Corners::Never && !grid_.isHex() ? 2 : 1);
    }

    const Reference& reference_;
    ReferenceGrid grid_;
    Cell from_;
    Cell to_;
};

} // namespace testing
