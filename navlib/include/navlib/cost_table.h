#pragma once

#include "navlib/world.h"

#include <vector>

namespace navlib {

/// What each terrain and layer costs one profile, with the defaults filled in.
struct CostTable {
    std::vector<double> terrainCosts;
    std::vector<double> layerWeights;

    CostTable() = default;

    /// Takes any lists whose items have a `cost` and a `weight`, so tools can pass their own.
    template <class Terrains, class Layers>
    CostTable(const Terrains& terrains, const Layers& layers, const Profile& profile) {
        const auto own = [](const std::map<int, double>& values, std::size_t index, double standard) {
            const auto found = values.find(static_cast<int>(index));
            return found == values.end() ? standard : found->second;
        };
        for (const auto& terrain : terrains)
            terrainCosts.push_back(own(profile.terrainCosts, terrainCosts.size(), terrain.cost));
        for (const auto& layer : layers)
            layerWeights.push_back(own(profile.layerWeights, layerWeights.size(), layer.weight));
    }

    double layerCost(std::size_t layer, std::uint8_t value) const {
        return layerWeights[layer] * (value / 255.0);
    }

    /// `baseCost` is the cell's value in `World::baseCosts`.
    double costBeforeLayers(std::uint8_t terrain, double baseCost) const {
        return baseCost == 0 || terrainCosts[terrain] == kImpassable ? terrainCosts[terrain] : baseCost;
    }

    /// A cell's cost, or `kImpassable`. `valueOf(layer)` gives the cell's value in that layer.
    template <class ValueOf>
    double cellCost(std::uint8_t terrain, const ValueOf& valueOf, double baseCost = 0) const {
        double cost = costBeforeLayers(terrain, baseCost);
        for (std::size_t layer = 0; layer < layerWeights.size(); ++layer)
            cost += layerCost(layer, valueOf(layer));
        return std::max(cost, kMinCellCost);
    }

    bool operator==(const CostTable&) const = default;
};

} // namespace navlib
