#include "pipeline/export_level.h"

#include "formats/io/files.h"
#include "formats/writers/tiled_map.h"
#include "pipeline/export_costs.h"
#include "pipeline/export_json.h"
#include "pipeline/export_nav.h"

#include <QFileInfo>

namespace waypaint {

void ExportOptions::poll() const {
    if (abandoned && abandoned())
        throw UserError("The export was cancelled.");
}

void refuseToReplaceInputs(const Level& level, const QString& path) {
    std::vector<std::string> inputs;
    if (level.reference)
        inputs.push_back(level.reference->path);
    if (level.source)
        inputs.push_back(level.source->path);
    if (level.source && level.source->mapping.costImage)
        inputs.push_back(level.source->mapping.costImage->path);
    for (const std::string& input : inputs) {
        if (QFileInfo::exists(path) && QFileInfo(QString::fromStdString(input)) == QFileInfo(path))
            failIn(path, "the level was made from this file; name another for the output");
    }
}

QStringList exportLevel(const Level& level, const QString& path, const ExportOptions& options) {
    refuseToReplaceInputs(level, path);
    const QString suffix = suffixOf(path);
    if (suffix == "csv" || suffix == "tsv")
        return {exportCostTable(level, path, options)};
    if (suffix == "png" || suffix == "pgm")
        return {exportCostImage(level, path, options)};
    if (suffix == "tmx")
        return {"The map's tiles are in " + writeTiledMap(level, path, options.hooks()) + "."};
    if (suffix == "json")
        streamFile(path, [&](const ByteSink& sink) { streamEngineJson(level, sink); }, options.hooks());
    else if (suffix == "nav")
        exportNav(level, path, options.hooks());
    else
        failIn(path, "the name must end in .json, .tmx, .csv, .tsv, .png, .pgm or .nav");
    return {};
}

} // namespace waypaint
