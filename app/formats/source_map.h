#pragma once

#include "formats/number_text.h"
#include "level/colour.h"
#include "level/source.h"

#include <QMap>
#include <QPainterPath>
#include <QRgb>
#include <QStringList>
#include <QTransform>

#include <cmath>

namespace waypaint {

// Another tool's map as every reader gives it, before a mapping says what its parts mean.
// Positions are in the map's own pixels, along the axes of its grid.

/// A piece of the map's art.
struct Sprite {
    QString image;
    QRect area = {}; ///< In the image. Null: all of it.
    /// Not negative: `area` is the first tile of a sheet, and the sprite is the tile with this number.
    int sheetIndex = -1;
    int sheetSpacing = 0;
    std::optional<QRgb> transparent = {};
    QTransform placement = {}; ///< From the piece's own pixels to the map's.
};

struct Shapes {
    std::vector<QPainterPath> areas = {};
    std::vector<QPainterPath> lines = {}; ///< They have no inside, even where they end at their start.

    bool empty() const { return areas.empty() && lines.empty(); }
    QRectF bounds() const;
    Shapes mapped(const QTransform& transform) const;
    void add(const Shapes& more);
};

/// A custom property of Tiled's, or a field of LDtk's.
struct SourceProperty {
    QString text = {};      ///< With commas between the items of a list.
    QStringList items = {}; ///< A list's items, or the names of the flags that are set.
    bool isTrue = false;
    /// What its items stand for. Objects go by their ids, and a place is "X Y", in the source's cells.
    enum class Kind : std::uint8_t { Plain, Objects, Places };
    Kind kind = Kind::Plain;

    /// Appends a value. `names` are what it stands for; without any, its parts between commas.
    void add(const QString& value, QStringList names = {});
};

using SourceProperties = QMap<QString, SourceProperty>;

/// By name, how much of a tile each terrain of Tiled's terrain sets takes up, from 0 to 1.
using TerrainShares = QMap<QString, double>;

/// What a mapping can tell a tile, a value, an object or a layer by.
struct Traits {
    QStringList ids = {}; ///< Several where tiles are stacked.
    QString name = {};
    QStringList classes = {};
    SourceProperties properties = {};
    std::optional<Colour> colour = {};
    /// For a kind of cell, these two are placed as if the box round the cell began at 0,0.
    Shapes collision = {};
    std::optional<Sprite> sprite = {};
    TerrainShares terrains = {};

    /// With the shapes and the sprite moved.
    Traits mapped(const QTransform& transform) const;
};

/// One kind of cell. It is small, since a grid of costs may hold millions.
struct SourceValue {
    std::shared_ptr<const Traits> traits = {}; ///< Null for a bare number.
    double number = NAN;
    std::uint32_t count = 0;
    bool blank = false; ///< It is how the format spells "nothing here", as 0 in a CSV grid.
};

struct SourceObject {
    enum class Kind : std::uint8_t {
        Placed,
        Text,     ///< A note to the reader, which a rule for its whole layer passes over.
        Unplaced, ///< It has neither a position nor a size, and only holds properties.
    };

    Traits traits;
    Shapes shapes = {}; ///< None for a point.
    QPointF foot = {};  ///< Where it stands.
    /// Unique in the map, and the same after any edit: Tiled's id or LDtk's iid. Empty in files too old to
    /// have one.
    QString id = {};
    Kind kind = Kind::Placed;
    /// A polyline's or a polygon's corners, or an LDtk entity's place and then those of its point fields.
    QPolygonF path = {};
    bool isLoop = false;      ///< It is a polygon.
    QStringList targets = {}; ///< The `id`s of the objects to which its properties refer.

    /// Sets `targets`, once the properties are whole.
    void findTargets();
};

struct SourceLayer {
    enum class Kind : std::uint8_t { Tiles, Values, Brightness, Objects, Picture };

    Kind kind = Kind::Values;
    Traits traits = {};
    int floor = 0;
    /// Its floor's group, or its map in a world, as "Upstairs/". Otherwise empty.
    QString scope = {};
    QString group = {}; ///< Within the scope: "Outer/Inner/", or empty.
    /// The shortest name that no other layer of its scope has. So one key names a layer of each scope.
    QString key = {};
    /// Unique in the map. It outlasts a rename where the format has ids for layers, and is the key elsewhere.
    QString id = {};
    bool visible = true;
    double opacity = 1;
    std::optional<QRectF> area = {}; ///< In a world, what its map covers.

    navlib::Grid grid = {};                 ///< Of one floor, and never isometric.
    std::vector<std::uint32_t> cells = {};  ///< Indexes into `values`, row by row; or none.
    std::vector<SourceValue> values = {{}}; ///< The first is the empty cell.
    std::vector<SourceObject> objects = {};
    std::vector<Sprite> sprites = {}; ///< Art that does not follow from `cells`.

    /// An id for the cell at a position: "LAYER@X,Y", by the column and row that the source's editor shows.
    /// It outlasts the growth of an infinite map, but not a shift of the cells.
    QString cellId(navlib::Point position) const;
};

struct SourceFloor {
    QString name;
    QString id = {};                ///< Empty for the floor that the map is without floors too.
    std::vector<QRectF> areas = {}; ///< Where it exists, if not all over the map.
};

/// One of the maps that a world joins. Its `PlacedMap` lacks what follows from the level's grid.
struct JoinedMap {
    PlacedMap placed;
    QRectF area;
    QPointF corner; ///< Where its own pixel 0,0 lies.
};

struct SourceMap {
    QString path;
    navlib::Grid grid = {};               ///< For a mapping that uses no layer of cells.
    std::vector<SourceLayer> layers = {}; ///< Lowest first.
    /// Where the map's pixel 0,0 lies in the game's world: an LDtk level's worldX and worldY, or an isometric
    /// map's top corner.
    navlib::Point worldPosition = {};
    std::optional<QSizeF> diamond = {};   ///< The size of an isometric map's cells in the game's world.
    std::vector<SourceFloor> floors = {}; ///< Lowest first. Only a world has any unasked.
    std::vector<JoinedMap> maps = {};     ///< Only a world has any.
    bool offersFloors = false;            ///< It would have several.
    bool suggestsFloors = false;          ///< And its names say that they are floors.
    /// Cells keep their coordinates when it grows to the left or up, as in an infinite map.
    bool fixedCoordinates = false;
    /// The layers are views of one picture, so a mapping that uses one has left nothing out.
    bool layersAreViews = false;
    /// It was read with an eye on the mapping's rules, so other rules call for another reading.
    bool dependsOnRules = false;
    /// What the format itself says that the cells mean, if it does.
    std::vector<MappingRule> plainRules = {};
    QString level = {}; ///< The one that was read, of a project's several.
    QString levelId = {};
    QStringList files = {}; ///< Every other file that was read.
    QStringList notes = {}; ///< What the reader passed over or decided.

    /// From the map's pixels to the game's world, with y down.
    QTransform toWorld() const;
    /// The same for a grid.
    navlib::Grid inWorld(navlib::Grid pixels) const;
};

/// Reads any supported format, going by the file's suffix. It takes from the mapping only which
/// level to read, whether it has floors, and whether a table holds costs.
SourceMap readSourceMap(const QString& path, const Mapping& mapping = {});

/// The names of an LDtk project's levels, and then "*" or "WORLD/*" for each world that has several. None
/// for other formats.
QStringList listSourceLevels(const QString& path);

/// Whether maps of this format name other files, such as tilesets and art.
bool refersToOtherFiles(const QString& path);

/// Lower-case suffixes, without the dot.
QStringList importSuffixes();

} // namespace waypaint
