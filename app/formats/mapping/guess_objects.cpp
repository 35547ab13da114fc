#include "formats/mapping/guess_objects.h"

#include "formats/mapping/name_hints.h"
#include "formats/mapping/selection.h"

#include <unordered_set>

namespace waypaint {
namespace {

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
        return isLine || !object.targets.isEmpty() || object.traits.properties.contains("toFloor");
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
        rules.push_back({part.selection.toStdString(), *role});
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

} // namespace

void addObjectGuesses(const SourceMap& map, const Choice& layer, std::vector<MappingRule>& rules) {
    ObjectGuesser guesser(map, layer, rules);
    guessObjects(guesser, layer);
    std::erase_if(rules, [&](const MappingRule& rule) { return guesser.mistakesLinks(rule); });
    std::ranges::move(guesser.rules, std::back_inserter(rules));
}

} // namespace waypaint
