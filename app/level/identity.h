#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace waypaint {

/// What keeps a terrain, layer, profile or object itself when it is renamed, reordered, re-imported or
/// merged. A part whose `id` is empty has its name for an id, and `setName` keeps that one for it.
using Id = std::string;

/// Begins the id of a part that another tool's map has an id for.
inline constexpr std::string_view kSourceIdPrefix = "source:";

/// Unique within the part's list.
template <class Named> const Id& idOf(const Named& item) { return item.id.empty() ? item.name : item.id; }

template <class Named> void setId(Named& item, Id id) { item.id = id == item.name ? Id() : std::move(id); }

/// Keeps the part's id. It does not mend what refers to the name; `renamePart` does.
template <class Named> void setName(Named& item, std::string name) {
    Id id = idOf(item);
    item.name = std::move(name);
    setId(item, std::move(id));
}

/// The index of the part with this id, or -1.
template <class Named> int indexOfId(const std::vector<Named>& items, std::string_view id) {
    const auto found = std::ranges::find_if(items, [&](const Named& item) { return idOf(item) == id; });
    return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

/// An id that no other part has, on any branch: a random series and a count, as "k3j2h9x1.4". Any thread
/// may call it.
Id newId();

/// Gives the ids to come a new series. Loading a level does so, since it may be another branch's.
void startIdSeries();

/// A level file spreads its objects over this many slots, so that git can merge additions.
inline constexpr int kIdSlots = 64;

/// From 0 up to `kIdSlots`. A series has one slot, so however much two branches add, they meet in the file
/// only if their series do. Series in a row, and Tiled's ids in a row, have different slots.
int slotOf(std::string_view id);

} // namespace waypaint
