#include "formats/reimport/shift.h"

#include "formats/grid_geometry.h"
#include "formats/mapping/object_names.h"

#include <cmath>
#include <set>
#include <unordered_map>

namespace waypaint {
namespace {

constexpr std::size_t kMostClues = 4096;
constexpr int kSearchMargin = 32; ///< In cells: how far from what the sizes suggest a shift is sought.
/// Fewer clues than this, all moved alike, are one thing that was moved and not the map.
constexpr int kCluesToDoubt = 16;
constexpr int kCluesToBeSure = 64;

/// Gives equal numbers to cells that look alike, in any import.
class CellLooks {
public:
    explicit CellLooks(const Level& level) : level_(level) {
        for (const TerrainType& terrain : level.terrains)
            terrains_.push_back(std::hash<std::string>()(terrain.name));
    }

    bool contains(Cell cell) const { return level_.grid.contains(cell); }

    /// That of open ground with nothing on it.
    std::size_t plain() const { return terrains_.front() + std::hash<double>()(0); }

    std::size_t at(Cell cell) const {
        if (level_.walls.at(cell) != 0)
            return 0;
        std::size_t look = terrains_[level_.terrain.at(cell)] + std::hash<double>()(level_.costs.at(cell)) +
                           std::size_t{0x9E3779B1} * level_.thinWalls.at(cell);
        for (std::size_t factor = 1; const CostLayer& layer : level_.layers)
            look += (factor *= 257) * layer.painted.at(cell);
        return look;
    }

private:
    const Level& level_;
    std::vector<std::size_t> terrains_;
};

/// Two neighbours in the earlier import that look different: a piece of an outline.
struct Contrast {
    Cell first;
    Cell second;
    std::size_t firstLook;
    std::size_t secondLook;
};

template <class Item> std::vector<Item> evenSample(const std::vector<Item>& items, std::size_t most) {
    const std::size_t count = std::min(items.size(), most);
    std::vector<Item> sample;
    sample.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        sample.push_back(items[i * items.size() / count]);
    return sample;
}

std::vector<Contrast> edgesOf(const Level& level) {
    const CellLooks looks(level);
    // Odd, so that it does not keep step with a pattern of tiles.
    const int rowStep = static_cast<int>(level.grid.cellCount() >> 20U) | 1;
    std::vector<Contrast> edges;
    for (int row = 0; row < level.grid.height * level.grid.floors; row += rowStep) {
        for (Cell cell{0, row % level.grid.height, row / level.grid.height}; cell.x < level.grid.width;
             ++cell.x) {
            const std::size_t look = looks.at(cell);
            for (const Cell next : {cell + Cell{1, 0}, cell + Cell{0, 1}}) {
                if (looks.contains(next) && looks.at(next) != look)
                    edges.push_back({cell, next, look, looks.at(next)});
            }
        }
    }
    return evenSample(edges, kMostClues);
}

/// How far each object with a lasting id has moved.
std::vector<Cell> markerMoves(const Level& before, const Level& after) {
    std::unordered_map<Id, Cell> cells;
    for (const Marker& marker : before.markers)
        cells.emplace(idOf(marker), marker.cell);
    std::vector<Cell> moves;
    for (const Marker& marker : after.markers) {
        if (const auto old = cells.find(marker.id);
            old != cells.end() && old->second.floor == marker.cell.floor && !isTileId(marker.id))
            moves.push_back(marker.cell - old->second);
    }
    return evenSample(moves, 64);
}

/// Which clues a shift explains. The clues are the edges, and then each marker's move twice.
struct Fit {
    Cell shift;
    std::vector<bool> explained = {};
    int count = 0;
    int inside = 0; ///< How many clues it leaves within the later import.

    /// How many clues this explains and the other does not.
    int leadOver(const Fit& other) const {
        int lead = 0;
        for (std::size_t i = 0; i < explained.size(); ++i)
            lead += explained[i] && !other.explained[i] ? 1 : 0;
        return lead;
    }

    bool beats(const Fit& other) const { return leadOver(other) > 3 * other.leadOver(*this); }
};

class ShiftSearch {
public:
    ShiftSearch(const Level& before, const Level& after)
        : after_(after),
          edges_(edgesOf(before)),
          moves_(markerMoves(before, after)),
          growth_{after.grid.width - before.grid.width, after.grid.height - before.grid.height} {}

    Cell growth() const { return growth_; }

    /// Whether adding or removing rows and columns at the sides can have made this shift.
    bool followsFromResizing(Cell shift) const {
        return Rect::of({}).united(Rect::of(growth_)).contains(shift);
    }

    Fit fit(Cell shift) const {
        Fit result{shift};
        for (const Contrast& edge : edges_) {
            result.inside += isInside(edge, shift) ? 1 : 0;
            result.explained.push_back(explains(edge, shift));
        }
        for (const Cell move : moves_) {
            result.inside += 2;
            result.explained.insert(result.explained.end(), 2, move == shift);
        }
        result.count = static_cast<int>(std::ranges::count(result.explained, true));
        return result;
    }

    /// The best few, best first. `expected` is among them.
    std::vector<Fit> bestFits(Cell expected) const {
        const auto rank = [&](int count, Cell shift) {
            const Cell away = shift - expected;
            return std::tuple(-count, !followsFromResizing(shift), std::abs(away.x) + std::abs(away.y),
                              shift.x, shift.y);
        };
        // A few edges sift the many shifts.
        const std::vector<Contrast> few = evenSample(edges_, 96);
        const std::set<int> columns = shiftsAlong(growth_.x);
        std::set<decltype(rank(0, {}))> sifted;
        for (const int y : shiftsAlong(growth_.y)) {
            for (const int x : columns) {
                const auto count =
                    std::ranges::count_if(few, [&](const Contrast& edge) { return explains(edge, {x, y}); });
                sifted.insert(rank(static_cast<int>(count), {x, y}));
                if (sifted.size() > 16)
                    sifted.erase(std::prev(sifted.end()));
            }
        }
        std::vector<Cell> shifts = moves_;
        shifts.insert(shifts.end(), {expected, growth_, {growth_.x, 0}, {0, growth_.y}});
        for (const auto& ranked : sifted)
            shifts.push_back({std::get<3>(ranked), std::get<4>(ranked)});
        std::vector<Fit> fits;
        for (const Cell shift : shifts) {
            if (std::ranges::find(fits, shift, &Fit::shift) == fits.end())
                fits.push_back(fit(shift));
        }
        std::ranges::sort(fits, {}, [&](const Fit& each) { return rank(each.count, each.shift); });
        return fits;
    }

private:
    /// Those near an anchor at either side or in the middle.
    static std::set<int> shiftsAlong(int growth) {
        std::set<int> shifts;
        for (const int anchor : {0, growth / 2, growth}) {
            for (int away = -kSearchMargin; away <= kSearchMargin; ++away)
                shifts.insert(anchor + away);
        }
        return shifts;
    }

    bool isInside(const Contrast& edge, Cell shift) const {
        return after_.contains(edge.first + shift) && after_.contains(edge.second + shift);
    }

    bool explains(const Contrast& edge, Cell shift) const {
        return isInside(edge, shift) && after_.at(edge.first + shift) == edge.firstLook &&
               after_.at(edge.second + shift) == edge.secondLook;
    }

    CellLooks after_;
    std::vector<Contrast> edges_;
    std::vector<Cell> moves_;
    Cell growth_;
};

/// Where an import's cell 0,0 lies, in cells from `zero`.
Cell cornerFrom(navlib::Point zero, const navlib::Grid& grid) {
    navlib::Grid atZero = grid;
    atZero.origin = zero;
    return atZero.cellAt(grid.centreOf({}));
}

/// Whether the best fit leaves no rival standing. A shift that resizing explains has only its like for
/// rivals.
bool hasClearWinner(const ShiftSearch& search, const std::vector<Fit>& fits) {
    const Fit& best = fits.front();
    const bool resized = search.growth() != Cell{} && search.followsFromResizing(best.shift);
    return std::ranges::all_of(std::span(fits).subspan(1), [&](const Fit& rival) {
        return best.beats(rival) || (resized && !search.followsFromResizing(rival.shift));
    });
}

SourceShift doubtAmong(const std::vector<Fit>& fits, Cell expected) {
    SourceShift doubt{fits.front().shift, {fits.front().shift}};
    for (const Cell shift : {fits[std::min<std::size_t>(1, fits.size() - 1)].shift, expected}) {
        if (std::ranges::count(doubt.choices, shift) == 0)
            doubt.choices.push_back(shift);
    }
    return doubt;
}

} // namespace

double shareThatDiffers(const Level& one, const Level& other) {
    if (one.grid.bounds() != other.grid.bounds() || one.grid.floors != other.grid.floors)
        return 1;
    const CellLooks first(one);
    const CellLooks second(other);
    std::size_t filled = 0;
    std::size_t differing = 0;
    // Each of a world's maps may be compared with each other, and a sample tells most pairs apart.
    constexpr std::size_t kEnoughToEstimate = 32;
    for (const std::size_t step : {one.grid.cellCount() / 512 | 1U, std::size_t{1}}) {
        filled = 0;
        differing = 0;
        for (std::size_t index = 0; index < one.grid.cellCount(); index += step) {
            const Cell cell = one.grid.cellOf(index);
            const std::array looks{first.at(cell), second.at(cell)};
            filled += looks[0] != first.plain() || looks[1] != looks[0] ? step : 0;
            differing += looks[1] != looks[0] ? step : 0;
        }
        if (step == 1 || differing >= kEnoughToEstimate * step)
            break;
    }
    std::unordered_map<Cell, unsigned> markers; // A bit for each import that has one there.
    for (const auto& [level, bit] : {std::pair(&one, 1U), std::pair(&other, 2U)}) {
        for (const Marker& marker : level->markers)
            markers[marker.cell] |= bit;
    }
    for (const auto& [cell, bits] : markers)
        differing += bits != 3 ? 1 : 0;
    return differing == 0 ? 0 : static_cast<double>(differing) / static_cast<double>(filled + markers.size());
}

SourceShift findShift(const PlacedImport& before, const PlacedImport& after, bool fixedCoordinates) {
    const navlib::Grid oldGrid = withYUp(before.level.grid, false);
    const navlib::Grid newGrid = withYUp(after.level.grid, false);
    const ShiftSearch search(before.level, after.level);
    const bool resized = search.growth() != Cell{};
    // A level that grows to the left moves left in its world, but one that moves need not have grown.
    const Cell inWorld = cornerFrom({}, oldGrid) - cornerFrom({}, newGrid);
    const bool grewInWorld = newGrid.projection == navlib::Projection::Orthogonal && resized &&
                             before.worldPosition != after.worldPosition &&
                             search.followsFromResizing(inWorld);
    const Cell expected =
        grewInWorld ? inWorld
                    : cornerFrom(before.worldPosition, oldGrid) - cornerFrom(after.worldPosition, newGrid);
    const bool isExpectedSound = !resized || fixedCoordinates || grewInWorld;
    const int enough = grewInWorld ? 2 : kCluesToDoubt;

    const Fit atExpected = search.fit(expected);
    if (isExpectedSound && std::ssize(atExpected.explained) - atExpected.count < enough)
        return {expected};
    const std::vector<Fit> fits = search.bestFits(expected);
    const Fit& best = fits.front();
    const int lead = best.leadOver(atExpected);
    const bool fitsMostly = 2 * best.count >= best.inside;
    if (isExpectedSound && (lead < enough || !best.beats(atExpected) || !fitsMostly))
        return {expected};
    // A shift that no change of size accounts for takes far more to believe.
    const bool isAccountedFor =
        best.shift == expected || (!isExpectedSound && search.followsFromResizing(best.shift) && lead >= 2);
    const bool isOverwhelming = lead >= kCluesToBeSure && 10 * best.count >= 9 * best.inside;
    if (fitsMostly && (isAccountedFor || isOverwhelming) && hasClearWinner(search, fits))
        return {best.shift};
    return doubtAmong(fits, expected);
}

} // namespace waypaint
