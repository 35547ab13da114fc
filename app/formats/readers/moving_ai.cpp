#include "formats/io/files.h"
#include "formats/readers/readers.h"

#include <QObject>

namespace waypaint {
namespace {

class MapLines {
public:
    explicit MapLines(const QString& path) : path_(path), text_(readText(path)) {}

    /// The next line that is not blank; empty at the end.
    QStringView next() {
        while (at_ < text_.size()) {
            const auto end = std::find_if(text_.cbegin() + at_, text_.cend(),
                                          [](QChar c) { return c == '\n' || c == '\r'; });
            const QStringView line(text_.cbegin() + at_, end);
            at_ += line.size() + (QStringView(end, text_.cend()).startsWith(u"\r\n") ? 2 : 1);
            ++number_;
            if (!line.trimmed().isEmpty())
                return line.trimmed();
        }
        return {};
    }

    [[noreturn]] void fail(const QString& cause) const {
        failIn(path_, number_ == 0 ? QObject::tr("is empty")
                                   : QObject::tr("line %1: %2").arg(QString::number(number_), cause));
    }

private:
    QString path_;
    QString text_;
    qsizetype at_ = 0;
    int number_ = 0;
};

navlib::Grid readMapHeader(MapLines& lines, const QString& path) {
    QMap<QString, qint64> sizes;
    while (true) {
        const QStringList words = lines.next().left(100).toString().toLower().simplified().split(' ');
        if (words == QStringList{"map"})
            break;
        bool isNumber = false;
        if (words[0] == "type" && words.value(1) != "octile")
            lines.fail(QObject::tr("maps of type '%1' cannot be imported, only those of type 'octile'")
                           .arg(words.value(1)));
        if (words[0] == "width" || words[0] == "height")
            sizes[words[0]] = words.value(1).toLongLong(&isNumber);
        if (words.size() != 2 || (!isNumber && words[0] != "type"))
            lines.fail(QObject::tr(
                "a Moving AI map starts with the lines 'type octile', 'height H', 'width W' and 'map'"));
    }
    if (sizes.size() != 2)
        lines.fail(QObject::tr("the width and the height must come before 'map'"));
    orFailIn(path, navlib::checkSize(sizes["width"], sizes["height"]));
    return {static_cast<int>(sizes["width"]), static_cast<int>(sizes["height"])};
}

} // namespace

SourceMap readMovingAi(const QString& path, const Mapping& /*mapping*/) {
    MapLines lines(path);
    SourceMap map{.path = path, .grid = readMapHeader(lines, path)};
    SourceLayer layer{.traits = {.name = "Map"}, .grid = map.grid};
    layer.cells.reserve(map.grid.cellCount());
    for (int y = 0; y < map.grid.height; ++y) {
        const QStringView row = lines.next();
        if (row.isEmpty())
            lines.fail(QObject::tr("the map ends after %1 of its %2 rows").arg(y).arg(map.grid.height));
        if (row.size() != map.grid.width)
            lines.fail(QObject::tr("the row has %1 cells, but the map is %2 wide")
                           .arg(row.size())
                           .arg(map.grid.width));
        for (const QChar symbol : row)
            layer.cells.push_back(symbol.unicode());
    }
    if (!lines.next().isEmpty())
        lines.fail(QObject::tr("there are more rows than the map's height of %1").arg(map.grid.height));
    indexCells(layer, [&](std::uint32_t code) {
        const QString symbol = QString(QChar(code)).toUpper();
        if (!QString(".G@OTSW").contains(symbol))
            map.notes << QObject::tr("'%1' has no meaning in a Moving AI map, so it is ground unless mapped.")
                             .arg(symbol);
        SourceValue value = valueWith({.ids = {symbol}});
        value.blank = symbol == "." || symbol == "G";
        return value;
    });
    map.layers.push_back(std::move(layer));
    map.plainRules = {{"Map:value=@,O,T", Role::Wall},
                      {"Map:value=S", Role::Terrain, "Swamp", 1},
                      {"Map:value=W", Role::Terrain, "Water", navlib::kImpassable}};
    return map;
}

} // namespace waypaint
