#include "formats/tiled/terrain_sets.h"

#include <QVariant>

namespace waypaint {
namespace {

QStringList terrainNames(const JsonIn& list) {
    QStringList names;
    for (const JsonIn& terrain : list.items()) {
        const QString name = terrain["name"].string({});
        names << (name.isEmpty() ? "Terrain " + QString::number(names.size() + 1) : name);
    }
    return names;
}

/// `marks` has a number for each corner or side, in a list or between commas. `first` is that of the first
/// name, and `places` how many of the marks are in use.
void addShares(TerrainShares& shares, const JsonIn& marks, const QStringList& names, int first, int places) {
    TerrainShares own;
    for (const QString& mark : marks.raw().toVariant().toStringList().join(',').split(',')) {
        bool isNumber = false;
        if (const qsizetype index = qsizetype{mark.toInt(&isNumber)} - first;
            isNumber && index >= 0 && index < names.size())
            own[names[index]] += 1.0 / places;
    }
    for (const auto& [name, share] : own.asKeyValueRange())
        shares[name] = std::max(shares[name], share);
}

} // namespace

std::map<std::uint32_t, TerrainShares> readTerrainSets(const JsonIn& tileset) {
    std::map<std::uint32_t, TerrainShares> tiles;
    const auto sharesOf = [&](const JsonIn& id) -> TerrainShares& {
        return tiles[static_cast<std::uint32_t>(id.integer())];
    };
    for (const JsonIn& set : tileset["wangsets"].items()) {
        const QStringList names = terrainNames(set["colors"]);
        const int places = set["type"].string("mixed") == "mixed" ? 8 : 4;
        for (const JsonIn& tile : set["wangtiles"].items())
            addShares(sharesOf(tile["tileid"]), tile["wangid"], names, 1, places);
    }
    if (const QStringList names = terrainNames(tileset["terrains"]); tileset["tiles"].raw().isArray()) {
        for (const JsonIn& tile : tileset["tiles"].items())
            addShares(sharesOf(tile["id"]), tile["terrain"], names, 0, 4);
    }
    return tiles;
}

} // namespace waypaint
