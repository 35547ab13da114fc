#include "formats/reimport/crop.h"

#include "formats/number_text.h"
#include "formats/reimport/merge_objects.h"
#include "formats/reimport/questions.h"
#include "level/objects.h"
#include "level/references.h"
#include "level/resize.h"
#include "level/thin_walls.h"

#include <QObject>

namespace waypaint {
namespace {

template <class Visit> void forEachCroppableList(const Visit& visit) {
    visit(&Level::markers);
    visit(&Level::links);
    visit(&Level::doors);
    visit(&Level::zones);
}

/// A route must fail, and not end at the edge, if the source has moved its marker out of the frame.
void detachMarkersOutside(Level& level, Rect frame) {
    Renaming gone;
    for (const Marker& marker : level.markers) {
        if (!frame.contains(marker.cell))
            gone.emplace(marker.name, deletedName(marker.name, marker.id));
    }
    renameReferences(level, Part::Kind::Marker, gone);
}

void findThinWallsOnRim(const Level& merged, Rect frame, const Level& theirs, CropLosses& losses) {
    std::size_t imported = 0;
    for (int floor = 0; floor < merged.grid.floors; ++floor) {
        for (const Edge edge : thinWallsIn(merged, frame.grown(1), floor)) {
            if (frame.contains(edge.cell) == frame.contains(merged.lattice().flipped(edge).cell))
                continue;
            if (hasThinWall(theirs, edge))
                ++imported;
            else
                losses.work << QObject::tr("At %1: A thin wall would lie on the level's rim.")
                                   .arg(shiftText(edge.cell - topLeftOf(frame)));
        }
    }
    if (imported > 0)
        losses.notes << QObject::tr("Left out: %1 on the level's rim, which nothing can cross anyway.")
                            .arg(counted(imported, QT_TRANSLATE_N_NOOP("counted", "thin wall")));
}

} // namespace

void forgetCroppedObjects(Level& base, const Level& ours, const Level& theirs, Rect frame) {
    forEachCroppableList([&](auto list) {
        const IdLookup inOurs(ours.*list);
        const IdLookup inTheirs(theirs.*list);
        std::erase_if(base.*list, [&](const auto& old) {
            const auto* fresh = inTheirs[idOf(old)];
            return inOurs[idOf(old)] == nullptr && fresh != nullptr &&
                   frame.united(boundsOfObject(old, base.lattice())) != frame &&
                   cellsOf(*fresh) != cellsOf(old);
        });
    });
}

CropLosses cropMerged(Level& merged, Rect frame, const Level& theirs, const Level& old) {
    CropLosses losses;
    findThinWallsOnRim(merged, frame, theirs, losses);
    const Level whole = merged;
    detachMarkersOutside(merged, frame);
    merged.source.reset();
    if (frame != merged.grid.bounds())
        resizeLevel(merged, frame);
    dropOuterEdges(merged);
    std::size_t imported = 0;
    forEachCroppableList([&](auto list) {
        const IdLookup inFrame(merged.*list);
        const IdLookup inTheirs(theirs.*list);
        const IdLookup inOld(old.*list);
        for (const auto& object : whole.*list) {
            if (inFrame[idOf(object)] != nullptr)
                continue;
            if (const auto* fresh = inTheirs[idOf(object)]; fresh == nullptr || holdsOwnWork(object, *fresh))
                losses.work << QObject::tr("'%1' would lie on the level's rim or outside it.")
                                   .arg(QString::fromStdString(object.name));
            else
                imported += inOld[idOf(object)] != nullptr ? 1 : 0;
        }
    });
    if (imported > 0)
        losses.notes << QObject::tr("Left out: %1 that the source has moved out of the level's frame.")
                            .arg(counted(imported, QT_TRANSLATE_N_NOOP("counted", "object")));
    return losses;
}

} // namespace waypaint
