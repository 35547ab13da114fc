#include "graph/graph.h"

#include "graph/areas.h"

#include <algorithm>

namespace navlib::detail {
namespace {

constexpr int kRangeTile = 32;

int rangeTiles(int cells) { return (cells + kRangeTile - 1) / kRangeTile; }

/// A cell's cost whatever the agent's size, walls and doors aside. `index` is its place in the world's
/// planes.
double groundCost(const SharedWorld& world, const CostTable& table, std::size_t index) {
    if (const double fixed = valueAt(world.fixedCosts, index); fixed != 0)
        return std::max(fixed, kMinCellCost);
    const auto valueOf = [&](std::size_t layer) { return valueAt(world.layers[layer].values, index); };
    return table.cellCost(valueAt(world.terrain, index), valueOf, valueAt(world.baseCosts, index));
}

} // namespace

Graph::Graph(std::shared_ptr<const SharedWorld> world, int profile)
    : world_(std::move(world)),
      embedding_(world_->grid),
      layout_(embedding_.layout()),
      profile_(profile),
      size_(world_->profiles[profile].size),
      lattice_(world_->lattice().axial()),
      paysOnEntering_(world_->pay == Pay::Entering),
      moveRule_(world_->profiles[profile].moves),
      corners_(world_->profiles[profile].corners),
      turnCost_(world_->profiles[profile].turnCost),
      wallCost_(world_->profiles[profile].wallCost),
      wallRange_(wallCost_ > 0 ? world_->profiles[profile].wallRange : 0),
      table_(world_->terrains, world_->layers, world_->profiles[profile]),
      halfLengths_{lattice_.straightLength() / 2, lattice_.diagonalLength() / 2},
      cost_(layout_.size(), kInfinity),
      clearance_(lattice_, layout_, size_, wallRange_),
      out_(layout_.size()),
      in_(layout_.size()),
      linked_(layout_.size() / 64 + 1),
      evenRuns_(layout_),
      tileRanges_(Rect{0, 0, rangeTiles(layout_.width()), rangeTiles(layout_.height())}.area()),
      regions_(layout_) {
    fillRuleTable();
    refresh(openAreas(*world_, embedding_));
    finish();
}

std::vector<Rect> Graph::moveTo(std::shared_ptr<const SharedWorld> world) {
    const std::shared_ptr<const SharedWorld> before = std::exchange(world_, std::move(world));
    CostTable table(world_->terrains, world_->layers, world_->profiles[profile_]);
    std::vector<Rect> areas = changedAreas(*world_, *before, embedding_);
    if (table == table_)
        return areas;
    table_ = std::move(table);
    std::ranges::copy(inBands(openAreas(*world_, embedding_)), std::back_inserter(areas));
    return areas;
}

void Graph::refresh(std::span<const Rect> areas) {
    const Obstacles obstacles(*world_, table_, embedding_, profile_);
    for (const Rect area : areas) {
        const Rect positions = clearance_.refresh(obstacles, area);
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

std::array<double, kDirectionCount> Graph::edgeCostsOneByOne(CellId id, Way way) const {
    std::array<double, kDirectionCount> costs{};
    forEachDirection(moves(id, way),
                     [&](unsigned d) { costs[d] = edgeCost(id, layout_.neighbour(id, d), d, way); });
    return costs;
}

double Graph::nearWallCost(CellId id) const {
    return fits(id) ? costOfGap(clearance_.gapAround(layout_.cellOf(id))) : 0;
}

double Graph::exactCost(CellId id) const {
    return clearance_.at(id) == 0 ? kImpassable
                                  : groundCost(*world_, table_, embedding_.indexOf(id)) + nearWallCost(id);
}

bool Graph::refreshCosts(Rect area) {
    std::vector<float> row(static_cast<std::size_t>(area.width));
    bool refitted = false;
    for (int y = area.y; y < area.bottom(); ++y) {
        const CellId first = layout_.idOf({area.x, y});
        cost_.read(first, row);
        embedding_.forEachInRow(area, y, [&](int x, std::size_t index) {
            const int gap = clearance_.gapAround({x, y});
            float& cost = row[x - area.x];
            refitted |= (gap >= 0) != (cost < kInfinity);
            cost = gap >= 0 ? static_cast<float>(groundCost(*world_, table_, index) + costOfGap(gap))
                            : kInfinity;
        });
        cost_.write(first, row);
    }
    return refitted;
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
        const Cell from = embedding_.toPlane(link.from);
        const Cell to = embedding_.toPlane(link.to);
        if ((link.profiles >> profile_ & 1) == 0 || link.cost == kImpassable || from == to || !fits(from) ||
            !fits(to))
            continue;
        links[0].push_back({layout_.idOf(from), layout_.idOf(to), link.cost, i});
        links[1].push_back({layout_.idOf(to), layout_.idOf(from), link.cost, i});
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
