#pragma once

#include "level/level.h"

#include <unordered_map>

namespace waypaint {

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

/// A new name or colour is no reason to keep an object that the source has deleted.
template <class Named> bool holdsOwnWork(Named own, const Named& base) {
    own.name = base.name;
    own.id = base.id;
    if constexpr (requires { own.colour; })
        own.colour = base.colour;
    return own != base;
}

struct ObjectCounts {
    std::size_t changed = 0;
    std::size_t orphans = 0; ///< The source no longer has them, and they stay for their edits.
};

/// The part of `mergeLevels` that deals with markers, links, doors, zones and routes.
ObjectCounts mergeObjects(Level& ours, Level base, const Level& theirs);

} // namespace waypaint
