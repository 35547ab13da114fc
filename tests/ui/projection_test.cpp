#include "render/marks.h"
#include "render/square_projection.h"
#include "support/random_world.h"
#include "support/test.h"

#include <QTransform>

#include <numbers>

using namespace waypaint;

/// Other shapes of cell, to show that four functions are all that one needs.
namespace shapes {

struct Diamonds : Projection {
    QTransform toPlane{1, 0.5, -1, 0.5, 0, 0};
    QTransform toCells = toPlane.inverted();

    Cell cellAt(QPointF point) const override { return kSquareProjection.cellAt(toCells.map(point)); }
    QPointF centreOf(Cell cell) const override { return toPlane.map(kSquareProjection.centreOf(cell)); }
    QPolygonF outlineOf(Cell cell) const override { return toPlane.map(kSquareProjection.outlineOf(cell)); }
    QRectF roomIn(Cell cell) const override { return {centreOf(cell) - QPointF(0.5, 0.25), QSizeF(1, 0.5)}; }
};

/// Pointy, with the odd rows shifted right.
struct Hexagons : Projection {
    static constexpr double kRadius = 1 / std::numbers::sqrt3;

    Cell cellAt(QPointF point) const override {
        const auto nearestIn = [&](int y) { return Cell{qRound(point.x() - (y & 1) * 0.5), y}; };
        const int row = static_cast<int>(std::floor(point.y() / (1.5 * kRadius)));
        return std::ranges::min({nearestIn(row), nearestIn(row + 1)}, {},
                                [&](Cell cell) { return QLineF(point, centreOf(cell)).length(); });
    }
    QPointF centreOf(Cell cell) const override {
        return {cell.x + (cell.y & 1) * 0.5, cell.y * 1.5 * kRadius};
    }
    QPolygonF outlineOf(Cell cell) const override {
        QPolygonF corners;
        for (int corner = 0; corner < 6; ++corner)
            corners << centreOf(cell) + QLineF::fromPolar(kRadius, 90 - 60 * corner).p2();
        return corners;
    }
    QRectF roomIn(Cell cell) const override {
        return {centreOf(cell) - QPointF(0.5, kRadius / 2), QSizeF(1, kRadius)};
    }
};

} // namespace shapes

class ProjectionTest : public QObject {
    Q_OBJECT

    shapes::Diamonds diamonds_;
    shapes::Hexagons hexagons_;

    Viewport anyView(testing::Random& rng) const {
        return {rng.pick<const Projection*>({&kSquareProjection, &diamonds_, &hexagons_}),
                rng.between(120, 300) / 10.0, QPointF(rng.between(-40, 80), rng.between(-40, 40)),
                QSizeF(120, 90)};
    }

    static QImage blank() {
        QImage image(120, 90, QImage::Format_ARGB32_Premultiplied);
        image.fill(0);
        return image;
    }

    /// Each pixel that is well inside a cell has the colour that `expected` gives that cell.
    static void checkPixels(const QImage& image, const Viewport& view,
                            const std::function<QRgb(Cell)>& expected) {
        for (int index = 0; index < image.width() * image.height(); index += 7) {
            const QPoint pixel(index % image.width(), index / image.width());
            const Cell cell = view.cellAt(pixel);
            const auto isInside = [&](Cell step) {
                return view.cellAt(pixel + QPoint(step.x, step.y) * 3) == cell;
            };
            if (std::ranges::all_of(navlib::kSteps, isInside))
                RC_ASSERT(image.pixel(pixel) == expected(cell));
        }
    }

private slots:
    void pointsCellsAndBoundsAgree() {
        QVERIFY(rc::check([this](std::uint64_t seed) {
            testing::Random rng(seed);
            const Viewport view = anyView(rng);
            for (int point = 0; point < 50; ++point) {
                const QPointF pixel(rng.between(0, 119) + 0.37, rng.between(0, 89) + 0.61);
                const Cell cell = view.cellAt(pixel);
                RC_ASSERT(view.outlineOf(cell).containsPoint(pixel, Qt::OddEvenFill));
                RC_ASSERT(view.visibleCells().contains(cell));
                RC_ASSERT(view.cellAt(view.centreOf(cell)) == cell);
                RC_ASSERT(view.projection->pointAt({cell.x + 0.5, cell.y + 0.5}) ==
                          view.projection->centreOf(cell));
            }
            const Rect block = rng.area({20, 20}, 9);
            QRectF bounds;
            for (int index = 0; index < block.width * block.height; ++index)
                bounds |= view.outlineOf({block.x + index % block.width, block.y + index / block.width})
                              .boundingRect();
            RC_ASSERT(QLineF(bounds.topLeft(), view.boundsOf(block).topLeft()).length() < 1e-6);
            RC_ASSERT(QLineF(bounds.bottomRight(), view.boundsOf(block).bottomRight()).length() < 1e-6);
        }));
    }

    void eachSideOfACellHasOneNeighbour() {
        QVERIFY(rc::check([this](std::uint64_t seed) {
            testing::Random rng(seed);
            const Viewport view = anyView(rng);
            const Cell cell = rng.cell({50, 50});
            qsizetype sides = 0;
            for (const Cell step : navlib::kSteps) {
                if (const std::optional<QLineF> edge = view.edgeBetween(cell, cell + step)) {
                    RC_ASSERT(view.cellAt(edge->center() + view.directionOf(cell, cell + step)) ==
                              cell + step);
                    ++sides;
                }
            }
            RC_ASSERT(sides == view.outlineOf(cell).size());
        }));
    }

    void coloursLandOnTheirCells() {
        QVERIFY(rc::check([this](std::uint64_t seed) {
            testing::Random rng(seed);
            const Viewport view = anyView(rng);
            Level level(6, 5);
            QImage colours(6, 5, QImage::Format_ARGB32_Premultiplied);
            for (int index = 0; index < 30; ++index)
                colours.setPixel(index % 6, index / 6, qRgb(index, rng.byte(), 0));
            const Rect block = rng.oneIn(2) ? level.grid.bounds() : Rect{1, 2, 4, 3};
            QImage image = blank();
            QImage frame;
            QPainter painter(&image);
            if (block == level.grid.bounds())
                view.projection->paintCloseUp(painter, view, {level, colours, true, frame});
            else
                view.paintCells(painter, {block, colours, QRectF(1, 2, 4, 3)});
            painter.end();
            checkPixels(image, view,
                        [&](Cell cell) { return block.contains(cell) ? colours.pixel(cell.x, cell.y) : 0; });
        }));
    }

    void aRegionIsFilledAndOutlined() {
        QVERIFY(rc::check([this](std::uint64_t seed) {
            testing::Random rng(seed);
            Viewport view = anyView(rng);
            view = view.panned(view.screen().center() - view.centreOf({2, 2}));
            const Region region = Region::ofCells(rng.cells({6, 5}, 12))
                                      .united(Region(Rect{2, 2, 1, 1}))
                                      .subtracted(Region(Rect{3, 2, 1, 1}));
            QImage image = blank();
            QPainter painter(&image);
            paintRegion(painter, view, region, Qt::blue, Qt::white);
            painter.end();
            checkPixels(image, view, [&](Cell cell) { return region.contains(cell) ? qRgb(0, 0, 255) : 0; });
            const QPoint border = view.edgeBetween({2, 2}, {3, 2})->center().toPoint();
            RC_ASSERT(std::ranges::any_of(navlib::kSteps, [&](Cell step) {
                return image.pixel(border + QPoint(step.x, step.y)) == qRgb(255, 255, 255);
            }));
        }));
    }
};
WAYPAINT_TEST(ProjectionTest)
#include "projection_test.moc"
