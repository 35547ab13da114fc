#include "analysis/chokepoints.h"

#include "analysis/directions.h"

#include <unordered_set>

namespace waypaint {
namespace {

constexpr int kWidestChokepoint = 3;
constexpr double kLeastChokepointShare = 0.2;
constexpr std::size_t kMostChokepoints = 8;

/// Measures passages by the baked moves.
class PassageFinder {
public:
    PassageFinder(const Level& level, navlib::Query& query, const OverlayData& data, const Traffic& traffic)
        : level_(level), lattice_(level.lattice()), query_(query), data_(data), traffic_(traffic) {}

    /// The narrow passage at a cell that most paths cross, if there is one. Stairs are one cell wide.
    std::optional<Chokepoint> passageAt(Cell cell) const {
        std::optional<Chokepoint> best;
        const auto consider = [&](int width, double crossing) {
            const double share = std::min(crossing / traffic_.paths, 1.0);
            if (!best || std::pair(share, -width) > std::pair(best->share, -best->width))
                best = Chokepoint{cell, width, share};
        };
        if (const auto climb = traffic_.climbs.find(cell); climb != traffic_.climbs.end())
            consider(1, climb->second);
        for (const navlib::Direction along : directionsIn(lattice_.sides())) {
            const std::vector<Cell> section = crossSection(cell, along);
            if (section.empty())
                continue;
            // A path that runs along the section counts more than once, but never for more than goes on
            // beyond it.
            consider(countOf(section), std::min({pathsOver(section), pathsOver(beyond(section, along)),
                                                 pathsOver(beyond(section, navlib::opposite(along)))}));
        }
        return best;
    }

private:
    /// The directions that lead off a line, to its right.
    std::vector<navlib::Direction> rightOf(navlib::Direction along) const {
        std::vector<navlib::Direction> directions;
        for (int turns = 1; lattice_.rotated(along, turns) != navlib::opposite(along); ++turns)
            directions.push_back(lattice_.rotated(along, turns));
        return directions;
    }

    /// Whether a move joins the two, either way. Lanes of one-way cells side by side count too.
    bool isJoined(Cell cell, navlib::Direction direction) const {
        const Cell next = lattice_.neighbour(cell, direction);
        const navlib::CellInfo there = query_.inspect(next);
        return (there.moves & navlib::maskOf(navlib::opposite(direction))) != 0 ||
               (query_.inspect(cell).moves & navlib::maskOf(direction)) != 0 ||
               (there.fits && level_.exits.at(cell) != 0 && level_.exits.at(next) != 0);
    }

    /// Whether a thin wall keeps the cell from open ground to the right of the line.
    bool isFenced(Cell cell, navlib::Direction along) const {
        bool facesGround = false;
        for (const navlib::Direction side : rightOf(along)) {
            if ((lattice_.sides() & navlib::maskOf(side)) == 0)
                continue;
            if (isJoined(cell, side))
                return false;
            facesGround = facesGround || query_.inspect(lattice_.neighbour(cell, side)).fits;
        }
        return facesGround;
    }

    /// The cells on a line through `cell`, if it is closed within a chokepoint's width: by walls across it,
    /// or by thin walls along its right.
    std::vector<Cell> crossSection(Cell cell, navlib::Direction along) const {
        if (isFenced(cell, along))
            return {};
        std::vector<Cell> cells{cell};
        for (const navlib::Direction way : {along, navlib::opposite(along)}) {
            for (Cell last = cell; isJoined(last, way);) {
                last = lattice_.neighbour(last, way);
                if (isFenced(last, along))
                    break;
                if (countOf(cells) == kWidestChokepoint)
                    return {};
                cells.push_back(last);
            }
        }
        return cells;
    }

    /// The cells that moves join to the section, on its right.
    std::vector<Cell> beyond(const std::vector<Cell>& section, navlib::Direction along) const {
        std::vector<Cell> cells;
        for (const navlib::Direction direction : rightOf(along)) {
            for (const Cell cell : section) {
                const Cell next = lattice_.neighbour(cell, direction);
                if (isJoined(cell, direction) && std::ranges::count(cells, next) == 0)
                    cells.push_back(next);
            }
        }
        return cells;
    }

    double pathsOver(const std::vector<Cell>& cells) const {
        double sum = 0;
        for (const Cell cell : cells)
            sum += data_.at(cell).value_or(0);
        return sum;
    }

    const Level& level_;
    navlib::Lattice lattice_;
    navlib::Query& query_;
    const OverlayData& data_;
    const Traffic& traffic_;
};

} // namespace

std::vector<Chokepoint> findChokepoints(const AnalysisContext& context, navlib::Query& query,
                                        const OverlayData& data, const Traffic& traffic) {
    const PassageFinder finder(context.level(), query, data, traffic);
    std::vector<Chokepoint> candidates;
    std::unordered_set<Cell> unclaimed;
    for (const Cell cell : traffic.used) {
        context.poll();
        if (const auto passage = finder.passageAt(cell); passage && passage->share >= kLeastChokepointShare) {
            candidates.push_back(*passage);
            unclaimed.insert(cell);
        }
    }
    std::ranges::sort(candidates, {}, [&](const Chokepoint& point) {
        return std::tuple(-point.share, point.width, data.grid.indexOf(point.cell));
    });
    // A corridor is one chokepoint, so each claims the candidates that touch it.
    const navlib::Lattice lattice = context.level().lattice();
    std::vector<Chokepoint> chosen;
    for (const Chokepoint& candidate : candidates) {
        if (chosen.size() == kMostChokepoints || unclaimed.erase(candidate.cell) == 0)
            continue;
        chosen.push_back(candidate);
        for (std::vector<Cell> claimed{candidate.cell}; !claimed.empty();) {
            const Cell cell = claimed.back();
            claimed.pop_back();
            for (const navlib::Direction direction : directionsIn(lattice.directions())) {
                if (const Cell next = lattice.neighbour(cell, direction); unclaimed.erase(next) > 0)
                    claimed.push_back(next);
            }
        }
    }
    return chosen;
}

} // namespace waypaint
