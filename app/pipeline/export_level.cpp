#include "pipeline/export_level.h"

#include "formats/io/files.h"
#include "formats/outputs.h"
#include "formats/writers/tiled_map.h"
#include "pipeline/export_costs.h"
#include "pipeline/export_json.h"
#include "pipeline/export_nav.h"
#include "pipeline/sight_layers.h"

#include <QObject>

namespace waypaint {
namespace {

bool isTable(const QString& suffix) { return suffix == "csv" || suffix == "tsv"; }
bool isImage(const QString& suffix) { return suffix == "png" || suffix == "pgm"; }

} // namespace

bool holdsOneProfileAndFloor(const QString& path) {
    return isTable(suffixOf(path)) || isImage(suffixOf(path));
}

void ExportOptions::poll() const {
    if (abandoned && abandoned())
        throw UserError(QObject::tr("The export was cancelled.").toStdString());
}

QStringList exportLevel(const Level& level, const QString& path, const ExportOptions& options) {
    refuseToReplace(path, level);
    const QString suffix = suffixOf(path);
    if (isTable(suffix))
        return {exportCostTable(level, path, options)};
    if (isImage(suffix))
        return {exportCostImage(level, path, options)};
    if (suffix == "tmx")
        return {QObject::tr("The map's tiles are in %1.")
                    .arg(writeTiledMap(withSightPainted(level), path, options.hooks()))};
    if (suffix == "json")
        streamFile(path, [&](const ByteSink& sink) { streamEngineJson(level, sink); }, options.hooks());
    else if (suffix == "nav")
        exportNav(level, path, options.hooks());
    else
        failIn(path, QObject::tr("the name must end in .json, .tmx, .csv, .tsv, .png, .pgm or .nav"));
    return {};
}

} // namespace waypaint
