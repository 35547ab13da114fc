#pragma once

#include "navlib/geometry.h"
#include "navlib/heuristics.h"
#include "navlib/search/strategy.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace navlib {

/// The markers with this tag.
struct Tag {
    std::string_view name;
};

/// It may call the map and any query of it.
using CellPredicate = std::function<bool(Cell)>;

/// One cell, or the cheapest to reach of many. Blocked cells among many are skipped.
using Goal = std::variant<Cell, std::span<const Cell>, Tag, CellPredicate>;

enum class Engine : std::uint8_t {
    Auto, ///< The index where it can answer, and otherwise A*, guided by the index if it can be.
    AStar,
};

/// Watches A* work. It may call the map and any query of it.
/// With a turn cost, a cell may be reported for several headings.
class SearchListener {
public:
    virtual ~SearchListener() = default;
    /// The cell entered the open set, or got a lower g. The start is its own parent.
    virtual void opened(Cell cell, Cell parent, double g, double h) = 0;
    /// The cell was taken from the open set.
    virtual void expanded(Cell cell, double g) = 0;
};

/// It points to its lists and its tag, and owns neither.
struct PathRequest {
    Cell start;
    Goal goal;
    /// Any cell this near a goal will do, even if the goal itself is blocked. See `Lattice::isWithin`.
    double radius = 0;
    std::optional<Direction> startHeading = {}; ///< Without one, the first move turns for free.
    std::optional<Direction> goalHeading = {};
    bool allowPartial = false;
    bool smooth = false;
    /// Walls for this query alone, such as units. Those that the agent covers at its start do not count.
    std::span<const Cell> blocked = {};

    /// A strategy other than A*, a heuristic or a listener implies `Engine::AStar`.
    Engine engine = Engine::Auto;
    Strategy strategy = {};
    /// Without one, the best that cannot overestimate for the profile.
    std::optional<Heuristic> heuristic = {};
    SearchListener* listener = nullptr; ///< Not owned.
};

} // namespace navlib
