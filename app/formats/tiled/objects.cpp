#include "formats/tiled/objects.h"

#include "formats/tiled/document.h"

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
    const QTransform boxToMap =
        QTransform::fromTranslate(corner.x(), corner.y()) * tiledRotation(json, projection) * screenToMap;
    const QTransform tileToBox =
        QTransform::fromTranslate(tile.offset.x(), tile.offset.y()) *
        QTransform::fromScale(size.width() / tile.size.width(), size.height() / tile.size.height());
    QPainterPath box;
    box.addRect({{}, size});
    // A tall figure stands in the cell at its feet.
    const QPointF feet(size.width() / 2,
                       size.height() - std::min(size.height(), projection.tile.height()) / 2);
    return {tile.placed(tileToBox * boxToMap), {boxToMap.map(box)}, boxToMap.map(feet)};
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
    } else if (const QPainterPath outline = tiledOutline(object.json, projection); !outline.isEmpty()) {
        result.shapes = {screenToMap.map(outline)};
        const bool isLine = static_cast<bool>(object.json["polyline"]);
        result.foot =
            isLine ? QPointF(result.shapes[0].elementAt(0)) : result.shapes[0].boundingRect().center();
    } else {
        // On a cell's edge, the way there and back could round to the cell before.
        result.foot = QPointF(object.json["x"].number(0), object.json["y"].number(0)) +
                      projection.fromScreen().map(offset) - projection.fromScreen().map(QPointF());
    }
    for (const JsonIn& description : object.described)
        result.traits = tiledTraits(description, std::move(result.traits));
    result.traits.ids = {QString::number(json["id"].integer(0))};
    if (json["id"].integer(0) > 0)
        result.id = result.traits.ids.front();
    return result;
}

} // namespace waypaint
