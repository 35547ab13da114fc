#include "formats/tiled/project.h"

#include "formats/io/files.h"

#include <QDir>
#include <QJsonArray>
#include <QObject>
#include <QVariant>

namespace waypaint {
namespace {

/// A map spells the key in one way, and a project in another.
QString customTypeOf(const QJsonObject& property) {
    return property["propertytype"].toString(property["propertyType"].toString());
}

/// The names that a number stands for, if the type is an enum that is stored as numbers.
QStringList enumNames(const QJsonObject& type, const QString& value) {
    constexpr int kMostFlags = 32;
    bool isNumber = false;
    const qint64 number = value.toLongLong(&isNumber);
    if (!isNumber || type["storageType"].toString() != "int")
        return {};
    const QStringList values = type["values"].toVariant().toStringList();
    QStringList names;
    for (qsizetype i = 0; i < values.size(); ++i) {
        if (type["valuesAsFlags"].toBool() ? i < kMostFlags && (number >> i & 1) != 0 : number == i)
            names << values[i];
    }
    return names;
}

/// A list of name, type and value, which before Tiled 1.2 was an object of values.
std::vector<QJsonObject> propertyList(const JsonIn& properties) {
    if (!properties.raw().isObject()) {
        return properties.list([](const JsonIn& property) {
            property["name"].string();
            return property.raw().toObject();
        });
    }
    std::vector<QJsonObject> list;
    for (const auto& [name, value] : properties.members())
        list.push_back({{"name", QString::fromStdString(name)}, {"value", value.raw()}});
    return list;
}

} // namespace

TiledProject::TiledProject(const QString& mapPath) : mapPath_(mapPath) {
    const QString map = absolutePath(mapPath);
    QDir folder = QFileInfo(map).dir();
    do {
        addProjectsIn(folder.path(), map);
    } while (files_.isEmpty() && !folder.isRoot() && folder.cdUp());
}

void TiledProject::addProjectsIn(const QString& folder, const QString& mapPath) {
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.tiled-project"}, QDir::Files, QDir::Name)) {
        const JsonIn project = JsonIn::load(file.filePath());
        const auto holdsMap = [&](const JsonIn& listed) {
            const QString way = QDir(resolvePath(listed.string(), project.file())).relativeFilePath(mapPath);
            return !way.startsWith("../");
        };
        if (folder != QFileInfo(mapPath).path() && std::ranges::none_of(project["folders"].items(), holdsMap))
            continue;
        files_ << project.file();
        for (const JsonIn& type : project["propertyTypes"].items())
            types_.emplace(type["name"].string(), type.raw().toObject());
    }
}

QJsonObject TiledProject::typeNamed(const QString& name, const char* use) const {
    QJsonObject found;
    for (auto [entry, end] = types_.equal_range(name); entry != end; ++entry) {
        const QJsonObject& type = entry->second;
        if (!type["useAs"].toArray({"property"}).contains(QString(use)))
            continue;
        if (!found.isEmpty() &&
            (found.value("members") != type["members"] || found.value("values") != type["values"]))
            failIn(
                mapPath_,
                QObject::tr("the type '%1' is defined in two ways, in %2").arg(name, files_.join(" and ")));
        found = type;
    }
    return found;
}

void TiledProject::flatten(const QString& name, const QJsonObject& property, SourceProperties& into,
                           int depth) const {
    constexpr int kDeepestClasses = 32;
    constexpr int kMostMembers = 10000;
    if (depth > kDeepestClasses || into.size() > kMostMembers) {
        failIn(mapPath_, QObject::tr("the property '%1' is past the limit of %2 levels or %3 members")
                             .arg(name.section('.', 0, 0), QString::number(kDeepestClasses),
                                  QString::number(kMostMembers)));
    }
    const QJsonValue value = property["value"];
    const QJsonObject type = typeNamed(customTypeOf(property), "property");
    SourceProperty& flat = into[name];
    if (value.isArray()) {
        for (const auto& item : value.toArray())
            flatten(name, item.isObject() ? item.toObject() : QJsonObject{{"value", item}}, into, depth + 1);
    } else if (value.isObject()) {
        QMap<QString, QJsonObject> members;
        for (const auto& member : type["members"].toArray())
            members[member.toObject().value("name").toString()] = member.toObject();
        for (const QString& key : value.toObject().keys())
            members[key]["value"] = value[key];
        for (const auto& [key, member] : members.asKeyValueRange())
            flatten(name + '.' + key, member, into, depth + 1);
    } else {
        const QString text = value.toVariant().toString();
        flat.add(text, enumNames(type, text));
        if (property["type"] == "object")
            flat.kind = SourceProperty::Kind::Objects;
    }
}

Traits TiledProject::traitsOf(const JsonIn& json, TiledOwner owner, Traits inherited) const {
    Traits traits = std::move(inherited);
    if (const QString name = json["name"].string({}); !name.isEmpty())
        traits.name = name;
    // Tiled 1.9 wrote "class" where the others write "type". A layer's "type" is its kind.
    QString className = json["class"].string({});
    if (className.isEmpty() && owner != TiledOwner::Layer)
        className = json["type"].string({});
    if (!className.isEmpty())
        traits.classes = {className};
    SourceProperties own;
    for (const QJsonObject& property : propertyList(json["properties"])) {
        const QString name = property["name"].toString();
        flatten(name, property, own, 0);
        // Designers add a text property and leave it empty to use its name as a tag.
        if (property["value"] == QString() && property["type"].toString("string") == "string" &&
            customTypeOf(property).isEmpty())
            own[name].isTrue = true;
    }
    traits.properties.insert(own);
    return traits;
}

Traits TiledProject::withDefaults(Traits traits, TiledOwner owner) const {
    constexpr std::array kUses{"layer", "tile", "object"};
    const QJsonObject type = typeNamed(traits.classes.value(0), kUses.at(static_cast<std::size_t>(owner)));
    SourceProperties all;
    for (const auto& member : type["members"].toArray())
        flatten(member.toObject().value("name").toString(), member.toObject(), all, 0);
    all.insert(traits.properties);
    traits.properties = std::move(all);
    return traits;
}

} // namespace waypaint
