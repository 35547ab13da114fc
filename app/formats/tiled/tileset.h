#pragma once

#include "formats/source_map.h"
#include "formats/tiled/project.h"
#include "formats/tiled/shapes.h"

#include <map>

namespace waypaint {

class TiledLibrary;

struct TiledTile {
    /// Its shapes and sprite are in its own pixels, from its top left. Its class's defaults are not among
    /// them.
    Traits traits;
    QSizeF size;
    std::uint32_t flips = 0; ///< The high bits of its gid.
    QPointF offset;          ///< Where its tileset draws it, from where it is put.
    QString alignment;       ///< The point by which a tile object is placed, such as "bottomleft".
    bool fitsGrid = false;
    bool keepsAspect = false;

    /// From its own pixels to the screen, as Tiled draws it in the box.
    QTransform drawnIn(const QRectF& box, navlib::Shape cells) const;
};

class Tileset {
public:
    explicit Tileset(JsonIn json);

    /// `flips` are the high bits of a gid.
    TiledTile tile(std::uint32_t id, std::uint32_t flips, TiledLibrary& library) const;

private:
    JsonIn describe(std::uint32_t id) const;
    std::optional<Sprite> spriteOf(std::uint32_t id, const JsonIn& tile, QSizeF size) const;

    JsonIn json_;
    std::map<std::uint32_t, JsonIn> tiles_;
    std::map<std::uint32_t, TerrainShares> terrains_;
};

/// The tilesets that a map or a template lists, by their first gids.
class TilesetList {
public:
    void add(const JsonIn& entry, TiledLibrary& library);

    /// `user` is for the error if no tileset has the gid.
    TiledTile tile(std::uint32_t gid, const JsonIn& user, TiledLibrary& library) const;

private:
    std::map<std::uint32_t, std::shared_ptr<const Tileset>> tilesets_;
};

inline constexpr std::uint32_t kGidMask = 0x0FFFFFFF;

/// An object with its template's defaults filled in.
struct TiledObject {
    JsonIn json;
    std::vector<JsonIn> described; ///< The template, if any, and the object: where its traits come from.
    const TilesetList* tilesets = nullptr; ///< The template's, if that is where its gid comes from.
};

/// Loads each external tileset and template once.
class TiledLibrary {
public:
    explicit TiledLibrary(const QString& mapPath) : project_(mapPath), files_(project_.files()) {}

    /// `entry` is a tileset, or names one by its "source".
    std::shared_ptr<const Tileset> tileset(const JsonIn& entry);
    TiledObject resolve(const JsonIn& object);

    const TiledProject& project() const { return project_; }
    const QStringList& files() const { return files_; }

private:
    struct Template {
        JsonIn object;
        TilesetList tilesets = {};
    };

    JsonIn load(const QString& path, const JsonIn& user, const char* kind);

    TiledProject project_;
    std::map<QString, std::shared_ptr<const Tileset>> tilesets_;
    std::map<QString, Template> templates_;
    QStringList files_;
};

/// The colour that a tileset's or a layer's image leaves clear.
std::optional<QRgb> tiledClearColour(const JsonIn& json);

} // namespace waypaint
