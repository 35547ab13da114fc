#include "formats/mapping/guess.h"

#include "formats/mapping/choices.h"
#include "formats/mapping/guess_objects.h"
#include "formats/mapping/name_hints.h"
#include "formats/mapping/selection.h"
#include "formats/mapping/sides.h"

#include <QRegularExpression>

namespace waypaint {
namespace {

using Guess = std::optional<MappingRule>;

Guess guessForProperty(const Choice& part) {
    const auto valueIs = [&](const QStringList& words) {
        return words.contains(part.value, Qt::CaseInsensitive);
    };
    if (isSideProperty(part.name)) // The layer's part for sides takes it.
        return std::nullopt;
    if (part.hasNumbers)
        return MappingRule{{}, Role::CellCost};
    if (valueIs({"", "true", "yes", "1"}))
        return guessFromName(part.name);
    if (valueIs({"false", "no", "0"}) &&
        QStringList{"walkable", "passable"}.contains(part.name, Qt::CaseInsensitive))
        return MappingRule{};
    return namesAKind(part.name) ? guessFromName(part.value) : std::nullopt;
}

bool isNearlyBlack(const QString& name) {
    static const QRegularExpression dark("^#([0-2][0-9a-f]){3}$");
    return name.contains(dark);
}

Guess guessForPart(const Choice& part) {
    switch (part.kind) {
    case Choice::Kind::DarkPixels:
    case Choice::Kind::Collision:
    case Choice::Kind::Sides:
        return part.count > 0 ? Guess(MappingRule{}) : std::nullopt;
    case Choice::Kind::Terrain:
    case Choice::Kind::Class:
        return guessFromName(part.name);
    case Choice::Kind::Property:
        return guessForProperty(part);
    case Choice::Kind::Value:
        if (part.objects) // An object's name is free text, such as "To the lake".
            return std::nullopt;
        return part.name == "#" || isNearlyBlack(part.name) ? MappingRule{} : guessFromName(part.name);
    default:
        return std::nullopt;
    }
}

Guess guessForLayer(const SourceLayer& layer) {
    QStringList names = QStringList{layer.traits.name} + layer.traits.classes;
    for (const auto& [name, property] : layer.traits.properties.asKeyValueRange()) {
        if (property.text == "true")
            names << name;
    }
    for (const QString& name : std::as_const(names)) {
        if (Guess guess = guessFromName(name); guess && guess->role != Role::Ignore)
            return guess;
    }
    return std::nullopt;
}

MappingRule ruleFor(const Choice& choice, MappingRule guess) {
    guess.selection = choice.selection.toStdString();
    return guess;
}

bool isCollisionLayer(const Choice& layer) {
    return layer.count > 0 && namesCollision(layer.layers.front()->traits.name) &&
           guessForLayer(*layer.layers.front()) == MappingRule{};
}

/// The rules for walls, terrains and costs in one layer.
std::vector<MappingRule> guessGround(const Choice& layer, bool hasCollisionLayer) {
    Guess whole = guessForLayer(*layer.layers.front());
    // Beside a layer that is there to say what collides, tiles called "Walls" are art.
    if (hasCollisionLayer && whole == MappingRule{} &&
        layer.layers.front()->kind == SourceLayer::Kind::Tiles && !isCollisionLayer(layer))
        whole.reset();
    std::vector<MappingRule> rules;
    bool hasWallParts = false;
    for (const Choice& part : layer.parts) {
        const Guess guess = guessForPart(part);
        const bool isSides = part.kind == Choice::Kind::Sides;
        hasWallParts = hasWallParts || (guess && guess->role == Role::Wall && !isSides);
        // A wall's tiles are named even in a layer of walls, whose own rule then goes.
        const bool addsToLayer = guess != whole || isSides || (!part.objects && guess == MappingRule{});
        if (guess && guess->role != Role::Ignore && addsToLayer)
            rules.push_back(ruleFor(part, *guess));
        else if (!guess && whole && part.objects && part.kind == Choice::Kind::Class &&
                 namesAnEvent(part.name))
            rules.push_back(
                ruleFor(part, {{}, Role::Ignore})); // An event among the colliders is none of them.
    }
    // Where the tiles themselves say what is a wall, the layer may well hold floor too.
    const bool tilesSay = !layer.objects && hasWallParts;
    if (whole && (whole->role != Role::Wall || !tilesSay))
        rules.insert(rules.begin(), ruleFor(layer, *whole));
    return rules;
}

/// What tiles say that they cost overrules the usual cost of a terrain with their name.
void dropTerrainsWithCosts(const SourceMap& map, const Choice& layer, std::vector<MappingRule>& rules) {
    const auto costs = std::ranges::find(rules, Role::CellCost, &MappingRule::role);
    if (costs == rules.end())
        return;
    const Selection costed(map, QString::fromStdString(costs->selection));
    std::erase_if(rules, [&](const MappingRule& rule) {
        if (rule.role != Role::Terrain)
            return false;
        const Selection selection(map, QString::fromStdString(rule.selection));
        return std::ranges::all_of(layer.layers, [&](const SourceLayer* source) {
            for (std::size_t i = 0; i < itemCount(*source); ++i) {
                const SourceItem item = sourceItem(*source, i);
                if (selection.matches(*source, item) && !costed.matches(*source, item))
                    return false;
            }
            return true;
        });
    });
}

bool isOneWayTiles(const Choice& layer) {
    return !layer.objects && objectRoleFromName(layer.layers.front()->traits.name) == Role::OneWay &&
           std::ranges::any_of(layer.parts,
                               [](const Choice& part) { return directionsCalled({part.value}) != 0; });
}

std::vector<MappingRule> guessLayer(const SourceMap& map, const Choice& layer, bool hasCollisionLayer) {
    const Traits& traits = layer.layers.front()->traits;
    if (traits.properties.value(kCostLayerProperty).isTrue && !layer.objects)
        return {
            {(layer.selection + ":property=amount").toStdString(), Role::Cost, traits.name.toStdString()}};
    if (isOneWayTiles(layer))
        return {ruleFor(layer, {{}, Role::OneWay})};
    std::vector<MappingRule> rules = guessGround(layer, hasCollisionLayer);
    dropTerrainsWithCosts(map, layer, rules);
    if (layer.objects && layer.count > 0)
        addObjectGuesses(map, layer, rules);
    return rules;
}

/// A picture of a few colours is most likely a map of terrains. One of many greys is a plan that was smoothed
/// or compressed.
bool showsTerrains(const SourceLayer& colours) {
    constexpr std::size_t kFewGreys = 8;
    return colours.values.size() <= kFewGreys + 1 ||
           std::ranges::any_of(colours.values, [](const SourceValue& value) {
               return value.traits && !qIsGray(value.traits->colour.value_or(0));
           });
}

} // namespace

std::vector<MappingRule> guessRules(const SourceMap& map) {
    if (!map.plainRules.empty())
        return map.plainRules;
    std::vector<Choice> layers = listChoices(map);
    std::vector<MappingRule> rules;
    if (map.layersAreViews && layers.size() == 2) {
        const bool takesColours = showsTerrains(*layers[0].layers.front());
        if (takesColours)
            rules.push_back(ruleFor(layers[0], {{}, Role::Terrain}));
        layers.erase(layers.begin() + (takesColours ? 1 : 0));
    }
    const bool hasCollisionLayer = std::ranges::any_of(layers, isCollisionLayer);
    for (const Choice& layer : layers)
        std::ranges::move(guessLayer(map, layer, hasCollisionLayer), std::back_inserter(rules));
    return rules;
}

} // namespace waypaint
