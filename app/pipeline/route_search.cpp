#include "pipeline/route_search.h"

#include "level/parts.h"
#include "level/user_error.h"

#include <algorithm>

namespace waypaint {
namespace {

constexpr std::uint64_t kExpansionsPerSlice = 20000;

/// Thrown, and caught, within this file.
struct SearchAbandoned : std::exception {};

struct RouteStart {
    Cell cell;
    double leastCost = 0;
};

navlib::Path searchInSlices(const RouteSearch& search, navlib::PathRequest request, Cell start) {
    navlib::Path path;
    request.start = start;
    orThrow(search.query.beginPath(request));
    while (orThrow(search.query.resumePath(kExpansionsPerSlice, path)) == navlib::PathStatus::InProgress) {
        if (search.abandoned && search.abandoned())
            throw SearchAbandoned();
    }
    return path;
}

/// Finds the start with the cheapest whole path, in time about linear in the starts, the goals and the cells.
class StartChooser {
public:
    explicit StartChooser(const RouteSearch& search) : search_(search), request_(search.request) {
        request_.smooth = request_.allowPartial = false;
    }

    std::optional<Cell> choose(std::vector<RouteStart> starts) {
        // Once the searches have cost as much as a field does, one rules out most of the other starts.
        auto next = starts.begin();
        for (; next != starts.end() && work_ <= search_.cellCount; ++next)
            consider(next->cell, searchFrom(next->cell));
        const std::span rest(next, starts.end());
        if (!rest.empty())
            bound(rest);
        for (const RouteStart& start : rest) {
            // A field's costs are floats, and a start that can only tie is not worth a search.
            constexpr double kFieldRounding = 1e-6;
            if (start.leastCost * (1 + kFieldRounding) >= bestCost_)
                break;
            const std::optional<navlib::Path> near = searchNearby(start.cell);
            consider(start.cell, near ? *near : searchFrom(start.cell));
        }
        return best_;
    }

private:
    void consider(Cell start, const navlib::Path& path) {
        if (search_.abandoned && search_.abandoned())
            throw SearchAbandoned();
        if (path.status == navlib::PathStatus::Found && path.cost < bestCost_) {
            best_ = start;
            bestCost_ = path.cost;
        }
    }

    navlib::Path searchFrom(Cell start) {
        navlib::Path path = searchInSlices(search_, request_, start);
        work_ += search_.goalCount + path.expansions; // Each search reads all the goals first.
        return path;
    }

    /// Among many goals, one is often met in less time than it takes to read them all. Nothing if not.
    std::optional<navlib::Path> searchNearby(Cell start) const {
        navlib::PathRequest request = request_;
        request.start = start;
        request.goal = navlib::CellPredicate(
            [this](Cell cell) { return itemAt(goalAreas_, cell.floor).contains(cell); });
        request.radius = 0;
        navlib::Path path;
        orThrow(search_.query.beginPath(request));
        if (orThrow(search_.query.resumePath(search_.goalCount, path)) == navlib::PathStatus::InProgress)
            return std::nullopt;
        return path;
    }

    /// Gives each start a bound from one field, which leaves out only turns, and puts the lowest first.
    void bound(std::span<RouteStart> starts) {
        goalAreas_ = search_.goalAreas();
        const std::vector<Cell> goals = cellsOfAreas(goalAreas_);
        navlib::Field field;
        orThrow(search_.query.findField({goals, navlib::Flow::ToSources}, field));
        for (RouteStart& start : starts)
            start.leastCost = field.costAt(start.cell);
        std::ranges::sort(starts, {}, [](const RouteStart& start) {
            return std::tuple(start.leastCost, start.cell.floor, start.cell.y, start.cell.x);
        });
    }

    const RouteSearch& search_;
    navlib::PathRequest request_;
    std::vector<Region> goalAreas_;
    std::uint64_t work_ = 0; ///< In expansions.
    std::optional<Cell> best_;
    double bestCost_ = navlib::kUnreachable;
};

Cell bestStart(const RouteSearch& search) {
    std::vector<RouteStart> open;
    for (const Cell cell : search.starts) {
        if (search.query.inspect(cell).fits)
            open.push_back({cell});
    }
    if (open.size() < 2)
        return open.empty() ? search.starts.front() : open.front().cell;
    if (const std::optional<Cell> best = StartChooser(search).choose(open))
        return *best;
    if (!search.request.allowPartial)
        return open.front().cell;
    navlib::PathRequest unsmoothed = search.request;
    unsmoothed.smooth = false;
    // No field bounds a partial path, and each search for one looks all round every goal.
    constexpr std::size_t kMostPartialStarts = 64;
    constexpr std::size_t kMostPartialPairs = 64000;
    const std::size_t tries =
        std::clamp<std::size_t>(kMostPartialPairs / search.goalCount, 1, kMostPartialStarts);
    open.resize(std::min(open.size(), tries));
    for (RouteStart& start : open)
        start.leastCost = searchInSlices(search, unsmoothed, start.cell).cost;
    return std::ranges::min_element(open, {}, &RouteStart::leastCost)->cell;
}

} // namespace

std::vector<Cell> cellsOfAreas(const std::vector<Region>& areas) {
    std::vector<Cell> cells;
    for (int floor = 0; floor < countOf(areas); ++floor) {
        for (const Span& span : itemAt(areas, floor).spans()) {
            for (int x = span.left; x < span.right; ++x)
                cells.push_back({x, span.y, floor});
        }
    }
    return cells;
}

std::optional<navlib::Path> RouteSearch::run() const try {
    return searchInSlices(*this, request, bestStart(*this));
} catch (const SearchAbandoned&) {
    return std::nullopt;
}

} // namespace waypaint
