#pragma once

#include "formats/mapping/matches.h"
#include "level/level.h"

#include <map>

namespace waypaint {

/// Makes the terrains and cost layers that a mapping needs, and says what each item writes in them.
class ImportPalette {
public:
    /// Planes are numbered: the walls, the terrain, and then the cost layers.
    static constexpr std::size_t kWalls = 0;
    static constexpr std::size_t kTerrain = 1;
    static constexpr std::size_t kFirstLayer = 2;

    struct Mark {
        std::size_t plane;
        std::uint8_t value;
    };

    /// Adds all the cost layers to the level at once. Terrains are added as they are asked for.
    ImportPalette(Level& level, const std::vector<RuleMatch>& matches, QString path);

    /// Replaces `marks` by what the match's item writes.
    void marksOf(const RuleMatch& match, std::size_t item, std::vector<Mark>& marks);

    /// How far from its own number any cell's cost has come out, for want of precision in a layer.
    double largestRounding() const { return largestRounding_; }

private:
    void planCostLayer(const RuleMatch& match);
    void planCellCosts(const std::vector<RuleMatch>& matches);
    std::size_t layerNamed(const std::string& name);
    Mark terrainMark(const std::string& name, double cost, std::optional<Colour> colour);
    Mark costTerrainMark(double cost);
    Mark layerMark(std::size_t layer, double amount);

    Level& level_;
    QString path_;
    /// With more cell costs than there can be terrains: the lowest, and the layer for the rest.
    std::optional<std::pair<double, std::size_t>> costRamp_;
    std::map<double, Mark> costTerrains_;
    double largestRounding_ = 0;
};

/// Colours that are easy to tell apart, for what comes without one.
Colour distinctColour(std::size_t index);

} // namespace waypaint
