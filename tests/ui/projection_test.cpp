#include "render/marks.h"
#include "render/square_projection.h"
#include "support/random_world.h"
#include "support/test.h"

using namespace waypaint;

class ProjectionTest : public QObject {
    Q_OBJECT

    static Viewport anyView(testing::Random& rng) {
        navlib::Grid grid{.cellSize = {16, rng.pick({8.0, 14.0, 18.0})},
                          .hexSide = rng.pick({0.5, 0.25, 0.75})};
        if (rng.oneIn(2))
            grid.shape = static_cast<navlib::Shape>(rng.between(1, 4));
        else if (rng.oneIn(2))
            grid.projection = navlib::Projection::Isometric;
        return {&Projection::of(grid), rng.between(120, 300) / 10.0,
                QPointF(rng.between(-40, 80), rng.between(-40, 40)), QSizeF(120, 90)};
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
        QVERIFY(rc::check([](std::uint64_t seed) {
            testing::Random rng(seed);
            const Viewport view = anyView(rng);
            for (int point = 0; point < 50; ++point) {
                const QPointF pixel(rng.between(0, 119) + 0.37, rng.between(0, 89) + 0.61);
                const Cell cell = view.cellAt(pixel);
                RC_ASSERT(view.outlineOf(cell).containsPoint(pixel, Qt::OddEvenFill));
                RC_ASSERT(view.visibleCells().contains(cell));
                RC_ASSERT(view.cellAt(view.centreOf(cell)) == cell);
                const QPointF roughly =
                    view.projection->fromCellSpace().map(QPointF(cell.x + 0.5, cell.y + 0.5));
                RC_ASSERT(view.projection->cellAt(roughly) == cell);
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
        QVERIFY(rc::check([](std::uint64_t seed) {
            testing::Random rng(seed);
            const Viewport view = anyView(rng);
            const Cell cell = rng.cell({50, 50});
            const navlib::Lattice lattice = view.projection->lattice();
            for (const navlib::Direction side : directionsIn(lattice.sides())) {
                const Cell next = lattice.neighbour(cell, side);
                const QPointF beyond = view.lineOf({cell, side}).center() + view.directionOf(cell, next);
                RC_ASSERT(view.cellAt(beyond) == next);
                RC_ASSERT(view.projection->edgeNear(view.toPlane(beyond), 2) ==
                          lattice.stored({{cell.x, cell.y, 2}, side}));
            }
        }));
    }

    void aChainOfEdgesJoinsTwoCorners() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            testing::Random rng(seed);
            const Projection& projection = *anyView(rng).projection;
            const auto anyPoint = [&] { return QPointF(rng.between(-90, 90), rng.between(-90, 90)) / 9.3; };
            const QPointF from = anyPoint();
            const QPointF to = anyPoint();
            const auto isAt = [](QPointF a, QPointF b) { return QLineF(a, b).length() < 1e-6; };
            QPointF corner = projection.cornerNear(from);
            const std::vector<Edge> chain = projection.edgesAlong(from, to, 1);
            for (const Edge edge : chain) {
                const QLineF line = projection.lineOf(edge);
                RC_ASSERT(isAt(corner, line.p1()) || isAt(corner, line.p2()));
                RC_ASSERT(edge.cell.floor == 1 && std::ranges::count(chain, edge) == 1);
                corner = isAt(corner, line.p1()) ? line.p2() : line.p1();
            }
            RC_ASSERT(isAt(corner, projection.cornerNear(to)));
        }));
    }

    void coloursLandOnTheirCells() {
        QVERIFY(rc::check([](std::uint64_t seed) {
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
        QVERIFY(rc::check([](std::uint64_t seed) {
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
            const QPoint border =
                view.lineOf({{2, 2}, *view.projection->lattice().runDirection({2, 2}, {3, 2})})
                    .center()
                    .toPoint();
            RC_ASSERT(std::ranges::any_of(navlib::kSteps, [&](Cell step) {
                return image.pixel(border + QPoint(step.x, step.y)) == qRgb(255, 255, 255);
            }));
        }));
    }
};
WAYPAINT_TEST(ProjectionTest)
#include "projection_test.moc"
