#include "formats/reimport.h"

#include "formats/io/files.h"
#include "formats/mapping/merge.h"
#include "formats/outline.h"
#include "level/objects.h"
#include "level/resize.h"

namespace waypaint {
namespace {

/// Where an import's cell 0,0 lies among its source's cells. It moves as an infinite map grows.
Cell cornerInSource(const navlib::Grid& grid) {
    const auto whole = [](double cells) {
        return static_cast<int>(std::clamp(std::floor(cells + 0.5), -1e8, 1e8));
    };
    return {whole(grid.origin.x / grid.cellSize.x), whole(grid.origin.y / grid.cellSize.y)};
}

/// The level, which lies at `place`, over `area` instead.
Level spreadOver(Level level, Rect place, Rect area) {
    if (place == area)
        return level;
    const Rect own{area.x - place.x, area.y - place.y, area.width, area.height};
    level.source.reset();
    resizeLevel(level, own);
    return level;
}

Level importSpreadOver(const Level& imported, Rect place, Rect area) {
    Level level = spreadOver(imported, place, area);
    const Region outside = Region(area).subtracted(Region(place)).translated({-area.x, -area.y});
    for (const Span& span : outside.spans())
        level.terrain.fill(span.rect(), kNotImported);
    return level;
}

Rect contentBounds(Level& level) {
    Rect bounds;
    const Plane blank(level.grid.width, level.grid.height);
    forEachPlane(level, [&](const Plane& plane) {
        for (const Rect area : plane.differences(blank))
            bounds = bounds.united(area);
    });
    forEachObjectCell(level, [&](const Cell& cell) { bounds = bounds.united(Rect::of(cell)); });
    return bounds;
}

} // namespace

Imported reimportLevel(const Level& level) {
    const Source& source = *level.source;
    Imported fresh =
        importLevel(readSourceMap(QString::fromStdString(source.path), source.mapping), source.mapping);
    return mergeImport(level, std::move(fresh));
}

Imported mergeImport(const Level& level, Imported fresh) {
    const Level& base = *level.source->imported;
    Source source = *fresh.level.source;

    const Level& theirs = *source.imported;
    const QString path = QString::fromStdString(source.path);

    // All of these are in the level's cells.
    const Cell from = level.source->offset;
    const Cell to = from + cornerInSource(theirs.grid) - cornerInSource(base.grid);
    const Rect own = level.grid.bounds();
    const Rect before{from.x, from.y, base.grid.width, base.grid.height};
    const Rect after{to.x, to.y, theirs.grid.width, theirs.grid.height};
    const Rect all = own.united(before).united(after);
    orFailIn(path, navlib::checkSize(all.width, all.height, std::ssize(level.layers)));

    Level merged = spreadOver(level, own, all);
    fresh.notes << mergeLevels(merged, importSpreadOver(base, before, all),
                               importSpreadOver(theirs, after, all));

    // A level that was cropped or enlarged in Waypaint keeps its frame. Any other follows its source,
    // but not so far as to cut off work.
    Rect frame = own;
    if (before != after && own == before) {
        const Rect content = contentBounds(merged);
        frame = after.united({content.x + all.x, content.y + all.y, content.width, content.height});
    } else if (before.united(after) != before && own.united(before) == own) {
        frame = own.united(after);
    }
    merged = spreadOver(std::move(merged), all, frame);
    if (frame == own && theirs.grid == base.grid)
        merged.grid = level.grid;
    if (frame != own)
        fresh.notes << QString("The level is now %1 x %2.").arg(frame.width).arg(frame.height);
    source.offset = to - Cell{frame.x, frame.y};
    merged.source = std::move(source);
    validateLevel(merged, path);
    fresh.level = std::move(merged);
    return fresh;
}

bool hasOwnWork(const Level& level) {
    if (!level.source)
        return true;
    Level bare = level;
    bare.source.reset();
    return bare != *level.source->imported;
}

} // namespace waypaint
