#include "render/level_raster.h"

#include "level/changed_areas.h"
#include "level/thin_walls.h"
#include "render/edge_painter.h"
#include "render/pixels.h"

#include <QPainter>

namespace waypaint {
namespace {

constexpr int kBlockSide = 64;
constexpr int kPictureCount = 7; ///< In the last, a block is one pixel.

/// The cells, `shift` times halved, that cover `area`.
Rect halved(Rect area, int shift) {
    const int left = area.x >> shift;
    const int top = area.y >> shift;
    return {left, top, ((area.right() - 1) >> shift) + 1 - left, ((area.bottom() - 1) >> shift) + 1 - top};
}

Rect blocksOver(Rect area) { return area.empty() ? area : halved(area, kPictureCount - 1); }

QRgb mean(QRgb a, QRgb b) { return (a & b) + (((a ^ b) & 0xFEFEFEFEU) >> 1); }

void shrink(const QImage& large, QImage& small, Rect area) {
    const int lastColumn = large.width() - 1;
    for (int y = area.y; y < area.bottom(); ++y) {
        const QRgb* upper = pixelRow(large, 2 * y);
        const QRgb* lower = pixelRow(large, std::min(2 * y + 1, large.height() - 1));
        QRgb* row = pixelRow(small, y);
        for (int x = area.x; x < area.right(); ++x) {
            const int left = 2 * x;
            const int right = std::min(left + 1, lastColumn);
            row[x] = mean(mean(upper[left], upper[right]), mean(lower[left], lower[right]));
        }
    }
}

} // namespace

LevelRaster::LevelRaster(const Level& level, int floor) : level_(level), floor_(floor), colours_(level) {
    reset();
}

void LevelRaster::reset() {
    pictures_.clear();
    unshaded_ = {};
    for (int shift = 0; shift < kPictureCount; ++shift) {
        const Rect area = halved(level_.grid.bounds(), shift);
        QImage& picture =
            pictures_.emplace_back(area.width, area.height, QImage::Format_ARGB32_Premultiplied);
        // The largest is never drawn before its blocks are done.
        if (shift > 0)
            picture.fill(toQColor(level_.terrains.front().colour));
    }
    blocks_ = {pictures_.back().width(), pictures_.back().height()};
    stale_.assign(blocks_.cellCount(), true);
}

void LevelRaster::setLevel(const Level& level, int floor) {
    const int oldFloor = std::exchange(floor_, floor);
    const Level before = std::exchange(level_, level);
    const CellColours oldColours = std::exchange(colours_, CellColours(level));
    if (before.grid.bounds() != level.grid.bounds())
        return reset();
    if (floor != oldFloor || before.grid != level.grid || colours_ != oldColours ||
        before.layers.size() != level.layers.size())
        return invalidate(level.grid.bounds());
    const auto invalidateAll = [this](const std::vector<Rect>& areas) {
        for (const Rect area : areas)
            invalidate(area);
    };
    for (int shown = std::max(floor - 1, 0); shown <= floor; ++shown) {
        for (const auto plane : {&Level::walls, &Level::thinWalls, &Level::terrain, &Level::exits})
            invalidateAll((level.*plane).differences(before.*plane, shown));
        invalidateAll(level.costs.differences(before.costs, shown));
        for (std::size_t layer = 0; layer < level.layers.size(); ++layer)
            invalidateAll(changedLayerAreas(before, level, layer, shown));
    }
}

void LevelRaster::invalidate(Rect area) {
    const Rect blocks = blocksOver(area);
    for (int y = blocks.y; y < blocks.bottom(); ++y) {
        for (int x = blocks.x; x < blocks.right(); ++x)
            stale_[blocks_.indexOf({x, y})] = true;
    }
}

bool LevelRaster::refresh(Rect area, QDeadlineTimer deadline) {
    const Rect blocks = blocksOver(area.intersected(level_.grid.bounds()));
    for (int y = blocks.y; y < blocks.bottom(); ++y) {
        for (int x = blocks.x; x < blocks.right(); ++x) {
            if (!stale_[blocks_.indexOf({x, y})])
                continue;
            if (deadline.hasExpired())
                return false;
            stale_[blocks_.indexOf({x, y})] = false;
            redoBlock(Rect{x * kBlockSide, y * kBlockSide, kBlockSide, kBlockSide}.intersected(
                level_.grid.bounds()));
        }
    }
    return true;
}

void LevelRaster::redoBlock(Rect block) {
    QImage& cells = pictures_.front();
    colours_.paint(level_, block, pixelRow(cells, block.y) + block.x, cells.width(), floor_);
    if (unshaded_.isNull() && !thinWallsIn(level_, block, floor_).empty())
        unshaded_ = cells.copy();
    if (!unshaded_.isNull()) {
        for (int y = block.y; y < block.bottom(); ++y)
            std::copy_n(pixelRow(cells, y) + block.x, block.width, pixelRow(unshaded_, y) + block.x);
        colours_.shadeThinWalls(level_, block, pixelRow(cells, block.y) + block.x, cells.width(), floor_);
    }
    for (std::size_t shift = 1; shift < pictures_.size(); ++shift)
        shrink(pictures_[shift - 1], pictures_[shift], halved(block, static_cast<int>(shift)));
}

bool LevelRaster::paint(QPainter& painter, const Viewport& view, bool showGrid, QDeadlineTimer deadline) {
    const Rect visible = view.visibleCells().intersected(level_.grid.bounds());
    if (visible.empty())
        return true;
    const double cellPixels = view.zoom * painter.device()->devicePixelRatioF();
    const int shift =
        std::clamp(static_cast<int>(std::ceil(std::log2(0.7 / cellPixels))), 0, kPictureCount - 1);
    const bool complete = refresh(visible, shift == 0 ? QDeadlineTimer(QDeadlineTimer::Forever) : deadline);
    if (cellPixels >= 2) {
        const QImage& colours =
            unshaded_.isNull() || view.zoom < kThinWallZoom ? pictures_.front() : unshaded_;
        view.projection->paintCloseUp(painter, view.onFloor(floor_), {level_, colours, showGrid, frame_});
        return complete;
    }
    const double scale = 1.0 / (1 << shift);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    const QRectF source(visible.x * scale, visible.y * scale, visible.width * scale, visible.height * scale);
    view.paintCells(painter, {visible, pictures_[static_cast<std::size_t>(shift)], source});
    painter.restore();
    return complete;
}

const QImage& LevelRaster::overview(int side) const {
    const auto found = std::find_if(pictures_.rbegin(), pictures_.rend() - 1, [&](const QImage& picture) {
        return std::max(picture.width(), picture.height()) >= side;
    });
    return *found;
}

} // namespace waypaint
