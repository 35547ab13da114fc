#include "pipeline/export_costs.h"

#include "formats/io/files.h"
#include "formats/io/images.h"
#include "level/parts.h"
#include "pipeline/cell_rows.h"
#include "pipeline/to_world.h"

#include <QObject>

#include <charconv>

namespace waypaint {
namespace {

/// Whether moves on the floor depend on something that is no cell's cost.
bool hasMoreThanCells(const Level& level, const ExportOptions& options) {
    const auto isShutEdge = [&](const Door& door) {
        return (!door.open || !door.admits(options.profile)) &&
               std::ranges::any_of(door.edges, [&](Edge edge) { return edge.cell.floor == options.floor; });
    };
    const auto endsHere = [&](const Link& link) {
        return link.from.floor == options.floor || link.to.floor == options.floor;
    };
    return !level.thinWalls.floor(options.floor).isAllZero() ||
           !level.exits.floor(options.floor).isAllZero() || std::ranges::any_of(level.doors, isShutEdge) ||
           std::ranges::any_of(level.links, endsHere);
}

/// `meaning` says what the file's values are.
QString readingNote(const Level& level, const ExportOptions& options, const QString& meaning) {
    QString note = QObject::tr("For the profile '%1'")
                       .arg(QString::fromStdString(itemAt(level.profiles, options.profile).name));
    if (level.grid.floors > 1)
        note += QObject::tr(" on floor %1").arg(options.floor);
    note += ": " + meaning;
    if (hasMoreThanCells(level, options))
        note += ' ' + QObject::tr("It has no place for thin walls, thin doors, one-way cells or links. To "
                                  "keep them, export JSON or a Tiled map.");
    return note;
}

bool isBarred(const navlib::CellInfo& cell) { return cell.cost == navlib::kImpassable; }

double tableNumber(const navlib::CellInfo& cell, bool wallsOnly) {
    if (wallsOnly)
        return isBarred(cell) ? 1 : 0;
    return isBarred(cell) ? 0 : cell.cost;
}

/// Whether the first row or column starts 0, 1, 2 or 1, 2, 3, so that an import could take it for labels.
bool startsLikeNumbering(const navlib::NavMap& map, int floor) {
    navlib::Query query(map);
    const auto at = [&](Cell cell) { return tableNumber(query.inspect({cell.x, cell.y, floor}), false); };
    const double first = at({});
    const auto counts = [&](Cell step) { return at(step) == first + 1 && at(step + step) == first + 2; };
    return (first == 0 || first == 1) && (counts({1, 0}) || counts({0, 1}));
}

} // namespace

QString exportCostTable(const Level& level, const QString& path, const ExportOptions& options) {
    const char separator = suffixOf(path) == "tsv" ? '\t' : ',';
    const navlib::NavMap map = bakeUnindexed(level, options.profile);
    CellRows rows(map);
    const auto rowText = [&](int y) {
        QByteArray text;
        std::array<char, 32> digits{};
        for (const navlib::CellInfo& cell : rows.read(y, options.floor)) {
            const char* end =
                std::to_chars(&digits.front(), &digits.back(), tableNumber(cell, options.wallsOnly)).ptr;
            text.append(digits.data(), end - digits.data()).append(separator);
        }
        text.back() = '\n';
        return y == 0 && !options.wallsOnly && startsLikeNumbering(map, options.floor) ? text.insert(1, ".0")
                                                                                       : text;
    };
    const auto writeRows = [&](const ByteSink& sink) {
        for (int y = 0; y < level.grid.height; ++y)
            sink(rowText(y));
    };
    streamFile(path, writeRows, options.hooks());
    return readingNote(level, options,
                       options.wallsOnly ? QObject::tr("1 is a wall, and 0 is open.")
                                         : QObject::tr("each number is a cell's cost, and 0 is a wall."));
}

QString exportCostImage(const Level& level, const QString& path, const ExportOptions& options) {
    CellRows rows(bakeUnindexed(level, options.profile));
    double least = navlib::kImpassable;
    double high = navlib::kMinCellCost;
    for (int y = 0; y < level.grid.height; ++y) {
        options.poll();
        for (const navlib::CellInfo& cell : rows.read(y, options.floor)) {
            least = std::min(least, cell.cost);
            high = isBarred(cell) ? high : std::max(high, cell.cost);
        }
    }
    // Black is kept for walls, so the cheapest cell is one step above it.
    const double low = least >= high ? 0 : std::max(least - (high - least) / 254, 0.0);
    QImage image(level.grid.width, level.grid.height, QImage::Format_Grayscale8);
    if (image.isNull())
        throw std::bad_alloc();
    for (int y = 0; y < level.grid.height; ++y) {
        options.poll();
        std::ranges::transform(
            rows.read(y, options.floor), image.scanLine(y), [&](const navlib::CellInfo& cell) {
                const double grey =
                    options.wallsOnly ? 255 : std::round(255 * (cell.cost - low) / (high - low));
                return static_cast<uchar>(isBarred(cell) ? 0 : std::clamp(grey, 1.0, 255.0));
            });
    }
    const QString range = QString("%1:%2").arg(low, 0, 'g', 8).arg(high, 0, 'g', 8);
    if (!options.wallsOnly)
        image.setText("Cost range", range);
    writeImage(path, image, options.hooks());
    return readingNote(
        level, options,
        options.wallsOnly
            ? QObject::tr("black is a wall, and white is open.")
            : QObject::tr("black is a wall. From black to white, the cost range is %1.").arg(range));
}

} // namespace waypaint
