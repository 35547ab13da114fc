#pragma once

#include "level/parts.h"

#include <functional>
#include <unordered_map>

// Routes refer to markers, doors, zones, layers and other routes by name, and watchers to layers.
namespace waypaint {

/// Replaces each name by which a route or a watcher refers to a part of this kind.
void mapReferences(Level& level, Part::Kind kind, const std::function<std::string(const std::string&)>& map);

/// From old names to new ones, all at once, so that two may swap.
using Renaming = std::unordered_map<std::string, std::string>;
void renameReferences(Level& level, Part::Kind kind, const Renaming& renaming);

/// What routes call a part that is gone. They then fail, and do not pass to the next part to take its
/// name. The text holds a source's id, by which the part is known again if it comes back.
std::string deletedName(const std::string& name, const Id& id = {});

/// The id that `deletedName` put in the text; empty if there is none.
Id idInDeletedName(const std::string& text);

} // namespace waypaint
