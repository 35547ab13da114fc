#include "formats/mapping/palette.h"

#include "formats/io/files.h"

#include <QColor>

#include <set>

namespace waypaint {
namespace {

bool isWallCost(double cost) { return cost <= 0 || std::isinf(cost); }

std::string costLayerName(const MappingRule& rule) { return rule.name.empty() ? "Cost" : rule.name; }

/// From pale for cheap ground to dark for dear.
Colour colourOfCost(double cost) {
    const auto dearness = static_cast<float>(cost / (cost + 3));
    return QColor::fromHslF(0.16F - 0.16F * dearness, 0.35F, 0.85F - 0.55F * dearness).rgb() & RGB_MASK;
}

std::optional<Colour> customaryColour(const std::string& terrain) {
    static const QMap<QString, Colour> colours{
        {"water", 0x5B9BD5}, {"swamp", 0x6F8451}, {"grass", 0x8DB86B}, {"sand", 0xE2CF95},  {"mud", 0x8A6A4A},
        {"lava", 0xD9572B},  {"ice", 0xCDE8F0},   {"road", 0xD8D2C4},  {"forest", 0x4E7D4A}};
    const auto found = colours.find(QString::fromStdString(terrain).toLower());
    return found == colours.end() ? std::nullopt : std::optional(*found);
}

} // namespace

Colour distinctColour(std::size_t index) {
    constexpr std::size_t kGoldenAngle = 137;
    return QColor::fromHsl(static_cast<int>((200 + index * kGoldenAngle) % 360), 130, 140).rgb() & RGB_MASK;
}

ImportPalette::ImportPalette(Level& level, const std::vector<RuleMatch>& matches, QString path)
    : level_(level), path_(std::move(path)) {
    for (const RuleMatch& match : matches) {
        if (match.rule->role == Role::Cost)
            planCostLayer(match);
    }
    planCellCosts(matches);
}

std::size_t ImportPalette::layerNamed(const std::string& name) {
    if (navlib::indexOfName(level_.layers, name) < 0) {
        orFailIn(path_,
                 navlib::checkSize(level_.grid.width, level_.grid.height, std::ssize(level_.layers) + 1));
        CostLayer& layer = level_.addLayer(name, 0);
        layer.colour = level_.layers.size() == 1 ? layer.colour : distinctColour(level_.layers.size());
    }
    return static_cast<std::size_t>(navlib::indexOfName(level_.layers, name));
}

void ImportPalette::planCostLayer(const RuleMatch& match) {
    CostLayer& layer = level_.layers[layerNamed(costLayerName(*match.rule))];
    for (const std::size_t item : match.items) {
        const double amount = match.amountOf(item, path_);
        if (amount * layer.weight < 0 || std::isinf(amount)) {
            failIn(path_, "the amounts in the cost layer '" + QString::fromStdString(layer.name) +
                              "' must be finite, and all of one sign");
        }
        if (std::abs(amount) > std::abs(layer.weight))
            layer.weight = amount;
    }
}

void ImportPalette::planCellCosts(const std::vector<RuleMatch>& matches) {
    std::set<double> costs; // Only as many as tell whether they fit.
    double low = navlib::kImpassable;
    double high = 0;
    std::size_t cells = 0;
    for (const RuleMatch& match : matches) {
        if (match.rule->role != Role::CellCost)
            continue;
        for (const std::size_t item : match.items) {
            const double cost = match.amountOf(item, path_);
            cells += match.item(item).count;
            if (isWallCost(cost))
                continue;
            low = std::min(low, cost);
            high = std::max(high, cost);
            if (costs.size() <= navlib::kMaxTerrains)
                costs.insert(cost);
        }
    }
    // Where every cell has a cost, plain ground need not take up a terrain.
    if (matches.size() == 1 && cells == level_.grid.cellCount() && !costs.empty() && !costs.contains(1))
        level_.terrains.clear();
    if (level_.terrains.size() + costs.size() - costs.count(1) > navlib::kMaxTerrains) {
        costRamp_ = {low, layerNamed("Cell cost")};
        level_.layers[costRamp_->second].weight = high - low;
        costs = {low};
    }
    for (const double cost : costs)
        costTerrainMark(cost);
}

void ImportPalette::marksOf(const RuleMatch& match, std::size_t item, std::vector<Mark>& marks) {
    const MappingRule& rule = *match.rule;
    marks.clear();
    if (rule.role == Role::Wall) {
        marks = {{kWalls, 1}};
    } else if (rule.role == Role::Open) {
        marks = {{kWalls, 0}, {kTerrain, 0}};
    } else if (rule.role == Role::Terrain) {
        const SourceItem source = match.item(item);
        const std::string name = rule.name.empty() ? source.label().toStdString() : rule.name;
        marks = {terrainMark(name, rule.amount.value_or(1), source.traits.colour)};
    } else if (rule.role == Role::Cost) {
        marks = {layerMark(layerNamed(costLayerName(rule)), match.amountOf(item, path_))};
    } else if (rule.role == Role::CellCost) {
        const double cost = match.amountOf(item, path_);
        if (isWallCost(cost))
            marks = {{kWalls, 1}};
        else if (costRamp_)
            marks = {costTerrainMark(costRamp_->first),
                     layerMark(costRamp_->second, cost - costRamp_->first)};
        else
            marks = {costTerrainMark(cost)};
    }
}

ImportPalette::Mark ImportPalette::terrainMark(const std::string& name, double cost,
                                               std::optional<Colour> colour) {
    int index = navlib::indexOfName(level_.terrains, name);
    if (index < 0) {
        index = static_cast<int>(level_.terrains.size());
        if (index == navlib::kMaxTerrains)
            failIn(path_, QString("the mapping makes more than the limit of %1 terrains").arg(index));
        level_.terrains.push_back(
            {name, colour.value_or(customaryColour(name).value_or(distinctColour(level_.terrains.size())))});
    }
    if (cost == navlib::kImpassable)
        level_.profiles.front().terrainCosts[index] = cost;
    else if (cost != 1)
        level_.terrains[static_cast<std::size_t>(index)].cost = cost;
    return {kTerrain, static_cast<std::uint8_t>(index)};
}

ImportPalette::Mark ImportPalette::costTerrainMark(double cost) {
    if (const auto known = costTerrains_.find(cost); known != costTerrains_.end())
        return known->second;
    const std::string name = cost == 1 ? "Ground" : "Cost " + numberText(cost).toStdString();
    return costTerrains_[cost] = terrainMark(name, cost, colourOfCost(cost));
}

ImportPalette::Mark ImportPalette::layerMark(std::size_t layer, double amount) {
    const double weight = level_.layers[layer].weight;
    const double value = weight == 0 ? 0 : std::clamp(std::round(255 * amount / weight), 0.0, 255.0);
    largestRounding_ = std::max(largestRounding_, std::abs(weight * value / 255 - amount));
    return {kFirstLayer + layer, static_cast<std::uint8_t>(value)};
}

} // namespace waypaint
