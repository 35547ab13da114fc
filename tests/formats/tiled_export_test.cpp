#include "formats/import.h"
#include "formats/writers/tiled_map.h"
#include "level/floors.h"
#include "level/thin_walls.h"
#include "support/scratch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class TiledExportTest : public QObject {
    Q_OBJECT

    static int below(int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); }

    static Level anyLevel() {
        Level level(1 + below(7), 1 + below(7));
        navlib::Grid& grid = level.grid;
        grid.floors = 1 + below(3);
        grid.shape = static_cast<navlib::Shape>(below(5));
        grid.cellSize = {1.0 + below(70), 1.0 + below(70)};
        grid.yUp = below(2) == 0;
        if (grid.shape != navlib::Shape::Square)
            grid.hexSide = below(11) / 10.0;
        else if (below(2) == 0)
            grid.projection = navlib::Projection::Isometric;
        renameFloor(level, grid.floors - 1, grid.floors > 1 ? "Loft" : "");
        const auto anyCell = [&] { return Cell{below(grid.width), below(grid.height), below(grid.floors)}; };
        for (int count = below(10); count > 0; --count)
            level.walls.set(anyCell(), 1);
        for (int count = below(150); count > 0; --count)
            setThinWall(level, {anyCell(), static_cast<navlib::Direction>(below(8))});
        level.markers.push_back({"Bed", "rest", anyCell()});
        level.doors.push_back({"Hatch", {anyCell()}});
        return level;
    }

    Scratch scratch_;

private slots:
    void everyGridComesBack() {
        QVERIFY(rc::check([&] {
            const Level level = anyLevel();
            const QString path = scratch_.path("out.tmx");
            writeTiledMap(level, path);
            Mapping mapping{{{"*:class=Wall", Role::Wall, {}, {}, true},
                             {"Markers", Role::Marker},
                             {"Doors", Role::Terrain}}};
            mapping.floors = readSourceMap(path).suggestsFloors;
            const Level back = importLevel(path, mapping).level;
            RC_ASSERT(back.grid.shape == level.grid.shape && back.grid.projection == level.grid.projection);
            RC_ASSERT(back.grid.floors == level.grid.floors);
            RC_ASSERT(floorName(back, back.grid.floors - 1) == floorName(level, level.grid.floors - 1));
            RC_ASSERT(back.walls == level.walls);
            RC_ASSERT(back.thinWalls == level.thinWalls);
            RC_ASSERT(back.markers.at(0).cell == level.markers[0].cell);
            RC_ASSERT(back.terrain.countNonZero() == 1U && back.terrain.at(level.doors[0].cells[0]) == 1);
        }));
    }
};

WAYPAINT_TEST(TiledExportTest)
#include "tiled_export_test.moc"
