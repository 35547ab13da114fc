#include "level/sunlight.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace waypaint {
namespace {

/// The offsets of the cells that a wall shades: one for each step along the shadow.
std::vector<Cell> shadowOffsets(const navlib::Lattice& lattice, const Sun& sun) {
    const double radians = sun.direction * std::numbers::pi / 180;
    // Rounded, so that the last bits of one platform's sine cannot move a shadow.
    const auto rounded = [](double v) { return std::round(v * 65536) / 65536; };
    double dx = std::cos(radians);
    double dy = std::sin(radians);
    if (lattice.isHex()) {
        double& across = navlib::isFlat(lattice.shape()) ? dx : dy;
        double& along = navlib::isFlat(lattice.shape()) ? dy : dx;
        across *= 2 * std::numbers::inv_sqrt3;
        along -= across / 2;
    }
    dx = rounded(dx);
    dy = rounded(dy);
    const double third = lattice.isHex() ? std::abs(dx + dy) : 0;
    const double longest = std::max({std::abs(dx), std::abs(dy), third});
    const long steps = std::lround(std::min(sun.shadowLength, kMaxShadowLength) * longest);
    std::vector<Cell> offsets;
    for (int step = 1; step <= steps; ++step) {
        const auto covered = [&](double rate) {
            return static_cast<int>(std::lround(step * rate / longest));
        };
        offsets.push_back({covered(dx), third == longest ? covered(dx + dy) - covered(dx) : covered(dy)});
    }
    return offsets;
}

/// The cells that lie between `area` and its copy `offset` away, and both of those.
Rect sweptBy(const navlib::Lattice& lattice, Rect area, Cell offset) {
    const Cell tip = lattice.moved({}, offset);
    // A line of hexagons zigzags.
    return area.united({area.x + tip.x, area.y + tip.y, area.width, area.height})
        .grown(lattice.isHex() ? 2 : 0);
}

/// The walls and thin walls that can shade an area. It follows many rays towards the sun at once: those from
/// a cell and from every `Stride`th after it in its row, which all take the same steps.
template <int Stride> class Shadows {
public:
    Shadows(const Level& level, const Sun& sun, Rect area, int floor)
        : lattice_(level.lattice()),
          offsets_(shadowOffsets(lattice_, sun)),
          area_(area),
          casters_(sweptBy(lattice_, area, offsets_.empty() ? Cell{} : Cell{} - offsets_.back())),
          walls_(level.walls.read(casters_, floor)) {
        if (!level.thinWalls.floor(floor).isAllZero())
            thinWalls_ = level.thinWalls.read(casters_, floor);
    }

    /// Not 0 for each cell of the area that lies in shadow.
    std::vector<std::uint8_t> cast() const {
        std::vector<std::uint8_t> shaded(area_.area());
        for (int y = 0; y < area_.height; ++y) {
            for (int x = 0; x < std::min(Stride, area_.width); ++x) {
                const Cell start{area_.x + x, area_.y + y};
                std::uint8_t* row = shaded.data() + std::ptrdiff_t{y} * area_.width + x;
                for (Cell last = start; const Cell offset : offsets_) {
                    const Cell next = lattice_.moved(start, Cell{} - offset);
                    step(std::exchange(last, next), next, row, area_.width - x);
                }
            }
        }
        return shaded;
    }

private:
    /// Reads a plane from some cell on, along its row.
    struct Probe {
        const std::uint8_t* values;
        std::uint8_t mask;

        int operator[](int x) const { return (values[x] & mask) != 0 ? 1 : 0; }
    };

    const std::uint8_t* at(const std::vector<std::uint8_t>& plane, Cell cell) const {
        return plane.data() + std::ptrdiff_t{cell.y - casters_.y} * casters_.width + (cell.x - casters_.x);
    }

    Probe thinWallBetween(Cell from, Cell to) const {
        const Edge edge =
            lattice_.stored({from, lattice_.fromAxial(navlib::directionOf(lattice_.offset(from, to)))});
        return {at(thinWalls_, edge.cell), navlib::maskOf(edge.side)};
    }

    void step(Cell from, Cell to, std::uint8_t* row, int width) const {
        // Light does not slip between two walls that touch at a corner.
        const bool diagonal = !lattice_.isHex() && from.x != to.x && from.y != to.y;
        const Cell leftCell = diagonal ? Cell{from.x, to.y} : to;
        const Cell rightCell = diagonal ? Cell{to.x, from.y} : to;
        const std::uint8_t* ahead = at(walls_, to);
        const std::uint8_t* left = at(walls_, leftCell);
        const std::uint8_t* right = at(walls_, rightCell);
        for (int x = 0; x < width; x += Stride)
            row[x] |= static_cast<std::uint8_t>(ahead[x] | (left[x] & right[x]));
        if (thinWalls_.empty())
            return;
        const Probe toLeft = thinWallBetween(from, leftCell);
        const Probe toRight = thinWallBetween(from, rightCell);
        const Probe fromLeft = diagonal ? thinWallBetween(leftCell, to) : toLeft;
        const Probe fromRight = diagonal ? thinWallBetween(rightCell, to) : toRight;
        for (int x = 0; x < width; x += Stride) {
            row[x] |= static_cast<std::uint8_t>((left[x] | toLeft[x] | fromLeft[x]) &
                                                (right[x] | toRight[x] | fromRight[x]));
        }
    }

    navlib::Lattice lattice_;
    std::vector<Cell> offsets_;
    Rect area_;
    Rect casters_;
    std::vector<std::uint8_t> walls_;
    std::vector<std::uint8_t> thinWalls_; ///< Empty if the floor has none.
};

std::vector<std::uint8_t> sunlightIn(const Level& level, const Sun& sun, Rect area, int floor) {
    std::vector<std::uint8_t> light = navlib::isFlat(level.grid.shape)
                                          ? Shadows<2>(level, sun, area, floor).cast()
                                          : Shadows<1>(level, sun, area, floor).cast();
    for (std::uint8_t& cell : light)
        cell = cell != 0 ? 0 : 255;
    for (const Zone& zone : level.zones) {
        if (!zone.indoors || zone.floor != floor || zone.cells.bounds().intersected(area).empty())
            continue;
        std::ranges::transform(
            light, zone.cells.mask(area), light.begin(),
            [](std::uint8_t lit, std::uint8_t roof) { return roof != 0 ? std::uint8_t{0} : lit; });
    }
    return light;
}

} // namespace

std::vector<std::uint8_t> layerValues(const Level& level, const CostLayer& layer, Rect area, int floor) {
    std::vector<std::uint8_t> values = layer.painted.read(area, floor);
    if (!layer.followsWalls())
        return values;
    const std::vector<std::uint8_t> found =
        layer.sun ? sunlightIn(level, *layer.sun, area, floor) : layer.seen.cells.read(area, floor);
    const std::vector<std::uint8_t> corrected = layer.corrected.read(area, floor);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = corrected[i] != 0 ? values[i] : found[i];
    return values;
}

Rect shadowReach(const navlib::Lattice& lattice, const Sun& sun, Rect walls) {
    const std::vector<Cell> offsets = shadowOffsets(lattice, sun);
    return sweptBy(lattice, walls, offsets.empty() ? Cell{} : offsets.back());
}

void setSunlit(CostLayer& layer, bool lit) {
    Plane corrected(layer.painted.width(), layer.painted.height());
    for (int floor = 0; lit && floor < navlib::kMaxFloors; ++floor) {
        for (const Rect area : layer.painted.differences(corrected, floor)) {
            std::vector<std::uint8_t> values = layer.painted.read(area, floor);
            std::ranges::transform(values, values.begin(), [](std::uint8_t value) { return value != 0; });
            corrected.write(area, values, floor);
        }
    }
    layer.corrected = std::move(corrected);
    layer.sight = false;
    layer.sun = lit ? std::optional(Sun{}) : std::nullopt;
}

} // namespace waypaint
