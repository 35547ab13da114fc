#include "graph/graph.h"

#include <algorithm>

namespace navlib::detail {
namespace {

constexpr int kRangeTile = 32;

int rangeTiles(int cells) { return (cells + kRangeTile - 1) / kRangeTile; }

double paintedCost(const SharedWorld& world, const CostTable& table, CellId id) {
    return table.cellCost(
        valueAt(world.terrain, id),
        [&](std::size_t layer) { return valueAt(world.layers[layer].values, id); },
        valueAt(world.baseCosts, id));
}

DirectionMask exitsAt(const SharedWorld& world, CellId id) {
    const DirectionMask exits = valueAt(world.exits, id);
    return exits == 0 ? 0xFF : exits;
}

} // namespace

double groundCost(const SharedWorld& world, const CostTable& table, CellId id) {
    const double fixed = valueAt(world.fixedCosts, id);
    return fixed == 0 ? paintedCost(world, table, id) : std::max(fixed, kMinCellCost);
}

Graph::Graph(std::shared_ptr<const SharedWorld> world, int profile)
    : world_(std::move(world)),
      layout_(world_->grid.width, world_->grid.height),
      profile_(profile),
      size_(world_->profiles[profile].size),
      metric_(world_->metric),
      moveRule_(world_->profiles[profile].moves),
      corners_(world_->profiles[profile].corners),
      turnCost_(world_->profiles[profile].turnCost),
      table_(world_->terrains, world_->layers, world_->profiles[profile]),
      halfLengths_{straightLength(metric_) / 2, diagonalLength(metric_) / 2},
      cost_(layout_.size(), kInfinity),
      clearance_(layout_.size()),
      out_(layout_.size()),
      in_(layout_.size()),
      linked_(layout_.size() / 64 + 1),
      evenRuns_(layout_),
      tileRanges_(Rect{0, 0, rangeTiles(layout_.width()), rangeTiles(layout_.height())}.area()),
      regions_(layout_) {
    for (unsigned fitting = 0; fitting < ruleTable_.size(); ++fitting) {
        const auto fitsToward = [&](unsigned direction) { return (fitting >> (direction % 8) & 1) != 0; };
        unsigned allowed = 0x55;
        for (unsigned d = 1; d < kDirectionCount && moveRule_ == Moves::Eight; d += 2)
            allowed |= static_cast<unsigned>(passesCorner(fitsToward(d - 1), fitsToward(d + 1))) << d;
        ruleTable_[fitting] = static_cast<DirectionMask>(fitting & allowed);
    }
    refresh(std::array{layout_.bounds()});
    finish();
}

std::vector<Rect> Graph::moveTo(std::shared_ptr<const SharedWorld> world) {
    const std::shared_ptr<const SharedWorld> before = std::exchange(world_, std::move(world));
    CostTable table(world_->terrains, world_->layers, world_->profiles[profile_]);
    if (table == table_)
        return world_->differences(*before);
    table_ = std::move(table);
    std::vector<Rect> bands;
    for (int y = 0; y < layout_.height(); y += SharedWorld::kBand)
        bands.push_back(Rect{0, y, layout_.width(), SharedWorld::kBand}.intersected(layout_.bounds()));
    return bands;
}

void Graph::refresh(std::span<const Rect> areas) {
    std::vector<CellId> shut;
    for (const Door& door : world_->doors) {
        for (const Cell cell : door.open ? std::span<const Cell>() : door.cells)
            shut.push_back(layout_.idOf(cell));
    }
    std::ranges::sort(shut);
    for (const Rect area : areas) {
        refreshClearance(area, shut);
        const Rect positions = positionsCovering(area).intersected(layout_.bounds());
        const Rect around = positions.grown(1).intersected(layout_.bounds());
        const bool refitted = refreshCosts(positions);
        if (refreshMoves(around) || refitted)
            rewired_.push_back(around);
        evenRuns_.refresh(around, cost_, out_, in_);
        refreshTileRanges(positions);
    }
}

void Graph::finish() {
    range_ = {};
    for (const CostRange tile : tileRanges_)
        range_ = {std::min(range_.low, tile.low), std::max(range_.high, tile.high),
                  range_.count + tile.count};
    if (refreshLinks() || !rewired_.empty())
        regions_.refresh(*this, std::exchange(rewired_, {}));
}

std::vector<CellId> Graph::differences(const Graph& other) const {
    std::vector<CellId> cells;
    const auto add = [&](std::size_t id) { cells.push_back(static_cast<CellId>(id)); };
    cost_.forEachDifference(other.cost_, add);
    out_.forEachDifference(other.out_, add);
    in_.forEachDifference(other.in_, add);
    std::vector<LinkEdge> changed;
    std::ranges::set_symmetric_difference(
        links(), other.links(), std::back_inserter(changed), [](const LinkEdge& a, const LinkEdge& b) {
            return std::tie(a.here, a.there, a.cost) < std::tie(b.here, b.there, b.cost);
        });
    for (const LinkEdge& edge : changed)
        cells.insert(cells.end(), {edge.here, edge.there});
    if (!std::ranges::is_sorted(cells))
        std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    return cells;
}

bool Graph::passesCorner(bool oneFits, bool otherFits) const {
    return corners_ == Corners::Always ||
           (corners_ == Corners::Never ? oneFits && otherFits : oneFits || otherFits);
}

// A cell's clearance follows from those to its right and below it, so a change reaches up and left.
void Graph::refreshClearance(Rect area, std::span<const CellId> shut) {
    const int left = std::max(0, area.x - kMaxAgentSize + 1);
    const auto width = static_cast<std::size_t>(area.right() - left);
    const auto load = [&](int y, std::vector<std::uint8_t>& row) {
        row.assign(width + 1, 0);
        if (y < layout_.height())
            clearance_.read(layout_.idOf({left, y}),
                            {row.data(), width + (area.right() < layout_.width() ? 1 : 0)});
    };
    std::vector<std::uint8_t> row;
    std::vector<std::uint8_t> below;
    load(area.bottom(), below);
    for (int y = area.bottom() - 1; y >= 0; --y, row.swap(below)) {
        load(y, row);
        const CellId first = layout_.idOf({left, y});
        if (y >= area.y) {
            const CellId begin = layout_.idOf({area.x, y});
            for (CellId id = begin; id < first + width; ++id)
                row[id - first] = static_cast<std::uint8_t>(
                    valueAt(world_->walls, id) == 0 &&
                    table_.terrainCosts[valueAt(world_->terrain, id)] != kImpassable);
            for (auto door = std::ranges::lower_bound(shut, begin);
                 door != shut.end() && *door < first + width; ++door)
                row[*door - first] = 0;
        }
        int side = row[width];
        for (std::size_t x = width; x-- > 0;) {
            const int bound = row[x] == 0 ? 0 : std::min(1 + std::min(below[x], below[x + 1]), kMaxAgentSize);
            side = std::min(side + 1, bound);
            row[x] = static_cast<std::uint8_t>(side);
        }
        if (!clearance_.write(first, {row.data(), width}) && y <= area.y)
            return;
    }
}

bool Graph::refreshCosts(Rect area) {
    const int inset = (size_ - 1) / 2;
    const CellId toCorner = layout_.idOf({inset, inset});
    std::vector<float> row(static_cast<std::size_t>(area.width));
    bool refitted = false;
    for (int y = area.y; y < area.bottom(); ++y) {
        const CellId first = layout_.idOf({area.x, y});
        cost_.read(first, row);
        for (CellId i = 0; i < row.size(); ++i) {
            const bool fitsNow = std::min(area.x + static_cast<int>(i), y) >= inset &&
                                 clearance_[first + i - toCorner] >= size_;
            refitted |= fitsNow != (row[i] < kInfinity);
            row[i] = fitsNow ? static_cast<float>(groundCost(*world_, table_, first + i)) : kInfinity;
        }
        cost_.write(first, row);
    }
    return refitted;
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
            unsigned out = ruleTable_[level[i] != 0 ? fitting : 0];
            unsigned in = out;
            if (!world_->exits.empty()) {
                forEachDirection(out, [&](unsigned d) {
                    in &= ~((~exitsAt(*world_, layout_.neighbour(id, d)) >> opposite(d) & 1U) << d);
                });
                out &= exitsAt(*world_, id);
            }
            outs[i - 1] = static_cast<DirectionMask>(out);
            ins[i - 1] = static_cast<DirectionMask>(in);
        }
        rewired |= out_.write(layout_.idOf({area.x, y}), outs);
        rewired |= in_.write(layout_.idOf({area.x, y}), ins);
    }
    return rewired;
}

void Graph::refreshTileRanges(Rect area) {
    const int left = area.x / kRangeTile;
    const int top = area.y / kRangeTile;
    const Layout tiles(rangeTiles(layout_.width()), rangeTiles(layout_.height()));
    forEachCell(
        {left, top, rangeTiles(area.right()) - left, rangeTiles(area.bottom()) - top}, [&](Cell tile) {
            const Rect cells =
                Rect{tile.x * kRangeTile, tile.y * kRangeTile, kRangeTile, kRangeTile}.intersected(
                    layout_.bounds());
            const auto width = static_cast<std::size_t>(cells.width);
            std::array<float, std::size_t{kRangeTile} * kRangeTile> costs;
            for (int row = 0; row < cells.height; ++row)
                cost_.read(layout_.idOf({cells.x, cells.y + row}),
                           std::span(costs).subspan(row * width, width));
            // Positive floats sort as their bits do, and compilers vectorise the loop over integers.
            const auto infinite = std::bit_cast<std::int32_t>(kInfinity);
            std::int32_t low = infinite;
            std::int32_t high = 0;
            std::uint32_t count = 0;
            for (const float cost : std::span(costs).first(cells.area())) {
                const auto bits = std::bit_cast<std::int32_t>(cost);
                low = std::min(low, bits);
                high = std::max(high, bits == infinite ? 0 : bits);
                count += bits == infinite ? 0 : 1;
            }
            tileRanges_[tiles.idOf(tile)] = {std::bit_cast<float>(low), std::bit_cast<float>(high), count};
        });
}

bool Graph::refreshLinks() {
    std::array<std::vector<LinkEdge>, 2> links;
    for (int i = 0; i < std::ssize(world_->links); ++i) {
        const Link& link = world_->links[i];
        if ((link.profiles >> profile_ & 1) == 0 || link.from == link.to || !fits(link.from) ||
            !fits(link.to))
            continue;
        links[0].push_back({layout_.idOf(link.from), layout_.idOf(link.to), link.cost, i});
        links[1].push_back({layout_.idOf(link.to), layout_.idOf(link.from), link.cost, i});
    }
    std::ranges::sort(links[0]);
    if (links[0] == links_[0])
        return false;
    std::ranges::sort(links[1]);
    links_ = std::move(links);
    linked_ = Paged<std::uint64_t>(linked_.size());
    for (const LinkEdge& edge : links_[0]) {
        for (const CellId id : {edge.here, edge.there})
            linked_.set(id / 64, linked_[id / 64] | std::uint64_t{1} << id % 64);
    }
    return true;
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

std::size_t Graph::byteCount() const {
    return cost_.byteCount() + clearance_.byteCount() + out_.byteCount() + in_.byteCount() +
           linked_.byteCount() + evenRuns_.byteCount() + regions_.byteCount();
}

} // namespace navlib::detail
