#include "formats/art.h"

#include "formats/grid_geometry.h"

#include <QPainter>

namespace waypaint {
namespace {

class ArtPainter {
public:
    /// `scale` is how many of the image's pixels a pixel of the art takes.
    ArtPainter(QImage& image, const QTransform& toImage, double scale)
        : painter_(&image), toImage_(toImage), scale_(scale) {
        painter_.setRenderHint(QPainter::SmoothPixmapTransform, scale < 1);
    }

    bool foundImages() const { return found_; }

    /// So that the void between a world's maps does not outshine them.
    void darkenOutside(const std::vector<QRectF>& areas) {
        if (areas.empty())
            return;
        painter_.fillRect(painter_.viewport(), Qt::black);
        painter_.setTransform(toImage_);
        painter_.setCompositionMode(QPainter::CompositionMode_Source);
        for (const QRectF& area : areas)
            painter_.fillRect(area, Qt::transparent);
        painter_.setCompositionMode(QPainter::CompositionMode_SourceOver);
    }

    void draw(const SourceLayer& layer) {
        painter_.setOpacity(layer.opacity);
        // Tiles of a pixel or two are a colour each, and far too many to draw one by one.
        if (layer.grid.cellSize.x * scale_ <= 2)
            drawCellsAsColours(layer);
        else
            drawCells(layer);
        for (const Sprite& sprite : layer.sprites)
            draw(sprite, pieceOf(sprite));
        for (const SourceObject& object : layer.objects) {
            if (object.traits.sprite)
                draw(*object.traits.sprite, pieceOf(*object.traits.sprite));
        }
    }

private:
    QImage pieceOf(const Sprite& sprite) {
        QImage piece = sheets_.pieceOf(sprite);
        found_ = found_ || !piece.isNull();
        return piece;
    }

    std::vector<QImage> piecesOf(const SourceLayer& layer) {
        std::vector<QImage> pieces;
        if (layer.kind != SourceLayer::Kind::Tiles)
            return pieces;
        for (const SourceValue& value : layer.values)
            pieces.push_back(value.traits && value.traits->sprite ? pieceOf(*value.traits->sprite)
                                                                  : QImage());
        if (std::ranges::all_of(pieces, &QImage::isNull))
            pieces.clear();
        return pieces;
    }

    void draw(const Sprite& sprite, const QImage& piece, QPointF shift = {}) {
        painter_.setTransform(sprite.placement * QTransform::fromTranslate(shift.x(), shift.y()) * toImage_);
        painter_.drawImage(0, 0, piece);
    }

    void drawCells(const SourceLayer& layer) {
        const std::vector<QImage> pieces = piecesOf(layer);
        const navlib::Grid& grid = layer.grid;
        // Lower tiles overlap higher ones, and every other flat hexagon of a row lies lower.
        const int passes = isFlat(grid.shape) ? 2 : 1;
        const int firstColumn = grid.shape == navlib::Shape::FlatEven ? 1 : 0;
        for (int pass = 0; pass < grid.height * passes && !pieces.empty(); ++pass) {
            for (int x = (firstColumn + pass) % passes; x < grid.width; x += passes) {
                const navlib::Cell cell{x, pass / passes};
                const std::uint32_t value = layer.cells[grid.indexOf(cell)];
                if (!pieces[value].isNull())
                    draw(*layer.values[value].traits->sprite, pieces[value], cornerOf(grid, cell));
            }
        }
    }

    void drawCellsAsColours(const SourceLayer& layer) {
        std::vector<QRgb> colours;
        for (const QImage& piece : piecesOf(layer))
            colours.push_back(
                piece.isNull()
                    ? 0
                    : piece.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0));
        if (colours.empty())
            return;
        const navlib::Grid& grid = layer.grid;
        QImage image(grid.width, grid.height, QImage::Format_ARGB32_Premultiplied);
        std::ranges::transform(layer.cells, reinterpret_cast<QRgb*>(image.bits()),
                               [&](std::uint32_t value) { return colours[value]; });
        const QRectF box = boxRound(grid, grid.bounds());
        draw({.image = {},
              .placement = {box.width() / grid.width, 0, 0, box.height() / grid.height, box.x(), box.y()}},
             image);
    }

    QPainter painter_;
    QTransform toImage_;
    double scale_;
    SpriteSheets sheets_;
    bool found_ = false;
};

bool hasSprites(const SourceLayer& layer) {
    return layer.visible &&
           (layer.kind == SourceLayer::Kind::Tiles || !layer.objects.empty() || !layer.sprites.empty());
}

} // namespace

QImage SpriteSheets::pieceOf(const Sprite& sprite) {
    if (!sheets_.contains(sprite.image))
        sheets_[sprite.image] = QImage(sprite.image).convertToFormat(QImage::Format_ARGB32);
    const QImage& sheet = sheets_[sprite.image];
    QRect area = sprite.area.isNull() ? sheet.rect() : sprite.area;
    if (sprite.sheetIndex >= 0) {
        const qint64 across = std::max(area.width() + sprite.sheetSpacing, 1);
        const qint64 columns = std::max<qint64>((sheet.width() - area.x() + sprite.sheetSpacing) / across, 1);
        const qint64 down = sprite.sheetIndex / columns * (area.height() + sprite.sheetSpacing);
        area.translate(static_cast<int>(sprite.sheetIndex % columns * across),
                       static_cast<int>(std::clamp<qint64>(down, 0, sheet.height())));
    }
    if (!sheet.rect().intersects(area))
        return {};
    QImage piece = sheet.copy(area & sheet.rect());
    for (int y = 0; y < piece.height() && sprite.transparent; ++y) {
        auto* row = reinterpret_cast<QRgb*>(piece.scanLine(y));
        std::replace(row, row + piece.width(), *sprite.transparent | ~RGB_MASK, QRgb{0});
    }
    return piece.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

QImage renderSourceArt(const SourceMap& map, const navlib::Grid& grid, int longestSide, int floor) {
    const auto isShown = [&](const SourceLayer& layer) { return layer.floor == floor && hasSprites(layer); };
    if (std::ranges::none_of(map.layers, isShown))
        return {};
    const QRectF box = boxRound(withYUp(grid, false), grid.bounds());
    // Whole pixels for each cell, where there is room, leave no seams between tiles.
    const double room = longestSide / std::max(box.width() / grid.cellSize.x, box.height() / grid.cellSize.y);
    const auto scaleOf = [&](double own) {
        return (room < 1 ? room : std::floor(std::clamp(own, 1.0, room))) / own;
    };
    const QPointF scale(scaleOf(grid.cellSize.x), scaleOf(grid.cellSize.y));
    QImage image(QSizeF(box.width() * scale.x(), box.height() * scale.y()).toSize().expandedTo({1, 1}),
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    bool found = false;
    {
        ArtPainter painter(image,
                           map.toWorld() * QTransform::fromTranslate(-box.x(), -box.y()) *
                               QTransform::fromScale(scale.x(), scale.y()),
                           scale.x());
        if (std::cmp_less(floor, map.floors.size()))
            painter.darkenOutside(map.floors[static_cast<std::size_t>(floor)].areas);
        for (const SourceLayer& layer : map.layers) {
            if (isShown(layer))
                painter.draw(layer);
        }
        found = painter.foundImages();
    }
    return found ? image : QImage();
}

std::vector<QImage> renderFloorsArt(const SourceMap& map, const navlib::Grid& grid, int longestSide) {
    std::vector<QImage> floors(std::max<std::size_t>(map.floors.size(), 1));
    const auto side = static_cast<int>(longestSide / std::sqrt(floors.size()));
    for (int floor = 0; QImage & art : floors)
        art = renderSourceArt(map, grid, side, floor++);
    return floors;
}

} // namespace waypaint
