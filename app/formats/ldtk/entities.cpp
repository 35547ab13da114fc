#include "formats/ldtk/layers.h"

#include <QJsonArray>
#include <QVariant>

#include <map>

namespace waypaint {
namespace {

void addFieldValue(SourceProperty& property, const QJsonValue& value) {
    if (value.isArray()) {
        for (const auto& item : value.toArray())
            addFieldValue(property, item);
    } else if (value.isObject()) { // A point, a reference to an entity, or a tile.
        if (value["cx"].isDouble()) {
            property.add(numberText(value["cx"].toDouble()) + ' ' + numberText(value["cy"].toDouble()));
            property.kind = SourceProperty::Kind::Places;
        } else if (value["entityIid"].isString()) {
            property.add(value["entityIid"].toString());
            property.kind = SourceProperty::Kind::Objects;
        }
        property.isTrue = true;
    } else if (!value.isNull()) {
        property.add(value.toVariant().toString());
    }
}

Traits entityTraits(const JsonIn& entity, std::size_t ordinal) {
    Traits traits{.classes = {entity["__identifier"].string()}};
    // Old projects have no lasting ids.
    traits.ids = {entity["iid"].string(QString::number(ordinal)).left(5)};
    if (entity["iid"])
        traits.ids << entity["iid"].string();
    for (const JsonIn& tag : entity["__tags"].items())
        traits.classes << tag.string();
    for (const JsonIn& field : entity["fieldInstances"].items()) {
        const QString name = field["__identifier"].string();
        addFieldValue(traits.properties[name], field["__value"].raw());
        if (name.toLower() == "name")
            traits.name = traits.properties[name].text;
    }
    return traits;
}

/// The centres of the cells that the entity's point fields name, after its own place.
QPolygonF pathOf(const SourceObject& entity, double side, QPointF offset) {
    QPolygonF path;
    for (const SourceProperty& field : entity.traits.properties) {
        for (const QString& place :
             field.kind == SourceProperty::Kind::Places ? field.items : QStringList()) {
            const QPointF cell(place.section(' ', 0, 0).toDouble(), place.section(' ', 1).toDouble());
            path << offset + (cell + QPointF(0.5, 0.5)) * side;
        }
    }
    if (!path.isEmpty())
        path.prepend(entity.foot);
    return path;
}

} // namespace

std::vector<SourceObject> readLdtkEntities(const JsonIn& instance, const JsonIn& project, QPointF offset) {
    const double side = instance["__gridSize"].number();
    std::map<QString, std::size_t> counts;
    std::vector<SourceObject> objects;
    for (const JsonIn& entity : instance["entityInstances"].items()) {
        // Old projects keep these in the definition alone.
        const JsonIn shape = entity["width"] && entity["__pivot"]
                                 ? entity
                                 : ldtkDefinition(project, "entities", entity["defUid"]);
        const navlib::Point pivot = shape["__pivot"]
                                        ? shape["__pivot"].point()
                                        : navlib::Point{shape["pivotX"].number(0), shape["pivotY"].number(0)};
        const QSizeF size(entity["width"].number(shape["width"].number(side)),
                          entity["height"].number(shape["height"].number(side)));
        const navlib::Point px = entity["px"].point();
        const QPointF at = offset + QPointF(px.x, px.y);
        QPainterPath box;
        box.addRect({at - QPointF(pivot.x * size.width(), pivot.y * size.height()), size});
        // The pivot is often on a cell's edge, so the entity stands half a cell in from it.
        const QPointF inward((0.5 - pivot.x) * std::min(side, size.width()),
                             (0.5 - pivot.y) * std::min(side, size.height()));
        objects.push_back({entityTraits(entity, ++counts[entity["__identifier"].string()]),
                           {.areas = {box}},
                           at + inward,
                           entity["iid"].string({})});
        objects.back().path = pathOf(objects.back(), side, offset);
        objects.back().findTargets();
    }
    return objects;
}

} // namespace waypaint
