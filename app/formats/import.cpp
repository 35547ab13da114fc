#include "formats/import.h"

#include "formats/io/files.h"
#include "formats/io/images.h"
#include "formats/mapping/choices.h"
#include "formats/mapping/floor_plan.h"
#include "formats/mapping/object_names.h"
#include "formats/mapping/palette.h"
#include "formats/outline.h"
#include "formats/scenario.h"

#include <QObject>

namespace waypaint {
namespace {

void addCostImage(Imported& result, const CostImage& costs) {
    Level& level = result.level;
    const QString path = QString::fromStdString(costs.path);
    // Transparent pixels count as black.
    const QImage image = readCellImage(path).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    if (image.width() != level.grid.width || image.height() != level.grid.height) {
        failIn(path, QObject::tr("the image is %1 x %2, but the level is %3 x %4")
                         .arg(image.width())
                         .arg(image.height())
                         .arg(level.grid.width)
                         .arg(level.grid.height));
    }
    orFailIn(path, navlib::checkSize(level.grid, std::ssize(level.layers) + 1));
    const bool taken = navlib::indexOfName(level.layers, "Cost") >= 0;
    CostLayer& layer = level.addLayer(taken ? "Cost image" : "Cost", costs.high - costs.low);
    std::vector<std::uint8_t> row(static_cast<std::size_t>(image.width()));
    for (int y = 0; y < image.height(); ++y) {
        std::ranges::transform(std::span(reinterpret_cast<const QRgb*>(image.constScanLine(y)), row.size()),
                               row.begin(),
                               [](QRgb pixel) { return static_cast<std::uint8_t>(qGray(pixel)); });
        layer.painted.write({0, y, image.width(), 1}, row);
    }
    for (int floor = 1; floor < level.grid.floors; ++floor)
        layer.painted.setFloor(floor, layer.painted.floor(0));
    // A terrain that costs what the ground does, such as Moving AI's swamp, goes on doing so.
    for (TerrainType& terrain : level.terrains)
        terrain.cost = terrain.cost == 1 ? costs.low : terrain.cost;
    result.notes << QObject::tr("Cost layer '%1': from %2 for black to %3 for white.")
                        .arg(QString::fromStdString(layer.name), numberText(costs.low),
                             numberText(costs.high));
}

void addScenario(Imported& result, const Mapping& mapping) {
    Level& level = result.level;
    const std::vector<ScenarioRow> rows = readScenario(QString::fromStdString(mapping.scenario), level.grid);
    const std::size_t count = mapping.maxRoutes > 0
                                  ? std::min(rows.size(), static_cast<std::size_t>(mapping.maxRoutes))
                                  : rows.size();
    if (count > navlib::kMaxObjects) {
        failIn(QString::fromStdString(mapping.scenario),
               QObject::tr("its %1 rows are more than the limit of %2 routes; take fewer with --max-routes")
                   .arg(count)
                   .arg(navlib::kMaxObjects));
    }
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = (i + 1) * rows.size() / count - 1;
        level.routes.push_back({.name = "Scenario " + std::to_string(row + 1),
                                .colour = distinctColour(i),
                                .from = rows[row].start,
                                .to = rows[row].goal});
    }
    result.notes << QObject::tr("Routes: %1 of the scenario's %2.")
                        .arg(count)
                        .arg(counted(rows.size(), QT_TRANSLATE_N_NOOP("counted", "row")));
}

void makeAbsolute(std::string& path) {
    if (!path.empty())
        path = absolutePath(QString::fromStdString(path)).toStdString();
}

} // namespace

Imported importLevel(const QString& path, const Mapping& mapping) {
    const SourceMap map = readSourceMap(path, mapping);
    Mapping chosen = mapping;
    const bool isOwnCostImage =
        mapping.costImage &&
        absolutePath(QString::fromStdString(mapping.costImage->path)) == absolutePath(path);
    if (chosen.rules.empty() && !isOwnCostImage) {
        if (map.plainRules.empty()) {
            throw MappingNeeded(QObject::tr("%1: it does not say which cells are walls. The choices:%2")
                                    .arg(path, describeChoices(listChoices(map)))
                                    .toStdString());
        }
        chosen.rules = map.plainRules;
    }
    return importLevel(map, std::move(chosen));
}

Imported importLevel(const SourceMap& map, Mapping mapping) {
    Imported result = applyRules(map, mapping);
    Profile& profile = result.level.profiles.front();
    profile.size = mapping.size;
    profile.moves = mapping.moves;
    profile.corners = mapping.corners;
    profile.wallCost = mapping.wallCost;
    profile.wallRange = mapping.wallRange;
    result.level.pay = mapping.pay;
    if (mapping.diagonal) {
        result.level.metric = navlib::Metric::Custom;
        result.level.diagonal = *mapping.diagonal;
    }
    if (mapping.costImage) {
        addCostImage(result, *mapping.costImage);
        makeAbsolute(mapping.costImage->path);
    }
    if (!mapping.scenario.empty())
        addScenario(result, mapping);
    makeAbsolute(mapping.scenario);
    result.files = map.files;
    result.files << absolutePath(map.path) << QString::fromStdString(mapping.scenario)
                 << QString::fromStdString(mapping.costImage ? mapping.costImage->path : "");
    result.files.removeAll(QString());
    mapping.level = map.level.toStdString();
    mapping.levelId = map.levelId.toStdString();
    validateLevel(result.level, map.path);
    const auto record = std::make_shared<const Level>(std::move(result.level));
    result.level = withUniqueMarkerNames(*record);
    result.level.source =
        Source{absolutePath(map.path).toStdString(), std::move(mapping), record, {}, map.worldPosition,
               placeMaps(map, result.pixelGrid)};
    return result;
}

} // namespace waypaint
