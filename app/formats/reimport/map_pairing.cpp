#include "formats/reimport/map_pairing.h"

#include "formats/io/files.h"
#include "formats/mapping/object_names.h"
#include "formats/reimport/shift.h"
#include "level/objects.h"
#include "level/resize.h"

#include <QObject>

#include <set>

namespace waypaint {
namespace {

// Shares of a map's content that differ.
constexpr double kTouchedUp = 0.1;
constexpr double kRedrawn = 0.5;

/// The map's cells and markers, as if it had been imported alone.
Level cutOut(Level level, const PlacedMap& map) {
    level.doors.clear();
    level.zones.clear();
    level.links.clear();
    level.routes.clear();
    shiftObjectFloors(level, -map.floor);
    level.grid.floors = map.floors;
    std::erase_if(level.markers, [&](const Marker& marker) { return !level.grid.contains(marker.cell); });
    forEachPlane(level, [&](auto& plane) {
        for (int floor = 0; floor < map.floors; ++floor)
            plane.setFloor(floor, plane.floor(map.floor + floor));
    });
    resizeLevel(level, map.area);
    for (Marker& marker : level.markers) {
        if (!isTileId(marker.id))
            marker.id.erase(0, marker.id.find_last_of(":/") + 1);
    }
    return level;
}

/// The maps of one import, and which of them are still to be paired.
struct MapSet {
    MapSet(const Level& imported, std::vector<PlacedMap> all) : maps(std::move(all)) {
        for (const PlacedMap& map : maps) {
            unpaired.insert(levels.size());
            levels.push_back(cutOut(imported, map));
        }
    }

    std::optional<std::size_t> unpairedCalled(const std::string& name) const {
        const auto found = std::ranges::find(unpaired, name, [&](std::size_t i) { return maps[i].name; });
        return found == unpaired.end() ? std::nullopt : std::optional(*found);
    }

    std::vector<PlacedMap> maps;
    std::vector<Level> levels;
    std::set<std::size_t> unpaired;
};

/// Tiled knows a map by its file's name alone. That changes in a rename and, where a pattern places the
/// maps, in every move, so a name holds only if the content does not speak against it.
class MapMatcher {
public:
    MapMatcher(MapSet& old, MapSet& fresh) : old_(old), fresh_(fresh) {}

    void pair(std::size_t old, std::size_t fresh) {
        pairs[old] = fresh;
        old_.unpaired.erase(old);
        fresh_.unpaired.erase(fresh);
    }

    void run() {
        pairWhere(
            [&](auto o, auto f) { return !old_.maps[o].id.empty() && old_.maps[o].id == fresh_.maps[f].id; });
        pairWhere([&](auto o, auto f) { return areNamesakes(o, f) && difference(o, f) == 0; });
        while (pairWhere([&](auto o, auto f) { return areNamesakes(o, f) && !isNameInDoubt(o, f); }) ||
               pairWhere([&](auto o, auto f) { return isPlainlySame(o, f); })) {
        }
        pairWhere([&](auto o, auto f) {
            return old_.maps[o].position == fresh_.maps[f].position && difference(o, f) <= kRedrawn &&
                   !fresh_.unpairedCalled(old_.maps[o].name) && !old_.unpairedCalled(fresh_.maps[f].name);
        });
    }

    std::map<std::size_t, std::size_t> pairs;

private:
    /// Whether it paired any.
    template <class Test> bool pairWhere(const Test& test) {
        const std::size_t count = pairs.size();
        for (const std::size_t old : std::set(old_.unpaired)) {
            const auto found = std::ranges::find_if(fresh_.unpaired, [&](auto f) { return test(old, f); });
            if (found != fresh_.unpaired.end())
                pair(old, *found);
        }
        return pairs.size() > count;
    }

    bool haveIds(std::size_t o, std::size_t f) const {
        return !old_.maps[o].id.empty() && !fresh_.maps[f].id.empty();
    }

    bool areNamesakes(std::size_t o, std::size_t f) const {
        return !haveIds(o, f) && old_.maps[o].name == fresh_.maps[f].name;
    }

    double difference(std::size_t o, std::size_t f) {
        const auto [entry, isNew] = differences_.try_emplace({o, f}, 1);
        if (isNew && !haveIds(o, f))
            entry->second = shareThatDiffers(old_.levels[o], fresh_.levels[f]);
        return entry->second;
    }

    template <class Test> static bool anyOther(const MapSet& set, std::size_t one, const Test& test) {
        return std::ranges::any_of(set.unpaired,
                                   [&](std::size_t other) { return other != one && test(other); });
    }

    bool isNameInDoubt(std::size_t o, std::size_t f) {
        const double own = difference(o, f);
        return anyOther(old_, o, [&](auto other) { return 2 * difference(other, f) < own; }) ||
               (own > kRedrawn &&
                anyOther(fresh_, f, [&](auto other) { return difference(o, other) <= kTouchedUp; }));
    }

    bool isPlainlySame(std::size_t o, std::size_t f) {
        const double own = difference(o, f);
        if (own > kTouchedUp ||
            anyOther(old_, o, [&](auto other) { return difference(other, f) <= 3 * own; }) ||
            anyOther(fresh_, f, [&](auto other) { return difference(o, other) <= 3 * own; }))
            return false;
        // It may be a copy, unless another map accounts for the file that has the old name.
        const auto namesake = fresh_.unpairedCalled(old_.maps[o].name);
        return !namesake ||
               anyOther(old_, o, [&](auto other) { return difference(other, *namesake) <= kTouchedUp; });
    }

    MapSet& old_;
    MapSet& fresh_;
    std::map<std::pair<std::size_t, std::size_t>, double> differences_;
};

/// An import of one LDtk level counts as a world of one, beside an import of its world.
std::vector<PlacedMap> mapsOf(const Source& source, const Source& other) {
    const Mapping& mapping = source.mapping;
    const auto isItsLevel = [&](const PlacedMap& map) {
        return mapping.levelId.empty() || map.id.empty() ? map.name == mapping.level
                                                         : map.id == mapping.levelId;
    };
    if (!source.maps.empty() || std::ranges::none_of(other.maps, isItsLevel))
        return source.maps;
    const navlib::Grid& grid = source.imported->grid;
    return {{mapping.level, mapping.levelId, grid.bounds(), 0, grid.floors, source.worldPosition}};
}

void settleShift(MapFate& fate, const Level& old, const Level& fresh, std::optional<Cell> answer) {
    SourceShift within{answer.value_or(Cell{})};
    if (!answer && shareThatDiffers(old, fresh) > 0)
        within = findShift({old, fate.old.position}, {fresh, fate.fresh->position}, fate.fresh->infinite);
    fate.shift = within.likeliest + topLeftOf(fate.fresh->area) - topLeftOf(fate.old.area);
    fate.choices = std::move(within.choices);
}

} // namespace

Cell MapPairing::mainShift() const {
    const auto rank = [](const MapFate& fate) {
        const bool stayed = fate.fresh && fate.fresh->position == fate.old.position;
        return std::tuple(fate.fresh.has_value(), stayed,
                          stayed && fate.fresh->area.area() == fate.old.area.area(), fate.old.area.area());
    };
    return std::ranges::max_element(fates, {}, rank)->shift;
}

std::optional<MapPairing> pairMaps(const Source& before, const Source& after,
                                   const ReimportAnswers& answers) {
    const QString path = QString::fromStdString(after.path);
    MapSet old(*before.imported, mapsOf(before, after));
    MapSet fresh(*after.imported, mapsOf(after, before));
    const auto require = [&](const MapSet& set, const std::string& name) {
        const std::optional<std::size_t> index = set.unpairedCalled(name);
        if (!index)
            failIn(path, (&set == &old ? QObject::tr("it had no map named '%1' at the last import")
                                       : QObject::tr("it has no map named '%1'"))
                             .arg(QString::fromStdString(name)));
        return *index;
    };
    for (const auto& [name, shift] : answers.mapShifts)
        require(fresh, name);
    MapMatcher matcher(old, fresh);
    for (const auto& [from, to] : answers.renamedMaps)
        matcher.pair(require(old, from), require(fresh, to));
    if (old.maps.empty() || fresh.maps.empty())
        return std::nullopt;
    if (answers.shift && fresh.maps.size() > 1)
        failIn(path, QObject::tr("it has several maps, so say whose content has moved: --shift MAP=X,Y"));
    matcher.run();

    MapPairing pairing;
    for (const PlacedMap& map : old.maps)
        pairing.fates.push_back({map});
    for (const auto& [o, f] : matcher.pairs) {
        pairing.fates[o].fresh = fresh.maps[f];
        const auto answer = answers.mapShifts.find(fresh.maps[f].name);
        settleShift(pairing.fates[o], old.levels[o], fresh.levels[f],
                    answer != answers.mapShifts.end() ? answer->second : answers.shift);
    }
    for (const std::size_t index : fresh.unpaired)
        pairing.added.push_back(fresh.maps[index]);
    return pairing;
}

} // namespace waypaint
