#pragma once

#include "navlib/geometry.h"
#include "navlib/heuristics.h"
#include "navlib/list_ref.h"
#include "navlib/search/strategy.h"
#include "navlib/world.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace navlib {

/// The markers with this tag.
struct Tag {
    std::string_view name;
};

/// The cells of the zone with this name, and of the zones with this tag.
struct InZone {
    std::string_view name;
};

/// It may call the map and any query of it.
using CellPredicate = std::function<bool(Cell)>;

/// One cell, or the cheapest to reach of many. Among many, those that are blocked or off the map are skipped.
struct Goal : std::variant<Cell, std::span<const Cell>, Tag, CellPredicate, InZone> {
    using variant::variant;
    Goal() = default;
    Goal(int x, int y, int floor = 0) : variant(Cell{x, y, floor}) {}
    /// It would be gone before a stored request was used. Keep the list in a variable.
    template <TemporaryList List> Goal(List&&) = delete; // NOLINT(bugprone-forwarding-reference-overload)
};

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
    /// A move from `parent` offered the cell this g, and the cell kept the one that it had.
    virtual void rejected(Cell /*cell*/, Cell /*parent*/, double /*g*/) {}
};

/// It points to its lists and names, and owns none of them.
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
    ListRef<Cell> blocked = {};
    bool cutsPastBlocked = false; ///< A blocked cell bars no diagonal move beside it.
    /// Doors that count as open or shut for this query alone, as with keys. Of two for one door, the last
    /// wins.
    ListRef<DoorState> doors = {};

    /// Inclusive, and before smoothing. A dearer path gives `TooFar`.
    double maxCost = std::numeric_limits<double>::infinity();
    double minRadius = 0; ///< The path ends no nearer to its goal than this. At most `radius`.
    bool inSight = false; ///< It ends where it can see its goal.
    /// One for each cell of a goal list, added to its path's cost to choose among them. They may be negative.
    /// `Path::cost` and `maxCost` leave them out.
    ListRef<double> goalCosts = {};
    /// If there are any, they replace `start`, and the path leaves from the best that is open.
    ListRef<Cell> starts = {};
    /// An agent that was built over starts from the nearest cell where it fits, across no thin wall.
    bool allowBlockedStart = false;

    /// A strategy other than A*, a heuristic or a listener implies `Engine::AStar`.
    Engine engine = Engine::Auto;
    Strategy strategy = {};
    /// Without one, the best that cannot overestimate for the profile.
    std::optional<Heuristic> heuristic = {};
    SearchListener* listener = nullptr; ///< Not owned.
};

} // namespace navlib
