#include "pipeline/export_costs.h"

#include "formats/io/files.h"
#include "formats/io/images.h"
#include "pipeline/to_world.h"

#include <charconv>

namespace waypaint {
namespace {

navlib::Query queryOfProfile(const Level& level, int profile) {
    navlib::World world = toWorld(level);
    keepOnlyProfile(world, profile);
    return navlib::Query(orThrow(navlib::NavMap::bake(std::move(world), {.memoryBudget = 0})));
}

QString forProfile(const Level& level, int profile) {
    return "For the profile '" +
           QString::fromStdString(level.profiles.at(static_cast<std::size_t>(profile)).name) + "': ";
}

bool isBarred(const navlib::CellInfo& cell) { return cell.cost == navlib::kImpassable; }

} // namespace

void inspectRows(navlib::Query& query, const navlib::Grid& grid,
                 const std::function<void(std::span<const navlib::CellInfo>)>& visit) {
    std::vector<navlib::CellInfo> row(static_cast<std::size_t>(grid.width));
    for (int y = 0; y < grid.height; ++y) {
        orThrow(query.inspect({0, y, grid.width, 1}, row));
        visit(row);
    }
}

QString exportCostTable(const Level& level, const QString& path, const ExportOptions& options) {
    const char separator = suffixOf(path) == "tsv" ? '\t' : ',';
    navlib::Query query = queryOfProfile(level, options.profile);
    QByteArray text;
    std::array<char, 32> digits{};
    inspectRows(query, level.grid, [&](auto row) {
        for (const navlib::CellInfo& cell : row) {
            if (options.wallsOnly || isBarred(cell)) {
                text += options.wallsOnly && isBarred(cell) ? '1' : '0';
            } else {
                const char* end =
                    std::to_chars(&digits.front(), &digits.back(), static_cast<float>(cell.cost)).ptr;
                text.append(digits.data(), end - digits.data());
            }
            text += &cell == &row.back() ? '\n' : separator;
        }
    });
    writeFile(path, text, options.beforeWriting);
    return forProfile(level, options.profile) + (options.wallsOnly
                                                     ? "1 is a wall, and 0 is open."
                                                     : "each number is a cell's cost, and 0 is a wall.");
}

QString exportCostImage(const Level& level, const QString& path, const ExportOptions& options) {
    navlib::Query query = queryOfProfile(level, options.profile);
    double least = navlib::kImpassable;
    double high = navlib::kMinCellCost;
    inspectRows(query, level.grid, [&](auto row) {
        for (const navlib::CellInfo& cell : row) {
            least = std::min(least, cell.cost);
            high = isBarred(cell) ? high : std::max(high, cell.cost);
        }
    });
    // Black is kept for walls, so the cheapest cell is one step above it.
    const double low = least >= high ? 0 : std::max(least - (high - least) / 254, 0.0);
    QImage image(level.grid.width, level.grid.height, QImage::Format_Grayscale8);
    int y = 0;
    inspectRows(query, level.grid, [&](auto row) {
        std::ranges::transform(row, image.scanLine(y++), [&](const navlib::CellInfo& cell) {
            const double grey = options.wallsOnly ? 255 : std::round(255 * (cell.cost - low) / (high - low));
            return static_cast<uchar>(isBarred(cell) ? 0 : std::clamp(grey, 1.0, 255.0));
        });
    });
    const QString range = QString("%1:%2").arg(low, 0, 'g', 8).arg(high, 0, 'g', 8);
    if (!options.wallsOnly)
        image.setText("Cost range", range);
    options.beforeWriting();
    writeImage(path, image);
    return forProfile(level, options.profile) +
           (options.wallsOnly ? "black is a wall, and white is open."
                              : "black is a wall. From black to white, the cost range is " + range + ".");
}

} // namespace waypaint
