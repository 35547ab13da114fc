// An endless world. Its cells are computed when asked for, and only those touched take memory.
#include <navlib/heuristics.h>
#include <navlib/search/search.h>

#include <iostream>

using navlib::Cell;

namespace {

struct CellHash {
    std::uint64_t operator()(Cell cell) const {
        std::uint64_t bits =
            std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 | static_cast<std::uint32_t>(cell.y);
        bits *= 0xD6E8FEB86659FD93;
        return (bits ^ bits >> 32) * 0xD6E8FEB86659FD93 >> 32;
    }
};

struct Wilderness {
    Cell goal;
    bool goalWalledIn = false;

    bool isRock(Cell cell) const {
        const int fromGoal = std::max(std::abs(cell.x - goal.x), std::abs(cell.y - goal.y));
        return fromGoal < 3 ? goalWalledIn && fromGoal == 2 : CellHash()(cell) % 5 == 0;
    }

    void neighbours(Cell cell, auto visit) const {
        for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
            if (!isRock(cell + step))
                visit(cell + step, 1.0);
        }
    }

    double heuristic(Cell cell) const {
        return navlib::estimate(navlib::Heuristic::Manhattan, navlib::Metric::Sqrt2, goal.x - cell.x,
                                goal.y - cell.y);
    }

    bool isGoal(Cell cell) const { return cell == goal; }
};

} // namespace

int main() {
    navlib::Search<Cell, navlib::HashedNodes<Cell, CellHash>> search;
    // An endless world is never exhausted, so each search needs a budget.
    constexpr std::uint64_t kBudget = 50'000;
    for (const bool walledIn : {false, true}) {
        const Wilderness world{{200, 0}, walledIn};
        if (search.find(world, {0, 0}, {}, kBudget) == navlib::SearchStatus::Found)
            std::cout << "Found a way of " << search.cost() << " steps";
        else
            std::cout << "Gave up after " << search.expansions() << " expansions";
        std::cout << ", with " << search.nodes().size() << " cells in memory.\n";
    }
}
