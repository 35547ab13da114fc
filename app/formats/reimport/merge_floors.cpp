#include "formats/reimport/merge_floors.h"

#include "formats/reimport/merge.h"
#include "level/floors.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/resize.h"

#include <QObject>

namespace waypaint {
namespace {

using FloorIds = std::vector<Id>;

FloorIds floorIdsOf(const Level& level) {
    FloorIds ids;
    for (int floor = 0; floor < level.grid.floors; ++floor)
        ids.push_back(floorId(level, floor));
    return ids;
}

/// -1 if it is not there.
int placeAmong(const FloorIds& ids, const Id& id) {
    const auto found = std::ranges::find(ids, id);
    return found == ids.end() ? -1 : static_cast<int>(found - ids.begin());
}

FloorIds sharedWith(FloorIds ids, const FloorIds& others) {
    std::erase_if(ids, [&](const Id& id) { return placeAmong(others, id) < 0; });
    return ids;
}

void setFloorId(Level& level, int floor, const Id& id) {
    level.floorLabels.resize(static_cast<std::size_t>(level.grid.floors));
    itemAt(level.floorLabels, floor).id = id;
    tidyFloorLabels(level);
}

/// A floor whose id has changed is still the same one if it has its name, or if the mapping has just begun
/// or ceased to make floors.
void adoptFloorIds(Level& ours, Level& base, const Level& theirs) {
    const FloorIds fresh = floorIdsOf(theirs);
    const Id plain = floorId(Level(), 0);
    for (int old = 0; old < base.grid.floors; ++old) {
        for (int index = 0; index < countOf(fresh); ++index) {
            const Id& id = itemAt(fresh, index);
            const Id oldId = floorId(base, old);
            const int own = placeAmong(floorIdsOf(ours), oldId);
            const bool isSame =
                floorName(base, old) == floorName(theirs, index) || oldId == plain || id == plain;
            if (!isSame || placeAmong(fresh, oldId) >= 0 || placeAmong(floorIdsOf(base), id) >= 0 ||
                placeAmong(floorIdsOf(ours), id) >= 0)
                continue;
            setFloorId(base, old, id);
            if (own >= 0)
                setFloorId(ours, own, id);
        }
    }
}

FloorIds mergedOrder(FloorIds ours, const FloorIds& base, const FloorIds& theirs) {
    // The source's order holds, unless the level has one of its own.
    const FloorIds common = sharedWith(sharedWith(theirs, base), ours);
    if (sharedWith(ours, common) == sharedWith(base, common)) {
        auto next = common.begin();
        for (Id& id : ours) {
            if (placeAmong(common, id) >= 0)
                id = *next++;
        }
    }
    // A new floor goes over the one that it follows in the source, or else under the source's lowest.
    int place = common.empty() ? countOf(ours) : placeAmong(ours, sharedWith(ours, common).front());
    for (const Id& id : theirs) {
        if (const int known = placeAmong(ours, id); known >= 0)
            place = known + 1;
        else if (placeAmong(base, id) < 0)
            ours.insert(ours.begin() + place++, id);
    }
    return ours;
}

void arrangeFloorsAs(Level& level, const FloorIds& ids) {
    for (int floor = 0; floor < countOf(ids); ++floor) {
        const int present = placeAmong(floorIdsOf(level), itemAt(ids, floor));
        if (present < 0) {
            insertFloor(level, floor);
            setFloorId(level, floor, itemAt(ids, floor));
        } else if (present != floor) {
            moveFloor(level, present, floor);
        }
    }
    while (level.grid.floors > countOf(ids))
        removeFloor(level, level.grid.floors - 1);
}

bool isBlankFloor(Level& level, int floor) {
    bool blank = true;
    forEachPlane(level, [&](const auto& plane) { blank = blank && plane.floor(floor).isAllZero(); });
    forEachObjectCell(level, [&](const Cell& cell) { blank = blank && cell.floor != floor; });
    return blank;
}

} // namespace

FloorAlignment::FloorAlignment(Level& ours, Level& base, Level& theirs) : theirs_(floorIdsOf(theirs)) {
    adoptFloorIds(ours, base, theirs);
    base_ = floorIdsOf(base);
    const FloorIds order = mergedOrder(floorIdsOf(ours), base_, theirs_);
    for (Level* level : {&ours, &base, &theirs})
        arrangeFloorsAs(*level, order);
    for (const Id& id : sharedWith(theirs_, order)) {
        const int floor = placeAmong(order, id);
        std::string name = givenFloorName(ours, floor);
        followChange(name, givenFloorName(base, floor), givenFloorName(theirs, floor));
        renameFloor(ours, floor, name);
    }
}

QStringList FloorAlignment::finish(Level& merged) const {
    QStringList notes;
    for (int floor = merged.grid.floors - 1; floor >= 0; --floor) {
        const bool wasThere = placeAmong(base_, floorId(merged, floor)) >= 0;
        if (wasThere == (placeAmong(theirs_, floorId(merged, floor)) >= 0))
            continue;
        const QString name = "'" + QString::fromStdString(floorName(merged, floor)) + "'";
        if (!wasThere) {
            notes.prepend(QObject::tr("Added the floor %1.").arg(name));
        } else if (merged.grid.floors > 1 && isBlankFloor(merged, floor)) {
            removeFloor(merged, floor);
            notes.prepend(QObject::tr("Removed the floor %1, which the source no longer has.").arg(name));
        } else {
            notes.prepend(
                QObject::tr("Kept the floor %1 for your work on it; the source no longer has it.").arg(name));
        }
    }
    return notes;
}

} // namespace waypaint
