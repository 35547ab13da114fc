#include "formats/writers/tiled_map.h"

#include "formats/io/files.h"
#include "formats/io/images.h"
#include "formats/names.h"
#include "formats/outputs.h"
#include "level/sunlight.h"

#include "formats/mapping/palette.h"
#include "level/world_objects.h"
#include <QBuffer>
#include <QCryptographicHash>
#include <QDir>
#include <QPainter>
#include <QVariant>
#include <QXmlStreamWriter>

namespace waypaint {
namespace {

using TmxAttributes = std::vector<std::pair<const char*, QVariant>>;

/// Tiled's sizes are whole pixels, and a level's may be anything.
QSize tileSizeOf(const navlib::Grid& grid) {
    const auto fits = [](double side) { return side >= 4 && side <= 256 && side == std::floor(side); };
    return fits(grid.cellSize.x) && fits(grid.cellSize.y) ? QSizeF(grid.cellSize.x, grid.cellSize.y).toSize()
                                                          : QSize(16, 16);
}

QString exitNames(int mask) {
    QStringList names;
    for (std::size_t i = 0; i < kDirectionNames.names.size(); ++i) {
        if ((mask >> i & 1) != 0)
            names << QString::fromStdString(std::string(kDirectionNames.names[i]));
    }
    return names.join(',');
}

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
    explicit TmxWriter(const Level& level) : level_(level), tile_(tileSizeOf(level.grid)), xml_(&pending_) {
        pending_.open(QIODevice::WriteOnly);
        planLayers();
    }

    QImage sheet() const {
        QImage image(sheetSize(), QImage::Format_ARGB32);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        for (int id = 0; const Tile& tile : tiles_) {
            painter.fillRect(QRect({id % kColumns * tile_.width(), id / kColumns * tile_.height()}, tile_),
                             tile.colour);
            ++id;
        }
        return image;
    }

    void write(const QString& sheetName, const ByteSink& sink) {
        const navlib::Grid& grid = level_.grid;
        xml_.setAutoFormatting(true);
        xml_.setAutoFormattingIndent(1);
        xml_.writeStartDocument();
        open("map", {{"version", "1.8"},
                     {"orientation", "orthogonal"},
                     {"renderorder", "right-down"},
                     {"width", grid.width},
                     {"height", grid.height},
                     {"tilewidth", tile_.width()},
                     {"tileheight", tile_.height()},
                     {"infinite", 0},
                     {"nextlayerid", nextLayerId()},
                     {"nextobjectid", nextObjectId()}});
        writeProperties({{"cellWidth", grid.cellSize.x},
                         {"cellHeight", grid.cellSize.y},
                         {"originX", grid.origin.x},
                         {"originY", grid.origin.y}});
        writeTileset(sheetName);
        for (const Layer& layer : layers_)
            writeLayer(layer, sink);
        writeDoors();
        writeLinks();
        writeMarkers();
        xml_.writeEndDocument();
        flush(sink);
    }

private:
    static constexpr int kColumns = 16;

    struct Tile {
        QColor colour;
        QString type;
        TmxAttributes properties;
    };

    struct Layer {
        QString name;
        std::vector<std::uint8_t> cells;
        std::array<int, 256> gids = {};
        std::map<double, int> costGids = {}; ///< For cells with costs of their own, which go before `gids`.
    };

    /// Adds a tile for each value in use, from `first` up.
    void planLayer(const QString& name, std::vector<std::uint8_t> cells, int first,
                   const std::function<Tile(int)>& tileOf) {
        Layer layer{name, std::move(cells)};
        for (const std::uint8_t value : layer.cells)
            layer.gids[value] = value >= first ? 1 : 0;
        for (int value = 0; int& gid : layer.gids) {
            if (gid != 0) {
                tiles_.push_back(tileOf(value));
                gid = static_cast<int>(tiles_.size());
            }
            ++value;
        }
        layers_.push_back(std::move(layer));
    }

    /// Adds a tile for each different cost.
    void planOwnCosts(Layer& terrain) {
        constexpr std::size_t kMostCosts = 16384;
        for (const Rect area : level_.costs.differences({level_.grid.width, level_.grid.height})) {
            for (const double cost : level_.costs.read(area))
                terrain.costGids.try_emplace(cost);
            terrain.costGids.erase(0);
            if (terrain.costGids.size() > kMostCosts)
                throw UserError("A Tiled map needs a tile for each cost, and this level has more than 16384 "
                                "different ones. Export it as .csv or .json.");
        }
        for (auto& [cost, gid] : terrain.costGids) {
            tiles_.push_back({QColor::fromRgb(colourOfCost(cost)), "Cost", {{"cost", cost}}});
            gid = static_cast<int>(tiles_.size());
        }
    }

    void planLayers() {
        const Rect all = level_.grid.bounds();
        planLayer("Terrain", level_.terrain.read(all), 0, [&](int value) {
            const TerrainType& terrain = level_.terrains[static_cast<std::size_t>(value)];
            return Tile{QColor::fromRgb(terrain.colour),
                        QString::fromStdString(terrain.name),
                        {{"cost", terrain.cost}}};
        });
        planOwnCosts(layers_.back());
        for (const CostLayer& layer : level_.layers) {
            planLayer(QString::fromStdString(layer.name), layerValues(level_, layer, all), 1, [&](int value) {
                QColor colour = QColor::fromRgb(layer.colour);
                colour.setAlpha(value * 3 / 4);
                return Tile{
                    colour, QString::fromStdString(layer.name), {{"amount", layer.weight * value / 255}}};
            });
        }
        if (!level_.exits.isAllZero()) {
            planLayer("One-way", level_.exits.read(all), 1, [](int mask) {
                return Tile{QColor(0, 114, 178, 128), "One-way", {{"exits", exitNames(mask)}}};
            });
        }
        planLayer("Walls", level_.walls.read(all), 1, [](int) { return Tile{QColor(0x3A3F4B), "Wall", {}}; });
    }

    QSize sheetSize() const {
        return {kColumns * tile_.width(),
                static_cast<int>(tiles_.size() + kColumns - 1) / kColumns * tile_.height()};
    }

    int nextLayerId() const { return static_cast<int>(layers_.size()) + 4; }

    qint64 nextObjectId() const {
        qint64 count = std::ssize(level_.markers) + std::ssize(worldLinks(level_));
        for (const Door& door : level_.doors)
            count += std::ssize(door.cells);
        return count + 1;
    }

    void open(const char* element, const TmxAttributes& attributes) {
        xml_.writeStartElement(element);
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
        static const QMap<int, QString> types{{QMetaType::Double, "float"}, {QMetaType::Bool, "bool"}};
        if (properties.empty())
            return;
        xml_.writeStartElement("properties");
        for (const auto& [name, value] : properties)
            leaf("property",
                 {{"name", name}, {"type", types.value(value.typeId(), "string")}, {"value", value}});
        xml_.writeEndElement();
    }

    void writeTileset(const QString& sheetName) {
        const QSize size = sheetSize();
        open("tileset", {{"firstgid", 1},
                         {"name", "Waypaint"},
                         {"tilewidth", tile_.width()},
                         {"tileheight", tile_.height()},
                         {"tilecount", size.height() / tile_.height() * kColumns},
                         {"columns", kColumns}});
        leaf("image", {{"source", sheetName}, {"width", size.width()}, {"height", size.height()}});
        for (int id = 0; const Tile& tile : tiles_) {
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

    void writeLayer(const Layer& layer, const ByteSink& sink) {
        open("layer", {{"id", ++layerId_},
                       {"name", layer.name},
                       {"width", level_.grid.width},
                       {"height", level_.grid.height}});
        open("data", {{"encoding", "csv"}});
        std::array<QString, 256> texts;
        std::ranges::transform(layer.gids, texts.begin(), [](int gid) { return QString::number(gid) + ','; });
        for (int y = 0; y < level_.grid.height; ++y) {
            QString row = "\n";
            for (int x = 0; x < level_.grid.width; ++x) {
                if (const double cost = layer.costGids.empty() ? 0 : level_.costs.at({x, y}); cost != 0)
                    row += QString::number(layer.costGids.at(cost)) + ',';
                else
                    row += texts[layer.cells[level_.grid.indexOf({x, y})]];
            }
            xml_.writeCharacters(y + 1 < level_.grid.height ? row : row.chopped(1) + '\n');
            flush(sink);
        }
        xml_.writeEndElement();
        xml_.writeEndElement();
    }

    /// `inset` is in cells, from the cell's top left.
    void openObject(const std::string& name, const std::string& type, Cell cell, double inset) {
        open("object", {{"id", ++objectId_},
                        {"name", QString::fromStdString(name)},
                        {"type", QString::fromStdString(type)},
                        {"x", (cell.x + inset) * tile_.width()},
                        {"y", (cell.y + inset) * tile_.height()}});
    }

    void writeDoors() {
        open("objectgroup", {{"id", ++layerId_}, {"name", "Doors"}});
        for (const Door& door : level_.doors) {
            for (const Cell cell : door.cells) {
                openObject(door.name, "Door", cell, 0);
                xml_.writeAttribute("width", QString::number(tile_.width()));
                xml_.writeAttribute("height", QString::number(tile_.height()));
                writeProperties({{"open", door.open}});
                xml_.writeEndElement();
            }
        }
        xml_.writeEndElement();
    }

    void writeLinks() {
        open("objectgroup", {{"id", ++layerId_}, {"name", "Links"}});
        for (const navlib::Link& link : worldLinks(level_)) {
            QStringList profiles;
            for (const std::string& name : profileNames(level_.profiles, link.profiles))
                profiles << QString::fromStdString(name);
            openObject(link.name, "Link", link.from, 0.5);
            writeProperties({{"cost", link.cost}, {"profiles", profiles.join(',')}});
            const Cell step = link.to - link.from;
            leaf("polyline",
                 {{"points", QString("0,0 %1,%2").arg(step.x * tile_.width()).arg(step.y * tile_.height())}});
            xml_.writeEndElement();
        }
        xml_.writeEndElement();
    }

    void writeMarkers() {
        open("objectgroup", {{"id", ++layerId_}, {"name", "Markers"}});
        for (const Marker& marker : level_.markers) {
            openObject(marker.name, marker.tag, marker.cell, 0.5);
            leaf("point", {});
            xml_.writeEndElement();
        }
        xml_.writeEndElement();
    }

    const Level& level_;
    QSize tile_;
    std::vector<Tile> tiles_;
    std::vector<Layer> layers_;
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
    TmxWriter writer(level);
    QImage sheet = writer.sheet();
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
    streamFile(path, [&](const ByteSink& sink) { writer.write(sheetName, sink); },
               {hooks.poll, replaceSheet});
    return sheetPath;
}

} // namespace waypaint
