#include "twins.h"

namespace bench {
namespace {

/// `make(at, on)` gives the change and `add(changes, at, on)` lists it for C. `on` is false to undo it.
template <class Make, class Add> Job changing(Twins& t, const Make& make, const Add& add) {
    const std::shared_ptr<NavlibChanges> changes = own(navlib_changes_destroy, navlib_changes_create);
    return {[=, &t](std::size_t turn) {
                check(t.map.apply(make(t.trip(turn / 2).start, turn % 2 == 0)));
                return t.query.inspect(t.trip(turn / 2).start).moves;
            },
            [=, &t](std::size_t turn) {
                const Cell at = t.trip(turn / 2).start;
                NavlibCellInfo info;
                check(navlib_changes_clear(changes.get()));
                check(add(changes.get(), at, turn % 2 == 0));
                check(navlib_map_apply(t.cMap.get(), changes.get()));
                check(navlib_inspect(t.cQuery.get(), toC(Rect::of(at)), &info, 1));
                return info.moves;
            }};
}

template <class Make, class Add> NamedJob withChange(const char* name, Make make, Add add) {
    return {name, [=](Twins& t) { return changing(t, make, add); }};
}

/// Sets 9 x 9 cells to 1, and sends a patch that reaches `reach` cells from their middle.
template <class Wrap>
Job dab(Twins& t, const BytePlane& original, NavlibPlane plane, Wrap wrap, int reach = 4) {
    const auto patchAt = [=, &grid = t.world.grid, &original](Cell at, bool on) {
        const Rect area = Rect::of(at).grown(reach).intersected(grid.bounds());
        const Rect painted = Rect::of(at).grown(4).intersected(area);
        change::Patch patch{area, BytePlane(area.area())};
        auto row = patch.values.begin();
        for (int y = area.y; y < area.bottom(); ++y, row += area.width) {
            if (!original.empty())
                std::copy_n(&original[grid.indexOf({area.x, y})], area.width, row);
            if (on && painted.contains({at.x, y}))
                std::fill_n(row + (painted.x - area.x), painted.width, 1);
        }
        return patch;
    };
    return changing(
        t, [=](Cell at, bool on) { return wrap(patchAt(at, on)); },
        [=](NavlibChanges* changes, Cell at, bool on) {
            const change::Patch patch = patchAt(at, on);
            return navlib_change_plane(changes, plane, toC(patch.area), patch.values.data(),
                                       countOf(patch.values));
        });
}

template <class Kind> Kind ofPlane(change::Patch patch) { return {std::move(patch)}; }
change::LayerValues ofLayer(change::Patch patch) { return {0, std::move(patch)}; }

/// Replaces a list by itself with `extra` on the end, and back.
template <class Kind, class Item, class CItem, class Convert>
Job lengthening(Twins& t, const std::vector<Item>& original, const Item& extra,
                NavlibStatus (*add)(NavlibChanges*, const CItem*, std::int32_t), Convert convert) {
    const auto items = std::make_shared<std::vector<Item>>(original);
    items->push_back(extra);
    std::vector<CItem> cItems(items->size());
    std::ranges::transform(*items, cItems.begin(), convert);
    return changing(
        t, [items](Cell, bool on) { return Kind{{items->begin(), items->end() - (on ? 0 : 1)}}; },
        [=](NavlibChanges* changes, Cell, bool on) {
            return add(changes, cItems.data(), countOf(cItems) - (on ? 0 : 1));
        });
}

Job newDoor(Twins& t) {
    return lengthening<change::Doors>(
        t, t.world.doors, Door{"New", {t.trip(0).start}, false}, navlib_change_doors, [](const Door& door) {
            return NavlibDoor{door.name.c_str(),
                              reinterpret_cast<const NavlibCell*>(door.cells.data()),
                              countOf(door.cells),
                              door.open,
                              nullptr,
                              0,
                              0};
        });
}

Job newLink(Twins& t) {
    return lengthening<change::Links>(t, t.world.links, Link{"New", t.trip(0).start, t.trip(0).goal},
                                      navlib_change_links, [](const Link& link) {
                                          return NavlibLink{link.name.c_str(), toC(link.from), toC(link.to),
                                                            link.cost, link.profiles};
                                      });
}

Job newMarker(Twins& t) {
    return lengthening<change::Markers>(t, t.world.markers, Marker{"New", "goal", t.trip(0).start},
                                        navlib_change_markers, [](const Marker& marker) {
                                            return NavlibMarker{marker.name.c_str(), marker.tag.c_str(),
                                                                toC(marker.cell)};
                                        });
}

} // namespace

std::vector<NamedJob> changeJobs() {
    return {
        withChange("wall", change::wall,
                   [](NavlibChanges* changes, Cell at, bool on) {
                       return navlib_change_wall(changes, toC(at), on);
                   }),
        withChange(
            "door", [](Cell, bool on) { return change::DoorState{0, !on}; },
            [](NavlibChanges* changes, Cell, bool on) { return navlib_change_door(changes, 0, !on); }),
        withChange(
            "cell-cost",
            [](Cell at, bool on) { return change::CellCost{at, on ? std::optional(9.0) : std::nullopt}; },
            [](NavlibChanges* changes, Cell at, bool on) {
                return on ? navlib_change_cell_cost(changes, toC(at), 9)
                          : navlib_change_restore_cell_cost(changes, toC(at));
            }),
        withChange(
            "layer-weight", [](Cell, bool on) { return change::LayerWeight{0, on ? 5.0 : 19.0}; },
            [](NavlibChanges* changes, Cell, bool on) {
                return navlib_change_layer_weight(changes, 0, NAVLIB_NONE, on ? 5 : 19);
            }),
        withChange(
            "terrain-cost", [](Cell, bool on) { return change::TerrainCost{0, on ? 2.0 : 1.0}; },
            [](NavlibChanges* changes, Cell, bool on) {
                return navlib_change_terrain_cost(changes, 0, NAVLIB_NONE, on ? 2 : 1);
            }),
        {"dab-walls",
         [](Twins& t) { return dab(t, t.world.walls, NAVLIB_PLANE_WALLS, ofPlane<change::Walls>); }},
        {"dab-terrain",
         [](Twins& t) { return dab(t, t.world.terrain, NAVLIB_PLANE_TERRAIN, ofPlane<change::Terrain>); }},
        {"dab-layer", [](Twins& t) { return dab(t, t.world.layers[0].values, 0, ofLayer); }},
        {"dab-in-whole-layer",
         [](Twins& t) { return dab(t, t.world.layers[0].values, 0, ofLayer, kMaxSide); }},
        {"dab-exits",
         [](Twins& t) { return dab(t, t.world.exits, NAVLIB_PLANE_EXITS, ofPlane<change::Exits>); }},
        {"new-door", newDoor},
        {"new-link", newLink},
        {"new-marker", newMarker},
    };
}

} // namespace bench
