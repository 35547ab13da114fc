#include "formats/level_file/plane_json.h"

#include <QJsonArray>

namespace waypaint {

JsonOut planeJson(const Plane& plane, RowKind kind) {
    // Rows often repeat, so the last one is kept with its text.
    auto rowJson = [plane, kind, last = std::vector<std::uint8_t>(),
                    text = QByteArray()](std::size_t y) mutable {
        if (auto row = plane.read({0, static_cast<int>(y), plane.width(), 1}); row != last) {
            text = "\"";
            appendRowText(text, row, kind);
            text += '"';
            last = std::move(row);
        }
        return JsonOut::verbatim(text);
    };
    JsonOut rows = JsonOut::generated(static_cast<std::size_t>(plane.height()), std::move(rowJson));
    rows.spread();
    return rows;
}

Plane readPlane(const JsonIn& json, const navlib::Grid& grid, RowKind kind, int highest) {
    Plane plane(grid.width, grid.height);
    if (!json)
        return plane;
    if (const qsizetype rows = json.raw().toArray().size(); rows != grid.height)
        json.fail(QString("has %1 rows, but the level is %2 high").arg(rows).arg(grid.height));
    std::vector<std::uint8_t> row(static_cast<std::size_t>(grid.width));
    const std::vector<std::uint8_t> blank = row;
    int y = 0;
    for (const JsonIn& text : json.items()) {
        if (!parseRowText(text.string().toLatin1(), row, kind))
            text.fail(QString("is not a row of %1 cells").arg(grid.width));
        if (row != blank) {
            if (highest < 255 && std::ranges::max(row) > highest)
                text.fail(QString("holds a value above %1").arg(highest));
            plane.write({0, y, grid.width, 1}, row);
        }
        ++y;
    }
    return plane;
}

} // namespace waypaint
