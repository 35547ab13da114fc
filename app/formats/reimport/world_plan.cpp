#include "formats/reimport/world_plan.h"

#include "level/floors.h"
#include "level/objects.h"
#include "level/parts.h"

#include <QObject>

namespace waypaint {
namespace {

QString oldNameOf(const WorldPlan::Piece& piece) { return QString::fromStdString(piece.fate->old.name); }

bool isAmong(const std::vector<Id>& ids, const Level& level, int floor) {
    return std::ranges::count(ids, floorId(level, floor)) > 0;
}

/// The level's floors on which one import has the map; -1 for each that the level has deleted.
std::vector<int> alignedFloorsOf(const PlacedMap& map, const Level& level, const std::vector<Id>& ids) {
    std::vector<int> floors(static_cast<std::size_t>(map.floors));
    for (int floor = map.floor; int& aligned : floors)
        aligned = floorWithId(level, itemAt(ids, floor++));
    return floors;
}

/// Where the work on one of a map's floors goes. It stays, unless the map has given that floor up for
/// another.
int floorAfter(const std::vector<int>& before, const std::vector<int>& after, std::size_t index) {
    const bool isExchanged = before.size() == after.size() && std::ranges::count(after, before[index]) == 0 &&
                             std::ranges::count(before, after[index]) == 0;
    return isExchanged ? after[index] : before[index];
}

/// The nearest imported floor under this one, or else over it.
int hostOf(int floor, const Level& level, const std::vector<Id>& imported) {
    int host = -1;
    for (int other = 0; other < level.grid.floors; ++other) {
        if (isAmong(imported, level, other) && (other <= floor || host < 0))
            host = other;
    }
    return host;
}

} // namespace

WorldPlan::WorldPlan(const MapPairing& pairing, const FloorAlignment& floors, const MergeFrames& frames,
                     const Level& ours, const std::vector<OwnWork>& work, const QString& path)
    : frames_(frames), lattice_(ours.lattice()), floors_(work.size(), {Region(ours.grid.bounds())}) {
    addPieces(pairing, floors, ours);
    addPiecesOfOwnFloors(floors, ours);
    for (const Piece& piece : pieces_) {
        Region& outside = itemAt(floors_, piece.floor).outsideMaps;
        outside = outside.subtracted(Region(piece.area));
    }
    for (int index = 0; index < countOf(floors_); ++index) {
        if (Floor& floor = itemAt(floors_, index); isAmong(floors.ofBase(), ours, index))
            floor.filler = wallsIn(ours, floor.outsideMaps, index);
        sortWork(index, itemAt(work, index));
    }
    for (Piece& piece : pieces_) {
        piece.work = Region(piece.area).intersected(itemAt(floors_, piece.floor).work);
        if (!piece.work.empty() && !piece.fate->choices.empty())
            throw ShiftNeeded(path, piece.fate->choices, piece.fate->fresh->name);
        if (!piece.work.empty())
            placeWork(piece);
    }
    for (Piece& piece : pieces_)
        piece.work = piece.work.subtracted(itemAt(floors_, piece.floor).stranded);
    for (const OwnWork& own : work)
        checkEdgesAndZones(own);
    stranded_.goneMaps.removeDuplicates();
    for (const PlacedMap& map : pairing.added)
        stranded_.newMaps << QString::fromStdString(map.name);
}

void WorldPlan::addPieces(const MapPairing& pairing, const FloorAlignment& floors, const Level& ours) {
    const auto cover = [&](const PlacedMap& map) {
        for (const int index : alignedFloorsOf(map, ours, floors.ofTheirs())) {
            if (index >= 0) {
                Region& covered = itemAt(floors_, index).covered;
                covered = covered.united(Region(translated(map.area, topLeftOf(frames_.after))));
            }
        }
    };
    std::ranges::for_each(pairing.added, cover);
    for (const MapFate& fate : pairing.fates) {
        if (fate.fresh)
            cover(*fate.fresh);
        const std::vector<int> before = alignedFloorsOf(fate.old, ours, floors.ofBase());
        const std::vector<int> after =
            fate.fresh ? alignedFloorsOf(*fate.fresh, ours, floors.ofTheirs()) : before;
        for (std::size_t index = 0; index < before.size(); ++index) {
            const int from = before[index];
            const int to = floorAfter(before, after, index);
            Piece piece{&fate, translated(fate.old.area, topLeftOf(frames_.before)), from, {}};
            if (fate.fresh && to >= 0) {
                piece.by =
                    fate.shift + topLeftOf(frames_.after) - topLeftOf(frames_.before) + Cell{0, 0, to - from};
                piece.freshArea = translated(fate.fresh->area, topLeftOf(frames_.after));
            }
            if (from >= 0)
                pieces_.push_back(std::move(piece));
        }
    }
}

void WorldPlan::addPiecesOfOwnFloors(const FloorAlignment& floors, const Level& ours) {
    const std::vector<Piece> imported = pieces_;
    for (int floor = 0; floor < ours.grid.floors; ++floor) {
        if (isAmong(floors.ofBase(), ours, floor) || isAmong(floors.ofTheirs(), ours, floor))
            continue;
        const int host = hostOf(floor, ours, floors.ofBase());
        for (Piece piece : imported) {
            if (std::exchange(piece.floor, floor) != host)
                continue;
            if (piece.by)
                piece.by->floor = 0;
            pieces_.push_back(std::move(piece));
        }
    }
}

/// Finds what counts as work, and leaves in place what lies outside the maps.
void WorldPlan::sortWork(int index, const OwnWork& work) {
    Floor& floor = itemAt(floors_, index);
    std::vector<Cell> anchors;
    anchors.reserve(work.edges.size());
    for (const Edge edge : work.edges)
        anchors.push_back(anchorOf(edge));
    floor.paint = work.paint;
    floor.work = work.paint.subtracted(floor.filler).united(work.objects).united(Region::ofCells(anchors));
    for (const Zone& zone : work.zones) {
        const Region effective = zone.cells.subtracted(floor.filler);
        floor.work = floor.work.united(effective.empty() ? zone.cells : effective);
    }
    floor.landed = floor.work.intersected(floor.outsideMaps);
    for (const Piece& piece : pieces_) {
        if (piece.moves() && piece.floor + piece.by->floor == index)
            strand(
                Region(piece.freshArea).intersected(floor.landed), index,
                QObject::tr("It lies outside the maps, and '%1' has moved onto it.").arg(oldNameOf(piece)));
    }
    floor.landed = floor.landed.subtracted(floor.stranded);
}

void WorldPlan::placeWork(Piece& piece) {
    const QString name = oldNameOf(piece);
    if (!piece.by) {
        if (!piece.fate->fresh)
            stranded_.goneMaps << name;
        strand(piece.work, piece.floor,
               (piece.fate->fresh ? QObject::tr("Its map '%1' has moved to a floor that you deleted.")
                                  : QObject::tr("Its map '%1' is gone, or cannot be recognised."))
                   .arg(name));
        return;
    }
    for (const Piece& other : pieces_) {
        if (&other == &piece || other.floor != piece.floor || other.area.intersected(piece.area).empty())
            continue;
        if (other.by != piece.by)
            strand(Region(other.area).intersected(piece.work), piece.floor,
                   QObject::tr("It lies on both '%1' and '%2', which have parted.")
                       .arg(std::min(name, oldNameOf(other)), std::max(name, oldNameOf(other))));
        else if (&other < &piece)
            piece.work = piece.work.subtracted(Region(other.area));
    }
    const Region& stranded = itemAt(floors_, piece.floor).stranded;
    Floor& target = itemAt(floors_, piece.floor + piece.by->floor);
    const Region there = piece.work.subtracted(stranded).translated(*piece.by);
    const auto refuse = [&](const Region& cells, const QString& cause) {
        strand(cells.translated(Cell{} - *piece.by), piece.floor, cause.arg(name));
    };
    if (!target.covered.empty())
        refuse(there.subtracted(Region(piece.freshArea)).intersected(target.covered),
               QObject::tr("Its map '%1' has shrunk, and another has taken that place."));
    refuse(there.intersected(target.landed), QObject::tr("Its map '%1' would take it onto other work."));
    if (frames_.isCropped())
        refuse(there.subtracted(Region(frames_.own)),
               QObject::tr("Its map '%1' would take it out of the frame to which you cropped the level."));
    target.landed = target.landed.united(piece.work.subtracted(stranded).translated(*piece.by));
}

void WorldPlan::checkEdgesAndZones(const OwnWork& work) {
    for (const Edge edge : work.edges) {
        if (const std::optional<Edge> there = moved(edge))
            edgeBounds_ =
                edgeBounds_.united(Rect::of(there->cell)).united(Rect::of(lattice_.flipped(*there).cell));
        else if (!isStranded(anchorOf(edge)))
            report(edge.cell, QObject::tr("It is a thin wall or a door between maps that have parted, or it "
                                          "would lie on the rim of the cropped level."));
    }
    for (const Zone& zone : work.zones) {
        if (partsByFloor(zone).size() > 1)
            report(firstCellOf(zone), QObject::tr("The zone '%1' would lie on several floors.")
                                          .arg(QString::fromStdString(zone.name)));
    }
}

void WorldPlan::strand(const Region& cells, int floor, const QString& cause) {
    if (cells.empty())
        return;
    Region& stranded = itemAt(floors_, floor).stranded;
    stranded = stranded.united(cells);
    report({cells.spans().front().left, cells.spans().front().y, floor}, cause);
}

void WorldPlan::report(Cell cell, const QString& cause) {
    if (reported_.contains(cause))
        return;
    reported_ << cause;
    const QString place = shiftText(cell - topLeftOf(frames_.own));
    stranded_.causes
        << (floors_.size() > 1
                ? QObject::tr("At %1 on floor %2: %3").arg(place, QString::number(cell.floor), cause)
                : QObject::tr("At %1: %2").arg(place, cause));
}

/// Of a map that is still there.
const WorldPlan::Piece* WorldPlan::pieceAt(Cell cell) const {
    const auto found = std::ranges::find_if(pieces_, [&](const Piece& piece) {
        return piece.by && piece.floor == cell.floor && piece.area.contains(cell);
    });
    return found == pieces_.end() ? nullptr : &*found;
}

/// The one of its two cells with which an edge goes.
Cell WorldPlan::anchorOf(Edge edge) const {
    const auto rank = [&](Cell cell) {
        return std::pair(pieceAt(cell) != nullptr, !itemAt(floors_, cell.floor).outsideMaps.contains(cell));
    };
    const Cell other = lattice_.flipped(edge).cell;
    return rank(other) > rank(edge.cell) ? other : edge.cell;
}

Rect WorldPlan::workBounds() const {
    Rect bounds = edgeBounds_;
    for (const Floor& floor : floors_)
        bounds = bounds.united(floor.landed.bounds());
    return bounds;
}

bool WorldPlan::isStranded(Cell cell) const { return itemAt(floors_, cell.floor).stranded.contains(cell); }

Cell WorldPlan::moved(Cell cell) const {
    const Piece* piece = pieceAt(cell);
    return piece != nullptr ? cell + *piece->by : cell;
}

std::optional<Edge> WorldPlan::moved(Edge edge) const {
    const Cell anchor = anchorOf(edge);
    const Cell by = moved(anchor) - anchor;
    for (const Cell cell : {edge.cell, lattice_.flipped(edge).cell}) {
        if ((pieceAt(cell) != nullptr && moved(cell) != cell + by) ||
            (frames_.isCropped() && !frames_.own.contains(cell + by)))
            return std::nullopt;
    }
    return isStranded(anchor) ? std::nullopt : std::optional(Edge{edge.cell + by, edge.side});
}

std::map<int, Region> WorldPlan::partsByFloor(const Zone& zone) const {
    const Floor& floor = itemAt(floors_, zone.floor);
    std::map<int, Region> parts;
    const auto add = [&](const Region& cells, Cell by) {
        if (!cells.empty())
            parts[zone.floor + by.floor] = parts[zone.floor + by.floor].united(cells.translated(by));
    };
    Region rest = zone.cells.subtracted(floor.stranded);
    for (const Piece& piece : pieces_) {
        if (!piece.by || piece.floor != zone.floor || piece.area.intersected(rest.bounds()).empty())
            continue;
        add(rest.intersected(Region(piece.area)), *piece.by);
        rest = rest.subtracted(Region(piece.area));
    }
    // What it holds of the filler must not become part of a map, nor keep it on this floor.
    const Region idle = rest.intersected(floor.filler).subtracted(floor.work);
    add(rest.subtracted(idle), {});
    if (parts.contains(zone.floor))
        add(idle.subtracted(floor.covered), {});
    return parts;
}

Zone WorldPlan::moved(Zone zone) const {
    const std::map<int, Region> parts = partsByFloor(zone);
    zone.cells = {};
    for (const auto& [floor, cells] : parts) {
        if (cells.cellCount() > zone.cells.cellCount())
            std::tie(zone.floor, zone.cells) = std::pair(floor, cells);
    }
    return zone;
}

} // namespace waypaint
