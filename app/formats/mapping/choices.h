#pragma once

#include "formats/source_map.h"

namespace waypaint {

/// Among the choices, an image's dark pixels are those below this.
inline constexpr int kMiddleGrey = 128;

/// A part of a map that a rule could be about.
struct Choice {
    /// In the order in which a designer would look for them.
    enum class Kind : std::uint8_t {
        Layer,
        DarkPixels,
        Collision,
        Sides,
        Terrain,
        Touches,
        Class,
        Property,
        Empty,
        Value
    };

    QString selection;
    QString label;
    std::size_t count = 0; ///< Of cells or objects.
    bool objects = false;
    bool hasNumbers = false; ///< Its cells have numbers that could be costs.
    const Traits* example = nullptr;
    std::vector<const SourceLayer*> layers = {}; ///< A whole layer's: all that have its key.
    Kind kind = Kind::Layer;
    QString name = {};  ///< A terrain's, a class's, a property's or a value's.
    QString value = {}; ///< A property's; empty for any.
    std::vector<Choice> parts = {};
};

/// The layers that share a key and a kind, such as one on each floor, lowest first.
std::vector<std::vector<const SourceLayer*>> layersByKey(const SourceMap& map);

/// One for each layer that holds something, topmost first, with its collision shapes, sides, terrains,
/// classes, properties and values as parts. They point into the map.
std::vector<Choice> listChoices(const SourceMap& map);

/// The parts by which a designer who points at one of a layer's items would know it, the likeliest first.
std::vector<Choice> choicesFor(const SourceLayer& layer, std::size_t item);

/// A table of the choices, for a message.
QString describeChoices(const std::vector<Choice>& choices);

} // namespace waypaint
