#include "formats/import.h"
#include "formats/io/files.h"
#include "formats/ldtk/layers.h"
#include "formats/readers/readers.h"
#include "formats/readers/world_layout.h"

#include <QFileInfo>
#include <QObject>

#include <map>

namespace waypaint {
namespace {

struct LdtkLevel {
    JsonIn json;
    QString world;
    QString name; ///< With its world before it, if another world has a level of the same name.
    bool placed;  ///< Its world lays levels out by position, and not in a row.
    QRectF box;   ///< In its world.

    int depth() const { return json["worldDepth"].integer(0); }
    /// Empty in projects from before LDtk 1.0.
    QString id() const { return json["iid"].string({}); }
};

std::vector<LdtkLevel> levelsOf(const JsonIn& project) {
    std::vector<LdtkLevel> levels;
    QHash<QString, int> uses;
    const auto add = [&](const JsonIn& owner, const QString& world) {
        const QString layout = owner["worldLayout"].string({});
        const bool placed = !layout.startsWith("Linear");
        QPointF next;
        for (const JsonIn& level : owner["levels"].items()) {
            const QRectF box(placed ? QPointF(level["worldX"].number(0), level["worldY"].number(0)) : next,
                             QSizeF(level["pxWid"].number(0), level["pxHei"].number(0)));
            next = layout == "LinearVertical" ? box.bottomLeft() : box.topRight();
            levels.push_back({level, world, level["identifier"].string(), placed, box});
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

/// What a mapping calls all the levels of this one's world.
QString wholeWorldName(const std::vector<LdtkLevel>& levels, const LdtkLevel& level) {
    return levels.front().world == levels.back().world ? QString("*") : level.world + '*';
}

QStringList choicesAmong(const std::vector<LdtkLevel>& levels) {
    QStringList names;
    QStringList worlds;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        names << levels[i].name;
        if (i > 0 && levels[i].world == levels[i - 1].world)
            worlds << wholeWorldName(levels, levels[i]);
    }
    worlds.removeDuplicates();
    return names + worlds;
}

LdtkLevel chooseLevel(const JsonIn& project, const std::vector<LdtkLevel>& levels, const QString& wanted) {
    if (levels.empty())
        failIn(project.file(), QObject::tr("the project has no levels"));
    if (wanted.isEmpty() && levels.size() == 1)
        return levels.front();
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const LdtkLevel& level : levels) {
            if (QStringList{level.name, level.world + level.name}.contains(wanted, sensitivity))
                return level;
        }
    }
    QString message = QObject::tr("%1: %2. The choices:")
                          .arg(project.file(),
                               (wanted.isEmpty() ? QObject::tr("it has several levels")
                                                 : QObject::tr("no single level is named '%1'").arg(wanted)));
    for (const QString& name : choicesAmong(levels))
        message += "\n  " + name + (name.endsWith('*') ? QObject::tr(" (the whole world)") : "");
    throw LevelNeeded(message.toStdString());
}

LdtkLevel rememberedLevel(const JsonIn& project, const std::vector<LdtkLevel>& levels,
                          const Mapping& mapping) {
    const auto found = std::ranges::find(levels, QString::fromStdString(mapping.levelId), &LdtkLevel::id);
    if (found == levels.end())
        failIn(project.file(),
               QObject::tr(
                   "the level that was imported as '%1' has been deleted. If another has taken its place, "
                   "say which with waypaint-cli reimport --renamed %1=NAME")
                   .arg(QString::fromStdString(mapping.level)));
    return *found;
}

SourceLayer backgroundOf(const JsonIn& level, const QString& projectPath) {
    const JsonIn place = level["__bgPos"];
    const std::vector<double> crop =
        place["cropRect"].list([](const JsonIn& number) { return number.numberIn(-1e6, 1e6); });
    if (crop.size() != 4)
        place.fail(QObject::tr("its cropRect must hold four numbers"));
    const navlib::Point corner = place["topLeftPx"].point();
    const navlib::Point scale = place["scale"].point();
    return {.kind = SourceLayer::Kind::Picture,
            .traits = {.name = "Background image"},
            .sprites = {{.image = resolvePath(level["bgRelPath"].string(), projectPath),
                         .area = QRectF(crop[0], crop[1], crop[2], crop[3]).toRect(),
                         .placement = QTransform(scale.x, 0, 0, scale.y, corner.x, corner.y)}}};
}

/// The level itself, and those of its world that lie over or under it.
std::vector<LdtkLevel> stackOf(const std::vector<LdtkLevel>& levels, const LdtkLevel& chosen) {
    std::vector<LdtkLevel> stack{chosen};
    std::ranges::copy_if(levels, std::back_inserter(stack), [&](const LdtkLevel& level) {
        return chosen.placed && level.world == chosen.world && level.depth() != chosen.depth() &&
               level.box.intersects(chosen.box);
    });
    return stack;
}

/// With its layers, which may be in a file of their own.
JsonIn wholeLevel(const LdtkLevel& level, SourceMap& map) {
    if (level.json["layerInstances"])
        return level.json;
    const QString path = resolvePath(level.json["externalRelPath"].string(), map.path);
    if (!QFileInfo(path).isFile())
        failIn(map.path, QObject::tr("the file of level '%1' is missing: %2").arg(level.name, path));
    map.files << path;
    return JsonIn::load(path);
}

SourceMap readLdtkLevel(const JsonIn& project, const LdtkLevel& chosen) {
    SourceMap map{.path = project.file()};
    const JsonIn level = wholeLevel(chosen, map);
    const double side = project["defaultGridSize"] ? project["defaultGridSize"].numberIn(1, 1e6) : 16;
    const auto cells = [&](const char* key) {
        return static_cast<int>(std::ceil(level[key].integer() / side));
    };
    map.grid = {cells("pxWid"), cells("pxHei"), {side, side}};
    std::size_t totalCells = 0;
    for (const JsonIn& instance : level["layerInstances"].items())
        map.layers.push_back(readLdtkLayer(instance, project, totalCells));
    if (level["bgRelPath"] && level["__bgPos"])
        map.layers.push_back(backgroundOf(level, project.file()));
    std::ranges::reverse(map.layers);
    return map;
}

/// With a floor for each depth. The map's pixel 0,0 is `zero` in the world, and `mainDepth` is the floor that
/// has no id.
SourceMap joinLevels(const JsonIn& project, const std::vector<LdtkLevel>& levels, QPointF zero,
                     int mainDepth) {
    SourceMap map{.path = project.file()};
    std::map<int, int> floors; // By depth.
    for (const LdtkLevel& level : levels)
        floors[level.depth()] = 0;
    for (auto& [depth, floor] : floors) {
        floor = static_cast<int>(map.floors.size());
        map.floors.push_back({floors.size() > 1 ? "Depth " + QString::number(depth) : QString(),
                              depth == mainDepth ? QString() : "depth" + QString::number(depth)});
    }
    WorldLayout layout(map);
    for (const LdtkLevel& level : levels) {
        layout.add({level.name,
                    readLdtkLevel(project, level),
                    QRectF({}, level.box.size()),
                    level.box.topLeft() - zero,
                    {floors[level.depth()]},
                    level.id()});
    }
    return map;
}

} // namespace

bool isLdtkProject(const JsonIn& json) {
    return json.raw()["defs"].isObject() &&
           (json.raw()["levels"].isArray() || json.raw()["worlds"].isArray());
}

SourceMap readLdtk(const QString& path, const Mapping& mapping) {
    const JsonIn project = JsonIn::load(path);
    if (!isLdtkProject(project))
        failIn(path, QObject::tr("is not an LDtk project"));
    return readLdtkProject(project, mapping);
}

SourceMap readLdtkProject(const JsonIn& project, const Mapping& mapping) {
    const std::vector<LdtkLevel> levels = levelsOf(project);
    const QString wanted = QString::fromStdString(mapping.level);
    std::vector<LdtkLevel> world;
    std::ranges::copy_if(levels, std::back_inserter(world), [&](const LdtkLevel& level) {
        return QStringList{wholeWorldName(levels, level), level.world + '*'}.contains(wanted,
                                                                                      Qt::CaseInsensitive);
    });
    if (!world.empty()) {
        SourceMap map = joinLevels(project, world, {}, 0);
        map.level = wholeWorldName(levels, world.front());
        map.fixedCoordinates = true;
        map.notes.prepend(QObject::tr("Joined %1, with walls where there is none.")
                              .arg(counted(world.size(), QT_TRANSLATE_N_NOOP("counted", "level"))));
        return map;
    }
    const LdtkLevel chosen = mapping.levelId.empty() ? chooseLevel(project, levels, wanted)
                                                     : rememberedLevel(project, levels, mapping);
    const std::vector<LdtkLevel> stack = stackOf(levels, chosen);
    SourceMap map = mapping.floors && stack.size() > 1
                        ? joinLevels(project, stack, chosen.box.topLeft(), chosen.depth())
                        : readLdtkLevel(project, chosen);
    map.level = chosen.name;
    map.levelId = chosen.id();
    map.offersFloors = stack.size() > 1;
    if (chosen.placed)
        map.worldPosition = {chosen.box.x(), chosen.box.y()};
    return map;
}

QStringList listSourceLevels(const QString& path) {
    if (suffixOf(path) != "ldtk" && suffixOf(path) != "json")
        return {};
    const JsonIn project = JsonIn::load(path);
    return isLdtkProject(project) ? choicesAmong(levelsOf(project)) : QStringList();
}

} // namespace waypaint
