#include "level/references.h"

#include "level/watchers.h"

#include <utility>

namespace waypaint {
namespace {

constexpr std::string_view kDeletedNote = " (deleted";

bool isSubjectOf(const Assertion& assertion, Part::Kind kind) {
    switch (assertion.subjectKind()) {
    case Assertion::Subject::Layer:
        return kind == Part::Kind::Layer;
    case Assertion::Subject::Marker:
        return kind == Part::Kind::Marker;
    case Assertion::Subject::Route:
        return kind == Part::Kind::Route;
    case Assertion::Subject::Zone:
        return kind == Part::Kind::Zone;
    default:
        return false;
    }
}

} // namespace

void mapReferences(Level& level, Part::Kind kind, const std::function<std::string(const std::string&)>& map) {
    if (kind == Part::Kind::Layer) {
        forEachPossibleWatcher(level, [&](Part, auto& item) {
            if (item.vision)
                item.vision->layer = map(item.vision->layer);
        });
    }
    for (Route& route : level.routes) {
        forEachStopOf(route, [&](Endpoint& stop) {
            if (auto* marker = std::get_if<MarkerRef>(&stop); marker != nullptr && kind == Part::Kind::Marker)
                marker->name = map(marker->name);
            if (auto* zone = std::get_if<ZoneRef>(&stop); zone != nullptr && kind == Part::Kind::Zone)
                zone->name = map(zone->name);
        });
        for (Assertion& assertion : route.assertions) {
            if (isSubjectOf(assertion, kind))
                assertion.subject = map(assertion.subject);
        }
        if (kind != Part::Kind::Door)
            continue;
        for (const auto& [name, open] : std::exchange(route.options.doors, {}))
            route.options.doors[map(name)] = open;
    }
}

void renameReferences(Level& level, Part::Kind kind, const Renaming& renaming) {
    mapReferences(level, kind, [&](const std::string& name) {
        const auto found = renaming.find(name);
        return found == renaming.end() ? name : found->second;
    });
}

std::string deletedName(const std::string& name, const Id& id) {
    return name + std::string(kDeletedNote) + (id.starts_with(kSourceIdPrefix) ? ", " + id : "") + ')';
}

Id idInDeletedName(const std::string& text) {
    const std::string lead = std::string(kDeletedNote) + ", ";
    const std::size_t at = text.rfind(lead);
    if (at == std::string::npos || !text.ends_with(')'))
        return {};
    return text.substr(at + lead.size(), text.size() - at - lead.size() - 1);
}

} // namespace waypaint
