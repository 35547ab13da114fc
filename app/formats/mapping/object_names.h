#pragma once

#include "level/parts.h"

// A source may give many objects one name. What is recorded of an import keeps those names for its markers,
// and the level's markers get names of their own. Other objects have theirs from the start.
namespace waypaint {

/// Whether the object was made of tiles, and so has only its place for an id.
inline bool isTileId(const Id& id) { return id.starts_with(kSourceIdPrefix) && id.find('@') != Id::npos; }

/// The source's name with its id: "Chest 17".
template <class Named> std::string nameWithSourceId(const Named& imported) {
    if (!imported.id.starts_with(kSourceIdPrefix) || isTileId(imported.id))
        return imported.name;
    constexpr std::size_t kShownLetters = 5; // Of an id that is no number, such as LDtk's.
    const std::string id = imported.id.substr(imported.id.find_last_of(":/") + 1);
    const bool isNumber = id.find_first_not_of("0123456789") == std::string::npos;
    return imported.name + ' ' + (isNumber ? id : id.substr(0, kShownLetters));
}

/// The source's name if it is free, and otherwise `nameWithSourceId`.
template <class Named> std::string takeObjectName(NamePool& names, const Named& imported) {
    if (!names.has(imported.name))
        return names.take(imported.name);
    const std::string name = nameWithSourceId(imported);
    // The pool would count on from the id, and so give what looks like another object's.
    return names.take(names.has(name) ? name + " 2" : name);
}

/// Whether `takeObjectName` can have given this name.
template <class Named> bool isNamedAfter(const std::string& name, const Named& imported) {
    const std::string full = nameWithSourceId(imported);
    return name == imported.name || name == full ||
           (name.starts_with(full + ' ') &&
            name.find_first_not_of("0123456789", full.size() + 1) == std::string::npos);
}

template <class Named> void makeNamesUnique(std::vector<Named>& imported) {
    NamePool names;
    for (Named& object : imported)
        setName(object, takeObjectName(names, object));
}

/// The level that an import gives, from the record of it.
inline Level withUniqueMarkerNames(Level imported) {
    makeNamesUnique(imported.markers);
    return imported;
}

} // namespace waypaint
