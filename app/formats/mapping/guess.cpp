#include "formats/mapping/guess.h"

#include "formats/mapping/choices.h"
#include "formats/mapping/name_hints.h"
#include "formats/mapping/selection.h"
#include "formats/mapping/sides.h"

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

Guess guessForPart(const Choice& part) {
    switch (part.kind) {
    case Choice::Kind::DarkPixels:
    case Choice::Kind::Collision:
    case Choice::Kind::Sides:
        return part.count > 0 ? Guess(MappingRule{}) : std::nullopt;
    case Choice::Kind::Class:
        return guessFromName(part.name);
    case Choice::Kind::Property:
        return guessForProperty(part);
    case Choice::Kind::Value:
        if (part.objects) // An object's name is free text, such as "To the lake".
            return std::nullopt;
        return part.name == "#" || part.name == "#000000" ? MappingRule{} : guessFromName(part.name);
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
        if (guess && guess->role != Role::Ignore && (isSides || !part.objects || guess != whole))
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

/// Whether one cell can stand for the object, and a walker might go there.
bool isPlace(const SourceObject& object, const navlib::Grid& grid) {
    constexpr int kWidestPlace = 4; // In cells.
    const QRectF box = object.shapes.bounds();
    const bool isScenery =
        object.traits.sprite && object.traits.name.isEmpty() && object.traits.classes.isEmpty();
    return object.kind == SourceObject::Kind::Placed && object.shapes.lines.empty() && !isScenery &&
           box.width() <= kWidestPlace * grid.cellSize.x && box.height() <= kWidestPlace * grid.cellSize.y &&
           std::ranges::none_of(object.traits.classes, namesNoPlace);
}

/// Markers for the whole layer if it holds only places, and otherwise for each class or name that does.
std::vector<MappingRule> guessMarkers(const SourceMap& map, const Choice& choice,
                                      const std::vector<MappingRule>& ground) {
    if (!choice.objects || choice.count == 0 || namesNoPlace(choice.layers.front()->traits.name))
        return {};
    std::vector<std::pair<const SourceLayer*, SourceItem>> objects;
    std::vector<bool> wanted; // By object.
    for (const SourceLayer* layer : choice.layers) {
        for (std::size_t i = 0; i < layer->objects.size(); ++i) {
            objects.emplace_back(layer, sourceItem(*layer, i));
            wanted.push_back(isPlace(layer->objects[i], map.grid));
        }
    }
    const auto selected = [&](const QString& text) {
        const Selection selection(map, text);
        std::vector<std::size_t> indexes;
        for (std::size_t i = 0; i < objects.size(); ++i) {
            const auto& [layer, item] = objects[i];
            if (selection.matches(*layer, item) && !(item.blank && selection.isWholeLayer()))
                indexes.push_back(i);
        }
        return indexes;
    };
    const auto takeAway = [&](const std::vector<std::size_t>& indexes) {
        for (const std::size_t index : indexes)
            wanted[index] = false;
    };
    for (const MappingRule& rule : ground)
        takeAway(selected(QString::fromStdString(rule.selection)));
    std::vector<MappingRule> rules;
    const auto offer = [&](const Choice& part) {
        const std::vector<std::size_t> indexes = selected(part.selection);
        if (!indexes.empty() &&
            std::ranges::all_of(indexes, [&](std::size_t index) -> bool { return wanted[index]; })) {
            rules.push_back(ruleFor(part, {{}, Role::Marker}));
            takeAway(indexes);
        }
    };
    offer(choice);
    for (const Choice& part : choice.parts) {
        // In a class that holds areas too, the small ones are mostly areas still.
        const bool isNamed =
            part.kind == Choice::Kind::Value && (part.example->classes.isEmpty() || namesAnEnd(part.name));
        if (part.kind == Choice::Kind::Class || isNamed)
            offer(part);
    }
    return rules;
}

} // namespace

std::vector<MappingRule> guessRules(const SourceMap& map) {
    if (!map.plainRules.empty())
        return map.plainRules;
    std::vector<Choice> layers = listChoices(map);
    std::vector<MappingRule> rules;
    // A picture of a few colours is most likely a map of terrains.
    if (map.layersAreViews && layers.size() == 2) {
        rules.push_back(ruleFor(layers[0], {{}, Role::Terrain}));
        layers.pop_back();
    }
    const bool hasCollisionLayer = std::ranges::any_of(layers, isCollisionLayer);
    for (const Choice& layer : layers) {
        const std::vector<MappingRule> ground = guessGround(layer, hasCollisionLayer);
        rules.insert(rules.end(), ground.begin(), ground.end());
        std::ranges::move(guessMarkers(map, layer, ground), std::back_inserter(rules));
    }
    return rules;
}

} // namespace waypaint
