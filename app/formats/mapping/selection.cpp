#include "formats/mapping/selection.h"

#include "formats/io/files.h"
#include "formats/mapping/sides.h"

#include <QObject>

namespace waypaint {

QString SourceItem::label() const {
    if (!traits.name.isEmpty())
        return traits.name;
    return traits.classes.value(0, traits.ids.value(0, numberText(number)));
}

std::size_t itemCount(const SourceLayer& layer) {
    return layer.cells.empty() ? layer.objects.size() : layer.values.size();
}

SourceItem sourceItem(const SourceLayer& layer, std::size_t index) {
    static const Traits none;
    static const Traits empty{.name = "Empty"};
    if (layer.cells.empty())
        return {.traits = layer.objects[index].traits,
                .blank = layer.objects[index].kind == SourceObject::Kind::Text};
    if (index == 0)
        return {.traits = empty, .count = 0};
    const SourceValue& value = layer.values[index];
    return {value.traits ? *value.traits : none, value.number, value.count, value.blank};
}

QString countedIn(const SourceLayer& layer, std::size_t count) {
    return counted(count, layer.cells.empty() ? QT_TRANSLATE_N_NOOP("counted", "object")
                                              : QT_TRANSLATE_N_NOOP("counted", "cell"));
}

bool isEmptyAt(const LayerStack& stack, navlib::Point position) {
    return std::ranges::all_of(stack, [&](const SourceLayer* layer) {
        const navlib::Cell cell = layer->grid.cellAt(position);
        const std::uint32_t value = layer->grid.contains(cell) ? layer->cells[layer->grid.indexOf(cell)] : 0;
        return value == 0 || layer->values[value].blank;
    });
}

Selection::Selection(const SourceMap& map, const QString& text, bool mayBeAbsent) {
    if (findLayers(map, text))
        return;
    // A layer's name may hold colons itself.
    for (qsizetype colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
        if (!findLayers(map, text.left(colon)))
            continue;
        if (!parseFilter(text.mid(colon + 1))) {
            failIn(map.path,
                   QObject::tr("'%1' is not a filter: use value=A,B, class=NAME, property=NAME[=VALUE], "
                               "terrain=NAME, touches=NAME, below=N, above=N, collision, sides or empty")
                       .arg(text.mid(colon + 1)));
        }
        if (isEmptyCells())
            std::erase_if(layers_, [](const SourceLayer* layer) { return layer->cells.empty(); });
        if (layers_.empty())
            failIn(map.path, QObject::tr("'%1': only a layer of tiles or values has empty cells").arg(text));
        return;
    }
    // A table, a text map or a picture has no layers to speak of, so a value will do by itself.
    if (!map.layers.empty() && (map.layersAreViews || map.layers.size() == 1)) {
        const SourceLayer& layer = map.layers.back();
        layers_ = {&layer};
        if (parseFilter("value=" + text) && map.dependsOnRules && mayBeAbsent)
            return;
        for (std::size_t i = 0; i < itemCount(layer); ++i) {
            if (matches(layer, sourceItem(layer, i)))
                return;
        }
    }
    if (!layers_.empty() && map.dependsOnRules)
        failIn(map.path, QObject::tr("no cell of the table holds '%1'").arg(text));
    QStringList keys;
    for (const SourceLayer& layer : map.layers)
        keys << "'" + layer.key + "'";
    keys.removeDuplicates();
    failIn(map.path, QObject::tr("there is no layer '%1'; it has %2")
                         .arg(text, (keys.isEmpty() ? "none" : keys.join(", "))));
}

bool Selection::findLayers(const SourceMap& map, const QString& name) {
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const SourceLayer& layer : map.layers) {
            const QString path = layer.group + layer.traits.name;
            if (QStringList{"*", layer.key, layer.traits.name, path, layer.scope + layer.key,
                            layer.scope + path}
                    .contains(name, sensitivity))
                layers_.push_back(&layer);
        }
        if (!layers_.empty())
            return true;
    }
    return false;
}

bool Selection::parseFilter(const QString& text) {
    static const QMap<QString, Filter> filters{
        {"value", Filter::Value},         {"tile", Filter::Value},     {"class", Filter::Class},
        {"property", Filter::Property},   {"below", Filter::Below},    {"above", Filter::Above},
        {"collision", Filter::Collision}, {"sides", Filter::Sides},    {"empty", Filter::Empty},
        {"terrain", Filter::Terrain},     {"touches", Filter::Touches}};
    filter_ = filters.value(text.section('=', 0, 0).toLower(), Filter::None);
    QString argument = text.section('=', 1);
    if (filter_ == Filter::None || argument.isEmpty() != (usesCollision() || usesSides() || isEmptyCells()))
        return false;
    if (filter_ == Filter::Property) {
        property_ = argument.section('=', 0, 0);
        argument = argument.section('=', 1);
    }
    if (!argument.isEmpty())
        wanted_ = argument.split(',', Qt::SkipEmptyParts) << argument;
    for (const QString& word : wanted_) {
        if (const double number = numberOrNan(word); !std::isnan(number))
            numbers_.push_back(number);
    }
    return !numbers_.empty() || (filter_ != Filter::Below && filter_ != Filter::Above);
}

bool Selection::covers(const SourceLayer& layer) const {
    return std::ranges::binary_search(layers_, &layer) &&
           (!isEmptyCells() || stackOf(layer).front() == &layer);
}

LayerStack Selection::stackOf(const SourceLayer& layer) const {
    LayerStack stack;
    std::ranges::copy_if(layers_, std::back_inserter(stack), [&](const SourceLayer* other) {
        return other->floor == layer.floor && other->area == layer.area;
    });
    return stack;
}

QString Selection::terrainOf(const SourceItem& item) const {
    for (const auto& [name, share] : item.traits.terrains.asKeyValueRange()) {
        if (wanted_.contains(name, Qt::CaseInsensitive) &&
            (filter_ == Filter::Touches || share >= kMostOfATile))
            return name;
    }
    return {};
}

QString Selection::labelOf(const SourceItem& item) const {
    return filter_ == Filter::Terrain || filter_ == Filter::Touches ? terrainOf(item) : item.label();
}

bool Selection::matches(const SourceLayer& layer, const SourceItem& item) const {
    const auto isWanted = [&](const QString& word) { return wanted_.contains(word, Qt::CaseInsensitive); };
    if (item.count == 0)
        return false;
    switch (filter_) {
    case Filter::None:
        return true;
    case Filter::Value:
        return std::ranges::count(numbers_, item.number) > 0 || isWanted(item.traits.name) ||
               std::ranges::any_of(item.traits.ids, isWanted);
    case Filter::Class:
        return std::ranges::any_of(item.traits.classes + layer.traits.classes, isWanted);
    case Filter::Property: {
        const SourceProperty* property = propertyOf(layer, item);
        if (property == nullptr || wanted_.isEmpty())
            return property != nullptr && property->isTrue;
        const auto isWantedValue = [&](const QString& value) {
            return isWanted(value) || std::ranges::count(numbers_, numberOrNan(value)) > 0;
        };
        return isWantedValue(property->text) || std::ranges::any_of(property->items, isWantedValue);
    }
    case Filter::Terrain:
    case Filter::Touches:
        return !terrainOf(item).isEmpty();
    case Filter::Sides:
        return sidesOf(item.traits).has_value();
    case Filter::Empty:
        return false;
    case Filter::Below:
        return item.number < numbers_[0];
    case Filter::Above:
        return item.number > numbers_[0];
    case Filter::Collision:
        break;
    }
    return !item.traits.collision.empty();
}

const SourceProperty* Selection::propertyOf(const SourceLayer& layer, const SourceItem& item) const {
    for (const Traits* traits : {&item.traits, &layer.traits}) {
        for (const auto& [name, property] : traits->properties.asKeyValueRange()) {
            if (name.compare(property_, Qt::CaseInsensitive) == 0)
                return &property;
        }
    }
    return nullptr;
}

double Selection::numberOf(const SourceLayer& layer, const SourceItem& item) const {
    if (filter_ != Filter::Property)
        return item.number;
    const SourceProperty* property = propertyOf(layer, item);
    return property != nullptr ? numberOrNan(property->text) : NAN;
}

} // namespace waypaint
