#include "level/parts.h"

#include "level/references.h"
#include "level/user_error.h"
#include "level/watchers.h"

#include <QObject>

#include <utility>

namespace waypaint {
namespace {

/// For each old index of a list, the new one, or -1 for an item that goes.
using Renumbering = std::vector<int>;

/// Calls `visit` with the level's list of that kind, if there is one.
template <class AnyLevel, class Visit> void withList(AnyLevel& level, Part::Kind kind, const Visit& visit) {
    using enum Part::Kind;
    switch (kind) {
    case Terrain:
        return visit(level.terrains);
    case Layer:
        return visit(level.layers);
    case Profile:
        return visit(level.profiles);
    case Marker:
        return visit(level.markers);
    case Link:
        return visit(level.links);
    case Door:
        return visit(level.doors);
    case Zone:
        return visit(level.zones);
    case Route:
        return visit(level.routes);
    default:
        return;
    }
}

void renumberKeys(std::map<int, double>& values, const Renumbering& numbers) {
    std::map<int, double> kept;
    for (const auto& [index, value] : values) {
        if (itemAt(numbers, index) >= 0)
            kept[itemAt(numbers, index)] = value;
    }
    values = std::move(kept);
}

void renumberTerrains(Level& level, const Renumbering& numbers) {
    for (Profile& profile : level.profiles)
        renumberKeys(profile.terrainCosts, numbers);
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        std::vector<std::uint8_t> cells = level.terrain.read(level.grid.bounds(), floor);
        for (std::uint8_t& cell : cells)
            cell = static_cast<std::uint8_t>(std::max(numbers[cell], 0));
        level.terrain.write(level.grid.bounds(), cells, floor);
    }
}

void renumberProfiles(Level& level, const Renumbering& numbers) {
    for (Route& route : level.routes)
        route.profile = std::max(itemAt(numbers, route.profile), 0);
    renumberAccess(level, numbers);
}

/// Takes the part out of its list, and puts it back at `index` unless that is -1.
void relocate(Level& level, Part part, int index) {
    Renumbering numbers;
    withList(level, part.kind, [&](auto& list) {
        for (int old = 0; old < countOf(list); ++old) {
            const int without = old > part.index ? old - 1 : old;
            numbers.push_back(index >= 0 && without >= index ? without + 1 : without);
        }
        itemAt(numbers, part.index) = index;
        auto item = std::move(itemAt(list, part.index));
        list.erase(list.begin() + part.index);
        if (index >= 0)
            list.insert(list.begin() + index, std::move(item));
    });
    if (part.kind == Part::Kind::Terrain)
        renumberTerrains(level, numbers);
    if (part.kind == Part::Kind::Profile)
        renumberProfiles(level, numbers);
    if (part.kind == Part::Kind::Layer) {
        for (Profile& profile : level.profiles)
            renumberKeys(profile.layerWeights, numbers);
    }
}

void replaceEndpoints(Level& level, const Endpoint& old, const Endpoint& replacement) {
    for (Route& route : level.routes) {
        forEachStopOf(route, [&](Endpoint& stop) {
            if (stop == old)
                stop = replacement;
        });
    }
}

} // namespace

std::string NamePool::take(const std::string& wanted) {
    const std::size_t space = wanted.find_last_not_of("0123456789");
    const bool numbered = space != std::string::npos && wanted[space] == ' ';
    const std::string stem = numbered ? wanted.substr(0, space) : wanted;
    std::string name = wanted;
    while (!taken_.insert(name).second)
        name = stem + ' ' + std::to_string(++lastNumbers_.try_emplace(stem, 1).first->second);
    return name;
}

void renumberAccess(Level& level, std::span<const int> profiles) {
    const auto renumber = [&](navlib::ProfileMask& mask) {
        // The last bit says whether profiles that the list does not hold may pass.
        const bool admitsOthers = (mask >> (navlib::kMaxProfiles - 1)) != 0;
        const navlib::ProfileMask before = std::exchange(mask, admitsOthers ? navlib::kAllProfiles : 0);
        for (std::size_t old = 0; old < profiles.size(); ++old) {
            if (profiles[old] >= 0 && ((before >> old & 1U) != 0) != admitsOthers)
                mask = admitsOthers ? mask & ~(1U << profiles[old]) : mask | 1U << profiles[old];
        }
    };
    for (Link& link : level.links)
        renumber(link.profiles);
    for (Door& door : level.doors)
        renumber(door.profiles);
}

bool exists(const Level& level, Part part) {
    if (part.kind == Part::Kind::Reference)
        return level.reference.has_value();
    if (part.kind == Part::Kind::OneWay)
        return level.exits.at(part.cell) != 0;
    bool found = true;
    withList(level, part.kind,
             [&](const auto& list) { found = part.index >= 0 && part.index < countOf(list); });
    return found;
}

void requireShortName(const std::string& name) {
    if (countOf(name) > navlib::kMaxNameBytes)
        throw UserError(QObject::tr("A name can have at most %1 bytes.")
                            .arg(QString::number(navlib::kMaxNameBytes))
                            .toStdString());
}

void renamePart(Level& level, Part part, const std::string& name) {
    if (name.empty())
        throw UserError(QObject::tr("A name cannot be empty.").toStdString());
    requireShortName(name);
    withList(level, part.kind, [&](auto& list) {
        auto& item = itemAt(list, part.index);
        if (item.name != name && navlib::indexOfName(list, name) >= 0)
            throw UserError(
                QObject::tr("The name \"%1\" is taken.").arg(QString::fromStdString(name)).toStdString());
        if (navlib::indexOfName(list, item.name) == part.index)
            renameReferences(level, part.kind, {{item.name, name}});
        setName(item, name);
    });
    if (part.kind == Part::Kind::Link)
        itemAt(level.links, part.index).backName.clear();
}

void removePart(Level& level, Part part) {
    if (part.kind == Part::Kind::Terrain && level.terrains.size() == 1)
        throw UserError(QObject::tr("A level needs at least one terrain.").toStdString());
    if (part.kind == Part::Kind::Profile && level.profiles.size() == 1)
        throw UserError(QObject::tr("A level needs at least one profile.").toStdString());
    if (part.kind == Part::Kind::Marker) {
        const Marker& marker = itemAt(level.markers, part.index);
        if (navlib::indexOfName(level.markers, marker.name) == part.index)
            replaceEndpoints(level, MarkerRef{marker.name}, marker.cell);
    }
    if (part.kind == Part::Kind::Layer) {
        forEachPossibleWatcher(level, [&](Part, auto& item) {
            if (sightLayerOf(level, item.vision) == part.index)
                item.vision.reset();
        });
    }
    if (part.kind == Part::Kind::Door) {
        for (Route& route : level.routes)
            route.options.doors.erase(itemAt(level.doors, part.index).name);
    }
    withList(level, part.kind, [&](const auto& list) {
        const std::string& name = itemAt(list, part.index).name;
        if (navlib::indexOfName(list, name) == part.index)
            renameReferences(level, part.kind, {{name, deletedName(name)}});
    });
    if (part.kind == Part::Kind::Reference)
        level.reference.reset();
    else if (part.kind == Part::Kind::OneWay)
        level.exits.set(part.cell, 0);
    else
        relocate(level, part, -1);
}

void reorderPart(Level& level, Part part, int index) { relocate(level, part, index); }

} // namespace waypaint
