#include "formats/mapping/apply.h"

#include "formats/io/files.h"
#include "formats/mapping/footprint.h"
#include "formats/mapping/palette.h"
#include "level/parts.h"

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
    LevelBuilder(Level& level, const std::vector<RuleMatch>& matches, const QString& path)
        : level_(level),
          path_(path),
          palette_(level, matches, path),
          planes_(ImportPalette::kFirstLayer + level.layers.size()) {}

    /// Returns how many of the match's cells or objects lie outside the level.
    std::size_t add(const RuleMatch& match, double cover) {
        if (match.rule->role == Role::Marker) {
            return visitFootprint(match, level_.grid, cover, [&](auto item, auto first, auto count) {
                for (std::size_t index = first; index < first + count; ++index)
                    addMarker(match, item, index);
            });
        }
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
            outside = plane < ImportPalette::kOwnCosts ? write(planes_[plane], table, match, cover)
                                                       : write(numbers_[plane], table, match, cover);
        }
        return outside;
    }

    void finish(QStringList& notes) {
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
        notes << palette_.notes();
    }

private:
    template <class Value>
    std::size_t write(std::vector<Value>& plane, const std::vector<double>& table, const RuleMatch& match,
                      double cover) {
        plane.resize(level_.grid.cellCount());
        return visitFootprint(match, level_.grid, cover, [&](auto item, auto first, auto count) {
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
                failIn(path_, "the cost " + numberText(costs[cell]) + " is above the limit of " +
                                  numberText(navlib::kMaxCost));
        }
        level_.costs = CostPlane(level_.grid.width, level_.grid.height, costs);
    }

    void addMarker(const RuleMatch& match, std::size_t item, std::size_t index) {
        if (level_.markers.size() == navlib::kMaxObjects)
            failIn(path_,
                   QString("the mapping makes more than the limit of %1 markers").arg(navlib::kMaxObjects));
        const auto width = static_cast<std::size_t>(level_.grid.width);
        const Cell cell{static_cast<int>(index % width), static_cast<int>(index / width)};
        const Traits& traits = match.item(item).traits;
        const bool isCell = !match.layer->cells.empty();
        QString tag = QString::fromStdString(match.rule->name);
        if (tag.isEmpty())
            tag = traits.classes.value(0, isCell && !traits.name.isEmpty() ? traits.name
                                                                           : match.layer->traits.name);
        QString name = isCell ? QString("%1 %2,%3").arg(tag, QString::number(cell.x), QString::number(cell.y))
                              : traits.name;
        if (name.isEmpty())
            name = tag;
        const QString id =
            isCell ? match.layer->cellId(level_.grid.centreOf(cell)) : match.layer->objects[item].id;
        Marker marker{name.toStdString(), tag.toStdString(), cell};
        // Without an id of the source's, the name is the id. Two rules may take one object.
        if (id.isEmpty())
            marker.name = ids_.take(marker.name);
        else
            marker.id = ids_.take(Id(kSourceIdPrefix) + id.toStdString());
        level_.markers.push_back(std::move(marker));
    }

    Level& level_;
    QString path_;
    ImportPalette palette_;
    std::vector<std::vector<std::uint8_t>> planes_;
    std::map<std::size_t, std::vector<double>> numbers_; ///< The planes from `kOwnCosts` on.
    NamePool ids_;
};

} // namespace

Imported applyRules(const SourceMap& map, const Mapping& mapping) {
    const std::vector<RuleMatch> matches = matchRules(map, mapping.rules);
    refuseUnmatchedWalls(map, mapping.rules, matches);
    const navlib::Grid grid = chooseGrid(map, matches);
    orFailIn(map.path, navlib::checkSize(grid.width, grid.height));
    Imported result{Level(grid.width, grid.height), map.notes + describeMatches(map, mapping.rules, matches)};
    result.level.grid = grid;
    LevelBuilder builder(result.level, matches, map.path);
    for (const RuleMatch& match : matches) {
        if (const std::size_t outside = builder.add(match, mapping.cover)) {
            result.notes << "Left out: " + counted(outside, match.layer->cells.empty() ? "object" : "cell") +
                                " of '" + match.layer->key + "' outside the grid.";
        }
    }
    builder.finish(result.notes);
    result.level.grid.origin = {grid.origin.x + map.worldPosition.x, grid.origin.y + map.worldPosition.y};
    result.fixedCoordinates = map.fixedCoordinates;
    return result;
}

} // namespace waypaint
