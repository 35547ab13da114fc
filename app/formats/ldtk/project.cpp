#include "formats/import.h"
#include "formats/io/files.h"
#include "formats/ldtk/layers.h"
#include "formats/readers/readers.h"

#include <QFileInfo>

#include <map>

namespace waypaint {
namespace {

struct LdtkLevel {
    JsonIn json;
    QString world;
    QString name; ///< With its world before it, if another world has a level of the same name.
    bool placed;  ///< Its world lays levels out by position, and not in a row.

    int depth() const { return json["worldDepth"].integer(0); }
    /// In its world.
    QRectF box() const {
        return {placed ? json["worldX"].number(0) : 0, placed ? json["worldY"].number(0) : 0,
                json["pxWid"].number(0), json["pxHei"].number(0)};
    }
};

std::vector<LdtkLevel> levelsOf(const JsonIn& project) {
    std::vector<LdtkLevel> levels;
    QHash<QString, int> uses;
    const auto add = [&](const JsonIn& owner, const QString& world) {
        for (const JsonIn& level : owner["levels"].items()) {
            levels.push_back({level, world, level["identifier"].string(),
                              !owner["worldLayout"].string({}).startsWith("Linear")});
            ++uses[levels.back().name];
        }
    };
    add(project, {});
    for (const JsonIn& world : project["worlds"].items())
        add(world, world["identifier"].string() + '/');
    for (LdtkLevel& level : levels) {
        if (uses[level.name] > 1)
            level.name.prepend(level.world);
    }
    return levels;
}

LdtkLevel chooseLevel(const JsonIn& project, const QString& wanted) {
    const std::vector<LdtkLevel> levels = levelsOf(project);
    if (levels.empty())
        failIn(project.file(), "the project has no levels");
    if (wanted.isEmpty() && levels.size() == 1)
        return levels.front();
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const LdtkLevel& level : levels) {
            if (QStringList{level.name, level.world + level.name}.contains(wanted, sensitivity))
                return level;
        }
    }
    QString message =
        project.file() + ": " +
        (wanted.isEmpty() ? "it has several levels" : "no single level is named '" + wanted + "'") +
        ". The choices:";
    for (const LdtkLevel& level : levels)
        message += "\n  " + level.name;
    throw LevelNeeded(message.toStdString());
}

SourceLayer backgroundOf(const JsonIn& level, const QString& projectPath, QPointF offset) {
    const JsonIn place = level["__bgPos"];
    const std::vector<double> crop =
        place["cropRect"].list([](const JsonIn& number) { return number.numberIn(-1e6, 1e6); });
    if (crop.size() != 4)
        place.fail("its cropRect must hold four numbers");
    const navlib::Point corner = place["topLeftPx"].point();
    const navlib::Point scale = place["scale"].point();
    return {.kind = SourceLayer::Kind::Picture,
            .traits = {.name = "Background image"},
            .sprites = {{.image = resolvePath(level["bgRelPath"].string(), projectPath),
                         .area = QRectF(crop[0], crop[1], crop[2], crop[3]).toRect(),
                         .placement = QTransform(scale.x, 0, 0, scale.y, offset.x() + corner.x,
                                                 offset.y() + corner.y)}}};
}

/// By depth: the level itself, and those of its world that lie over or under it.
std::map<int, std::vector<LdtkLevel>> stackOf(const JsonIn& project, const LdtkLevel& chosen) {
    std::map<int, std::vector<LdtkLevel>> stack{{chosen.depth(), {chosen}}};
    for (const LdtkLevel& level : levelsOf(project)) {
        if (chosen.placed && level.world == chosen.world && level.depth() != chosen.depth() &&
            level.box().intersects(chosen.box()))
            stack[level.depth()].push_back(level);
    }
    return stack;
}

/// With its layers, which may be in a file of their own.
JsonIn wholeLevel(const LdtkLevel& level, SourceMap& map) {
    if (level.json["layerInstances"])
        return level.json;
    const QString path = resolvePath(level.json["externalRelPath"].string(), map.path);
    if (!QFileInfo(path).isFile())
        failIn(map.path, "the file of level '" + level.name + "' is missing: " + path);
    map.files << path;
    return JsonIn::load(path);
}

/// Lowest first.
std::vector<SourceLayer> layersOf(const JsonIn& level, const JsonIn& project, QPointF corner,
                                  std::size_t& totalCells) {
    std::vector<SourceLayer> layers;
    for (const JsonIn& instance : level["layerInstances"].items())
        layers.push_back(readLdtkLayer(instance, project, corner, totalCells));
    if (level["bgRelPath"] && level["__bgPos"])
        layers.push_back(backgroundOf(level, project.file(), corner));
    std::ranges::reverse(layers);
    return layers;
}

void readFloors(const JsonIn& project, const LdtkLevel& chosen, SourceMap& map) {
    std::size_t totalCells = 0;
    for (const auto& [depth, levels] : stackOf(project, chosen)) {
        const LdtkLevel& first = levels.front();
        SourceFloor floor{"Depth " + QString::number(depth),
                          depth == chosen.depth() ? QString() : first.json["iid"].string(first.name)};
        for (const LdtkLevel& level : levels) {
            floor.areas.push_back(level.box().translated(-chosen.box().topLeft()));
            for (SourceLayer& layer :
                 layersOf(wholeLevel(level, map), project, floor.areas.back().topLeft(), totalCells)) {
                layer.floor = static_cast<int>(map.floors.size());
                layer.scope = level.name + '/';
                map.layers.push_back(std::move(layer));
            }
        }
        map.floors.push_back(std::move(floor));
    }
}

} // namespace

bool isLdtkProject(const JsonIn& json) {
    return json.raw()["defs"].isObject() &&
           (json.raw()["levels"].isArray() || json.raw()["worlds"].isArray());
}

SourceMap readLdtk(const QString& path, const Mapping& mapping) {
    const JsonIn project = JsonIn::load(path);
    if (!isLdtkProject(project))
        failIn(path, "is not an LDtk project");
    return readLdtkProject(project, mapping);
}

SourceMap readLdtkProject(const JsonIn& project, const Mapping& mapping) {
    const LdtkLevel chosen = chooseLevel(project, QString::fromStdString(mapping.level));
    SourceMap map{.path = project.file(), .level = chosen.name};
    const JsonIn level = wholeLevel(chosen, map);
    map.worldPosition = {chosen.box().x(), chosen.box().y()};
    map.offersFloors = stackOf(project, chosen).size() > 1;
    const double side = project["defaultGridSize"] ? project["defaultGridSize"].numberIn(1, 1e6) : 16;
    const auto cells = [&](const char* key) {
        return static_cast<int>(std::ceil(level[key].integer() / side));
    };
    map.grid = {cells("pxWid"), cells("pxHei"), {side, side}};
    std::size_t totalCells = 0;
    if (mapping.floors && map.offersFloors)
        readFloors(project, chosen, map);
    else
        map.layers = layersOf(level, project, {}, totalCells);
    return map;
}

QStringList listSourceLevels(const QString& path) {
    QStringList names;
    if (suffixOf(path) != "ldtk" && suffixOf(path) != "json")
        return names;
    if (const JsonIn project = JsonIn::load(path); isLdtkProject(project)) {
        for (const LdtkLevel& level : levelsOf(project))
            names << level.name;
    }
    return names;
}

} // namespace waypaint
