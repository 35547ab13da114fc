#include "formats/tiled/world_floors.h"

#include "formats/io/files.h"
#include "formats/mapping/name_hints.h"
#include "formats/number_text.h"
#include "level/parts.h"

#include <navlib/world_limits.h>

#include <QObject>

#include <ranges>

namespace waypaint {
namespace {

/// The map's floors, with ids that are the same in every map.
std::vector<SourceFloor> floorsByName(const SourceMap& map) {
    std::vector<SourceFloor> floors = map.floors;
    NamePool ids;
    for (SourceFloor& floor : floors)
        floor.id =
            QString::fromStdString(ids.take("group:" + floor.name.simplified().toLower().toStdString()));
    return floors;
}

/// The number of floors if it is not among them.
int numberOfFloor(const std::vector<SourceFloor>& floors, const SourceFloor& floor) {
    return static_cast<int>(std::ranges::find(floors, floor.id, &SourceFloor::id) - floors.begin());
}

/// A new floor goes under the next higher one of its map, or else on top.
void addNewFloors(std::vector<SourceFloor>& floors, const std::vector<SourceFloor>& own) {
    int above = countOf(floors);
    for (const SourceFloor& floor : std::views::reverse(own)) {
        if (const int known = numberOfFloor(floors, floor); known < countOf(floors))
            above = known;
        else
            floors.insert(floors.begin() + above, floor);
    }
}

int groundFloorOf(const std::vector<SourceFloor>& floors) {
    const auto found = std::ranges::find_if_not(floors, namesACellar, &SourceFloor::name);
    return found == floors.end() ? countOf(floors) - 1 : static_cast<int>(found - floors.begin());
}

} // namespace

void joinFloorsByName(SourceMap& world, std::span<WorldPart> parts) {
    for (const WorldPart& part : parts) {
        addNewFloors(world.floors, floorsByName(part.map));
        if (countOf(world.floors) > navlib::kMaxFloors)
            failIn(world.path, QObject::tr("its maps' groups have more names than the limit of %1 floors")
                                   .arg(navlib::kMaxFloors));
    }
    if (world.floors.empty())
        world.floors.emplace_back();
    const int ground = groundFloorOf(world.floors);
    std::size_t ungrouped = 0;
    for (WorldPart& part : parts) {
        part.floors.clear();
        for (const SourceFloor& floor : floorsByName(part.map))
            part.floors.push_back(numberOfFloor(world.floors, floor));
        if (part.floors.empty()) {
            part.floors = {ground};
            ++ungrouped;
        }
    }
    if (ungrouped > 0 && world.floors.size() > 1)
        world.notes << QObject::tr("Put %1 with no groups on the floor '%2'.")
                           .arg(counted(ungrouped, QT_TRANSLATE_N_NOOP("counted", "map")),
                                itemAt(world.floors, ground).name);
}

} // namespace waypaint
