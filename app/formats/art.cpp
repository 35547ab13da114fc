#include "formats/art.h"

#include "formats/mapping/footprint.h"

#include <QPainter>

namespace waypaint {
namespace {

class ArtPainter {
public:
    ArtPainter(QImage& image, const QTransform& toImage) : painter_(&image), toImage_(toImage) {
        painter_.setRenderHint(QPainter::SmoothPixmapTransform, toImage.m11() < 1);
    }

    bool foundImages() const { return found_; }

    void draw(const SourceLayer& layer) {
        painter_.setOpacity(layer.opacity);
        // Tiles of a pixel or two are a colour each, and far too many to draw one by one.
        if (layer.grid.cellSize.x * toImage_.m11() <= 2)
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
        for (int y = 0; y < grid.height && !pieces.empty(); ++y) {
            for (int x = 0; x < grid.width; ++x) {
                const std::uint32_t value = layer.cells[grid.indexOf({x, y})];
                if (!pieces[value].isNull()) {
                    draw(*layer.values[value].traits->sprite, pieces[value],
                         {grid.origin.x + x * grid.cellSize.x, grid.origin.y + y * grid.cellSize.y});
                }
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
        draw({.image = {}, .placement = pixelsToCells(grid).inverted()}, image);
    }

    QPainter painter_;
    QTransform toImage_;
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

QImage renderSourceArt(const SourceMap& map, const navlib::Grid& grid, int longestSide) {
    if (std::ranges::none_of(map.layers, hasSprites))
        return {};
    // Whole pixels for each cell, where there is room, leave no seams between tiles.
    const double room = static_cast<double>(longestSide) / std::max(grid.width, grid.height);
    const auto pixels = [&](double own) { return room < 1 ? room : std::floor(std::clamp(own, 1.0, room)); };
    const QSizeF cell(pixels(grid.cellSize.x), pixels(grid.cellSize.y));
    QImage image(QSizeF(grid.width * cell.width(), grid.height * cell.height()).toSize().expandedTo({1, 1}),
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    bool found = false;
    {
        ArtPainter painter(image, QTransform::fromTranslate(map.worldPosition.x, map.worldPosition.y) *
                                      pixelsToCells(grid) *
                                      QTransform::fromScale(cell.width(), cell.height()));
        for (const SourceLayer& layer : map.layers) {
            if (hasSprites(layer))
                painter.draw(layer);
        }
        found = painter.foundImages();
    }
    return found ? image : QImage();
}

} // namespace waypaint
