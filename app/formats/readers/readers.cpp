#include "formats/readers/readers.h"

#include "formats/io/files.h"

#include <QObject>

#include <unordered_map>

namespace waypaint {

void reserveLayerCells(const QString& path, const navlib::Grid& grid, std::size_t& total) {
    constexpr std::size_t kMaxSourceCells = std::size_t{1} << 29;
    orFailIn(path, navlib::checkSize(grid.width, grid.height));
    total += grid.cellCount();
    if (total > kMaxSourceCells)
        failIn(path,
               QObject::tr("its layers together have more than the limit of %1 cells").arg(kMaxSourceCells));
}

void indexCells(SourceLayer& layer, const std::function<SourceValue(std::uint32_t)>& describe) {
    // Nearly all numbers are small, and an array finds those several times as fast as a hash does.
    std::vector<std::uint32_t> small(4096);
    std::unordered_map<std::uint32_t, std::uint32_t> large;
    for (std::uint32_t& cell : layer.cells) {
        std::uint32_t& index = cell < small.size() ? small[cell] : large[cell];
        if (index == 0 && cell != 0) {
            index = static_cast<std::uint32_t>(layer.values.size());
            layer.values.push_back(describe(cell));
        }
        cell = index;
    }
}

} // namespace waypaint
