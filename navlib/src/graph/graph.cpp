#include "graph/graph.h"

#include <algorithm>

namespace navlib::detail {
namespace {

constexpr int kRangeTile = 32;

int rangeTiles(int cells) { return (cells + kRangeTile - 1) / kRangeTile; }

double paintedCost(const World& world, const CostTable& table, CellId id) {
    return table.cellCost(valueAt(world.terrain, id),
                          [&](std::size_t layer) { return valueAt(world.layers[layer].values, id); });
}

DirectionMask exitsAt(const World& world, CellId id) {
    const DirectionMask exits = valueAt(world.exits, id);
    return exits == 0 ? 0xFF : exits;
}

} // namespace

double groundCost(const World& world, const CostTable& table, CellId id) {
    const auto fixed = world.fixedCosts.find(id);
    return fixed == world.fixedCosts.end() ? paintedCost(world, table, id)
                                           : std::max(fixed->second, kMinCellCost);
}

Graph::Graph(const World& world, int profile)
    : layout_(world.grid.width, world.grid.height),
      profile_(profile),
      size_(world.profiles[profile].size),
      metric_(world.metric),
      moveRule_(world.profiles[profile].moves),
      corners_(world.profiles[profile].corners),
      turnCost_(world.profiles[profile].turnCost),
      table_(world.terrains, world.layers, world.profiles[profile]),
      halfLengths_{straightLength(metric_) / 2, diagonalLength(metric_) / 2},
      cost_(layout_.size()),
      clearance_(layout_.size()),
      out_(layout_.size()),
      in_(layout_.size()),
      linked_(layout_.size()),
      evenRuns_(layout_),
      tileRanges_(Rect{0, 0, rangeTiles(layout_.width()), rangeTiles(layout_.height())}.area()) {
    for (unsigned fitting = 0; fitting < ruleTable_.size(); ++fitting) {
        const auto fitsToward = [&](unsigned direction) { return (fitting >> (direction % 8) & 1) != 0; };
        unsigned allowed = 0x55;
        for (unsigned d = 1; d < kDirectionCount && moveRule_ == Moves::Eight; d += 2)
            allowed |= static_cast<unsigned>(passesCorner(fitsToward(d - 1), fitsToward(d + 1))) << d;
        ruleTable_[fitting] = static_cast<DirectionMask>(fitting & allowed);
    }
    refreshClearance(world, std::array{layout_.bounds()});
    refreshCosts(world, layout_.bounds(), nullptr);
    refreshMoves(world, layout_.bounds(), nullptr);
    evenRuns_.refresh(layout_.bounds(), cost_.data(), out_.data(), in_.data());
    refreshTileRanges(layout_.bounds());
    refreshRange();
    refreshLinks(world, nullptr);
}

GraphDelta Graph::refresh(const World& world, std::span<const Rect> areas) {
    const std::array everywhere{layout_.bounds()};
    if (CostTable table(world.terrains, world.layers, world.profiles[profile_]); table != table_) {
        table_ = std::move(table);
        areas = everywhere;
    }
    const auto positions = [&](Rect area, int margin) {
        return positionsCovering(area).grown(margin).intersected(layout_.bounds());
    };
    // Each stage reads the one before it beyond its own area, so it waits for all of that.
    GraphDelta delta;
    refreshClearance(world, areas);
    for (const Rect area : areas)
        refreshCosts(world, positions(area, 0), &delta);
    for (const Rect area : areas) {
        refreshMoves(world, positions(area, 1), &delta);
        evenRuns_.refresh(positions(area, 1), cost_.data(), out_.data(), in_.data());
        refreshTileRanges(positions(area, 0));
    }
    refreshRange();
    refreshLinks(world, &delta);
    return delta;
}

bool Graph::passesCorner(bool oneFits, bool otherFits) const {
    return corners_ == Corners::Always ||
           (corners_ == Corners::Never ? oneFits && otherFits : oneFits || otherFits);
}

void Graph::refreshClearance(const World& world, std::span<const Rect> areas) {
    for (const Rect area : areas) {
        forEachCell(area, [&](Cell cell) {
            const CellId id = layout_.idOf(cell);
            clearance_[id] =
                static_cast<std::uint8_t>(valueAt(world.walls, id) == 0 &&
                                          table_.terrainCosts[valueAt(world.terrain, id)] != kImpassable);
        });
    }
    for (const Door& door : world.doors) {
        for (const Cell cell : door.open ? std::span<const Cell>() : door.cells)
            clearance_[layout_.idOf(cell)] = 0;
    }
    for (const Rect area : areas)
        growSquares(area);
}

void Graph::growSquares(Rect area) {
    const int width = layout_.width();
    const int left = std::max(0, area.x - kMaxAgentSize + 1);
    const int top = std::max(0, area.y - kMaxAgentSize + 1);
    // Squares in the last row and column have a side of 1 or 0, which they hold already.
    for (int y = std::min(area.bottom(), layout_.height() - 1) - 1; y >= top; --y) {
        std::uint8_t* row = &clearance_[layout_.idOf({0, y})];
        const std::uint8_t* below = row + width;
        const int last = std::min(area.right(), width - 1) - 1;
        int side = row[last + 1];
        for (int x = last; x >= left; --x) {
            const int bound = row[x] == 0 ? 0 : std::min(1 + std::min(below[x], below[x + 1]), kMaxAgentSize);
            side = std::min(side + 1, bound);
            row[x] = static_cast<std::uint8_t>(side);
        }
    }
}

void Graph::refreshCosts(const World& world, Rect area, GraphDelta* delta) {
    const int inset = (size_ - 1) / 2;
    const CellId toCorner = layout_.idOf({inset, inset});
    const bool anyFixed = !world.fixedCosts.empty();
    Rect refitted;
    forEachCell(area, [&](Cell cell) {
        const CellId id = layout_.idOf(cell);
        float cost = kInfinity;
        if (cell.x >= inset && cell.y >= inset && clearance_[id - toCorner] >= size_)
            cost =
                static_cast<float>(anyFixed ? groundCost(world, table_, id) : paintedCost(world, table_, id));
        if (delta != nullptr && cost != cost_[id]) {
            delta->cells.push_back(id);
            if ((cost < kInfinity) != fits(id))
                refitted = refitted.united(Rect::of(cell));
        }
        cost_[id] = cost;
    });
    if (!refitted.empty())
        delta->rewired.push_back(refitted);
}

void Graph::refreshMoves(const World& world, Rect area, GraphDelta* delta) {
    // Three rows of "fits", one cell wider on each side, so that the grid's edge is no special case.
    std::array<std::vector<std::uint8_t>, 3> rows;
    const auto loadRow = [&](int y) {
        std::ranges::rotate(rows, rows.begin() + 1);
        rows[2].assign(static_cast<std::size_t>(area.width) + 2, 0);
        const Rect inside = Rect{area.x - 1, y, area.width + 2, 1}.intersected(layout_.bounds());
        if (!inside.empty()) {
            const float* costs = &cost_[layout_.idOf({inside.x, y})];
            std::transform(costs, costs + inside.width, &rows[2][inside.x - area.x + 1],
                           [](float cost) { return static_cast<std::uint8_t>(cost < kInfinity); });
        }
    };
    loadRow(area.y - 1);
    loadRow(area.y);
    Rect rewired;
    for (int y = area.y; y < area.bottom(); ++y) {
        loadRow(y + 1);
        const std::uint8_t* above = rows[0].data();
        const std::uint8_t* level = rows[1].data();
        const std::uint8_t* below = rows[2].data();
        for (int i = 1; i <= area.width; ++i) {
            const unsigned fitting = level[i + 1] | below[i + 1] << 1 | below[i] << 2 | below[i - 1] << 3 |
                                     level[i - 1] << 4 | above[i - 1] << 5 | above[i] << 6 |
                                     above[i + 1] << 7;
            const Cell cell{area.x + i - 1, y};
            const CellId id = layout_.idOf(cell);
            unsigned out = ruleTable_[level[i] != 0 ? fitting : 0];
            unsigned in = out;
            if (!world.exits.empty()) {
                forEachDirection(out, [&](unsigned d) {
                    in &= ~((~exitsAt(world, layout_.neighbour(id, d)) >> opposite(d) & 1U) << d);
                });
                out &= exitsAt(world, id);
            }
            if (delta != nullptr && (out != out_[id] || in != in_[id])) {
                delta->cells.push_back(id);
                rewired = rewired.united(Rect::of(cell));
            }
            out_[id] = static_cast<DirectionMask>(out);
            in_[id] = static_cast<DirectionMask>(in);
        }
    }
    if (!rewired.empty())
        delta->rewired.push_back(rewired);
}

void Graph::refreshTileRanges(Rect area) {
    const int left = area.x / kRangeTile;
    const int top = area.y / kRangeTile;
    const Layout tiles(rangeTiles(layout_.width()), rangeTiles(layout_.height()));
    forEachCell({left, top, rangeTiles(area.right()) - left, rangeTiles(area.bottom()) - top},
                [&](Cell tile) {
                    const Rect cells{tile.x * kRangeTile, tile.y * kRangeTile, kRangeTile, kRangeTile};
                    // Positive floats sort as their bits do, and compilers vectorise the loop over integers.
                    const auto infinite = std::bit_cast<std::int32_t>(kInfinity);
                    std::int32_t low = infinite;
                    std::int32_t high = 0;
                    forEachCell(cells.intersected(layout_.bounds()), [&](Cell cell) {
                        const auto bits = std::bit_cast<std::int32_t>(cost_[layout_.idOf(cell)]);
                        low = std::min(low, bits);
                        high = std::max(high, bits == infinite ? 0 : bits);
                    });
                    tileRanges_[tiles.idOf(tile)] = {std::bit_cast<float>(low), std::bit_cast<float>(high)};
                });
}

void Graph::refreshRange() {
    range_ = {};
    for (const CostRange tile : tileRanges_)
        range_ = {std::min(range_.low, tile.low), std::max(range_.high, tile.high)};
}

void Graph::refreshLinks(const World& world, GraphDelta* delta) {
    std::array<std::vector<LinkEdge>, 2> links;
    for (int i = 0; i < std::ssize(world.links); ++i) {
        const Link& link = world.links[i];
        if ((link.profiles >> profile_ & 1) == 0 || link.from == link.to || !fits(link.from) ||
            !fits(link.to))
            continue;
        links[0].push_back({layout_.idOf(link.from), layout_.idOf(link.to), link.cost, i});
        links[1].push_back({layout_.idOf(link.to), layout_.idOf(link.from), link.cost, i});
    }
    std::ranges::sort(links[0]);
    std::ranges::sort(links[1]);
    if (delta != nullptr && links[0] != links_[0]) {
        delta->linksChanged = true;
        std::vector<LinkEdge> changed;
        std::ranges::set_symmetric_difference(
            links[0], links_[0], std::back_inserter(changed), [](const LinkEdge& a, const LinkEdge& b) {
                return std::tie(a.here, a.there, a.cost) < std::tie(b.here, b.there, b.cost);
            });
        for (const LinkEdge& edge : changed)
            delta->cells.insert(delta->cells.end(), {edge.here, edge.there});
    }
    for (const LinkEdge& edge : links_[0])
        linked_[edge.here] = linked_[edge.there] = false;
    links_ = std::move(links);
    for (const LinkEdge& edge : links_[0])
        linked_[edge.here] = linked_[edge.there] = true;
}

std::span<const LinkEdge> Graph::findLinks(CellId id, Way way) const {
    const auto all = links(way);
    return {std::ranges::lower_bound(all, id, {}, &LinkEdge::here),
            std::ranges::upper_bound(all, id, {}, &LinkEdge::here)};
}

const LinkEdge* Graph::cheapestLink(CellId from, CellId to) const {
    const auto candidates = linksAt(from);
    const auto found = std::ranges::find(candidates, to, &LinkEdge::there);
    return found == candidates.end() ? nullptr : &*found;
}

std::size_t Graph::bytesFor(const Grid& grid) {
    return grid.cellCount() * (sizeof(float) + 3) + grid.cellCount() / 8 +
           EvenRuns::bytesFor({grid.width, grid.height});
}

} // namespace navlib::detail
