#include "formats/import.h"
#include "formats/io/files.h"
#include "formats/ldtk/layers.h"
#include "formats/readers/readers.h"

#include <QFileInfo>

namespace waypaint {
namespace {

struct LdtkLevel {
    JsonIn json;
    QString world;
    QString name; ///< With its world before it, if another world has a level of the same name.
    bool placed;  ///< Its world lays levels out by position, and not in a row.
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

SourceLayer backgroundOf(const JsonIn& level, const QString& projectPath) {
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
                         .placement = QTransform(scale.x, 0, 0, scale.y, corner.x, corner.y)}}};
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
    JsonIn level = chosen.json;
    if (chosen.placed)
        map.worldPosition = {level["worldX"].number(0), level["worldY"].number(0)};
    if (!level["layerInstances"]) {
        const QString path = resolvePath(level["externalRelPath"].string(), map.path);
        if (!QFileInfo(path).isFile())
            failIn(map.path, "the file of level '" + chosen.name + "' is missing: " + path);
        map.files << path;
        level = JsonIn::load(path);
    }
    const double side = project["defaultGridSize"] ? project["defaultGridSize"].numberIn(1, 1e6) : 16;
    const auto cells = [&](const char* key) {
        return static_cast<int>(std::ceil(level[key].integer() / side));
    };
    map.grid = {cells("pxWid"), cells("pxHei"), {side, side}};
    std::size_t totalCells = 0;
    for (const JsonIn& instance : level["layerInstances"].items())
        map.layers.push_back(readLdtkLayer(instance, project, totalCells));
    if (level["bgRelPath"] && level["__bgPos"])
        map.layers.push_back(backgroundOf(level, map.path));
    std::ranges::reverse(map.layers);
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
