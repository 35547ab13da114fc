#include "formats/tiled/objects.h"

namespace waypaint {
namespace {

/// The point of a tile object that its position names, as shares of its width and height.
QPointF alignmentShares(QString alignment, bool isometric) {
    if (alignment == "unspecified")
        alignment = isometric ? "bottom" : "bottomleft";
    const auto share = [&](const char* low, const char* high) {
        return 0.5 + (alignment.contains(high) ? 0.5 : 0) - (alignment.contains(low) ? 0.5 : 0);
    };
    return {share("left", "right"), share("top", "bottom")};
}

SourceObject placeTileObject(const JsonIn& json, const TiledTile& tile, const TiledProjection& projection,
                             const QTransform& screenToMap) {
    QSizeF size(json["width"].number(0), json["height"].number(0));
    size = size.isEmpty() ? tile.size : size;
    const QPointF shares = alignmentShares(tile.alignment, projection.isometric);
    const QPointF corner = projection.toScreen().map(QPointF(json["x"].number(0), json["y"].number(0))) -
                           QPointF(shares.x() * size.width(), shares.y() * size.height());
    const QTransform tileToScreen = tile.drawnIn({corner, size}, projection.shape);
    const QTransform toMap = tiledRotation(json, projection) * screenToMap;
    const QRectF drawn = tileToScreen.mapRect(QRectF({}, tile.size));
    QPainterPath box;
    box.addRect(drawn);
    // A tall figure stands in the cell at its feet.
    const QPointF feet(drawn.center().x(),
                       drawn.bottom() - std::min(drawn.height(), projection.tile.height()) / 2);
    return {tile.traits.mapped(tileToScreen * toMap), {.areas = {toMap.map(box)}}, toMap.map(feet)};
}

} // namespace

SourceObject readTiledObject(const JsonIn& json, const TiledProjection& projection, QPointF offset,
                             const TilesetList& tilesets, TiledLibrary& library) {
    const TiledObject object = library.resolve(json);
    const QTransform screenToMap =
        QTransform::fromTranslate(offset.x(), offset.y()) * projection.fromScreen();
    const JsonIn gidJson = object.json["gid"];
    const auto gid = static_cast<std::uint32_t>(gidJson ? gidJson.numberIn(0, UINT32_MAX) : 0);
    SourceObject result;
    if ((gid & kGidMask) != 0) {
        const TilesetList& list = object.tilesets != nullptr ? *object.tilesets : tilesets;
        result = placeTileObject(object.json, list.tile(gid, object.json, library), projection, screenToMap);
        if (!object.json["visible"].flag(true))
            result.traits.sprite.reset();
    } else if (const Shapes outline = tiledOutline(object.json, projection); !outline.empty()) {
        result.shapes = outline.mapped(screenToMap);
        if (object.json["polyline"] || object.json["polygon"]) {
            const QPainterPath& line =
                outline.lines.empty() ? result.shapes.areas[0] : result.shapes.lines[0];
            for (int i = 0; i < line.elementCount(); ++i)
                result.path << line.elementAt(i);
            result.isLoop = bool(object.json["polygon"]);
        }
        result.foot =
            result.path.isEmpty() || result.isLoop ? result.shapes.bounds().center() : result.path[0];
    } else {
        const QPointF position(object.json["x"].number(0), object.json["y"].number(0));
        // On a cell's edge, the way there and back could round to the cell before.
        result.foot = position + projection.fromScreen().map(offset) - projection.fromScreen().map(QPointF());
        if (position.isNull() && !object.json["point"].flag(false))
            result.kind = SourceObject::Kind::Unplaced;
    }
    if (object.json["text"])
        result.kind = SourceObject::Kind::Text;
    const TiledProject& project = library.project();
    for (const JsonIn& description : object.described)
        result.traits = project.traitsOf(description, TiledOwner::Object, std::move(result.traits));
    result.traits = project.withDefaults(std::move(result.traits), TiledOwner::Object);
    result.findTargets();
    result.traits.ids = {QString::number(json["id"].integer(0))};
    if (json["id"].integer(0) > 0)
        result.id = result.traits.ids.front();
    return result;
}

} // namespace waypaint
