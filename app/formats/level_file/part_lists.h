#pragma once

#include "formats/level_file/parts.h"
#include "formats/level_file/rearrangement_json.h"

#include <unordered_set>

// In a file, a list's parts lie by their ids in slots between numbered dividers, so two branches add
// theirs in different places. A part's line never moves, and its "after" gives the order.
namespace waypaint {

struct PartLine {
    Id id;
    std::string_view kind;
    JsonOut json;
    const CostLayer* layer = nullptr; ///< If the part is one, its rows follow.
};

/// Appends a line for each part. An object's also has its `kind`, and what a merge needs to keep it in its
/// place.
template <class Named>
void addPartLines(std::vector<PartLine>& lines, const std::vector<Named>& items, const Level& level,
                  std::string_view kind = {}) {
    const Named* previous = nullptr;
    for (const Named& item : items) {
        PartLine& line = lines.emplace_back(PartLine{idOf(item), kind, JsonOut::object()});
        if (!kind.empty())
            line.json.add("kind", kind);
        line.json.add("name", item.name);
        addFields(line.json, item, level);
        line.json.add("id", line.id);
        if (previous != nullptr)
            line.json.add("after", idOf(*previous));
        if (!kind.empty() && level.shift != Cell{})
            line.json.add("shift", level.shift);
        if (!kind.empty())
            addRearranged(line.json, item, level);
        if constexpr (std::is_same_v<Named, CostLayer>)
            line.layer = &item;
        previous = &item;
    }
}

void writePartLines(LineWriter& out, const char* key, std::vector<PartLine> lines, int slotCount,
                    const Level& level);

/// A list's parts without its dividers. It counts them first, since they take many times the memory of
/// their text.
std::vector<JsonIn> partsIn(const JsonIn& list, int limit);

/// The parts of one kind, in the order that their "after" gives. Refuses two with one id.
std::vector<JsonIn> inOrder(std::vector<JsonIn> parts);

/// Marks the id of a part that was given the name of an earlier one, and has no other id.
inline constexpr char kNamesakeMark = '~';

/// Gives such parts ids of their own: "Chest~2".
template <class Named> void separateIds(std::vector<Named>& items) {
    std::unordered_set<Id> taken;
    int count = 1;
    for (Named& item : items) {
        while (!taken.insert(idOf(item)).second)
            item.id = item.name + kNamesakeMark + std::to_string(++count);
    }
}

} // namespace waypaint
