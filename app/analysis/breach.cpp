#include "analysis/breach.h"

#include "level/directions.h"

#include <navlib/cost_table.h>
#include <navlib/search/search.h>

#include <set>

namespace waypaint {
namespace {

using namespace obstacle;

constexpr Obstacles kBeyondEdge = 64;
constexpr Obstacles kGoalBit = 128;
/// Among ways with equally many obstacles the shortest wins. No way is long enough to outweigh one.
constexpr double kPerBreachStep = 5e-9;

} // namespace

/// The level's moves, each at the price of the obstacles that it meets.
class BreachFinder::Problem {
public:
    Problem(const BreachFinder& finder, Obstacles allowed, std::optional<Breach::Hit> paidFor)
        : finder_(finder),
          grid_(finder.world_.grid),
          lattice_(finder.lattice_),
          squeezes_((allowed & kNarrow) != 0),
          removable_(squeezes_ ? kWall | kShutDoor | kTerrain | kBeyondEdge : allowed),
          hasEdges_(!finder.world_.thinWalls.empty() || !finder.shutSides_.empty()),
          paidFor_(paidFor) {}

    Cell cellOf(std::uint32_t state) const { return grid_.cellOf(state); }
    std::uint32_t stateOf(Cell cell) const { return static_cast<std::uint32_t>(grid_.indexOf(cell)); }

    static double heuristic(std::uint32_t /*state*/) { return 0; }
    bool isGoal(std::uint32_t state) const { return (finder_.cells_[state] & kGoalBit) != 0; }

    template <class Visit> void neighbours(std::uint32_t state, const Visit& visit) const {
        const Cell from = cellOf(state);
        forEachEdge(from, [&](Cell to, const auto& meet) {
            const double length = !lattice_.isHex() && to.x != from.x && to.y != from.y ? 1.5 : 1;
            visit(stateOf(to), priceOf(to, meet) + length * kPerBreachStep);
        });
    }

    /// Calls `visit(to, meet)` for each way to make a move or take a link, where `meet(hit)` reports what it
    /// runs into.
    template <class Visit> void forEachEdge(Cell from, const Visit& visit) const {
        const std::uint8_t exits = grid_.valueAt(finder_.world_.exits, from);
        const auto isClear = [&](const Sweep& way) {
            bool clear = true;
            sweep(from, way, [&](const Breach::Hit&) { clear = false; });
            return clear;
        };
        for (const Move& move : finder_.moves_) {
            const Cell to = lattice_.neighbour(from, move.direction);
            // A gap is too narrow only if the smallest agent could pass it.
            if (!grid_.contains(to) || (squeezes_ && std::ranges::none_of(move.centreWays, isClear)))
                continue;
            for (const Sweep& way : move.ways) {
                visit(to, [&](const auto& hit) {
                    if (exits != 0 && (exits & navlib::maskOf(move.direction)) == 0)
                        hit(Breach::Hit{from, kOneWay});
                    sweep(from, way, hit);
                });
            }
        }
        const auto [first, last] = finder_.jumps_.equal_range(grid_.indexOf(from));
        for (auto entry = first; entry != last; ++entry) {
            const Jump& jump = entry->second;
            visit(jump.to, [&](const auto& hit) {
                if (jump.kinds != 0)
                    hit(Breach::Hit{from, jump.kinds, jump.link});
                sweep(jump.to, finder_.body_, hit);
            });
        }
    }

    template <class Hit> void sweep(Cell position, const Sweep& needs, const Hit& hit) const {
        for (const Cell offset : needs.cells) {
            const Cell cell = lattice_.moved(position, offset);
            if (const Obstacles kinds = at(cell); kinds != 0)
                hit(Breach::Hit{cell, kinds});
        }
        for (const auto [offset, side] : hasEdges_ ? needs.edges : std::span<const Edge>()) {
            const Cell cell = lattice_.moved(position, offset);
            if (const Obstacles kinds = at(Edge{cell, side}); kinds != 0)
                hit(Breach::Hit{cell, kinds, navlib::kNoLink, side});
        }
    }

    /// Infinite if something on the way there may not be removed.
    template <class Meet> double priceOf(Cell to, const Meet& meet) const {
        double price = squeezes_ && at(to) != 0 ? navlib::kUnreachable : 0;
        meet([&](const Breach::Hit& hit) {
            const double own = hit == paidFor_ ? 0 : 1;
            price += (hit.kinds & ~removable_) != 0 ? navlib::kUnreachable : own;
        });
        return price;
    }

private:
    Obstacles at(Cell cell) const {
        return grid_.contains(cell) ? static_cast<Obstacles>(finder_.cells_[grid_.indexOf(cell)] & ~kGoalBit)
                                    : kBeyondEdge;
    }

    Obstacles at(Edge edge) const {
        const auto kindIn = [&](const navlib::BytePlane& sides, Obstacles kind) {
            return (grid_.valueAt(sides, edge.cell) & navlib::maskOf(edge.side)) != 0 ? kind : 0;
        };
        return static_cast<Obstacles>(kindIn(finder_.world_.thinWalls, kWall) |
                                      kindIn(finder_.shutSides_, kShutDoor));
    }

    const BreachFinder& finder_;
    const navlib::Grid& grid_;
    navlib::Lattice lattice_;
    bool squeezes_;
    Obstacles removable_;
    bool hasEdges_;
    std::optional<Breach::Hit> paidFor_;
};

BreachFinder::BreachFinder(const AnalysisContext& context, const Route& route)
    : context_(context),
      world_(context.map().world()),
      profile_(itemAt(context.level().profiles, route.profile)),
      lattice_(world_.lattice()),
      body_(bodySweep(lattice_, profile_.size)),
      starts_(cellsOfEndpoint(context.level(), route.from)),
      cells_(world_.grid.cellCount()) {
    const navlib::CostTable table(context.level().terrains, context.level().layers, profile_);
    for (std::size_t index = 0; index < cells_.size(); ++index) {
        const bool wall = navlib::valueAt(world_.walls, index) != 0;
        const bool barred = table.terrainCosts[navlib::valueAt(world_.terrain, index)] == navlib::kImpassable;
        cells_[index] = static_cast<Obstacles>((wall ? kWall : 0) | (barred ? kTerrain : 0));
        present_ |= cells_[index];
    }
    for (const navlib::Direction direction : directionsIn(lattice_.directions(profile_.moves)))
        moves_.push_back({direction, moveSweeps(lattice_, profile_.size, profile_.corners, direction),
                          moveSweeps(lattice_, 1, profile_.corners, direction)});
    if (!world_.thinWalls.empty())
        present_ |= kWall;
    if (!world_.exits.empty())
        present_ |= kOneWay;
    if (profile_.size > 1)
        present_ |= kNarrow;
    markDoors(route);
    markGoals(route);
    collectJumps(route.profile);
}

void BreachFinder::markDoors(const Route& route) {
    const Level level = withDoorsOf(context_.level(), route);
    for (const Door& door : level.doors) {
        if (door.open)
            continue;
        present_ |= kShutDoor;
        for (const Cell cell : door.cells)
            cells_[world_.grid.indexOf(cell)] |= kShutDoor;
        for (const Edge edge : door.edges) {
            shutSides_.resize(cells_.size());
            const auto [cell, side] = lattice_.stored(edge);
            shutSides_[world_.grid.indexOf(cell)] |= navlib::maskOf(side);
        }
    }
}

void BreachFinder::markGoals(const Route& route) {
    const navlib::Grid& grid = world_.grid;
    const int reach = static_cast<int>(std::min<double>(route.options.radius + 1, grid.width + grid.height));
    for (const Cell goal : cellsOfEndpoint(context_.level(), route.to)) {
        context_.poll();
        const Rect area = Rect::of(goal).grown(reach).intersected(grid.bounds());
        for (Cell cell{0, area.y, goal.floor}; cell.y < area.bottom(); ++cell.y) {
            for (cell.x = area.x; cell.x < area.right(); ++cell.x) {
                if (grid.contains(cell) && lattice_.isWithin(goal, cell, route.options.radius))
                    cells_[grid.indexOf(cell)] |= kGoalBit;
            }
        }
    }
}

void BreachFinder::collectJumps(int profile) {
    for (int index = 0; index < countOf(world_.links); ++index) {
        const navlib::Link& link = itemAt(world_.links, index);
        const bool mine = (link.profiles >> profile & 1U) != 0;
        jumps_.emplace(world_.grid.indexOf(link.from),
                       Jump{link.to, index, mine ? Obstacles{0} : kForeignLink});
        if (mine)
            jumps_.emplace(world_.grid.indexOf(link.to), Jump{link.from, index, kOneWay});
        present_ |= mine ? kOneWay : kForeignLink;
    }
}

std::optional<Breach> BreachFinder::find(Obstacles allowed) const {
    std::optional<Breach> best = search(allowed, std::nullopt);
    if (!best || best->hits.size() < 2 || profile_.size == 1 || allowed == kNarrow)
        return best;
    // With one of these walls paid for once and for all, a way that covers it twice may win.
    constexpr std::size_t kMostCellsSearched = std::size_t{1} << 22;
    const std::vector<Breach::Hit> hits = best->hits;
    const std::size_t tries = std::min({hits.size(), std::size_t{16}, kMostCellsSearched / cells_.size()});
    for (const Breach::Hit& hit : std::span(hits).first(tries)) {
        if (auto other = search(allowed, hit); other && other->hits.size() < best->hits.size())
            best = std::move(other);
    }
    return best;
}

std::optional<Breach> BreachFinder::search(Obstacles allowed, std::optional<Breach::Hit> paidFor) const {
    Problem problem(*this, allowed, paidFor);
    navlib::Search<std::uint32_t, navlib::DenseNodes> search;
    search.nodes().reserve(cells_.size());
    search.reset(navlib::Strategy::dijkstra());
    const auto standing = [&](Cell cell) {
        return [&, cell](const auto& hit) { problem.sweep(cell, body_, hit); };
    };
    for (const Cell start : starts_) {
        if (world_.grid.contains(start))
            search.addStart(problem, problem.stateOf(start), problem.priceOf(start, standing(start)));
    }
    navlib::SearchStatus status{};
    while ((status = search.run(problem, 20000)) == navlib::SearchStatus::OutOfBudget)
        context_.poll();
    if (status != navlib::SearchStatus::Found)
        return std::nullopt;

    std::vector<std::uint32_t> states;
    search.path(states);
    Breach breach{{problem.cellOf(states.front())}, {}};
    std::set<std::tuple<int, int, int, std::optional<navlib::Direction>, Obstacles>> seen;
    const auto note = [&](const Breach::Hit& hit) {
        if (seen.emplace(hit.cell.x, hit.cell.y, hit.cell.floor, hit.side, hit.kinds).second)
            breach.hits.push_back(hit);
    };
    standing(breach.way.front())(note);
    for (const std::uint32_t state : std::span(states).subspan(1)) {
        const Cell next = problem.cellOf(state);
        double lowest = navlib::kUnreachable;
        std::vector<Breach::Hit> met;
        problem.forEachEdge(breach.way.back(), [&](Cell to, const auto& meet) {
            if (const double price = problem.priceOf(to, meet); to == next && price < lowest) {
                lowest = price;
                met.clear();
                meet([&](const Breach::Hit& hit) { met.push_back(hit); });
            }
        });
        std::ranges::for_each(met, note);
        breach.way.push_back(next);
    }
    return breach;
}

} // namespace waypaint
