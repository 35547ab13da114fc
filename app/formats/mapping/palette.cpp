#include "formats/mapping/palette.h"

#include "formats/io/files.h"
#include "formats/mapping/name_hints.h"

#include <QColor>
#include <QObject>

#include <set>

namespace waypaint {
namespace {

bool isWallCost(double cost) { return cost <= 0 || std::isinf(cost); }

std::string costLayerName(const MappingRule& rule) { return rule.name.empty() ? "Cost" : rule.name; }

constexpr std::size_t kLayerSteps = 255;

/// The weight nearest to the largest amount at which each amount is a whole number of a layer's steps.
std::optional<double> exactWeightFor(const std::set<double>& amounts) {
    const double largest = *amounts.begin() + *amounts.rbegin(); // One of the two is 0.
    if (largest == 0)
        return 0;
    for (int steps = kLayerSteps; steps > 0; --steps) {
        const auto isWhole = [&](double amount) {
            const double value = amount / largest * steps;
            return std::abs(value - std::round(value)) <= 1e-13 * value;
        };
        const double weight = steps == kLayerSteps ? largest : largest / steps * kLayerSteps;
        if (std::abs(weight) <= navlib::kMaxCost && std::ranges::all_of(amounts, isWhole))
            return weight;
    }
    return std::nullopt;
}

/// A named value of an LDtk layer keeps its number when it is renamed.
Id terrainIdOf(const SourceLayer& layer, const SourceItem& item) {
    if (layer.kind != SourceLayer::Kind::Values || item.traits.name.isEmpty() || std::isnan(item.number))
        return {};
    return Id(kSourceIdPrefix) + (layer.id + '=' + numberText(item.number)).toStdString();
}

} // namespace

Colour colourOfCost(double cost) {
    const auto dearness = static_cast<float>(cost / (cost + 3));
    return QColor::fromHslF(0.16F - 0.16F * dearness, 0.35F, 0.85F - 0.55F * dearness).rgb() & RGB_MASK;
}

Colour distinctColour(std::size_t index) {
    constexpr std::size_t kGoldenAngle = 137;
    return QColor::fromHsl(static_cast<int>((200 + index * kGoldenAngle) % 360), 130, 140).rgb() & RGB_MASK;
}

ImportPalette::ImportPalette(Level& level, const std::vector<RuleMatch>& matches, QString path)
    : level_(level), path_(std::move(path)) {
    for (const RuleMatch& match : matches) {
        if (match.rule->role == Role::Cost && !layerPlanes_.contains(costLayerName(*match.rule)))
            planCostLayer(costLayerName(*match.rule), matches);
    }
    planCellCosts(matches);
}

void ImportPalette::planCostLayer(const std::string& name, const std::vector<RuleMatch>& matches) {
    std::set<double> amounts{0}; // Only as many as tell whether they fit.
    for (const RuleMatch& match : matches) {
        if (match.rule->role != Role::Cost || costLayerName(*match.rule) != name)
            continue;
        for (const std::size_t item : match.items) {
            const double amount = match.amountOf(item, path_);
            if (amount * (*amounts.begin() + *amounts.rbegin()) < 0 || std::isinf(amount)) {
                failIn(path_,
                       QObject::tr("the amounts in the cost layer '%1' must be finite, and all of one sign")
                           .arg(QString::fromStdString(name)));
            }
            if (amounts.size() <= kLayerSteps + 1)
                amounts.insert(amount);
        }
    }
    orFailIn(path_, navlib::checkSize(level_.grid, std::ssize(layerPlanes_) + 1));
    const std::optional<double> weight = exactWeightFor(amounts);
    if (!weight) {
        const std::size_t plane = kOwnCosts + 1 + layerPlanes_.size();
        layerPlanes_[name] = plane;
        notes_ << QObject::tr("The amounts of '%1' do not fit a cost layer's 255 steps, so they were added "
                              "to the cells' own costs.")
                      .arg(QString::fromStdString(name));
        return;
    }
    layerPlanes_[name] = kFirstLayer + level_.layers.size();
    CostLayer& layer = level_.addLayer(name, *weight);
    layer.colour = level_.layers.size() == 1 ? layer.colour : distinctColour(level_.layers.size());
}

void ImportPalette::planCellCosts(const std::vector<RuleMatch>& matches) {
    std::set<double> costs; // Only as many as tell whether they fit.
    std::size_t cells = 0;
    for (const RuleMatch& match : matches) {
        if (match.rule->role != Role::CellCost)
            continue;
        for (const std::size_t item : match.items) {
            const double cost = match.amountOf(item, path_);
            cells += match.item(item).count;
            if (isWallCost(cost))
                continue;
            if (costs.size() <= navlib::kMaxTerrains)
                costs.insert(cost);
        }
    }
    // Where every cell has a cost, plain ground need not take up a terrain.
    const bool needsGround =
        matches.size() > 1 || cells != level_.grid.cellCount() || costs.empty() || costs.contains(1);
    usesOwnCosts_ = (needsGround ? 1 : 0) + costs.size() - costs.count(1) > navlib::kMaxTerrains;
    if (usesOwnCosts_)
        return;
    if (!needsGround)
        level_.terrains.clear();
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
        const std::string name =
            rule.name.empty() ? match.selection->labelOf(source).toStdString() : rule.name;
        marks = {terrainMark(name, rule.amount.value_or(1), source.traits.colour,
                             rule.name.empty() ? terrainIdOf(*match.layer, source) : Id())};
    } else if (rule.role == Role::Cost) {
        marks = {layerMark(costLayerName(rule), match.amountOf(item, path_))};
    } else if (rule.role == Role::CellCost) {
        const double cost = match.amountOf(item, path_);
        if (isWallCost(cost))
            marks = {{kWalls, 1}};
        else if (usesOwnCosts_)
            marks = {{kTerrain, 0}, {kOwnCosts, cost}};
        else
            marks = {costTerrainMark(cost)};
    }
    if (usesOwnCosts_ && (rule.role == Role::Open || rule.role == Role::Terrain))
        marks.push_back({kOwnCosts, 0});
}

ImportPalette::Mark ImportPalette::terrainMark(const std::string& name, double cost,
                                               std::optional<Colour> colour, const Id& id) {
    int index = navlib::indexOfName(level_.terrains, name);
    if (index < 0) {
        index = static_cast<int>(level_.terrains.size());
        if (index == navlib::kMaxTerrains)
            failIn(path_, QObject::tr("the mapping makes more than the limit of %1 terrains").arg(index));
        if (!colour)
            colour = colourFromName(QString::fromStdString(name));
        // The first terrain that bars the way is most often water.
        if (!colour && cost == navlib::kImpassable && level_.profiles.front().terrainCosts.empty())
            colour = colourFromName("water");
        level_.terrains.push_back({name, colour.value_or(distinctColour(level_.terrains.size()))});
        level_.terrains.back().id = id;
    }
    if (cost == navlib::kImpassable)
        level_.profiles.front().terrainCosts[index] = cost;
    else if (cost != 1)
        level_.terrains[static_cast<std::size_t>(index)].cost = cost;
    return {kTerrain, static_cast<double>(index)};
}

ImportPalette::Mark ImportPalette::costTerrainMark(double cost) {
    if (const auto known = costTerrains_.find(cost); known != costTerrains_.end())
        return known->second;
    const std::string name = cost == 1 ? "Ground" : "Cost " + numberText(cost).toStdString();
    return costTerrains_[cost] = terrainMark(name, cost, colourOfCost(cost));
}

ImportPalette::Mark ImportPalette::layerMark(const std::string& name, double amount) const {
    const std::size_t plane = layerPlanes_.at(name);
    if (plane > kOwnCosts || amount == 0)
        return {plane, amount};
    return {plane, std::round(kLayerSteps * amount / level_.layers[plane - kFirstLayer].weight)};
}

} // namespace waypaint
