// The part of `Graph` that decides which moves exist.
#include "graph/graph.h"

#include <algorithm>

namespace navlib::detail {
namespace {

/// Those of `directions` in which an agent may leave `cell`, given which of its neighbours fit.
template <class IsBarred>
DirectionMask allowedMoves(const Graph& graph, Cell cell, unsigned directions, unsigned fitting,
                           const IsBarred& isBarred) {
    const auto fits = [&](Cell other) { return (fitting & maskOf(directionOf(other - cell))) != 0; };
    unsigned allowed = 0;
    forEachDirection(directions, [&](unsigned d) {
        if (graph.lattice().canMove(cell, static_cast<Direction>(d), graph.cornerRule(), fits, isBarred))
            allowed |= 1U << d;
    });
    return static_cast<DirectionMask>(allowed);
}

} // namespace

void Graph::fillRuleTable() {
    for (unsigned fitting = 0; fitting < ruleTable_.size(); ++fitting)
        ruleTable_[fitting] =
            allowedMoves(*this, {}, lattice_.directions(moveRule_), fitting, [](Edge) { return false; });
}

bool Graph::isDirectedAt(CellId id) const {
    bool directed = out_[id] != in_[id] || hasLinks(id);
    forEachDirection(paysOnEntering_ ? out_[id] : 0,
                     [&](unsigned d) { directed |= cost_[layout_.neighbour(id, d)] != cost_[id]; });
    return directed;
}

bool Graph::crossesThinWall(Edge move) const {
    // A larger body that fits at both ends has had each edge that it crosses inside it.
    if (size_ > 1 && fits(move.cell) && fits(move.cell + stepOf(move.side)))
        return false;
    const auto isFenced = [&](Cell cell) {
        return (clearance_.thinWalls(layout_.idOf(cell)) & maskOf(move.side)) != 0;
    };
    return size_ == 1 ? isFenced(move.cell) : lattice_.anyCovered(move.cell, size_, isFenced);
}

DirectionMask Graph::movesPastThinWalls(CellId id, unsigned fitting) const {
    // Only a move that starts or ends beside a thin wall can meet it. A larger body can do so only when
    // it cuts a corner where it does not fit.
    const unsigned moves = ruleTable_[fitting];
    unsigned doubtful = size_ > 1 && corners_ != Corners::Always ? 0 : moves;
    if (size_ == 1 && clearance_.thinWalls(id) == 0) {
        doubtful = 0;
        forEachDirection(moves & ~unsigned{lattice_.sides()}, [&](unsigned d) {
            doubtful |= static_cast<unsigned>(clearance_.thinWalls(layout_.neighbour(id, d)) != 0) << d;
        });
    }
    const auto isBarred = [this](Edge move) { return crossesThinWall(move); };
    return static_cast<DirectionMask>((moves & ~doubtful) |
                                      allowedMoves(*this, layout_.cellOf(id), doubtful, fitting, isBarred));
}

bool Graph::refreshMoves(Rect area) {
    // Three rows of "fits", one cell wider on each side, so that the grid's edge is no special case.
    std::array<std::vector<std::uint8_t>, 3> rows;
    std::vector<float> costs;
    const auto loadRow = [&](int y) {
        std::ranges::rotate(rows, rows.begin() + 1);
        rows[2].assign(static_cast<std::size_t>(area.width) + 2, 0);
        const Rect inside = Rect{area.x - 1, y, area.width + 2, 1}.intersected(layout_.bounds());
        if (!inside.empty()) {
            costs.resize(inside.area());
            cost_.read(layout_.idOf({inside.x, y}), costs);
            std::ranges::transform(costs, &rows[2][inside.x - area.x + 1],
                                   [](float cost) { return static_cast<std::uint8_t>(cost < kInfinity); });
        }
    };
    loadRow(area.y - 1);
    loadRow(area.y);
    std::vector<DirectionMask> outs(static_cast<std::size_t>(area.width));
    std::vector<DirectionMask> ins(outs.size());
    bool rewired = false;
    for (int y = area.y; y < area.bottom(); ++y) {
        loadRow(y + 1);
        const std::uint8_t* above = rows[0].data();
        const std::uint8_t* level = rows[1].data();
        const std::uint8_t* below = rows[2].data();
        for (int i = 1; i <= area.width; ++i) {
            const unsigned fitting = level[i + 1] | below[i + 1] << 1 | below[i] << 2 | below[i - 1] << 3 |
                                     level[i - 1] << 4 | above[i - 1] << 5 | above[i] << 6 |
                                     above[i + 1] << 7;
            const CellId id = layout_.idOf({area.x + i - 1, y});
            unsigned out = movesAmong(id, level[i] != 0 ? fitting : 0);
            unsigned in = out;
            if (out != 0 && !world_->exits.empty()) {
                const auto waysOut = [&](CellId from) { return isOneWay(from) ? exitsAt(from) : 0xFFU; };
                forEachDirection(out, [&](unsigned d) {
                    in &= ~((~waysOut(layout_.neighbour(id, d)) >> opposite(d) & 1U) << d);
                });
                out &= waysOut(id);
            }
            outs[i - 1] = static_cast<DirectionMask>(out);
            ins[i - 1] = static_cast<DirectionMask>(in);
        }
        rewired |= out_.write(layout_.idOf({area.x, y}), outs);
        rewired |= in_.write(layout_.idOf({area.x, y}), ins);
    }
    return rewired;
}

} // namespace navlib::detail
