#include "formats/mapping/apply.h"

#include "formats/grid_geometry.h"
#include "formats/io/files.h"
#include "formats/mapping/floor_plan.h"
#include "formats/mapping/footprint.h"
#include "formats/mapping/object_builder.h"
#include "formats/mapping/palette.h"
#include "formats/mapping/side_planes.h"
#include "level/parts.h"
#include "level/thin_walls.h"

#include <QObject>

namespace waypaint {
namespace {

/// The finest grid among the layers in use. A layer of walls goes before its equals, so that an
/// offset of its own moves the origin and loses no wall.
navlib::Grid chooseGrid(const SourceMap& map, const std::vector<RuleMatch>& matches) {
    const auto rank = [](const RuleMatch& match) {
        return std::pair(match.layer->grid.cellSize.x, match.rule->role != Role::Wall);
    };
    const RuleMatch* best = nullptr;
    for (const RuleMatch& match : matches) {
        const bool unused = match.rule->role == Role::Ignore || match.layer->cells.empty() ||
                            (match.items.empty() && match.rule->selection.starts_with('*'));
        if (!unused && (best == nullptr || rank(match) < rank(*best)))
            best = &match;
    }
    return best != nullptr ? best->layer->grid : map.grid;
}

class LevelBuilder {
public:
    LevelBuilder(Level& level, const std::vector<RuleMatch>& matches, const SourceMap& map, double cover)
        : level_(level),
          path_(map.path),
          cover_(cover),
          palette_(level, matches, map.path),
          planes_(ImportPalette::kFirstLayer + level.layers.size()),
          sides_(level.grid),
          objects_(level, map, cover) {}

    /// Returns how many of the match's cells or objects lie outside the level.
    std::size_t add(const RuleMatch& match) {
        if (ObjectBuilder::handles(match.rule->role))
            return objects_.add(match);
        if (match.rule->role == Role::Wall && match.selection->usesSides()) {
            std::vector<Sides> sides(itemCount(*match.layer));
            for (const std::size_t item : match.items)
                sides[item] = sidesOf(match.item(item).traits).value_or(Sides{});
            return visit(match,
                         [&](auto item, auto first, auto count) { sides_.add(sides[item], first, count); });
        }
        if (match.rule->role == Role::Open)
            visit(match, [&](auto, auto first, auto count) { sides_.clear(first, count); });
        // By plane and then by item, what to write; NaN for nothing.
        std::map<std::size_t, std::vector<double>> tables;
        std::vector<ImportPalette::Mark> marks;
        for (const std::size_t item : match.items) {
            palette_.marksOf(match, item, marks);
            for (const auto& [plane, value] : marks)
                tables.try_emplace(plane, itemCount(*match.layer), NAN).first->second[item] = value;
        }
        std::size_t outside = 0;
        for (const auto& [plane, table] : tables) {
            outside = plane < ImportPalette::kOwnCosts ? write(planes_[plane], table, match)
                                                       : write(numbers_[plane], table, match);
        }
        return outside;
    }

    void finish(const SourceMap& map, QStringList& notes) {
        const auto store = [&](std::size_t index, Plane& plane) {
            if (!planes_[index].empty())
                plane = Plane(level_.grid.width, level_.grid.height, planes_[index]);
        };
        store(ImportPalette::kWalls, level_.walls);
        store(ImportPalette::kTerrain, level_.terrain);
        for (std::size_t i = 0; i < level_.layers.size(); ++i)
            store(ImportPalette::kFirstLayer + i, level_.layers[i].painted);
        if (!numbers_.empty())
            storeOwnCosts();
        layOutFloors(level_, map);
        const std::size_t drawnOneWay = level_.exits.countNonZero();
        sides_.applyTo(level_);
        objects_.finish(notes);
        notes << palette_.notes();
        if (const std::size_t count = countThinWalls(level_))
            notes << QObject::tr("Made %1 of lines along cells' edges, and of barred sides.")
                         .arg(counted(count, QT_TRANSLATE_N_NOOP("counted", "thin wall")));
        if (const std::size_t count = level_.exits.countNonZero() - drawnOneWay)
            notes << QObject::tr("Made %1 where a side is barred one way only.")
                         .arg(counted(count, QT_TRANSLATE_N_NOOP("counted", "one-way cell")));
    }

private:
    std::size_t visit(const RuleMatch& match, const RunVisitor& visitRun) {
        return visitFootprint(match, level_.grid, cover_, visitRun,
                              [&](Edge edge) { setThinWall(level_, edge); });
    }

    template <class Value>
    std::size_t write(std::vector<Value>& plane, const std::vector<double>& table, const RuleMatch& match) {
        plane.resize(level_.grid.cellCount());
        return visit(match, [&](auto item, auto first, auto count) {
            if (!std::isnan(table[item]))
                std::fill_n(&plane[first], count, static_cast<Value>(table[item]));
        });
    }

    void storeOwnCosts() {
        std::vector<double> costs = std::move(numbers_[ImportPalette::kOwnCosts]);
        numbers_.erase(ImportPalette::kOwnCosts);
        costs.resize(level_.grid.cellCount());
        for (std::size_t cell = 0; cell < costs.size(); ++cell) {
            double added = 0;
            for (const auto& [plane, amounts] : numbers_)
                added += amounts[cell];
            if (added != 0) {
                const double terrainCost =
                    level_.terrains[navlib::valueAt(planes_[ImportPalette::kTerrain], cell)].cost;
                costs[cell] =
                    std::max((costs[cell] != 0 ? costs[cell] : terrainCost) + added, navlib::kMinCellCost);
            }
            if (costs[cell] > navlib::kMaxCost)
                failIn(path_, QObject::tr("the cost %1 is above the limit of %2")
                                  .arg(numberText(costs[cell]), numberText(navlib::kMaxCost)));
        }
        level_.costs = CostPlane(level_.grid.width, level_.grid.height, costs);
    }

    Level& level_;
    QString path_;
    double cover_;
    ImportPalette palette_;
    std::vector<std::vector<std::uint8_t>> planes_;
    std::map<std::size_t, std::vector<double>> numbers_; ///< The planes from `kOwnCosts` on.
    SidePlanes sides_;
    ObjectBuilder objects_;
};

} // namespace

Imported applyRules(const SourceMap& map, const Mapping& mapping) {
    const std::vector<RuleMatch> matches = matchRules(map, mapping.rules);
    refuseUnmatchedWalls(map, mapping.rules, matches);
    const navlib::Grid grid = gridOverFloors(chooseGrid(map, matches), map);
    orFailIn(map.path, navlib::checkSize(grid));
    Imported result{Level(grid.width, grid.height), map.notes + describeMatches(map, mapping.rules, matches)};
    result.level.grid = grid;
    LevelBuilder builder(result.level, matches, map, mapping.cover);
    for (const RuleMatch& match : matches) {
        if (const std::size_t outside = builder.add(match)) {
            result.notes << QObject::tr("Left out: %1 of '%2%3' outside the grid.")
                                .arg(countedIn(*match.layer, outside), match.layer->scope, match.layer->key);
        }
    }
    builder.finish(map, result.notes);
    result.level.grid = withYUp(map.inWorld(grid), mapping.yUp);
    result.pixelGrid = grid;
    result.fixedCoordinates = map.fixedCoordinates;
    return result;
}

} // namespace waypaint
