#include "formats/mapping/choices.h"

#include "formats/mapping/guess.h"
#include "formats/mapping/selection.h"

#include <map>
#include <ranges>

namespace waypaint {
namespace {

constexpr std::size_t kMostParts = 300;

/// Gathers a layer's parts, in the order in which a designer would look for them.
class PartList {
public:
    explicit PartList(const SourceLayer& layer) : layer_(layer) {}

    void add(const SourceItem& item) {
        if (layer_.kind == SourceLayer::Kind::Brightness) {
            SourceItem dark = item;
            dark.count = item.number < kMiddleGrey ? item.count : 0;
            part(0, "below=" + QString::number(kMiddleGrey), "dark pixels", dark).guess.role = Role::Wall;
            return;
        }
        if (!item.traits.collision.empty())
            part(0, "collision", "collision shapes", item).guess.role = Role::Wall;
        for (const QString& name : item.traits.classes)
            part(1, "class=" + name, "class " + name, item).guess = guessFromName(name);
        for (const auto& [name, value] : item.traits.properties.asKeyValueRange())
            addProperty(name, value, item);
        if (layer_.cells.empty() || parts_.size() >= kMostParts)
            return;
        const QString id = item.traits.ids.value(0, numberText(item.number));
        const QString kind = layer_.kind == SourceLayer::Kind::Tiles ? "tile" : "value";
        Choice& choice = part(3, kind + '=' + id, (kind + ' ' + id + ' ' + item.traits.name).trimmed(), item);
        choice.guess = guessFromName(item.traits.name.isEmpty() && kind == "value" ? id : item.traits.name);
        if (id == "#" || id == "#000000")
            choice.guess.role = Role::Wall;
    }

    std::vector<Choice> take() {
        std::vector<Choice> parts;
        parts.reserve(parts_.size());
        for (auto& entry : parts_)
            parts.push_back(std::move(entry.second));
        return parts;
    }

private:
    void addProperty(const QString& name, const QString& value, const SourceItem& item) {
        const bool isNumber = !std::isnan(numberOrNan(value));
        const QString lower = name.toLower();
        if (isNumber && (lower.endsWith("cost") || lower == "weight")) {
            Choice& choice = part(2, "property=" + name, "property " + name, item);
            choice.hasNumbers = true;
            choice.guess.role = Role::CellCost;
        } else if (!value.isEmpty() && parts_.size() < kMostParts) {
            Choice& choice = part(2, "property=" + name + '=' + value, name + " = " + value, item);
            const bool yes = value.compare("true", Qt::CaseInsensitive) == 0 || value == "1";
            const bool no = value.compare("false", Qt::CaseInsensitive) == 0 || value == "0";
            choice.guess = guessFromName(yes ? name : value);
            if (no && (lower == "walkable" || lower == "passable"))
                choice.guess.role = Role::Wall;
        }
    }

    Choice& part(int rank, const QString& filter, const QString& label, const SourceItem& item) {
        // By length first, so that tile 2 comes before tile 10.
        Choice& choice = parts_[{rank, rank == 3 ? filter.size() : 0, filter}];
        if (choice.count == 0)
            choice = {layer_.key + ':' + filter, label, 0, layer_.cells.empty(), false, &item.traits};
        choice.count += item.count;
        return choice;
    }

    const SourceLayer& layer_;
    std::map<std::tuple<int, qsizetype, QString>, Choice> parts_;
};

MappingRule guessForLayer(const SourceLayer& layer, const Choice& choice) {
    MappingRule guess = guessFromName(layer.traits.name);
    for (const QString& name : layer.traits.classes + layer.traits.properties.keys("true"))
        guess = guess.role == Role::Ignore ? guessFromName(name) : guess;
    const auto explains = [](const Choice& part) { return part.guess.role == Role::Wall; };
    // Where the tiles themselves say what is a wall, the layer may well hold floor too.
    if (guess.role == Role::Wall && !choice.objects && std::ranges::any_of(choice.parts, explains))
        return {{}, Role::Ignore};
    if (guess.role == Role::Ignore && choice.objects && choice.count > 0)
        guess.role = Role::Marker;
    return guess;
}

Choice choiceOfLayer(const SourceLayer& layer) {
    Choice choice{layer.key, layer.key, 0, layer.cells.empty(), !layer.cells.empty()};
    PartList parts(layer);
    for (std::size_t i = 0; i < itemCount(layer); ++i) {
        const SourceItem item = sourceItem(layer, i);
        if (item.count == 0)
            continue;
        choice.count += item.blank ? 0 : item.count;
        choice.hasNumbers = choice.hasNumbers && !std::isnan(item.number);
        parts.add(item);
    }
    choice.parts = parts.take();
    choice.guess = guessForLayer(layer, choice);
    return choice;
}

} // namespace

std::vector<Choice> listChoices(const SourceMap& map) {
    std::vector<Choice> choices;
    for (const SourceLayer& layer : map.layers | std::views::reverse) {
        if (layer.kind != SourceLayer::Kind::Picture)
            choices.push_back(choiceOfLayer(layer));
    }
    // A picture of a few colours is most likely a map of terrains.
    if (map.layersAreViews && choices.size() == 2) {
        choices[0].guess.role = Role::Terrain;
        for (Choice& part : choices[1].parts)
            part.guess.role = Role::Ignore;
    }
    return choices;
}

std::vector<MappingRule> guessRules(const SourceMap& map) {
    if (!map.plainRules.empty())
        return map.plainRules;
    std::vector<MappingRule> rules;
    const auto take = [&](const Choice& choice) {
        if (choice.guess.role == Role::Ignore)
            return;
        rules.push_back(choice.guess);
        rules.back().selection = choice.selection.toStdString();
    };
    for (const Choice& layer : listChoices(map)) {
        take(layer);
        std::ranges::for_each(layer.parts, take);
    }
    return rules;
}

QString describeChoices(const std::vector<Choice>& choices) {
    constexpr std::size_t kMostShown = 12;
    const auto line = [](const Choice& choice, const QString& indent) {
        const bool named =
            choice.example != nullptr && choice.label.startsWith("value") && !choice.example->name.isEmpty();
        return '\n' + (indent + choice.selection).leftJustified(46) + ' ' +
               counted(choice.count, choice.objects ? "object" : "cell") +
               (named ? " (" + choice.example->name + ")" : "");
    };
    QString text;
    for (const Choice& layer : choices) {
        text += line(layer, "  ");
        for (const Choice& part : layer.parts | std::views::take(kMostShown))
            text += line(part, "    ");
        if (layer.parts.size() > kMostShown)
            text += "\n    and more";
    }
    return text;
}

} // namespace waypaint
