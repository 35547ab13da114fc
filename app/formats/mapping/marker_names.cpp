#include "formats/mapping/marker_names.h"

namespace waypaint {

std::string nameWithSourceId(const Marker& imported) {
    if (!imported.id.starts_with(kSourceIdPrefix) || isTileMarkerId(imported.id))
        return imported.name;
    constexpr std::size_t kShownLetters = 5; // Of an id that is no number, such as LDtk's.
    const std::string id = imported.id.substr(kSourceIdPrefix.size());
    const bool isNumber = id.find_first_not_of("0123456789") == std::string::npos;
    return imported.name + ' ' + (isNumber ? id : id.substr(0, kShownLetters));
}

std::string takeMarkerName(NamePool& names, const Marker& imported) {
    if (!names.has(imported.name))
        return names.take(imported.name);
    const std::string name = nameWithSourceId(imported);
    // The pool would count on from the id, and so give what looks like another object's.
    return names.take(names.has(name) ? name + " 2" : name);
}

bool isNamedAfter(const std::string& name, const Marker& imported) {
    const std::string full = nameWithSourceId(imported);
    return name == imported.name || name == full ||
           (name.starts_with(full + ' ') &&
            name.find_first_not_of("0123456789", full.size() + 1) == std::string::npos);
}

Level withUniqueMarkerNames(Level imported) {
    NamePool names;
    for (Marker& marker : imported.markers)
        setName(marker, takeMarkerName(names, marker));
    return imported;
}

} // namespace waypaint
