#include "formats/mapping/choices.h"

#include "formats/mapping/selection.h"
#include "formats/mapping/sides.h"

#include <QObject>

#include <map>
#include <ranges>

namespace waypaint {
namespace {

constexpr std::size_t kMostParts = 300;

class PartList {
public:
    explicit PartList(const SourceLayer& layer) : layer_(layer) {}

    void add(const SourceItem& item) {
        using enum Choice::Kind;
        if (layer_.kind == SourceLayer::Kind::Brightness) {
            SourceItem dark = item;
            dark.count = item.number < kMiddleGrey ? item.count : 0;
            part(DarkPixels, "below=" + QString::number(kMiddleGrey), QObject::tr("dark pixels"), dark);
            return;
        }
        if (!item.traits.collision.empty())
            part(Collision, "collision", QObject::tr("collision shapes"), item);
        if (sidesOf(item.traits))
            part(Sides, "sides", QObject::tr("barred sides"), item);
        for (const auto& [name, share] : item.traits.terrains.asKeyValueRange()) {
            if (share >= kMostOfATile)
                addTerrain(Terrain, "terrain=", name, name, item);
            addTerrain(Touches, "touches=", name, QObject::tr("%1 and its edges").arg(name), item);
        }
        for (const QString& name : item.traits.classes)
            part(Class, "class=" + name, QObject::tr("class %1").arg(name), item).name = name;
        for (const auto& [name, property] : item.traits.properties.asKeyValueRange())
            addProperty(name, property, item);
        if (parts_.size() < kMostParts)
            addValue(item);
    }

    void addEmptyCells(std::size_t count) {
        if (count > 0)
            part(Choice::Kind::Empty, "empty", QObject::tr("empty cells"),
                 {.traits = layer_.traits, .count = count});
    }

    std::vector<Choice> take() {
        std::vector<Choice> parts;
        parts.reserve(parts_.size());
        for (auto& entry : parts_)
            parts.push_back(std::move(entry.second));
        return parts;
    }

private:
    void addTerrain(Choice::Kind kind, const QString& filter, const QString& name, const QString& label,
                    const SourceItem& item) {
        Choice& choice = part(kind, filter + name, label, item);
        choice.name = name;
        // A tile in the middle shows a terrain best, and one at its rim the edges.
        const double better = item.traits.terrains[name] - choice.example->terrains[name];
        if (kind == Choice::Kind::Terrain ? better > 0 : better < 0)
            choice.example = &item.traits;
    }

    void addProperty(const QString& name, const SourceProperty& property, const SourceItem& item) {
        const auto add = [&](const QString& value) -> Choice& {
            Choice& choice = value.isEmpty() ? part(Choice::Kind::Property, "property=" + name,
                                                    QObject::tr("property %1").arg(name), item)
                                             : part(Choice::Kind::Property, "property=" + name + '=' + value,
                                                    name + " = " + value, item);
            choice.name = name;
            choice.value = value;
            return choice;
        };
        const QString lower = name.toLower();
        if (!std::isnan(numberOrNan(property.text)) && (lower.endsWith("cost") || lower == "weight")) {
            add({}).hasNumbers = true;
        } else if (property.kind != SourceProperty::Kind::Plain || property.items.isEmpty()) {
            if (property.isTrue)

                add({});
        } else {
            // A sentence or a line of a script is no kind of thing.
            for (const QString& value : property.items) {
                if (!value.isEmpty() && property.text.count(' ') <= property.items.size() &&
                    parts_.size() < kMostParts)
                    add(value);
            }
        }
    }

    void addValue(const SourceItem& item) {
        const QString& name = item.traits.name;
        if (layer_.cells.empty()) {
            if (!name.isEmpty())
                part(Choice::Kind::Value, "value=" + name, name, item).name = name;
            return;
        }
        const QString id = item.traits.ids.value(0, numberText(item.number));
        const QString word = layer_.kind == SourceLayer::Kind::Tiles ? "tile" : "value";
        // The number comes first, so that it is still seen where the label is cut short.
        const QString shown = word == "tile" && id.contains('/')
                                  ? id.section('/', -1) + " (" + id.section('/', 0, -2) + ')'
                                  : id;
        part(Choice::Kind::Value, word + '=' + id, (word + ' ' + shown + ' ' + name).trimmed(), item).name =
            name.isEmpty() && word == "value" ? id : name;
    }

    Choice& part(Choice::Kind kind, const QString& filter, const QString& label, const SourceItem& item) {
        // By length first, so that tile 2 comes before tile 10.
        Choice& choice = parts_[{kind, kind == Choice::Kind::Value ? filter.size() : 0, filter}];
        if (choice.count == 0)
            choice = {
                layer_.key + ':' + filter, label, 0, layer_.cells.empty(), false, &item.traits, {}, kind};
        choice.count += item.count;
        return choice;
    }

    const SourceLayer& layer_;
    std::map<std::tuple<Choice::Kind, qsizetype, QString>, Choice> parts_;
};

Choice choiceOfLayers(const std::vector<const SourceLayer*>& layers) {
    const SourceLayer& first = *layers.front();
    Choice choice{first.key, first.key, 0, first.cells.empty(), !first.cells.empty(), nullptr, layers};
    PartList parts(first);
    for (const SourceLayer* layer : layers) {
        std::size_t filled = 0;
        for (std::size_t i = 0; i < itemCount(*layer); ++i) {
            const SourceItem item = sourceItem(*layer, i);
            if (item.count == 0)
                continue;
            filled += item.blank ? 0 : item.count;
            choice.hasNumbers = choice.hasNumbers && !std::isnan(item.number);
            parts.add(item);
        }
        if (layer->values[0].count > 0)
            parts.addEmptyCells(layer->cells.size() - filled);
        choice.count += filled;
    }
    choice.parts = parts.take();
    return choice;
}

} // namespace

std::vector<std::vector<const SourceLayer*>> layersByKey(const SourceMap& map) {
    std::vector<std::vector<const SourceLayer*>> namesakes;
    std::map<std::pair<QString, SourceLayer::Kind>, std::size_t> places;
    for (const SourceLayer& layer : map.layers) {
        const std::size_t place = places.try_emplace({layer.key, layer.kind}, namesakes.size()).first->second;
        namesakes.resize(places.size());
        namesakes[place].push_back(&layer);
    }
    return namesakes;
}

std::vector<Choice> listChoices(const SourceMap& map) {
    std::vector<Choice> choices;
    for (const auto& namesakes : layersByKey(map)) {
        if (namesakes.front()->kind != SourceLayer::Kind::Picture)
            choices.push_back(choiceOfLayers(namesakes));
    }
    std::ranges::reverse(choices);
    return choices;
}

std::vector<Choice> choicesFor(const SourceLayer& layer, std::size_t item) {
    using enum Choice::Kind;
    PartList parts(layer);
    if (item == 0 && !layer.cells.empty())
        parts.addEmptyCells(1);
    else
        parts.add(sourceItem(layer, item));
    std::vector<Choice> choices = parts.take();
    std::erase_if(choices, [](const Choice& part) {
        return part.count == 0 || part.kind == Collision || part.kind == Sides || part.kind == Property ||
               part.kind == Touches;
    });
    choices.push_back({layer.key, layer.key});
    for (Choice& choice : choices) {
        choice.count = 0;
        choice.layers = {&layer};
    }
    return choices;
}

QString describeChoices(const std::vector<Choice>& choices) {
    constexpr std::size_t kMostShown = 12;
    const auto line = [](const SourceLayer& source, const Choice& choice, const QString& indent) {
        const bool named =
            choice.kind == Choice::Kind::Value && !choice.objects && !choice.example->name.isEmpty();
        return '\n' + (indent + choice.selection).leftJustified(46) + ' ' + countedIn(source, choice.count) +
               (named ? " (" + choice.example->name + ")" : "");
    };
    QString text;
    for (const Choice& layer : choices) {
        text += line(*layer.layers.front(), layer, "  ");
        for (const Choice& part : layer.parts | std::views::take(kMostShown))
            text += line(*layer.layers.front(), part, "    ");
        if (layer.parts.size() > kMostShown)
            text += QObject::tr("\n    and more");
    }
    return text;
}

} // namespace waypaint
