#include "formats/reimport/own_work.h"

#include "formats/reimport/merge_objects.h"
#include "formats/reimport/merge_terrain.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/thin_walls.h"

namespace waypaint {
namespace {

/// Appends the cells of `area` for whose index, row by row, `test` holds.
template <class Test> void addSpansWhere(std::vector<Span>& spans, Rect area, const Test& test) {
    std::vector<std::uint8_t> mask(area.area());
    for (std::size_t i = 0; i < mask.size(); ++i)
        mask[i] = test(i) ? 1 : 0;
    const Region cells = Region::ofMask(area, mask);
    spans.insert(spans.end(), cells.spans().begin(), cells.spans().end());
}

Region paintedCells(const Level& ours, const Level& base, int floor) {
    std::vector<Span> spans;
    const auto compare = [&](const auto& own, const auto& old) {
        for (const Rect area : own.differences(old, floor)) {
            const auto now = own.read(area, floor);
            const auto was = old.read(area, floor);
            addSpansWhere(spans, area, [&](std::size_t i) { return now[i] != was[i]; });
        }
    };
    compare(ours.walls, base.walls);
    compare(ours.exits, base.exits);
    compare(ours.costs, base.costs);
    const Plane blank(ours.grid.width, ours.grid.height);
    for (const CostLayer& layer : ours.layers) {
        const int old = indexOfId(base.layers, idOf(layer));
        compare(layer.painted, old < 0 ? blank : itemAt(base.layers, old).painted);
        compare(layer.corrected, blank);
    }
    const std::vector<int> ofBase = terrainIndexesIn(ours, base);
    for (Rect row{0, 0, ours.grid.width, 1}; row.y < ours.grid.height; ++row.y) {
        const std::vector<std::uint8_t> now = ours.terrain.read(row, floor);
        const std::vector<std::uint8_t> was = base.terrain.read(row, floor);
        addSpansWhere(spans, row, [&](std::size_t i) { return now[i] != ofBase[was[i]]; });
    }
    return Region(std::move(spans));
}

/// Calls `visit` with each object whose place is the level's own.
template <class Named, class Visit>
void forEachOwnObject(const std::vector<Named>& ours, const std::vector<Named>& base,
                      const std::vector<Named>& theirs, const Visit& visit) {
    const IdLookup inBase(base);
    const IdLookup inTheirs(theirs);
    for (const Named& own : ours) {
        const Named* old = inBase[idOf(own)];
        if (old == nullptr ||
            (holdsOwnWork(own, *old) && (inTheirs[idOf(own)] == nullptr || cellsOf(own) != cellsOf(*old))))
            visit(own);
    }
}

} // namespace

std::vector<OwnWork> findOwnWork(const Level& ours, const Level& base, const Level& theirs) {
    std::vector<OwnWork> work(static_cast<std::size_t>(ours.grid.floors));
    std::vector<std::vector<Cell>> cells(work.size());
    const auto addCell = [&](Cell cell) { itemAt(cells, cell.floor).push_back(cell); };
    const auto addCells = [&](const auto& object) { std::ranges::for_each(cellsOf(object), addCell); };
    forEachOwnObject(ours.markers, base.markers, theirs.markers, addCells);
    forEachOwnObject(ours.links, base.links, theirs.links, addCells);
    forEachOwnObject(ours.routes, base.routes, theirs.routes, addCells);
    std::ranges::for_each(ours.accepted, addCells);
    forEachOwnObject(ours.doors, base.doors, theirs.doors, [&](const Door& door) {
        std::ranges::for_each(door.cells, addCell);
        for (const Edge edge : door.edges)
            itemAt(work, edge.cell.floor).edges.push_back(edge);
    });
    forEachOwnObject(ours.zones, base.zones, theirs.zones,
                     [&](const Zone& zone) { itemAt(work, zone.floor).zones.push_back(zone); });
    for (int floor = 0; OwnWork & own : work) {
        own.paint = paintedCells(ours, base, floor);
        own.objects = Region::ofCells(itemAt(cells, floor));
        std::ranges::copy(thinWallsThatDiffer(ours, base, floor++), std::back_inserter(own.edges));
    }
    return work;
}

Region wallsIn(const Level& level, const Region& area, int floor) {
    std::vector<Span> spans;
    for (const Span& span : area.spans()) {
        const std::vector<std::uint8_t> walls = level.walls.read(span.rect(), floor);
        addSpansWhere(spans, span.rect(), [&](std::size_t i) { return walls[i] != 0; });
    }
    return Region(std::move(spans));
}

} // namespace waypaint
