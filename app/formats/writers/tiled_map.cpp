#include "formats/writers/tiled_map.h"

#include "formats/io/files.h"
#include "formats/io/images.h"
#include "formats/number_text.h"
#include "formats/outputs.h"
#include "formats/writers/tmx_content.h"
#include "level/floors.h"
#include "level/parts.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QDir>
#include <QXmlStreamWriter>

#include <memory>
#include <utility>

namespace waypaint {
namespace {

TmxAttributes orientationOf(const navlib::Grid& grid) {
    using enum navlib::Shape;
    if (grid.shape == Square)
        return {
            {"orientation", grid.projection == navlib::Projection::Isometric ? "isometric" : "orthogonal"}};
    const bool flat = isFlat(grid.shape);
    return {{"orientation", "hexagonal"},
            {"hexsidelength", qRound(grid.hexSide * (flat ? grid.cellSize.x : grid.cellSize.y))},
            {"staggeraxis", flat ? "x" : "y"},
            {"staggerindex", grid.shape == PointyOdd || grid.shape == FlatOdd ? "odd" : "even"}};
}

/// Cells' corners and centres lie on half pixels, but for rounding.
QString pixelText(double pixels) { return numberText(std::round(pixels * 2) / 2 + 0.0); }

/// A tileset image holds the hash of its own pixels, so that the next export can tell it from a designer's
/// art.
constexpr const char* kSheetHashKey = "WaypaintTiles";

QString hashOfSheet(const QImage& sheet) {
    const QImage pixels = sheet.convertToFormat(QImage::Format_ARGB32);
    return QCryptographicHash::hash(QByteArrayView(pixels.constBits(), pixels.sizeInBytes()),
                                    QCryptographicHash::Sha1)
        .toHex();
}

class TmxWriter {
public:
    explicit TmxWriter(const Level& level) : level_(level), tiles_(level), xml_(&pending_) {
        pending_.open(QIODevice::WriteOnly);
        for (int floor = 0; floor < level.grid.floors; ++floor)
            objects_.push_back(tmxObjectLayers(level, floor));
    }

    QImage sheet() const { return tiles_.sheet(); }

    void write(const QString& sheetName, const ByteSink& sink) {
        const navlib::Grid& grid = level_.grid;
        xml_.setAutoFormatting(true);
        xml_.setAutoFormattingIndent(1);
        xml_.writeStartDocument();
        open("map", {{"version", "1.8"}});
        writeAttributes(orientationOf(tiles_.grid));
        writeAttributes({{"renderorder", "right-down"},
                         {"width", grid.width},
                         {"height", grid.height},
                         {"tilewidth", tiles_.tileSize().width()},
                         {"tileheight", tiles_.tileSize().height()},
                         {"infinite", 0},
                         {"nextlayerid", nextLayerId()},
                         {"nextobjectid", nextObjectId()}});
        TmxAttributes properties{{"cellWidth", grid.cellSize.x},
                                 {"cellHeight", grid.cellSize.y},
                                 {"originX", grid.origin.x},
                                 {"originY", grid.origin.y}};
        if (grid.yUp)
            properties.emplace_back("yUp", true);
        writeProperties(properties);
        writeTileset(sheetName);
        for (int floor = 0; floor < grid.floors; ++floor)
            writeFloor(floor, sink);
        xml_.writeEndDocument();
        flush(sink);
    }

private:
    bool hasGroups() const { return level_.grid.floors > 1; }

    int nextLayerId() const {
        return level_.grid.floors *
                   (countOf(tiles_.layers) + countOf(objects_.front()) + (hasGroups() ? 1 : 0)) +
               1;
    }

    qint64 nextObjectId() const {
        qint64 count = 0;
        for (const std::vector<TmxObjectLayer>& floor : objects_) {
            for (const TmxObjectLayer& layer : floor)
                count += std::ssize(layer.objects);
        }
        return count + 1;
    }

    void open(const char* element, const TmxAttributes& attributes) {
        xml_.writeStartElement(element);
        writeAttributes(attributes);
    }

    void writeAttributes(const TmxAttributes& attributes) {
        for (const auto& [name, value] : attributes) {
            QString text = value.toString();
            text.removeIf(
                [](QChar c) { return c < ' ' && !QStringView(u"\t\n\r").contains(c); }); // XML has none.
            xml_.writeAttribute(name, text);
        }
    }

    void leaf(const char* element, const TmxAttributes& attributes) {
        open(element, attributes);
        xml_.writeEndElement();
    }

    void writeProperties(const TmxAttributes& properties) {
        static const QMap<int, QString> types{
            {QMetaType::Double, "float"}, {QMetaType::Int, "int"}, {QMetaType::Bool, "bool"}};
        if (properties.empty())
            return;
        xml_.writeStartElement("properties");
        for (const auto& [name, value] : properties)
            leaf("property",
                 {{"name", name}, {"type", types.value(value.typeId(), "string")}, {"value", value}});
        xml_.writeEndElement();
    }

    void writeTileset(const QString& sheetName) {
        const QSize size = tiles_.sheetSize();
        const QSize tileSize = tiles_.tileSize();
        open("tileset", {{"firstgid", 1},
                         {"name", "Waypaint"},
                         {"tilewidth", tileSize.width()},
                         {"tileheight", tileSize.height()},
                         {"tilecount", size.height() / tileSize.height() * TmxTiles::kColumns},
                         {"columns", TmxTiles::kColumns}});
        leaf("image", {{"source", sheetName}, {"width", size.width()}, {"height", size.height()}});
        for (int id = 0; const TmxTile& tile : tiles_.tiles) {
            open("tile", {{"id", id++}, {"type", tile.type}});
            writeProperties(tile.properties);
            xml_.writeEndElement();
        }
        xml_.writeEndElement();
    }

    void flush(const ByteSink& sink) {
        sink(std::exchange(pending_.buffer(), {}));
        pending_.seek(0);
    }

    void writeFloor(int floor, const ByteSink& sink) {
        if (hasGroups()) {
            open("group", {{"id", ++layerId_}, {"name", QString::fromStdString(floorName(level_, floor))}});
            if (floor > 0) // It would hide those below.
                writeAttributes({{"visible", 0}});
            writeProperties({{"floor", floor}});
        }
        for (const TmxTileLayer& layer : tiles_.layers)
            writeLayer(layer, floor, sink);
        for (const TmxObjectLayer& layer : itemAt(objects_, floor)) {
            open("objectgroup", {{"id", ++layerId_}, {"name", layer.name}});
            for (const TmxObject& object : layer.objects)
                writeObject(object);
            xml_.writeEndElement();
        }
        if (hasGroups())
            xml_.writeEndElement();
    }

    void writeLayer(const TmxTileLayer& layer, int floor, const ByteSink& sink) {
        open("layer", {{"id", ++layerId_},
                       {"name", layer.name},
                       {"width", level_.grid.width},
                       {"height", level_.grid.height}});
        writeProperties(layer.properties);
        open("data", {{"encoding", "csv"}});
        std::array<QString, 256> texts;
        std::ranges::transform(layer.gids, texts.begin(), [](int gid) { return QString::number(gid) + ','; });
        for (int y = 0; y < level_.grid.height; ++y) {
            QString row = "\n";
            for (int x = 0; x < level_.grid.width; ++x) {
                if (const double cost = layer.costGids.empty() ? 0 : level_.costs.at({x, y, floor});
                    cost != 0)
                    row += QString::number(layer.costGids.at(cost)) + ',';
                else
                    row += texts[layer.cells[level_.grid.indexOf({x, y, floor})]];
            }
            xml_.writeCharacters(y + 1 < level_.grid.height ? row : row.chopped(1) + '\n');
            flush(sink);
        }
        xml_.writeEndElement();
        xml_.writeEndElement();
    }

    void writeObject(const TmxObject& object) {
        const QPointF span = object.to - object.from;
        open("object", {{"id", ++objectId_},
                        {"name", QString::fromStdString(object.name)},
                        {"type", QString::fromStdString(object.type)},
                        {"x", pixelText(object.from.x())},
                        {"y", pixelText(object.from.y())}});
        if (object.kind == TmxObject::Kind::Rectangle)
            writeAttributes({{"width", pixelText(span.x())}, {"height", pixelText(span.y())}});
        writeProperties(object.properties);
        QString points = "0,0";
        for (const QPointF corner : QPolygonF(object.via + QPolygonF({object.to})).translated(-object.from))
            points += ' ' + pixelText(corner.x()) + ',' + pixelText(corner.y());
        if (object.kind == TmxObject::Kind::Line || object.kind == TmxObject::Kind::Polygon)
            leaf(object.kind == TmxObject::Kind::Line ? "polyline" : "polygon", {{"points", points}});
        else if (object.kind == TmxObject::Kind::Point)
            leaf("point", {});
        xml_.writeEndElement();
    }

    const Level& level_;
    TmxTiles tiles_;
    std::vector<std::vector<TmxObjectLayer>> objects_; ///< By floor.
    QBuffer pending_;
    QXmlStreamWriter xml_;
    int layerId_ = 0;
    int objectId_ = 0;
};

} // namespace

QString writeTiledMap(const Level& level, const QString& path, const WriteHooks& hooks) {
    const QFileInfo file(path);
    const QString sheetName = file.completeBaseName() + ".tiles.png";
    QString sheetPath = QDir::cleanPath(file.dir().filePath(sheetName));
    auto writer = std::make_unique<TmxWriter>(level);
    QImage sheet = writer->sheet();
    sheet.setText(kSheetHashKey, hashOfSheet(sheet));
    refuseToReplace(sheetPath, level);
    if (QFileInfo::exists(sheetPath)) {
        const QImage old = QFileInfo(sheetPath).isFile() ? QImage(sheetPath) : QImage();
        if (!QStringList{old.text(kSheetHashKey), sheet.text(kSheetHashKey)}.contains(hashOfSheet(old)))
            refuseUnnamed(sheetPath);
    }
    // The map is on the disk before its image is replaced, so that a failure leaves the old pair.
    const auto replaceSheet = [&] {
        hooks.beforeReplacing();
        writeImage(sheetPath, sheet);
    };
    const auto writeMap = [&](const ByteSink& sink) {
        // A writer writes once, so another attempt takes a new one.
        (writer ? std::exchange(writer, nullptr) : std::make_unique<TmxWriter>(level))
            ->write(sheetName, sink);
    };
    streamFile(path, writeMap, {hooks.poll, replaceSheet});
    return sheetPath;
}

} // namespace waypaint
