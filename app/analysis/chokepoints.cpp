#include "analysis/chokepoints.h"

#include "analysis/narrowest_cuts.h"
#include "level/user_error.h"

#include <unordered_map>
#include <unordered_set>

namespace waypaint {
namespace {

constexpr double kLeastChokepointShare = 0.2;
constexpr std::size_t kMostChokepoints = 8;
/// A way round that costs less than this many times the path is a bypass.
constexpr double kBypassFactor = 2;
/// Measuring a path takes time for the whole floor, so a large level measures fewer.
constexpr std::size_t kMostCellsMeasured = std::size_t{1} << 22;
constexpr std::uint64_t kMostBypassExpansions = 20'000'000;

/// A place where the ground narrows.
struct Neck {
    std::vector<Cell> cells;
    std::vector<std::size_t> paths = {}; ///< Those that take it.
};

/// What the ground beyond a narrow stretch does first. It `GoesOn` if it neither narrows nor ends for longer
/// than the stretch is wide.
enum class Beyond : std::uint8_t { Narrows, Widens, GoesOn };

template <class Iterator>
Beyond lookBeyond(const Iterator& from, const Iterator& end, int narrowest, int wide, int leastLength) {
    const Iterator change = std::find_if(from, end, [&](int width) {
        return width < narrowest || (width >= wide && width != NarrowestCuts::kNoCut);
    });
    if (change != end && *change >= wide)
        return Beyond::Widens;
    return change - from >= leastLength ? Beyond::GoesOn : Beyond::Narrows;
}

/// Of the path's cells from `first` up to `end`. A cut just outside a doorway is as narrow as the doorway, so
/// a straight one between the jambs wins, and of those the nearest to the middle.
NarrowestCuts::Opening middleOpening(const NarrowestCuts& cuts, std::size_t first, std::size_t end) {
    const std::size_t middle = (first + end) / 2;
    NarrowestCuts::Opening best = cuts.openingAt(middle);
    const std::size_t reach = std::min(best.cells.size(), middle - first);
    for (std::size_t away = 1; away <= reach && !best.isStraight; ++away) {
        for (const std::size_t step : {middle - away, std::min(middle + away, end - 1)}) {
            NarrowestCuts::Opening other = cuts.openingAt(step);
            if (std::tie(other.isStraight, other.jambs) > std::tie(best.isStraight, best.jambs))
                best = std::move(other);
        }
    }
    return best;
}

/// The necks along cells that moves join.
void addNecks(NarrowestCuts& cuts, std::span<const Cell> way, std::vector<Neck>& necks) {
    cuts.measure(way);
    const std::vector<int>& widths = cuts.widths();
    for (auto first = widths.begin(), last = first; first != widths.end(); first = last) {
        const int width = *first;
        last = std::find_if(first, widths.end(), [&](int other) { return other != width; });
        if (width == NarrowestCuts::kNoCut || first[-1] < width || *last < width)
            continue;
        auto [cells, hasPillars, jambs, isStraight] =
            middleOpening(cuts, static_cast<std::size_t>(first - widths.begin()),
                          static_cast<std::size_t>(last - widths.begin()));
        // A few pillars across a hall make no neck of it.
        const int wide = width + std::max(2, countOf(cells) / (hasPillars ? 1 : 3));
        const int length = std::max(3, countOf(cells) + 1) - static_cast<int>(last - first);
        // Of two stretches that are as narrow and close together, the first counts.
        const Beyond before =
            lookBeyond(std::make_reverse_iterator(first), widths.rend(), width + 1, wide, length + 1);
        const Beyond after = lookBeyond(last, widths.end(), width, wide, length + 1);
        if (before != Beyond::Narrows && after != Beyond::Narrows &&
            (before == Beyond::Widens || after == Beyond::Widens))
            necks.push_back({std::move(cells)});
    }
}

/// Along an even choice of the paths. A link is a neck of one cell.
std::vector<Neck> findNecks(const AnalysisContext& context, navlib::Query& query,
                            std::span<const navlib::Path> paths) {
    const std::size_t count =
        std::min(paths.size(),
                 std::clamp<std::size_t>(kMostCellsMeasured / context.level().grid.bounds().area(), 4, 64));
    std::vector<Neck> necks;
    std::map<int, std::vector<std::vector<Cell>>> waysByFloor;
    std::vector<navlib::Waypoint> steps;
    for (std::size_t index = 0; index < count; ++index) {
        paths[index * paths.size() / count].expand(steps);
        std::vector<Cell> way;
        for (const navlib::Waypoint& step : steps) {
            if (step.link != navlib::kNoLink) {
                necks.push_back({{step.cell.floor < way.back().floor ? step.cell : way.back()}});
                const int floor = way.back().floor;
                waysByFloor[floor].push_back(std::exchange(way, {}));
            }
            way.push_back(step.cell);
        }
        waysByFloor[steps.back().cell.floor].push_back(std::move(way));
    }
    for (const auto& [floor, ways] : waysByFloor) {
        NarrowestCuts cuts(context, query, floor);
        for (const std::vector<Cell>& way : ways)
            addNecks(cuts, way, necks);
    }
    return necks;
}

void listPaths(const AnalysisContext& context, std::span<const navlib::Path> paths,
               std::vector<Neck>& necks) {
    const navlib::Lattice lattice = context.level().lattice();
    std::unordered_multimap<Cell, Neck*> byCell;
    for (Neck& neck : necks) {
        for (const Cell cell : neck.cells)
            byCell.emplace(cell, &neck);
    }
    std::vector<navlib::Waypoint> steps;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        context.poll();
        const auto note = [&](Cell cell) {
            for (auto [entry, end] = byCell.equal_range(cell); entry != end; ++entry) {
                if (std::vector<std::size_t>& own = entry->second->paths; own.empty() || own.back() != index)
                    own.push_back(index);
            }
        };
        paths[index].expand(steps);
        for (std::size_t at = 0; at < steps.size(); ++at) {
            note(steps[at].cell);
            // A diagonal move may cross a diagonal neck between two of its cells.
            if (at > 0 && !lattice.isHex() && steps[at].link == navlib::kNoLink) {
                const Cell from = steps[at - 1].cell;
                const Cell to = steps[at].cell;
                if (byCell.contains({from.x, to.y, to.floor}) && byCell.contains({to.x, from.y, to.floor}))
                    note({from.x, to.y, to.floor});
            }
        }
    }
}

class BypassFinder {
public:
    BypassFinder(navlib::Query& query, const Profile& profile, std::span<const navlib::Path> paths)
        : query_(query), profile_(profile), paths_(paths) {}

    bool isSpent() const { return expansions_ > kMostBypassExpansions; }

    /// For the path of middling cost among those that take the neck.
    bool hasBypass(Neck neck) {
        std::ranges::sort(neck.paths, {},
                          [this](std::size_t index) { return std::pair(paths_[index].cost, index); });
        const navlib::Path& path = paths_[neck.paths[neck.paths.size() / 2]];
        const Cell start = path.points.front().cell;
        const Cell goal = path.points.back().cell;
        std::vector<Cell> walls = neck.cells;
        // An agent that cuts all corners would slip through a diagonal line.
        for (const Cell cell : profile_.corners == navlib::Corners::Always ? neck.cells : std::vector<Cell>())
            walls.insert(walls.end(), {cell + Cell{-1, 0}, cell + Cell{1, 0}});
        // A link that the path starts or ends on cannot be walled up.
        if (std::erase(walls, start) + std::erase(walls, goal) > 0 && neck.cells.size() == 1)
            return true;
        navlib::Path other;
        const navlib::PathStatus status = orThrow(query_.findPath(
            {.start = start, .goal = goal, .blocked = walls, .maxCost = kBypassFactor * path.cost}, other));
        expansions_ += other.expansions;
        return status == navlib::PathStatus::Found;
    }

private:
    navlib::Query& query_;
    const Profile& profile_;
    std::span<const navlib::Path> paths_;
    std::uint64_t expansions_ = 0;
};

} // namespace

std::vector<Chokepoint> findChokepoints(const AnalysisContext& context, navlib::Query& query,
                                        const Profile& profile, std::span<const navlib::Path> paths) {
    const navlib::Lattice lattice = context.level().lattice();
    std::vector<Neck> necks = findNecks(context, query, paths);
    listPaths(context, paths, necks);
    const auto shareOf = [&](const Neck& neck) {
        return static_cast<double>(neck.paths.size()) / static_cast<double>(paths.size());
    };
    std::erase_if(necks, [&](const Neck& neck) { return shareOf(neck) < kLeastChokepointShare; });
    std::ranges::sort(necks, {}, [&](const Neck& neck) {
        return std::tuple(-shareOf(neck), neck.cells.size(),
                          context.level().grid.indexOf(neck.cells.front()));
    });
    BypassFinder finder(query, profile, paths);
    std::vector<Chokepoint> chosen;
    std::unordered_set<Cell> judged; // Many paths find the same neck, give or take a cell.
    for (const Neck& neck : necks) {
        context.poll();
        if (chosen.size() == kMostChokepoints || finder.isSpent())
            break;
        if (std::ranges::any_of(neck.cells, [&](Cell cell) { return judged.contains(cell); }))
            continue;
        for (const Cell cell : neck.cells)
            lattice.anyCovered(cell, lattice.isHex() ? 2 : 3, [&](Cell beside) {
                judged.insert(beside);
                return false;
            });
        if (!finder.hasBypass(neck))
            chosen.push_back({neck.cells, shareOf(neck)});
    }
    return chosen;
}

} // namespace waypaint
