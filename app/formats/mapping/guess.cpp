#include "formats/mapping/guess.h"

#include "formats/mapping/choices.h"
#include "formats/mapping/name_hints.h"
#include "formats/mapping/selection.h"
#include "formats/mapping/sides.h"

#include <unordered_set>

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
    case Choice::Kind::Terrain:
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

bool canBecome(const SourceObject& object, Role role, const navlib::Grid& grid) {
    const bool isLine = object.path.size() > 1 && !object.isLoop;
    switch (role) {
    case Role::Marker:
        return isPlace(object, grid);
    case Role::Zone:
        return !object.shapes.areas.empty();
    case Role::OneWay:
        return isLine || object.traits.properties.contains("direction");
    case Role::Link:
        return isLine || !object.targets.isEmpty();
    case Role::Patrol:
        return object.path.size() > 1;
    default:
        return object.kind == SourceObject::Kind::Placed;
    }
}

/// Makes rules for those parts of a layer of objects whose every object is still free, and suits the role.
class ObjectGuesser {
public:
    ObjectGuesser(const SourceMap& map, const Choice& layer, const std::vector<MappingRule>& ground)
        : map_(map), layer_(layer) {
        for (const MappingRule& rule : ground) {
            for (const SourceObject* object : selected(QString::fromStdString(rule.selection)))
                (rule.role == Role::CellCost ? costed_ : taken_).insert(object);
        }
    }

    /// Whether the rule would take the `cost` of links, and of nothing else, for that of cells.
    bool mistakesLinks(const MappingRule& rule) const {
        return rule.role == Role::CellCost &&
               std::ranges::none_of(selected(QString::fromStdString(rule.selection)),
                                    [&](const SourceObject* object) { return costed_.contains(object); });
    }

    void offer(const Choice& part, std::optional<Role> role) {
        const std::vector<const SourceObject*> objects =
            role ? selected(part.selection) : std::vector<const SourceObject*>();
        const auto suits = [&](const SourceObject* object) {
            return !taken_.contains(object) && (role == Role::Link || !costed_.contains(object)) &&
                   canBecome(*object, *role, map_.grid);
        };
        if (objects.empty() || !std::ranges::all_of(objects, suits))
            return;
        rules.push_back(ruleFor(part, {{}, *role}));
        if (part.kind != Choice::Kind::Property) // A guard with a patrol is a marker too.
            taken_.insert(objects.begin(), objects.end());
        for (const SourceObject* object : objects)
            costed_.erase(object);
    }

    std::vector<MappingRule> rules;

private:
    std::vector<const SourceObject*> selected(const QString& text) const {
        const Selection selection(map_, text);
        std::vector<const SourceObject*> objects;
        for (const SourceLayer* layer : layer_.layers) {
            for (std::size_t i = 0; i < layer->objects.size(); ++i) {
                const SourceItem item = sourceItem(*layer, i);
                if (selection.matches(*layer, item) && !(item.blank && selection.isWholeLayer()))
                    objects.push_back(&layer->objects[i]);
            }
        }
        return objects;
    }

    const SourceMap& map_;
    const Choice& layer_;
    std::unordered_set<const SourceObject*> taken_;
    std::unordered_set<const SourceObject*> costed_; ///< Their cost is their cells', unless they are links.
};

/// What the names say. Then markers for the whole layer if it holds only places, and otherwise for each class
/// or name that does.
void guessObjects(ObjectGuesser& guesser, const Choice& layer) {
    const QString& name = layer.layers.front()->traits.name;
    guesser.offer(layer, objectRoleFromName(name));
    for (const Choice& part : layer.parts) {
        const bool isPoints = part.kind == Choice::Kind::Property && part.value.isEmpty();
        if (const auto role = objectRoleFromName(part.name);
            part.kind == Choice::Kind::Class || (isPoints && role == Role::Patrol))
            guesser.offer(part, role);
    }
    if (namesNoPlace(name))
        return;
    guesser.offer(layer, Role::Marker);
    for (const Choice& part : layer.parts) {
        // In a class that holds areas too, the small ones are mostly areas still.
        const bool isNamed =
            part.kind == Choice::Kind::Value && (part.example->classes.isEmpty() || namesAnEnd(part.name));
        if (part.kind == Choice::Kind::Class || isNamed)
            guesser.offer(part, Role::Marker);
    }
}

std::vector<MappingRule> guessLayer(const SourceMap& map, const Choice& layer, bool hasCollisionLayer) {
    std::vector<MappingRule> rules = guessGround(layer, hasCollisionLayer);
    if (!layer.objects || layer.count == 0)
        return rules;
    ObjectGuesser guesser(map, layer, rules);
    guessObjects(guesser, layer);
    std::erase_if(rules, [&](const MappingRule& rule) { return guesser.mistakesLinks(rule); });
    std::ranges::move(guesser.rules, std::back_inserter(rules));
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
    for (const Choice& layer : layers)
        std::ranges::move(guessLayer(map, layer, hasCollisionLayer), std::back_inserter(rules));
    return rules;
}

} // namespace waypaint
