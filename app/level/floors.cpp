#include "level/floors.h"

#include "level/objects.h"
#include "level/parts.h"
#include "level/resize.h"
#include "level/user_error.h"

#include <QObject>

#include <numeric>

namespace waypaint {
namespace {

/// For each new floor, the old one that it is, or -1 for a blank one.
using FloorOrder = std::vector<int>;

FloorOrder presentOrder(const Level& level) {
    FloorOrder order(static_cast<std::size_t>(level.grid.floors));
    std::iota(order.begin(), order.end(), 0);
    return order;
}

void arrangeFloors(Level& level, const FloorOrder& order) {
    forEachPlane(level, [&]<class Value>(BasicPlane<Value>& plane) {
        BasicPlane<Value> arranged(plane.width(), plane.height());
        for (int floor = 0; floor < countOf(order); ++floor)
            arranged.setFloor(floor, plane.floor(itemAt(order, floor)));
        plane = std::move(arranged);
    });
    forEachObjectCell(level, [&](Cell& cell) {
        const auto found = std::ranges::find(order, cell.floor);
        cell.floor =
            found != order.end() ? static_cast<int>(found - order.begin()) : std::max(cell.floor - 1, 0);
    });
    std::ranges::for_each(level.doors, tidyDoor);
    level.floorLabels.resize(static_cast<std::size_t>(level.grid.floors));
    std::vector<FloorLabel> labels;
    for (const int old : order)
        labels.push_back(old < 0 ? FloorLabel{{}, newId()}
                                 : FloorLabel{itemAt(level.floorLabels, old).name, floorId(level, old)});
    level.floorLabels = std::move(labels);
    level.grid.floors = countOf(order);
    tidyFloorLabels(level);
}

} // namespace

Level floorOf(const Level& level, int floor) {
    Level one = level;
    if (level.grid.floors == 1)
        return one;
    one.grid.floors = 1;
    one.floorLabels.clear();
    forEachPlane(one, [&](auto& plane) { plane = plane.floor(floor); });
    shiftObjectFloors(one, -floor);
    return one;
}

void putFloor(Level& level, int floor, Level edited) {
    if (level.grid.floors > 1) {
        const auto join = [&](auto& plane, auto whole) {
            whole.setFloor(floor, plane);
            plane = std::move(whole);
        };
        for (const auto member : {&Level::walls, &Level::thinWalls, &Level::terrain, &Level::exits})
            join(edited.*member, level.*member);
        join(edited.costs, level.costs);
        const Plane blank(level.grid.width, level.grid.height);
        for (CostLayer& layer : edited.layers) {
            const int old = indexOfId(level.layers, idOf(layer));
            join(layer.painted, old < 0 ? blank : itemAt(level.layers, old).painted);
            join(layer.corrected, old < 0 ? blank : itemAt(level.layers, old).corrected);
        }
        shiftObjectFloors(edited, floor);
        edited.grid = level.grid;
        edited.floorLabels = std::move(level.floorLabels);
    }
    level = std::move(edited);
}

std::string givenFloorName(const Level& level, int floor) {
    return floor < countOf(level.floorLabels) ? itemAt(level.floorLabels, floor).name : "";
}

std::string floorName(const Level& level, int floor) {
    const std::string name = givenFloorName(level, floor);
    return name.empty() ? std::string("Floor ") + std::to_string(floor) : name;
}

QString floorTitle(const Level& level, int floor) {
    const std::string name = floorName(level, floor);
    return name == floorName(Level(), floor) ? QObject::tr("Floor %1").arg(floor)
                                             : QString::fromStdString(name);
}

void renameFloor(Level& level, int floor, const std::string& name) {
    requireShortName(name);
    level.floorLabels.resize(static_cast<std::size_t>(level.grid.floors));
    itemAt(level.floorLabels, floor).name = name;
    tidyFloorLabels(level);
}

Id floorId(const Level& level, int floor) {
    const bool own = floor < countOf(level.floorLabels) && !itemAt(level.floorLabels, floor).id.empty();
    return own ? itemAt(level.floorLabels, floor).id : std::to_string(floor);
}

int floorWithId(const Level& level, const Id& id) {
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        if (floorId(level, floor) == id)
            return floor;
    }
    return -1;
}

void insertFloor(Level& level, int floor) {
    navlib::Grid grid = level.grid;
    ++grid.floors;
    orThrow(navlib::checkSize(grid, countOf(level.layers)));
    FloorOrder order = presentOrder(level);
    order.insert(order.begin() + floor, -1);
    arrangeFloors(level, order);
}

void removeFloor(Level& level, int floor) {
    if (level.grid.floors == 1)
        throw UserError(QObject::tr("A level needs at least one floor.").toStdString());
    removeObjects(level, [&](Cell cell) { return cell.floor == floor; });
    FloorOrder order = presentOrder(level);
    std::erase(order, floor);
    arrangeFloors(level, order);
}

void moveFloor(Level& level, int floor, int to) {
    FloorOrder order = presentOrder(level);
    std::erase(order, floor);
    order.insert(order.begin() + to, floor);
    arrangeFloors(level, order);
}

void tidyFloorLabels(Level& level) {
    std::vector<FloorLabel>& labels = level.floorLabels;
    for (int floor = 0; floor < countOf(labels); ++floor) {
        if (itemAt(labels, floor).id == std::to_string(floor))
            itemAt(labels, floor).id.clear();
    }
    while (!labels.empty() && labels.back() == FloorLabel{})
        labels.pop_back();
}

} // namespace waypaint
