#include "formats/grid_geometry.h"
#include "formats/io/files.h"
#include "formats/readers/readers.h"
#include "formats/readers/world_layout.h"
#include "formats/tiled/document.h"
#include "formats/tiled/world_floors.h"

#include <QDir>
#include <QObject>
#include <QRegularExpression>

namespace waypaint {
namespace {

struct PlacedMapFile {
    QString path;
    QPointF position; ///< Of its top left on the screen.
};

void addMatchingFiles(const JsonIn& pattern, std::vector<PlacedMapFile>& files) {
    const QRegularExpression names(pattern["regexp"].string());
    if (names.captureCount() != 2)
        pattern["regexp"].fail(
            QObject::tr("must be a regular expression that captures two numbers, x and y"));
    for (const QFileInfo& file : QFileInfo(pattern.file()).dir().entryInfoList(QDir::Files, QDir::Name)) {
        const QRegularExpressionMatch match = names.match(file.fileName());
        if (!match.hasMatch() ||
            !QStringList{"tmx", "tmj", "json", "xml"}.contains(suffixOf(file.fileName())))
            continue;
        const auto along = [&](int capture, const char* multiplier, const char* offset) {
            return match.captured(capture).toInt() * pattern[multiplier].number(1) +
                   pattern[offset].number(0);
        };
        files.push_back({resolvePath(file.fileName(), pattern.file()),
                         {along(1, "multiplierX", "offsetX"), along(2, "multiplierY", "offsetY")}});
    }
}

std::vector<PlacedMapFile> mapFilesOf(const JsonIn& world) {
    std::vector<PlacedMapFile> files = world["maps"].list([](const JsonIn& entry) {
        return PlacedMapFile{resolvePath(entry["fileName"].string(), entry.file()),
                             {entry["x"].number(0), entry["y"].number(0)}};
    });
    for (const JsonIn& pattern : world["patterns"].items())
        addMatchingFiles(pattern, files);
    return files;
}

bool haveLikeCells(const navlib::Grid& one, const navlib::Grid& other) {
    return one.cellSize == other.cellSize && one.hexSide == other.hexSide &&
           isPointy(one.shape) == isPointy(other.shape) && isFlat(one.shape) == isFlat(other.shape);
}

/// Tiled's ids are unique only within a map.
void qualifyIds(SourceMap& map, QString name) {
    const QString prefix = name.replace('@', '_') + '/';
    const auto qualify = [&](QString& id) { id = id.isEmpty() ? id : prefix + id; };
    for (SourceLayer& layer : map.layers) {
        qualify(layer.id);
        for (SourceObject& object : layer.objects) {
            qualify(object.id);
            std::ranges::for_each(object.targets, qualify);
        }
    }
}

} // namespace

SourceMap readTiledWorld(const QString& path, const Mapping& mapping) {
    SourceMap world{.path = path, .suggestsFloors = true, .fixedCoordinates = true};
    std::vector<WorldPart> parts;
    std::size_t totalCells = 0;
    for (const PlacedMapFile& file : mapFilesOf(JsonIn::load(path))) {
        if (world.files.contains(file.path)) // Tiled goes by its first place too.
            continue;
        const QString fileName = relativePath(file.path, path);
        world.files << file.path;
        // Tiled passes over it without a word, so worlds keep such entries for years.
        if (!QFileInfo(file.path).isFile()) {
            world.notes << QObject::tr("Left out: the map '%1', whose file is missing.").arg(fileName);
            continue;
        }
        SourceMap map = readTiledMap(loadTiledDocument(file.path), mapping.floors);
        const QString stem = fileName.section('.', 0, -2);
        const QString name = std::ranges::count(parts, stem, &WorldPart::name) == 0 ? stem : fileName;
        for (const SourceLayer& layer : map.layers) {
            if (!layer.cells.empty())
                reserveLayerCells(path, layer.grid, totalCells);
        }
        if (parts.empty())
            world.diamond = map.diamond;
        else if (!haveLikeCells(map.grid, parts.front().map.grid) || map.diamond != world.diamond)
            failIn(path, QObject::tr("'%1' differs from the first map in its orientation or its tiles' size")
                             .arg(fileName));
        world.offersFloors = world.offersFloors || map.offersFloors;
        world.suggestsFloors = world.suggestsFloors && map.suggestsFloors == map.offersFloors;
        qualifyIds(map, name);
        const QRectF area = boxRound(map.grid, map.grid.bounds());
        const QPointF corner = world.toWorld().inverted().map(file.position + toQPoint(map.worldPosition));
        parts.push_back({name, std::move(map), area, corner});
    }
    if (parts.empty())
        failIn(path,
               QObject::tr(
                   "the world has no map: it lists none that exists, and no file beside it fits a pattern"));
    joinFloorsByName(world, parts);
    WorldLayout layout(world);
    for (WorldPart& part : parts)
        layout.add(std::move(part));
    world.suggestsFloors = world.suggestsFloors && world.offersFloors;
    world.notes.prepend(QObject::tr("Joined %1, with walls where there is none.")
                            .arg(counted(parts.size(), QT_TRANSLATE_N_NOOP("counted", "map"))));
    return world;
}

} // namespace waypaint
