#include "formats/import.h"
#include "formats/writers/tiled_map.h"
#include "level/floors.h"
#include "level/thin_walls.h"
#include "level/world_objects.h"
#include "support/scratch.h"
#include "support/test.h"

#include <set>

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
        level.markers[0].properties = {{"sleeps", "2"}};
        level.zones.push_back({"Yard", "outside", Region(Rect::of(anyCell()).united(Rect::of(anyCell())))});
        level.zones[0].cells = level.zones[0].cells.united(Region(Rect::of(anyCell())));
        level.zones[0].floor = below(grid.floors);
        if (const std::array stops{anyCell(), anyCell(), anyCell()};
            std::set{std::pair(stops[0].x, stops[0].y), {stops[1].x, stops[1].y}, {stops[2].x, stops[2].y}}
                .size() == 3) {
            level.links.push_back({"Chute", stops[0], stops[1], 2.5});
            level.routes.push_back({.name = "Watch",
                                    .from = stops[0],
                                    .to = stops[2],
                                    .via = {stops[1]},
                                    .looped = below(2) == 0,
                                    .exported = true});
        }
        level.walls.set(level.doors[0].cells[0], 0);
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
                             {"Doors", Role::Door},
                             {"Links", Role::Link},
                             {"Zones", Role::Zone},
                             {"*:class=Patrol", Role::Patrol}}};
            mapping.floors = readSourceMap(path).suggestsFloors;
            const Level back = importLevel(path, mapping).level;
            RC_ASSERT(back.grid.shape == level.grid.shape && back.grid.projection == level.grid.projection);
            RC_ASSERT(back.grid.floors == level.grid.floors);
            RC_ASSERT(floorName(back, back.grid.floors - 1) == floorName(level, level.grid.floors - 1));
            RC_ASSERT(back.walls == level.walls);
            RC_ASSERT(back.thinWalls == level.thinWalls);
            RC_ASSERT(back.markers.at(0).cell == level.markers[0].cell);
            RC_ASSERT(back.markers[0].properties == level.markers[0].properties);
            RC_ASSERT(back.doors.at(0).cells == level.doors[0].cells);
            RC_ASSERT(worldPatrols(back) == worldPatrols(level));
            RC_ASSERT(back.links.size() == level.links.size());
            for (const Link& link : back.links)
                RC_ASSERT(link.from == level.links[0].from && link.to == level.links[0].to &&
                          link.cost == 2.5);
            Region yard;
            for (const Zone& block : back.zones) {
                RC_ASSERT(block.floor == level.zones[0].floor && block.tag == "outside");
                yard = yard.united(block.cells);
            }
            RC_ASSERT(yard == level.zones[0].cells);
        }));
    }

    void aGuessBringsBackCostsStairsAndOneWayCells() {
        Level level(3, 2);
        level.grid.floors = 2;
        level.terrains.push_back({"River", 0x0000FF, 5});
        level.terrain.set({0, 1}, 1);
        level.exits.set({1, 1}, maskOf(navlib::Direction::East) | maskOf(navlib::Direction::North));
        level.addLayer("Wolves", 6).painted.set({2, 0, 1}, 255);
        level.layers[0].painted.set({1, 0}, 51);
        level.addLayer("Sunlight", 0).painted.set({0, 0}, 255);
        level.links.push_back({"Ladder", {2, 1}, {2, 1, 1}, 4});
        level.routes.push_back({.name = "Round",
                                .from = Cell{0, 0},
                                .to = Cell{2, 1, 1},
                                .via = {Cell{2, 1}},
                                .exported = true});
        const QString path = scratch_.path("out.tmx");
        writeTiledMap(level, path);
        Mapping mapping{.floors = true};
        mapping.rules = guessRules(readSourceMap(path, mapping));
        const Level back = importLevel(path, mapping).level;

        QCOMPARE(back.terrains.size(), 2U);
        QCOMPARE(back.terrains[back.terrain.at({0, 1})].cost, 5.0);
        QVERIFY(back.exits == level.exits);
        QVERIFY(back.layers.at(0).painted == level.layers[0].painted);
        QCOMPARE(back.layers[0].weight, 6.0);
        QCOMPARE(back.layers.at(1).weight, 0.0);
        QVERIFY(back.links.at(0).from == level.links[0].from && back.links[0].to == level.links[0].to);
        QCOMPARE(back.links[0].cost, 4.0);
        QVERIFY(worldPatrols(back) == worldPatrols(level));
    }
};

WAYPAINT_TEST(TiledExportTest)
#include "formats/mapping/guess.h"
#include "tiled_export_test.moc"
