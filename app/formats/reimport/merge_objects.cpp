#include "formats/reimport/merge_objects.h"

#include "formats/mapping/object_names.h"
#include "formats/reimport/merge.h"
#include "level/references.h"

namespace waypaint {
namespace {

/// Finds again the markers that no id tells: those made of tiles, those of a source without ids, and those
/// of a level saved in version 1.
class MarkerPairing {
public:
    MarkerPairing(const std::vector<Marker>& base, const std::vector<Marker>& theirs) {
        const IdLookup inBase(base);
        for (const Marker& marker : base) {
            if (!hasLastingId(marker))
                old_.push_back(&marker);
        }
        for (const Marker& marker : theirs) {
            if (!hasLastingId(marker) || inBase[marker.id] == nullptr)
                fresh_.push_back(&marker);
        }
        const auto place = [](const Marker& marker) {
            return std::to_string(marker.cell.x) + ',' + std::to_string(marker.cell.y) + ',' +
                   std::to_string(marker.cell.floor) + ' ' + marker.tag;
        };
        const auto name = [](const Marker& marker) { return marker.name; };
        const auto both = [&](const Marker& marker) { return place(marker) + '\n' + marker.name; };
        const auto nameIfNumbered = [](const Marker& marker) {
            return hasLastingId(marker) ? nameWithSourceId(marker) : "";
        };
        // A tile's name is only its place, so the one tile of its tag is known by that.
        const auto nameOrTag = [](const Marker& marker) {
            return isTileId(marker.id) ? '\n' + marker.tag : marker.name;
        };
        pairBy(name, nameIfNumbered);
        pairBy(both, both);
        pairBy(place, place);
        const std::unordered_map<std::string, int> oldCounts = countsBy(base, nameOrTag);
        const auto ifAlone = [&](const Marker& marker) {
            return !isTileId(marker.id) || oldCounts.at(nameOrTag(marker)) == 1 ? nameOrTag(marker) : "";
        };
        pairBy(ifAlone, nameOrTag);
        // Their ids may be others' by now.
        for (const Marker* marker : old_)
            ids_[idOf(*marker)] = newId();
    }

    /// From the ids in `base` to those in `theirs`.
    const Renaming& ids() const { return ids_; }

private:
    static bool hasLastingId(const Marker& marker) {
        return marker.id.starts_with(kSourceIdPrefix) && !isTileId(marker.id);
    }

    template <class Key>
    static std::unordered_map<std::string, int> countsBy(const std::vector<Marker>& markers, const Key& key) {
        std::unordered_map<std::string, int> counts;
        for (const Marker& marker : markers)
            ++counts[key(marker)];
        return counts;
    }

    /// Pairs those whose key is not empty, and is that of just one on the other side.
    template <class OldKey, class FreshKey> void pairBy(const OldKey& oldKey, const FreshKey& freshKey) {
        std::unordered_map<std::string, const Marker*> byKey; // Null for a key that several have.
        for (const Marker* marker : old_.empty() ? std::span<const Marker*>() : std::span(fresh_)) {
            if (const auto [entry, isNew] = byKey.emplace(freshKey(*marker), marker); !isNew)
                entry->second = nullptr;
        }
        byKey.erase("");
        std::unordered_set<const Marker*> paired;
        for (const Marker* marker : old_) {
            const auto found = byKey.find(oldKey(*marker));
            if (found == byKey.end() || found->second == nullptr)
                continue;
            ids_[idOf(*marker)] = idOf(*found->second);
            paired.insert({marker, std::exchange(found->second, nullptr)});
        }
        for (auto* markers : {&old_, &fresh_})
            std::erase_if(*markers, [&](const Marker* marker) { return paired.contains(marker); });
    }

    std::vector<const Marker*> old_;
    std::vector<const Marker*> fresh_;
    Renaming ids_;
};

/// A door made of tiles has the place of its first for an id. It is the same door if it still has one of
/// them.
Renaming pairTileDoors(const std::vector<Door>& base, const std::vector<Door>& theirs) {
    std::unordered_map<Cell, Id> fresh;
    for (const Door& door : theirs) {
        for (const Cell cell : isTileId(door.id) ? door.cells : std::vector<Cell>())
            fresh.emplace(cell, door.id);
    }
    Renaming ids;
    std::unordered_set<Id> taken;
    for (const Door& door : base) {
        if (!isTileId(door.id))
            continue;
        const auto shared = std::ranges::find_if(
            door.cells, [&](Cell cell) { return fresh.contains(cell) && !taken.contains(fresh.at(cell)); });
        ids[door.id] = *taken.insert(shared != door.cells.end() ? fresh.at(*shared) : newId()).first;
    }
    return ids;
}

template <class Named>
void adoptIds(Level& ours, Level& base, std::vector<Named> Level::* list, const Renaming& ids) {
    for (Level* level : {&ours, &base}) {
        for (Named& object : level->*list) {
            if (const auto found = ids.find(idOf(object)); found != ids.end())
                setId(object, found->second);
        }
    }
}

/// A part's own properties stay, and each of the source's merges by itself.
void followProperties(Properties& ours, const Properties& base, const Properties& theirs) {
    const auto valueIn = [](const Properties& properties, const std::string& key) {
        return properties.contains(key) ? std::optional(properties.at(key)) : std::nullopt;
    };
    for (const Properties* imported : {&base, &theirs}) {
        for (const auto& [key, value] : *imported) {
            if (valueIn(ours, key) != valueIn(base, key))
                continue;
            if (theirs.contains(key))
                ours[key] = theirs.at(key);
            else
                ours.erase(key);
        }
    }
}

// What a source sets of each kind of object, but for its name and properties. The members of a tuple merge as
// one.
auto importedFields(Marker& marker) { return std::tuple(std::tie(marker.cell), std::tie(marker.tag)); }
auto importedFields(Door& door) { return std::tuple(std::tie(door.cells, door.edges), std::tie(door.open)); }
auto importedFields(Zone& zone) { return std::tuple(std::tie(zone.cells, zone.floor), std::tie(zone.tag)); }
auto importedFields(Link& link) {
    return std::tuple(std::tie(link.from), std::tie(link.to), std::tie(link.cost), std::tie(link.bothWays));
}
auto importedFields(Route& route) {
    return std::tuple(std::tie(route.from), std::tie(route.via), std::tie(route.to), std::tie(route.looped));
}

template <class Named> void followObject(Named& ours, Named base, Named theirs) {
    auto own = importedFields(ours);
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (followChange(std::get<Index>(own), std::get<Index>(importedFields(base)),
                      std::get<Index>(importedFields(theirs))),
         ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(own)>>());
    if constexpr (requires { ours.properties; })
        followProperties(ours.properties, base.properties, theirs.properties);
}

template <class Named> bool isRenamedInSource(const Named& base, const Named& theirs) {
    // Only markers are recorded without the ids that tell namesakes apart.
    return !isNamedAfter(base.name, theirs) &&
           (std::is_same_v<Named, Marker> || !isNamedAfter(theirs.name, base));
}

/// Merges one of a level's lists of objects.
template <class Named> class ListMerge {
public:
    ListMerge(Level& ours, std::vector<Named> Level::* list, Part::Kind kind)
        : level_(ours), list_(ours.*list), kind_(kind) {}

    ObjectCounts run(const std::vector<Named>& base, const std::vector<Named>& theirs) {
        const std::vector<Named> before = std::exchange(list_, {});
        const IdLookup inOurs(before);
        const IdLookup inBase(base);
        const IdLookup inTheirs(theirs);
        for (const Named& own : before)
            keep(own, inBase[idOf(own)], inTheirs[idOf(own)]);
        for (const Named& fresh : theirs) {
            if (inBase[idOf(fresh)] == nullptr && inOurs[idOf(fresh)] == nullptr) {
                unnamed_[list_.size()] = &fresh;
                list_.emplace_back(fresh).name.clear();
                ++counts_.changed;
            }
        }
        nameAfterSources();
        return counts_;
    }

private:
    void keep(const Named& own, const Named* old, const Named* fresh) {
        if (old != nullptr && fresh == nullptr && !holdsOwnWork(own, *old)) {
            renaming_.emplace(own.name, deletedName(own.name, own.id));
            ++counts_.changed;
            return;
        }
        Named& merged = list_.emplace_back(own);
        counts_.orphans += old != nullptr && fresh == nullptr ? 1 : 0;
        if (old == nullptr || fresh == nullptr)
            return;
        followObject(merged, *old, *fresh);
        const bool renamed = isRenamedInSource(*old, *fresh) && isNamedAfter(own.name, *old);
        if (renamed)
            unnamed_[list_.size() - 1] = fresh;
        counts_.changed += renamed || merged != own ? 1 : 0;
    }

    /// It mends the routes too.
    void nameAfterSources() {
        NamePool names;
        for (std::size_t i = 0; i < list_.size(); ++i) {
            if (!unnamed_.contains(i))
                names.take(list_[i].name);
        }
        std::unordered_map<Id, std::string> byId;
        for (const auto& [index, source] : unnamed_) {
            Named& object = list_[index];
            const std::string name = takeObjectName(names, *source);
            if (!object.name.empty())
                renaming_.emplace(object.name, name);
            object.name = name;
            setId(object, idOf(*source));
            byId.emplace(idOf(object), name);
        }
        // An object that was deleted and is back, as after an undo, gets its routes again.
        mapReferences(level_, kind_, [&](const std::string& name) {
            if (const auto back = byId.find(idInDeletedName(name)); back != byId.end())
                return back->second;
            return renaming_.contains(name) ? renaming_.at(name) : name;
        });
    }

    Level& level_;
    std::vector<Named>& list_;
    Part::Kind kind_;
    std::map<std::size_t, const Named*> unnamed_; ///< By index: the source's object after which to name it.
    Renaming renaming_;
    ObjectCounts counts_;
};

} // namespace

ObjectCounts mergeObjects(Level& ours, Level base, const Level& theirs) {
    Renaming ids = MarkerPairing(base.markers, theirs.markers).ids();
    Renaming doorIds = pairTileDoors(base.doors, theirs.doors);
    adoptIds(ours, base, &Level::markers, ids);
    adoptIds(ours, base, &Level::doors, doorIds);
    ids.merge(doorIds);
    for (AcceptedProblem& problem : ours.accepted) {
        if (const auto found = ids.find(problem.subject); found != ids.end())
            problem.subject = found->second;
    }
    ObjectCounts all;
    const auto merge = [&](auto list, Part::Kind kind) {
        const ObjectCounts counts = ListMerge(ours, list, kind).run(base.*list, theirs.*list);
        all.changed += counts.changed;
        all.orphans += counts.orphans;
    };
    merge(&Level::markers, Part::Kind::Marker);
    merge(&Level::links, Part::Kind::Link);
    merge(&Level::doors, Part::Kind::Door);
    merge(&Level::zones, Part::Kind::Zone);
    merge(&Level::routes, Part::Kind::Route);
    return all;
}

} // namespace waypaint
