#include "formats/tiled/document.h"

#include "formats/io/files.h"

#include <QJsonObject>

namespace waypaint {
namespace {

void addTiledProperty(Traits& traits, const QString& name, const QJsonValue& value) {
    // The members of a property that is a class.
    const QJsonObject members = value.toObject();
    for (auto member = members.begin(); member != members.end(); ++member)
        addTiledProperty(traits, name + '.' + member.key(), member.value());
    if (!value.isObject())
        traits.properties[name] = value.toVariant().toString();
}

} // namespace

JsonIn loadTiledDocument(const QString& path) {
    const QByteArray bytes = readFile(path);
    const auto start = std::ranges::find_if(bytes, [](char c) { return c == '<' || c == '{'; });
    return start != bytes.end() && *start == '<' ? tiledXmlAsJson(bytes, path) : JsonIn::parse(bytes, path);
}

Traits tiledTraits(const JsonIn& json, Traits inherited) {
    Traits traits = std::move(inherited);
    if (const QString name = json["name"].string({}); !name.isEmpty())
        traits.name = name;
    // Tiled 1.9 wrote "class" where the others write "type". A layer's "type" is its kind.
    const bool isLayer =
        json["opacity"] || json["layers"] || json["objects"] || json["data"] || json["chunks"];
    for (const char* key : {"type", "class"}) {
        if (const QString name = json[key].string({}); !name.isEmpty() && (!isLayer || *key == 'c'))
            traits.classes = {name};
    }
    const JsonIn properties = json["properties"];
    if (properties.raw().isObject()) { // Before Tiled 1.2.
        for (const auto& [name, value] : properties.members())
            addTiledProperty(traits, QString::fromStdString(name), value.raw());
    } else {
        for (const JsonIn& property : properties.items())
            addTiledProperty(traits, property["name"].string(), property["value"].raw());
    }
    return traits;
}

} // namespace waypaint
