#pragma once

#include "formats/source_map.h"

namespace waypaint {

/// One kind of cell, or one object, as a rule sees it.
struct SourceItem {
    const Traits& traits;
    double number = NAN;
    std::size_t count = 1;
    bool blank = false;

    /// The name, else the class, else the id or number.
    QString label() const;
};

/// A layer's items are its objects, or else its values. Index 0 of those is the empty cell, with a
/// count of 0.
std::size_t itemCount(const SourceLayer& layer);
SourceItem sourceItem(const SourceLayer& layer, std::size_t index);
/// "3 cells" or "3 objects".
QString countedIn(const SourceLayer& layer, std::size_t count);

/// With this share of one of Tiled's terrains, a tile counts as that terrain.
inline constexpr double kMostOfATile = 0.5;

/// Layers of cells that lie over each other, lowest first.
using LayerStack = std::vector<const SourceLayer*>;
bool isEmptyAt(const LayerStack& stack, navlib::Point position);

/// The part of a map that a rule is about: "LAYER" or "LAYER:FILTER", where "*" is every layer and a
/// filter is value=A,B, class=NAME, property=NAME[=VALUE], terrain=NAME, touches=NAME, below=N, above=N,
/// collision, sides or empty.
class Selection {
public:
    /// Throws a `UserError` if the map has no such layer. A table's value may stand for its filter, and
    /// must then occur unless `mayBeAbsent`.
    Selection(const SourceMap& map, const QString& text, bool mayBeAbsent = false);

    bool covers(const SourceLayer& layer) const;
    bool matches(const SourceLayer& layer, const SourceItem& item) const;
    /// The selected property's number, or else the item's own. NaN if it has none.
    double numberOf(const SourceLayer& layer, const SourceItem& item) const;

    bool isWholeLayer() const { return filter_ == Filter::None; }
    bool isAnyValueOfProperty() const { return filter_ == Filter::Property && wanted_.isEmpty(); }
    /// It is about what the items' collision shapes cover, and not the items' own cells.
    bool usesCollision() const { return filter_ == Filter::Collision; }
    /// It is about items whose properties bar some of their sides. As walls, they bar only those.
    bool usesSides() const { return filter_ == Filter::Sides; }
    bool isClass() const { return filter_ == Filter::Class; }
    /// It is about the cells that all the layers of a stack leave empty. They are item 0 of the lowest one.
    bool isEmptyCells() const { return filter_ == Filter::Empty; }
    /// Those of its layers that share this one's floor and, in a world, its map.
    LayerStack stackOf(const SourceLayer& layer) const;
    /// What to call the item's kind: after the terrain of Tiled's that it was selected by, or else its label.
    QString labelOf(const SourceItem& item) const;

private:
    enum class Filter : std::uint8_t {
        None,
        Value,
        Class,
        Property,
        Terrain,
        Touches,
        Below,
        Above,
        Collision,
        Sides,
        Empty
    };

    bool findLayers(const SourceMap& map, const QString& name);
    bool parseFilter(const QString& text);
    /// Empty if the item has too little of any terrain that is wanted.
    QString terrainOf(const SourceItem& item) const;
    const SourceProperty* propertyOf(const SourceLayer& layer, const SourceItem& item) const;

    std::vector<const SourceLayer*> layers_;
    Filter filter_ = Filter::None;
    QString property_;
    QStringList wanted_;
    std::vector<double> numbers_; ///< Those of `wanted_` that are numbers.
};

} // namespace waypaint
