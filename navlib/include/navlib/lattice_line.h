#pragma once

// The body of `Lattice::traceLine`. Include "navlib/lattice.h" instead.
#include "navlib/lattice.h"

#include <utility>

namespace navlib {

/// A line as `a` steps along `u` and `b` along `v`, the next side's direction, where a >= b >= 0.
/// Time runs in integers, so that passing exactly through a corner is decided exactly.
template <class Fits, class IsBarred> class Lattice::Line {
public:
    Line(const Lattice& lattice, Cell from, Cell to, const Fits& fits, const IsBarred& isBarred)
        : lattice_(lattice), from_(from), fits_(fits), isBarred_(isBarred) {
        const Cell span = lattice.offset(from, to);
        length_ = lattice.lineLength(span);
        const int toNextSide = lattice.isHex() ? 1 : 2;
        u_ = isFlat(lattice.shape()) ? Direction::South : Direction::East;
        for (;; u_ = v_) {
            v_ = lattice.rotated(u_, toNextSide);
            a_ = cross(span, step(v_));
            b_ = cross(step(u_), span);
            if (a_ >= 0 && b_ >= 0)
                break;
        }
        third_ = lattice.rotated(a_ < b_ ? v_ : u_, a_ < b_ ? toNextSide : -toNextSide);
        if (a_ < b_) {
            std::swap(a_, b_);
            std::swap(u_, v_);
        }
    }

    /// Between centres, a body overlaps all that it would cover at the four centres round it.
    bool isClearForBody() const {
        for (std::int64_t i = 0; i < a_ && b_ > 0; ++i) {
            for (std::int64_t j = i * b_ / a_; j * a_ < (i + 1) * b_; ++j) {
                if (!fits_(at(i + 1, j + 1)) ||
                    !lattice_.passesCorner(at(i, j), u_, v_, Corners::Never, fits_, isBarred_) ||
                    (lattice_.isHex() && isBarred_(Edge{at(i, j + 1), third_})))
                    return false;
            }
        }
        return true;
    }

    template <class Visit> bool crossSquares(Corners corners, const Visit& visit) const {
        const std::int64_t perU = 2 * std::max<std::int64_t>(b_, 1);
        const std::int64_t perV = 2 * std::max<std::int64_t>(a_, 1);
        const std::int64_t end = perU * perV / 2;
        std::int64_t nextU = a_ == 0 ? end : perU / 2;
        std::int64_t nextV = b_ == 0 ? end : perV / 2;
        std::int64_t time = 0;
        for (Cell cell = from_; fits_(cell);) {
            const std::int64_t leaves = std::min({nextU, nextV, end});
            visit(cell, share(leaves - time, end));
            if (leaves == end)
                return true;
            if (nextU == nextV ? !lattice_.passesCorner(cell, u_, v_, corners, fits_, isBarred_)
                               : isBarred_(Edge{cell, nextU < nextV ? u_ : v_}))
                return false;
            time = leaves;
            if (nextU == time) {
                cell = cell + stepOf(u_);
                nextU += perU;
            }
            if (nextV == time) {
                cell = cell + stepOf(v_);
                nextV += perV;
            }
        }
        return false;
    }

    template <class Visit> bool crossHexagons(const Visit& visit) const {
        if (a_ == b_)
            return followHexagonSides(visit);
        // How fast the line nears the three sides by which it can leave a cell.
        const std::int64_t toU = 2 * a_ + b_;
        const std::int64_t toV = a_ + 2 * b_;
        const std::int64_t toThird = a_ - b_;
        const std::int64_t end = toU * toV * toThird;
        std::int64_t time = 0;
        for (std::int64_t i = 0, j = 0; fits_(at(i, j));) {
            const std::int64_t byU = (1 + 2 * i + j) * toV * toThird;
            const std::int64_t byV = (1 + i + 2 * j) * toU * toThird;
            const std::int64_t byThird = (1 + i - j) * toU * toV;
            const std::int64_t leaves = std::min({byU, byV, byThird, end});
            visit(at(i, j), share(leaves - std::exchange(time, leaves), end));
            if (leaves == end)
                return true;
            const Direction side = leaves == byU ? u_ : leaves == byV ? v_ : third_;
            if (isBarred_(Edge{at(i, j), side}))
                return false;
            i += static_cast<int>(side != v_);
            j += static_cast<int>(side == v_) - static_cast<int>(side == third_);
        }
        return false;
    }

private:
    /// Towards a hexagon's point, a third of the way lies between two cells. One of them must be open.
    template <class Visit> bool followHexagonSides(const Visit& visit) const {
        const double third = a_ == 0 ? 0 : share(1, 3 * a_);
        for (std::int64_t i = 0; fits_(at(i, i)); ++i) {
            visit(at(i, i), i == 0 || i == a_ ? third : 2 * third);
            if (i == a_)
                return true;
            if (!lattice_.passesCorner(at(i, i), u_, v_, Corners::OneOpen, fits_, isBarred_))
                return false;
            const std::array beside{at(i + 1, i), at(i, i + 1)};
            for (const Cell cell : beside) {
                if (fits_(cell))
                    visit(cell, fits_(beside[0]) && fits_(beside[1]) ? third / 2 : third);
            }
        }
        return false;
    }

    static std::int64_t cross(Cell p, Cell q) { return std::int64_t{p.x} * q.y - std::int64_t{p.y} * q.x; }
    Cell step(Direction direction) const { return stepOf(lattice_.toAxial(direction)); }
    Cell at(std::int64_t i, std::int64_t j) const {
        const Cell u = step(u_);
        const Cell v = step(v_);
        return lattice_.moved(from_,
                              {static_cast<int>(i * u.x + j * v.x), static_cast<int>(i * u.y + j * v.y)});
    }
    double share(std::int64_t part, std::int64_t whole) const {
        return length_ * static_cast<double>(part) / static_cast<double>(whole);
    }

    const Lattice& lattice_;
    Cell from_;
    const Fits& fits_;
    const IsBarred& isBarred_;
    double length_ = 0;
    Direction u_{};
    Direction v_{};
    Direction third_{}; ///< On hexagons: `u` less `v`.
    std::int64_t a_ = 0;
    std::int64_t b_ = 0;
};

template <class Fits, class IsBarred, class Visit>
bool Lattice::traceLine(Cell from, Cell to, Corners corners, const Fits& fits, const IsBarred& isBarred,
                        const Visit& visit) const {
    if (from.floor != to.floor)
        return false;
    const Line<Fits, IsBarred> line(*this, from, to, fits, isBarred);
    return (isHex() ? line.crossHexagons(visit) : line.crossSquares(corners, visit)) &&
           (corners != Corners::Never || line.isClearForBody());
}

} // namespace navlib
