#pragma once

#include "formats/mapping/matches.h"
#include "level/level.h"

#include <map>

namespace waypaint {

/// Makes the terrains and cost layers that a mapping needs, and says what each item writes in them. No
/// cost is rounded: what terrains or a layer cannot hold becomes the cells' own costs.
class ImportPalette {
public:
    /// Planes are numbered. These hold bytes: the walls, the terrain, and then the cost layers.
    static constexpr std::size_t kWalls = 0;
    static constexpr std::size_t kTerrain = 1;
    static constexpr std::size_t kFirstLayer = 2;
    /// These hold any numbers: the cells' own costs, and then amounts to add to those or the terrain's.
    static constexpr std::size_t kOwnCosts = kFirstLayer + navlib::kMaxLayers;

    struct Mark {
        std::size_t plane;
        double value;
    };

    /// Adds all the cost layers to the level at once. Terrains are added as they are asked for.
    ImportPalette(Level& level, const std::vector<RuleMatch>& matches, QString path);

    /// Replaces `marks` by what the match's item writes.
    void marksOf(const RuleMatch& match, std::size_t item, std::vector<Mark>& marks);

    const QStringList& notes() const { return notes_; }

private:
    void planCostLayer(const std::string& name, const std::vector<RuleMatch>& matches);
    void planCellCosts(const std::vector<RuleMatch>& matches);
    Mark terrainMark(const std::string& name, double cost, std::optional<Colour> colour, const Id& id = {});
    Mark costTerrainMark(double cost);
    Mark layerMark(const std::string& name, double amount) const;

    Level& level_;
    QString path_;
    bool usesOwnCosts_ = false; ///< There are more cell costs than there can be terrains.
    std::map<std::string, std::size_t> layerPlanes_; ///< By the name that the rules give.
    std::map<double, Mark> costTerrains_;
    QStringList notes_;
};

/// From pale for cheap ground to dark for dear. One outlier does not flatten the rest.
Colour colourOfCost(double cost);

/// Colours that are easy to tell apart, for what comes without one.
Colour distinctColour(std::size_t index);

} // namespace waypaint
