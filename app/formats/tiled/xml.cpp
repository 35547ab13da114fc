#include "formats/io/files.h"
#include "formats/tiled/document.h"

#include <QBuffer>
#include <QJsonArray>
#include <QJsonObject>
#include <QObject>
#include <QSet>
#include <QXmlStreamReader>

namespace waypaint {
namespace {

class TiledXmlReader {
public:
    TiledXmlReader(QIODevice& input, QString path) : xml_(&input), path_(std::move(path)) {}

    QJsonObject read() {
        QJsonObject root;
        if (xml_.readNextStartElement()) {
            const QString kind = xml_.name().toString();
            // Cells take many times the memory of their text, so a map past the limit is refused first.
            if (const JsonIn map(readAttributes(), path_, {}); kind == "map" && !map["infinite"].flag(false))
                orFailIn(path_, navlib::checkSize(map["width"].integer(1), map["height"].integer(1)));
            root = readElement(0);
            root["type"] = kind;
        }
        while (!xml_.atEnd())
            xml_.readNext();
        if (xml_.hasError())
            fail(QObject::tr("the XML is damaged or cut off (%1)").arg(xml_.errorString()));
        return root;
    }

private:
    static constexpr int kDeepestNesting = 200;

    [[noreturn]] void fail(const QString& cause) const {
        failIn(path_, QObject::tr("line %1: %2").arg(QString::number(xml_.lineNumber()), cause));
    }

    double numberOf(QStringView text) const {
        const double number = numberOrNan(text);
        if (!std::isfinite(number))
            fail(QObject::tr("'%1' is not a number").arg(text.left(40).toString()));
        return number;
    }

    QJsonObject readAttributes() const {
        static const QSet<QStringView> numbers{
            u"x",      u"y",        u"width",     u"height",  u"tilewidth", u"tileheight",    u"id",
            u"gid",    u"firstgid", u"offsetx",   u"offsety", u"opacity",   u"rotation",      u"spacing",
            u"margin", u"columns",  u"tilecount", u"skewx",   u"skewy",     u"hexsidelength", u"tileid"};
        QJsonObject json;
        for (const QXmlStreamAttribute& attribute : xml_.attributes()) {
            const QStringView name = attribute.name();
            if (numbers.contains(name))
                json[name] = numberOf(attribute.value());
            else if (name == u"visible" || name == u"infinite")
                json[name] = attribute.value() != u"0" && attribute.value() != u"false";
            else
                json[name] = attribute.value().toString();
        }
        return json;
    }

    void checkDepth(int depth) const {
        if (depth > kDeepestNesting)
            fail(QObject::tr("elements are nested deeper than the limit of %1").arg(kDeepestNesting));
    }

    QJsonObject readElement(int depth) {
        checkDepth(depth);
        const QString parent = xml_.name().toString();
        QJsonObject json = readAttributes();
        QMap<QString, QJsonArray> lists;
        while (xml_.readNextStartElement()) {
            const QString name = xml_.name().toString();
            if (name == "data" && parent == "layer") {
                readCells(json, false);
            } else if (name == "properties") {
                json[name] = readProperties(depth + 1);
            } else {
                adopt(json, lists, parent, name, readElement(depth + 1));
            }
        }
        for (const auto& [key, list] : lists.asKeyValueRange())
            json[key] = list;
        return json;
    }

    QJsonArray readProperties(int depth) {
        QJsonArray properties;
        while (xml_.readNextStartElement())
            properties.append(readProperty(depth + 1));
        return properties;
    }

    /// Its value is an attribute, a text of several lines, the members of a class or the items of a list.
    QJsonObject readProperty(int depth) {
        checkDepth(depth);
        QJsonObject property = readAttributes();
        if (property.value("type") == "list") {
            property["value"] = readProperties(depth);
        } else if (property.value("type") == "class") {
            QJsonObject members;
            for (const auto& member : readElement(depth).value("properties").toArray())
                members[member.toObject().value("name").toString()] = member.toObject().value("value");
            property["value"] = members;
        } else {
            const QString text = xml_.readElementText(QXmlStreamReader::SkipChildElements);
            property["value"] = property.value("value").toString(text);
        }
        return property;
    }

    void adopt(QJsonObject& json, QMap<QString, QJsonArray>& lists, const QString& parent,
               const QString& name, QJsonObject child) const {
        static const QMap<QString, QString> listNames{{"tileset", "tilesets"}, {"tile", "tiles"},
                                                      {"object", "objects"},   {"wangset", "wangsets"},
                                                      {"wangcolor", "colors"}, {"wangtile", "wangtiles"},
                                                      {"terrain", "terrains"}};
        if (name == "image") {
            json["image"] = child.value("source");
            json["imagewidth"] = child.value("width");
            json["imageheight"] = child.value("height");
            json["transparentcolor"] = child.value("trans");
        } else if (name == "polygon" || name == "polyline") {
            json[name] = pointsOf(child.value("points").toString());
        } else if (name == "ellipse" || name == "point" || name == "capsule") {
            json[name] = true;
        } else if ((parent == "map" || parent == "group") &&
                   QStringList{"layer", "objectgroup", "imagelayer", "group"}.contains(name)) {
            child["type"] = name == "layer" ? "tilelayer" : name;
            child["opacity"] = child.value("opacity").toDouble(1);
            lists["layers"].append(child);
        } else if (parent != "template" && listNames.contains(name)) {
            lists[listNames[name]].append(child);
        } else if (name == "wangsets" || name == "terraintypes") { // They only hold a list.
            const QString key = name == "wangsets" ? name : "terrains";
            json[key] = child.value(key);
        } else {
            json[name] = child;
        }
    }

    QJsonArray pointsOf(const QString& text) const {
        QJsonArray points;
        for (const QString& pair : text.simplified().split(' ', Qt::SkipEmptyParts))
            points.append(
                QJsonObject{{"x", numberOf(pair.section(',', 0, 0))}, {"y", numberOf(pair.section(',', 1))}});
        return points;
    }

    /// Reads a <data> or a <chunk>.
    void readCells(QJsonObject& owner, bool isChunk) {
        for (const char* key : {"encoding", "compression"}) {
            if (xml_.attributes().hasAttribute(key))
                owner[key] = xml_.attributes().value(key).toString();
        }
        QString text;
        QJsonArray chunks;
        while (xml_.readNext() != QXmlStreamReader::EndElement && !xml_.atEnd()) {
            if (xml_.isCharacters() && !xml_.isWhitespace()) {
                text += xml_.text();
            } else if (xml_.isStartElement() && xml_.name() == u"chunk" && !isChunk) {
                QJsonObject chunk = readAttributes();
                readCells(chunk, true);
                chunks.append(chunk);
            } else if (xml_.isStartElement()) {
                const QXmlStreamAttributes attributes = xml_.attributes();
                if (xml_.name() == u"tile")
                    text.append(attributes.hasAttribute("gid") ? attributes.value("gid") : u"0").append(',');
                xml_.skipCurrentElement();
            }
        }
        if (chunks.isEmpty())
            owner["data"] = text;
        else
            owner["chunks"] = chunks;
    }

    QXmlStreamReader xml_;
    QString path_;
};

} // namespace

JsonIn tiledXmlAsJson(const QByteArray& bytes, const QString& path) {
    QBuffer input; // Given the bytes themselves, the reader would decode them all at once.
    input.setData(bytes);
    input.open(QIODevice::ReadOnly);
    return {TiledXmlReader(input, path).read(), path, {}};
}

} // namespace waypaint
