#include "ui/inspect/endpoint_box.h"

#include "analysis/wording.h"
#include "level/objects.h"
#include "level/parts.h"
#include "ui/look/controls.h"

#include <set>

namespace waypaint {

EndpointBox::EndpointBox(bool isForRoute) : isForRoute_(isForRoute) {
    narrowed(this, 8);
    setPlaceholderText(tr("(gone)"));
    addItem({});
}

Endpoint EndpointBox::endpoint() const {
    return currentIndex() > 0 ? itemAt(named_, currentIndex() - 1) : cell_;
}

void EndpointBox::list(const Level& level) {
    cell_ = clampedTo(level.grid.bounds(), cell_);
    cell_.floor = std::min(cell_.floor, level.grid.floors - 1);
    const Endpoint chosen = endpoint();
    std::set<std::string> tags;
    for (const Marker& marker : level.markers)
        tags.insert(marker.tag);
    tags.erase("");
    std::vector<Endpoint> named;
    QStringList texts{tr("Cell %1").arg(cellText(cell_))};
    for (const std::string& tag : tags) {
        named.emplace_back(TagRef{tag});
        texts << (isForRoute_ ? tr("Any %1") : tr("All %1")).arg(quotedName(tag));
        if (isForRoute_) {
            named.emplace_back(TagRef{tag, true});
            texts << tr("Every %1").arg(quotedName(tag));
        }
    }
    std::set<std::string> zoneTags;
    for (const Zone& zone : level.zones) {
        named.emplace_back(ZoneRef{zone.name});
        texts << tr("Zone %1").arg(quotedName(zone.name));
        if (!zone.tag.empty() && zoneTags.insert(zone.tag).second) {
            named.emplace_back(ZoneRef{zone.tag});
            texts << tr("Any zone %1").arg(quotedName(zone.tag));
        }
    }
    for (const Marker& marker : level.markers) {
        named.emplace_back(MarkerRef{marker.name});
        texts << QString::fromStdString(marker.name);
    }
    if (std::exchange(named_, named) != named) {
        clear();
        addItems(texts);
    }
    choose(std::ranges::count(named_, chosen) > 0 ? chosen : cell_);
}

void EndpointBox::choose(const Endpoint& wanted) {
    if (const Cell* cell = std::get_if<Cell>(&wanted)) {
        cell_ = *cell;
        setItemText(0, tr("Cell %1").arg(cellText(cell_)));
        return setCurrentIndex(0);
    }
    const auto found = std::ranges::find(named_, wanted);
    setCurrentIndex(found == named_.end() ? -1 : static_cast<int>(found - named_.begin()) + 1);
}

} // namespace waypaint
