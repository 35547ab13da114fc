#include "level/watchers.h"

#include "level/user_error.h"

#include <QObject>

#include <cmath>
#include <numbers>

namespace waypaint {
namespace {

void ignoreSight(Level& level, Route& route) {
    Profile& own = itemAt(level.profiles, route.profile);
    Profile guard = own;
    for (int layer = 0; layer < countOf(level.layers); ++layer) {
        if (itemAt(level.layers, layer).sight)
            guard.layerWeights[layer] = 0;
    }
    if (guard == own)
        return;
    // The first profile is whoever is drawn next, and that is likely to be the one who hides.
    const bool othersHide = route.profile == 0 || std::ranges::any_of(level.routes, [&](const Route& other) {
                                return other.profile == route.profile && !other.vision;
                            });
    if (!othersHide) {
        own = guard;
        return;
    }
    const auto twin = std::ranges::find_if(level.profiles, [&](Profile other) {
        other.name = guard.name;
        other.id = guard.id;
        return other == guard;
    });
    if (twin == level.profiles.end() && countOf(level.profiles) == navlib::kMaxProfiles)
        throw UserError(QObject::tr("The level has no room for a profile that ignores what the guards see.")
                            .toStdString());
    route.profile = static_cast<int>(twin - level.profiles.begin());
    if (twin != level.profiles.end())
        return;
    guard.name = unusedName(level.profiles, QObject::tr("Guard").toStdString());
    guard.id = newId();
    // The copy may pass wherever its original may.
    const auto original = static_cast<int>(&own - level.profiles.data());
    const auto copyAccess = [&](auto& object) {
        object.profiles &= ~(1U << route.profile);
        object.profiles |= (object.profiles >> original & 1U) << route.profile;
    };
    std::ranges::for_each(level.links, copyAccess);
    std::ranges::for_each(level.doors, copyAccess);
    level.profiles.push_back(std::move(guard));
}

} // namespace

int sightLayerOf(const Level& level, const std::optional<Vision>& vision) {
    const int index = vision ? navlib::indexOfName(level.layers, vision->layer) : -1;
    return index >= 0 && itemAt(level.layers, index).sight ? index : -1;
}

int firstSightLayer(const Level& level) {
    const auto found = std::ranges::find(level.layers, true, &CostLayer::sight);
    return found == level.layers.end() ? -1 : static_cast<int>(found - level.layers.begin());
}

int addSightLayer(Level& level) {
    orThrow(navlib::checkSize(level.grid, countOf(level.layers) + 1));
    // Heavy, so that a long way round beats being seen for a step.
    CostLayer& layer = level.addLayer(unusedName(level.layers, QObject::tr("Sight").toStdString()), 50);
    layer.colour = 0xE5484D;
    layer.id = newId();
    layer.sight = true;
    layer.view.opacity = 0.6;
    for (Route& route : level.routes) {
        if (route.vision)
            ignoreSight(level, route);
    }
    return countOf(level.layers) - 1;
}

void startWatching(Level& level, Part part, std::optional<int> layer) {
    int index = layer.value_or(firstSightLayer(level));
    if (index < 0)
        index = addSightLayer(level);
    std::optional<Vision>& vision = visionOf(level, part);
    if (!vision)
        vision = part.kind == Part::Kind::Route ? Vision{.layer = {}, .range = 4} : Vision{};
    vision->layer = itemAt(level.layers, index).name;
    if (part.kind == Part::Kind::Route)
        ignoreSight(level, itemAt(level.routes, part.index));
}

navlib::Point directionBetween(const navlib::Lattice& lattice, Cell from, Cell to) {
    constexpr double kRowPitch = std::numbers::sqrt3 / 2;
    const Cell offset = lattice.offset(from, to);
    navlib::Point way{1.0 * offset.x, 1.0 * offset.y};
    if (navlib::isPointy(lattice.shape()))
        way = {way.x + way.y / 2, way.y * kRowPitch};
    if (navlib::isFlat(lattice.shape()))
        way = {way.x * kRowPitch, way.y + way.x / 2};
    const double length = std::max(std::sqrt(way.x * way.x + way.y * way.y), 0.5);
    return {way.x / length, way.y / length};
}

double bearingBetween(const navlib::Lattice& lattice, Cell from, Cell to) {
    const navlib::Point way = directionBetween(lattice, from, to);
    return std::fmod(std::atan2(way.y, way.x) * 180 / std::numbers::pi + 360, 360);
}

} // namespace waypaint
