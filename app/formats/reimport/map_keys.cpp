#include "formats/reimport/map_keys.h"

#include "level/parts.h"

namespace waypaint {
namespace {

/// In falling order, so that a name comes before any that it begins with.
using MapNames = std::map<std::string, std::string, std::greater<>>;

/// As an id begins with it. There, '@' would mark an object made of tiles.
std::string idStartOf(std::string map) {
    std::ranges::replace(map, '@', '_');
    return Id(kSourceIdPrefix) + map + '/';
}

/// A map's name may hold slashes, so the longest that fits is the one.
Id renamedId(Id id, const MapNames& names) {
    for (const auto& [from, to] : names) {
        const bool begins = id.starts_with(idStartOf(from));
        // A zone made of tiles has its map's name after its layer's id.
        const std::size_t scope = id.find('@' + from + '/');
        if (scope != Id::npos)
            id.replace(scope + 1, from.size(), to);
        if (begins)
            id.replace(0, idStartOf(from).size(), idStartOf(to));
        if (begins || scope != Id::npos)
            break;
    }
    return id;
}

const std::string& keyOfMap(const PlacedMap& map) { return map.key.empty() ? map.name : map.key; }

} // namespace

Source withLastingKeys(Source fresh, const MapPairing& pairing) {
    std::vector<PlacedMap> keyed;
    NamePool keys;
    for (const MapFate& fate : pairing.fates) {
        keys.take(keyOfMap(fate.old));
        // A map that cannot be recognised may still be the one that has its name.
        if (fate.fresh || navlib::indexOfName(pairing.added, fate.old.name) >= 0)
            keyed.push_back({.name = fate.fresh.value_or(fate.old).name, .key = keyOfMap(fate.old)});
    }
    for (const PlacedMap& map : pairing.added) {
        if (navlib::indexOfName(keyed, map.name) < 0)
            keyed.push_back({.name = map.name, .key = keys.take(map.name)});
    }
    return withKeysOf(std::move(fresh), keyed);
}

Source withKeysOf(Source fresh, const std::vector<PlacedMap>& keyed) {
    MapNames keys;
    for (PlacedMap& map : fresh.maps) {
        const int index = navlib::indexOfName(keyed, map.name);
        keys[map.name] = index < 0 ? map.name : keyOfMap(itemAt(keyed, index));
        map.key = keys[map.name] == map.name ? "" : keys[map.name];
    }
    if (std::ranges::all_of(fresh.maps, [](const PlacedMap& map) { return map.key.empty(); }))
        return fresh;
    Level level = *fresh.imported;
    const auto rekey = [&](auto&... lists) {
        (std::ranges::for_each(lists, [&](auto& object) { object.id = renamedId(object.id, keys); }), ...);
    };
    rekey(level.markers, level.links, level.doors, level.zones, level.routes);
    fresh.imported = std::make_shared<const Level>(std::move(level));
    return fresh;
}

} // namespace waypaint
