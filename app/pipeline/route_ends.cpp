#include "pipeline/route_ends.h"

#include "level/objects.h"
#include "level/parts.h"
#include "level/user_error.h"

#include <QObject>

#include <ranges>
#include <utility>

namespace waypaint {
namespace {

/// Where the agent can stand with some of its body on `area`.
Region positionsCovering(Region area, const Profile& profile, const Level& level) {
    const navlib::Lattice lattice = level.lattice();
    // A body is one cell swept along each axis in turn. Hexagons have a third.
    const std::vector<Cell> axes =
        lattice.isHex() ? std::vector<Cell>{{1, 0}, {-1, 1}, {0, -1}} : std::vector<Cell>{{1, 0}, {0, 1}};
    for (const Cell axis : axes) {
        for (int step = 1; step < profile.size; ++step)
            area = area.united(area.translated(axis, lattice));
    }
    const int back = lattice.isHex() ? 0 : -(profile.size / 2);
    return area.translated({back, back}).intersected(Region(level.grid.bounds()));
}

/// Appends the rows of the cells within `radius` of `centre`, as far as they lie in the level.
void addDisc(std::vector<Span>& spans, const Level& level, Cell centre, double radius) {
    const navlib::Lattice lattice = level.lattice();
    const int most = static_cast<int>(radius) + 1;
    const Rect square = Rect::of(centre).grown(most).intersected(level.grid.bounds());
    for (int y = square.y; y < square.bottom(); ++y) {
        // How many cells are within it, from the centre's column outwards.
        const auto count = [&](int sign) {
            const auto steps = std::views::iota(0, most + 1);
            const auto isWithin = [&](int step) {
                return lattice.isWithin(centre, {centre.x + sign * step, y, centre.floor}, radius);
            };
            return static_cast<int>(std::ranges::partition_point(steps, isWithin) - steps.begin());
        };
        spans.push_back(
            {y, std::max(centre.x + 1 - count(-1), 0), std::min(centre.x + count(1), level.grid.width)});
    }
}

std::vector<Cell> cellsOfZones(const Level& level, const std::string& name) {
    std::vector<Cell> cells;
    for (const Zone& zone : level.zones) {
        if (zone.answersTo(name))
            std::ranges::copy(zone.cells.cells(zone.floor), std::back_inserter(cells));
    }
    if (cells.empty())
        throw UserError(
            QObject::tr("there is no zone named '%1'").arg(QString::fromStdString(name)).toStdString());
    return cells;
}

} // namespace

std::vector<Cell> cellsOfEndpoint(const Level& level, const Endpoint& end) {
    if (const std::optional<Cell> cell = cellOfEndpoint(level, end))
        return {*cell};
    if (const auto* marker = std::get_if<MarkerRef>(&end))
        throw UserError(QObject::tr("there is no marker named '%1'")
                            .arg(QString::fromStdString(marker->name))
                            .toStdString());
    if (const auto* zone = std::get_if<ZoneRef>(&end))
        return cellsOfZones(level, zone->name);
    const std::string& tag = std::get<TagRef>(end).tag;
    std::vector<Cell> cells;
    for (const Marker& marker : level.markers) {
        if (marker.tag == tag)
            cells.push_back(marker.cell);
    }
    if (cells.empty())
        throw UserError(
            QObject::tr("no marker has the tag '%1'").arg(QString::fromStdString(tag)).toStdString());
    return cells;
}

Region goalAreaOf(const Level& level, const Route& route, int floor) {
    Region area;
    std::vector<Span> spans;
    for (const Cell goal : cellsOfEndpoint(level, route.to)) {
        if (goal.floor == floor)
            addDisc(spans, level, goal, route.options.radius);
        if (spans.size() > level.grid.cellCount() / 16) // Many wide circles would fill the memory.
            area = area.united(Region(std::exchange(spans, {})));
    }
    return area.united(Region(std::move(spans)));
}

std::vector<Cell> positionsOverGoal(const Level& level, const Route& route) {
    std::vector<Cell> cells;
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        const Region area =
            positionsCovering(goalAreaOf(level, route, floor), itemAt(level.profiles, route.profile), level);
        std::ranges::copy(area.cells(floor), std::back_inserter(cells));
    }
    return cells;
}

} // namespace waypaint
