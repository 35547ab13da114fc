#include "level/objects.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"
#include "ui/panels/part_list.h"

#include <bit>

namespace waypaint {
namespace {

/// A row for each item, which `describe` completes.
template <class Item, class Describe>
void appendRows(std::vector<PartRow>& rows, Part::Kind kind, const std::vector<Item>& items,
                const Describe& describe) {
    for (int index = 0; index < countOf(items); ++index) {
        const Item& item = itemAt(items, index);
        describe(rows.emplace_back(PartRow{{kind, index}, QString::fromStdString(item.name)}), item);
    }
}

std::vector<PartRow> terrainRows(const Document& document) {
    std::vector<PartRow> rows;
    appendRows(rows, Part::Kind::Terrain, document.level().terrains,
               [&](PartRow& row, const TerrainType& terrain) {
                   row.colour = terrain.colour;
                   row.detail = costDetail(document, &Profile::terrainCosts, row.part.index,
                                           QObject::tr("cost %1"), terrain.cost);
               });
    return rows;
}

std::vector<PartRow> profileRows(const Document& document) {
    std::vector<PartRow> rows;
    appendRows(rows, Part::Kind::Profile, document.level().profiles,
               [&](PartRow& row, const Profile& profile) {
                   row.icon = "agent";
                   row.detail = QObject::tr("size %1 · %2 ways")
                                    .arg(profile.size)
                                    .arg(std::popcount(document.level().lattice().directions(profile.moves)));
               });
    return rows;
}

std::vector<PartRow> objectRows(const Document& document) {
    std::vector<PartRow> rows;
    appendRows(rows, Part::Kind::Marker, document.level().markers, [](PartRow& row, const Marker& marker) {
        row.icon = marker.vision ? "watcher" : "marker";
        row.detail = QString::fromStdString(marker.tag).left(20);
        row.cell = marker.cell;
    });
    appendRows(rows, Part::Kind::Link, document.level().links, [&](PartRow& row, const Link& link) {
        row.icon = link.from.floor == link.to.floor ? "link" : "stairs";
        row.detail = (link.bothWays ? QObject::tr("both ways · cost %1") : QObject::tr("cost %1"))
                         .arg(localNumber(link.cost));
        row.cell =
            link.to.floor == document.floor() && link.from.floor != link.to.floor ? link.to : link.from;
    });
    appendRows(rows, Part::Kind::Door, document.level().doors, [](PartRow& row, const Door& door) {
        row.icon = door.cells.empty() ? "thin-door" : "door";
        row.detail = door.open ? QObject::tr("open") : QObject::tr("shut");
        if (!door.cells.empty())
            row.cell = door.cells.front();
        else if (!door.edges.empty())
            row.cell = door.edges.front().cell;
    });
    appendRows(rows, Part::Kind::Zone, document.level().zones, [](PartRow& row, const Zone& zone) {
        row.icon = zone.isRoof() ? "roof" : "zone";
        row.detail = zone.indoors ? QObject::tr("indoors") : QString::fromStdString(zone.tag).left(20);
        row.cell = firstCellOf(zone);
    });
    return rows;
}

} // namespace

void installPartLists(Editor& editor) {
    using Order = PartList::Order;
    const auto add = [&](const ActionSpec& spec, const PartList::Rows& rows,
                         const std::vector<ActionId>& adders, Order order) {
        editor.addPanel(spec, DockPlace::RightTop, new PartList(editor, spec.text, rows, adders, order));
    };

    add({"terrain-panel", QObject::tr("Terrain"), QObject::tr("Shows the terrain palette.")}, terrainRows,
        {ids::kAddTerrain}, Order::FirstOnTop);
    add({"profiles-panel", QObject::tr("Profiles"), QObject::tr("Shows the kinds of agent.")}, profileRows,
        {ids::kAddProfile}, Order::FirstOnTop);
    add({"objects-panel", QObject::tr("Objects"), QObject::tr("Lists the markers, links, doors and zones.")},
        objectRows, {ids::kMarker, ids::kLink, ids::kStairs, ids::kDoor, ids::kThinDoor, ids::kZone},
        Order::Fixed);
}

} // namespace waypaint
