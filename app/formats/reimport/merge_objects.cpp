#include "formats/reimport/merge_objects.h"

#include "formats/mapping/marker_names.h"
#include "formats/number_text.h"
#include "formats/reimport/merge.h"
#include "level/references.h"

namespace waypaint {
namespace {

template <class Named> class IdLookup {
public:
    explicit IdLookup(const std::vector<Named>& items) {
        for (const Named& item : items)
            items_.emplace(idOf(item), &item);
    }

    /// Null if there is none.
    const Named* operator[](const Id& id) const {
        const auto found = items_.find(id);
        return found == items_.end() ? nullptr : found->second;
    }

private:
    std::unordered_map<Id, const Named*> items_;
};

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
            return isTileMarkerId(marker.id) ? '\n' + marker.tag : marker.name;
        };
        pairBy(name, nameIfNumbered);
        pairBy(both, both);
        pairBy(place, place);
        const std::unordered_map<std::string, int> oldCounts = countsBy(base, nameOrTag);
        const auto ifAlone = [&](const Marker& marker) {
            return !isTileMarkerId(marker.id) || oldCounts.at(nameOrTag(marker)) == 1 ? nameOrTag(marker)
                                                                                      : "";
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
        return marker.id.starts_with(kSourceIdPrefix) && !isTileMarkerId(marker.id);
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

void adoptFreshIds(std::vector<Marker>& ours, std::vector<Marker>& base, const std::vector<Marker>& theirs) {
    const Renaming ids = MarkerPairing(base, theirs).ids();
    for (auto* markers : {&ours, &base}) {
        for (Marker& marker : *markers) {
            if (const auto found = ids.find(idOf(marker)); found != ids.end())
                setId(marker, found->second);
        }
    }
}

/// Gives each marker at an index in `sources` a name after its source's, and mends the routes.
void nameAfterSources(Level& level, const std::map<std::size_t, const Marker*>& sources, Renaming renaming) {
    NamePool names;
    for (std::size_t i = 0; i < level.markers.size(); ++i) {
        if (!sources.contains(i))
            names.take(level.markers[i].name);
    }
    std::unordered_map<Id, std::string> byId;
    for (const auto& [index, source] : sources) {
        Marker& marker = level.markers[index];
        const std::string name = takeMarkerName(names, *source);
        if (!marker.name.empty())
            renaming.emplace(marker.name, name);
        marker.name = name;
        setId(marker, idOf(*source));
        byId.emplace(idOf(marker), name);
    }
    // An object that was deleted and is back, as after an undo, gets its routes again.
    mapReferences(level, Part::Kind::Marker, [&](const std::string& name) {
        const auto back = byId.find(idInDeletedName(name));
        return back == byId.end() ? name : back->second;
    });
    renameReferences(level, Part::Kind::Marker, renaming);
}

} // namespace

std::size_t mergeMarkers(Level& ours, std::vector<Marker> base, const std::vector<Marker>& theirs,
                         QStringList& notes) {
    adoptFreshIds(ours.markers, base, theirs);
    const std::vector<Marker> before = std::exchange(ours.markers, {});
    const IdLookup inOurs(before);
    const IdLookup inBase(base);
    const IdLookup inTheirs(theirs);
    std::map<std::size_t, const Marker*> unnamed;
    Renaming deleted;
    std::size_t changed = 0;
    std::size_t orphans = 0;
    for (const Marker& own : before) {
        const Marker* old = inBase[idOf(own)];
        const Marker* fresh = inTheirs[idOf(own)];
        if (old != nullptr && fresh == nullptr && own.cell == old->cell && own.tag == old->tag) {
            deleted.emplace(own.name, deletedName(own.name, own.id));
            continue;
        }
        Marker& merged = ours.markers.emplace_back(own);
        orphans += old != nullptr && fresh == nullptr ? 1 : 0;
        if (old == nullptr || fresh == nullptr)
            continue;
        followChange(merged.cell, old->cell, fresh->cell);
        followChange(merged.tag, old->tag, fresh->tag);
        const bool renamed = !isNamedAfter(old->name, *fresh) && isNamedAfter(own.name, *old);
        if (renamed)
            unnamed[ours.markers.size() - 1] = fresh;
        changed += renamed || merged != own ? 1 : 0;
    }
    for (const Marker& fresh : theirs) {
        if (inBase[idOf(fresh)] == nullptr && inOurs[idOf(fresh)] == nullptr) {
            unnamed[ours.markers.size()] = &fresh;
            ours.markers.push_back({{}, fresh.tag, fresh.cell});
            ++changed;
        }
    }
    nameAfterSources(ours, unnamed, deleted);
    if (orphans > 0)
        notes << "Kept " + counted(orphans, "marker") + " that you had edited and the source no longer has.";
    return changed + deleted.size();
}

void mergeRoutes(Level& ours, const Level& base, const Level& theirs) {
    const IdLookup inBase(base.routes);
    const IdLookup inTheirs(theirs.routes);
    std::erase_if(ours.routes, [&](const Route& own) {
        return inBase[idOf(own)] != nullptr && inTheirs[idOf(own)] == nullptr && own == *inBase[idOf(own)];
    });
    std::unordered_set<Id> ownIds;
    for (Route& own : ours.routes) {
        const Route* old = inBase[idOf(own)];
        const Route* fresh = inTheirs[idOf(own)];
        ownIds.insert(idOf(own));
        if (old != nullptr && fresh != nullptr) {
            followChange(own.from, old->from, fresh->from);
            followChange(own.to, old->to, fresh->to);
        }
    }
    NamePool names(ours.routes);
    for (const Route& fresh : theirs.routes) {
        if (inBase[idOf(fresh)] == nullptr && !ownIds.contains(idOf(fresh)))
            setName(ours.routes.emplace_back(fresh), names.take(fresh.name));
    }
}

} // namespace waypaint
