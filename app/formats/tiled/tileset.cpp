#include "formats/tiled/tileset.h"

#include "formats/io/files.h"
#include "formats/names.h"
#include "formats/tiled/document.h"
#include "formats/tiled/terrain_sets.h"

#include <QFileInfo>
#include <QJsonObject>
#include <QObject>

namespace waypaint {
namespace {

/// An instance that has a shape or a size of its own has none of its template's.
QJsonObject overTemplate(const JsonIn& defaults, const JsonIn& instance) {
    constexpr std::array kShapeKeys{"polygon", "polyline", "ellipse", "capsule", "point", "text"};
    QJsonObject merged = defaults.raw().toObject();
    if (std::ranges::any_of(
            kShapeKeys, [&](const char* key) { return instance[key].raw().toBool(bool(instance[key])); })) {
        for (const char* key : kShapeKeys)
            merged.remove(QString(key));
    }
    const bool hasSize = instance["width"].number(0) > 0 && instance["height"].number(0) > 0;
    for (const auto& [key, value] : instance.members()) {
        if (hasSize || (key != "width" && key != "height"))
            merged[QString::fromStdString(key)] = value.raw();
    }
    return merged;
}

} // namespace

QTransform TiledTile::drawnIn(const QRectF& box, navlib::Shape cells) const {
    constexpr std::uint32_t kHorizontal = 0x80000000;
    constexpr std::uint32_t kVertical = 0x40000000;
    constexpr std::uint32_t kDiagonal = 0x20000000; // On hexagons, a turn of 60 degrees.
    constexpr std::uint32_t kThirdTurn = 0x10000000;
    QPointF scale(box.width() / size.width(), box.height() / size.height());
    if (keepsAspect)
        scale.rx() = scale.ry() = std::min(scale.x(), scale.y());
    QTransform transform = QTransform::fromTranslate(-size.width() / 2, -size.height() / 2) *
                           QTransform::fromScale(scale.x(), scale.y());
    QPointF centre = box.center() + QPointF(offset.x() * scale.x(), offset.y() * scale.y());
    QTransform turn;
    if (cells != navlib::Shape::Square) {
        turn.rotate(((flips & kDiagonal) != 0 ? 60 : 0) + ((flips & kThirdTurn) != 0 ? 120 : 0));
    } else if ((flips & kDiagonal) != 0) {
        transform *= QTransform(0, 1, 1, 0, 0, 0);
        centre += QPointF(1, 1) * (box.height() - box.width()) / 2; // The bottom left corner stays.
    }
    return transform *
           QTransform::fromScale((flips & kHorizontal) != 0 ? -1 : 1, (flips & kVertical) != 0 ? -1 : 1) *
           turn * QTransform::fromTranslate(centre.x(), centre.y());
}

Tileset::Tileset(JsonIn json) : json_(std::move(json)), terrains_(readTerrainSets(json_)) {
    const JsonIn tiles = json_["tiles"];
    if (tiles.raw().isObject()) // Before Tiled 1.2.
        return;
    for (const JsonIn& tile : tiles.items())
        tiles_.emplace(static_cast<std::uint32_t>(tile["id"].integer()), tile);
}

JsonIn Tileset::describe(std::uint32_t id) const {
    if (const auto found = tiles_.find(id); found != tiles_.end())
        return found->second;
    const QString key = QString::number(id);
    QJsonObject tile = json_["tiles"].raw()[key].toObject();
    tile["properties"] = json_["tileproperties"].raw()[key].toObject();
    return {tile, json_.file(), "tiles." + key};
}

std::optional<Sprite> Tileset::spriteOf(std::uint32_t id, const JsonIn& tile, QSizeF size) const {
    if (tile["image"]) {
        return Sprite{resolvePath(tile["image"].string(), json_.file()),
                      QRect(QPoint(tile["x"].integer(0), tile["y"].integer(0)), size.toSize())};
    }
    if (!json_["image"])
        return std::nullopt;
    const int margin = json_["margin"].integer(0);
    return Sprite{resolvePath(json_["image"].string(), json_.file()),
                  QRect(QPoint(margin, margin), size.toSize()), static_cast<int>(id),
                  json_["spacing"].integer(0), tiledClearColour(json_)};
}

TiledTile Tileset::tile(std::uint32_t id, std::uint32_t flips, TiledLibrary& library) const {
    const JsonIn json = describe(id);
    const auto extent = [&](const char* own, const char* image, const char* shared) {
        return json[own].integer(json[image].integer(json_[shared].integer(1)));
    };
    TiledTile tile{.traits = library.project().traitsOf(json, TiledOwner::Tile),
                   .size = QSizeF(extent("width", "imagewidth", "tilewidth"),
                                  extent("height", "imageheight", "tileheight")),
                   .flips = flips,
                   .offset = {json_["tileoffset"]["x"].number(0), json_["tileoffset"]["y"].number(0)},
                   .alignment = json_["objectalignment"].string("unspecified"),
                   .fitsGrid = json_["tilerendersize"].string({}) == "grid",
                   .keepsAspect = json_["fillmode"].string({}) == "preserve-aspect-fit"};
    if (tile.size.isEmpty())
        json.fail(QObject::tr("a tile's size must be more than 0"));
    // The first outlasts changes to the order of the tilesets. The second is what Tiled shows.
    tile.traits.ids = {json_["name"].string({}) + '/' + QString::number(id), QString::number(id)};
    tile.traits.sprite = spriteOf(id, json, tile.size);
    if (const auto shares = terrains_.find(id); shares != terrains_.end())
        tile.traits.terrains = shares->second;

    const JsonIn grid = json_["grid"];
    const TiledProjection projection{
        grid["orientation"].string({}) == "isometric",
        QSizeF(grid["width"].integer(1), std::max(grid["height"].integer(1), 1))};
    const double drop = projection.isometric ? tile.size.height() - projection.tile.height() : 0;
    for (const JsonIn& object : json["objectgroup"]["objects"].items()) {
        tile.traits.collision.add(tiledOutline(library.resolve(object).json, projection)
                                      .mapped(QTransform::fromTranslate(0, drop)));
    }
    return tile;
}

void TilesetList::add(const JsonIn& entry, TiledLibrary& library) {
    tilesets_[static_cast<std::uint32_t>(entry["firstgid"].integer())] = library.tileset(entry);
}

TiledTile TilesetList::tile(std::uint32_t gid, const JsonIn& user, TiledLibrary& library) const {
    const std::uint32_t number = gid & kGidMask;
    const auto after = tilesets_.upper_bound(number);
    if (after == tilesets_.begin())
        failIn(user.file(), QObject::tr("'%1' uses tile %2, which is in no tileset")
                                .arg(user["name"].string({}), QString::number(number)));
    const auto& [first, tileset] = *std::prev(after);
    return tileset->tile(number - first, gid & ~kGidMask, library);
}

JsonIn TiledLibrary::load(const QString& path, const JsonIn& user, const char* kind) {
    if (!QFileInfo(path).isFile())
        failIn(user.file(), QObject::tr("the %1 '%2' is missing").arg(kind, path));
    files_ << path;
    const JsonIn json = loadTiledDocument(path);
    if (json["type"].string(kind) != kind)
        failIn(path, QObject::tr("is not a Tiled %1").arg(kind));
    return json;
}

std::shared_ptr<const Tileset> TiledLibrary::tileset(const JsonIn& entry) {
    // A source in Tiled's own resources, such as its automapping tiles, is no file.
    if (!entry["source"] || entry["source"].string().startsWith(":/") ||
        entry["source"].string().startsWith("qrc:"))
        return std::make_shared<const Tileset>(entry);
    const QString path = resolvePath(entry["source"].string(), entry.file());
    auto& known = tilesets_[path];
    if (!known)
        known = std::make_shared<const Tileset>(load(path, entry, "tileset"));
    return known;
}

TiledObject TiledLibrary::resolve(const JsonIn& object) {
    if (!object["template"])
        return {object, {object}};
    const QString path = resolvePath(object["template"].string(), object.file());
    if (!templates_.contains(path)) {
        const JsonIn json = load(path, object, "template");
        Template loaded{json["object"]};
        if (json["tileset"])
            loaded.tilesets.add(json["tileset"], *this);
        templates_.emplace(path, std::move(loaded));
    }
    const Template& defaults = templates_.at(path);
    return {{overTemplate(defaults.object, object), object.file(),
             "object " + QString::number(object["id"].integer(0))},
            {defaults.object, object},
            object["gid"] ? nullptr : &defaults.tilesets};
}

std::optional<QRgb> tiledClearColour(const JsonIn& json) {
    return parseColour('#' + json["transparentcolor"].string({}).remove('#').toStdString());
}

} // namespace waypaint
