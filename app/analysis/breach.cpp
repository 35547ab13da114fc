#include "analysis/breach.h"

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

template <class Visit> void forEachCellIn(Rect area, const Visit& visit) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x)
            visit(Cell{x, y});
    }
}

} // namespace

/// The level's moves, each at the price of the obstacles that it meets.
class BreachFinder::Problem {
public:
    Problem(const BreachFinder& finder, Obstacles allowed, std::optional<Cell> paidFor)
        : finder_(finder),
          grid_(finder.world_.grid),
          profile_(finder.profile_),
          allowed_(allowed),
          paidFor_(paidFor),
          diagonals_(profile_.moves == navlib::Moves::Eight) {}

    Cell cellOf(std::uint32_t state) const {
        return {static_cast<int>(state) % grid_.width, static_cast<int>(state) / grid_.width};
    }
    std::uint32_t stateOf(Cell cell) const { return static_cast<std::uint32_t>(grid_.indexOf(cell)); }

    static double heuristic(std::uint32_t /*state*/) { return 0; }
    bool isGoal(std::uint32_t state) const { return (finder_.cells_[state] & kGoalBit) != 0; }

    template <class Visit> void neighbours(std::uint32_t state, const Visit& visit) const {
        const Cell from = cellOf(state);
        forEachEdge(from, [&](Cell to, const auto& meet) {
            const double length = to.x != from.x && to.y != from.y ? 1.5 : 1;
            visit(stateOf(to), priceOf(to, meet) + length * kPerBreachStep);
        });
    }

    /// Calls `visit(to, meet)` for each edge, where `meet(hit)` reports what the edge runs into.
    template <class Visit> void forEachEdge(Cell from, const Visit& visit) const {
        for (int index = 0; index < navlib::kDirectionCount; index += diagonals_ ? 1 : 2) {
            const auto direction = static_cast<navlib::Direction>(index);
            if (const Cell to = from + navlib::stepOf(direction); grid_.contains(to))
                visit(to, [&](const auto& hit) { sweep(from, direction, hit); });
        }
        const auto [first, last] = finder_.jumps_.equal_range(grid_.indexOf(from));
        for (auto entry = first; entry != last; ++entry) {
            const Jump& jump = entry->second;
            visit(jump.to, [&](const auto& hit) {
                if (jump.kinds != 0)
                    hit(Breach::Hit{from, jump.kinds, jump.link});
                cover(footprintAt(profile_, jump.to), hit);
            });
        }
    }

    template <class Hit> void cover(Rect area, const Hit& hit) const {
        forEachCellIn(area, [&](Cell cell) {
            if (const Obstacles kinds = at(cell); kinds != 0)
                hit(Breach::Hit{cell, kinds});
        });
    }

    /// Infinite if something on the way there may not be removed.
    template <class Meet> double priceOf(Cell to, const Meet& meet) const {
        const bool squeezes = (allowed_ & kNarrow) != 0;
        const Obstacles removable = squeezes ? kWall | kShutDoor | kTerrain | kBeyondEdge : allowed_;
        double price = squeezes && at(to) != 0 ? navlib::kUnreachable : 0;
        meet([&](const Breach::Hit& hit) {
            const double own = hit.cell == paidFor_ ? 0 : 1;
            price += (hit.kinds & ~removable) != 0 ? navlib::kUnreachable : own;
        });
        return price;
    }

private:
    Obstacles at(Cell cell) const {
        return grid_.contains(cell) ? static_cast<Obstacles>(finder_.cells_[grid_.indexOf(cell)] & ~kGoalBit)
                                    : kBeyondEdge;
    }

    template <class Hit> void sweep(Cell from, navlib::Direction direction, const Hit& hit) const {
        const std::uint8_t ways = navlib::valueAt(finder_.world_.exits, grid_.indexOf(from));
        if (ways != 0 && (ways & navlib::maskOf(direction)) == 0)
            hit(Breach::Hit{from, kOneWay});
        const Cell step = navlib::stepOf(direction);
        const Rect body = footprintAt(profile_, from + step);
        const Cell front{step.x > 0 ? body.right() - 1 : body.x, step.y > 0 ? body.bottom() - 1 : body.y};
        if (step.x != 0)
            cover({front.x, body.y, 1, body.height}, hit);
        if (step.y != 0)
            cover({body.x + (step.x < 0 ? 1 : 0), front.y, body.width - std::abs(step.x), 1}, hit);
        if (step.x == 0 || step.y == 0 || profile_.corners == navlib::Corners::Always)
            return;
        const Cell sideA{front.x, front.y - step.y * profile_.size};
        const Cell sideB{front.x - step.x * profile_.size, front.y};
        if (profile_.corners == navlib::Corners::Never) {
            cover(Rect::of(sideA), hit);
            cover(Rect::of(sideB), hit);
        } else if (at(sideA) != 0 && at(sideB) != 0) {
            cover(Rect::of((at(sideA) & ~allowed_) == 0 ? sideA : sideB), hit);
        }
    }

    const BreachFinder& finder_;
    const navlib::Grid& grid_;
    const Profile& profile_;
    Obstacles allowed_;
    std::optional<Cell> paidFor_;
    bool diagonals_;
};

BreachFinder::BreachFinder(const AnalysisContext& context, const Route& route)
    : context_(context),
      world_(context.map().world()),
      profile_(itemAt(context.level().profiles, route.profile)),
      starts_(cellsOfEndpoint(context.level(), route.from)),
      cells_(world_.grid.cellCount()) {
    const navlib::CostTable table(context.level().terrains, context.level().layers, profile_);
    for (std::size_t index = 0; index < cells_.size(); ++index) {
        const bool wall = navlib::valueAt(world_.walls, index) != 0;
        const bool barred = table.terrainCosts[navlib::valueAt(world_.terrain, index)] == navlib::kImpassable;
        cells_[index] = static_cast<Obstacles>((wall ? kWall : 0) | (barred ? kTerrain : 0));
        present_ |= cells_[index];
    }
    const Level level = withDoorsOf(context.level(), route);
    for (const Door& door : level.doors) {
        for (const Cell cell : door.open ? std::span<const Cell>() : door.cells) {
            cells_[world_.grid.indexOf(cell)] |= kShutDoor;
            present_ |= kShutDoor;
        }
    }
    if (!world_.exits.empty())
        present_ |= kOneWay;
    if (profile_.size > 1)
        present_ |= kNarrow;
    markGoals(route);
    collectJumps(route.profile);
}

void BreachFinder::markGoals(const Route& route) {
    const Region area = goalAreaOf(context_.level(), route);
    for (const Span& span : area.spans())
        forEachCellIn(span.rect(), [&](Cell cell) { cells_[world_.grid.indexOf(cell)] |= kGoalBit; });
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
        if (auto other = search(allowed, hit.cell); other && other->hits.size() < best->hits.size())
            best = std::move(other);
    }
    return best;
}

std::optional<Breach> BreachFinder::search(Obstacles allowed, std::optional<Cell> paidFor) const {
    Problem problem(*this, allowed, paidFor);
    navlib::Search<std::uint32_t, navlib::DenseNodes> search;
    search.nodes().reserve(cells_.size());
    search.reset(navlib::Strategy::dijkstra());
    const auto standing = [&](Cell cell) {
        return [&, cell](const auto& hit) { problem.cover(footprintAt(profile_, cell), hit); };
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
    std::set<std::tuple<int, int, Obstacles>> seen;
    const auto note = [&](const Breach::Hit& hit) {
        if (seen.emplace(hit.cell.x, hit.cell.y, hit.kinds).second)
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
