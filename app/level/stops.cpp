#include "level/stops.h"

#include "level/objects.h"
#include "level/parts.h"
#include "level/user_error.h"

#include <QObject>

#include <utility>

namespace waypaint {

void insertStop(Route& route, int index, Endpoint stop) {
    if (countOf(route.via) >= kMaxWaypoints)
        throw UserError(QObject::tr("A route can have at most %1 waypoints.")
                            .arg(QString::number(kMaxWaypoints))
                            .toStdString());
    if (index == route.stopCount())
        route.via.push_back(std::exchange(route.to, std::move(stop)));
    else
        route.via.insert(route.via.begin() + index - 1, std::move(stop));
}

void removeStop(Route& route, int index) {
    const int waypoint = std::clamp(index - 1, 0, countOf(route.via) - 1);
    if (index != waypoint + 1)
        stopOf(route, index) = itemAt(route.via, waypoint);
    route.via.erase(route.via.begin() + waypoint);
}

int nearestLegEnd(const Level& level, const Route& route, Cell cell) {
    const navlib::Lattice lattice = level.lattice();
    const auto length = [&](Cell from, Cell to) {
        constexpr double kBetweenFloors = 1e6;
        return lattice.lineLength(lattice.offset(from, to)) +
               kBetweenFloors * std::abs(to.floor - from.floor);
    };
    std::pair best{navlib::kImpassable, route.stopCount() - 1};
    for (int end = 1; end <= route.legCount(); ++end) {
        const std::optional<Cell> from = cellOfEndpoint(level, stopOf(route, end - 1));
        const std::optional<Cell> to = cellOfEndpoint(level, stopOf(route, end % route.stopCount()));
        if (from && to)
            best = std::min(best, {length(*from, cell) + length(cell, *to) - length(*from, *to), end});
    }
    return best.second;
}

} // namespace waypaint
