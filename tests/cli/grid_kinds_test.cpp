#include "cli/shell.h"
#include "formats/level_file.h"
#include "level/floors.h"
#include "level/parts.h"
#include "level/thin_walls.h"
#include "pipeline/live_map.h"
#include "pipeline/route_query.h"
#include "pipeline/to_world.h"
#include "support/test.h"

#include <deque>
#include <random>

using namespace waypaint;
using namespace testing;

/// Thin walls, hexagons, floors and move costs, from a level's file to each of its uses.
class GridKindsTest : public QObject {
    Q_OBJECT

    using Direction = navlib::Direction;

    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
    Cell anyCell(const Level& level) { return level.grid.cellOf(random_() % level.grid.cellCount()); }
    Edge anyEdge(const Level& level) {
        const Edge edge{anyCell(level), static_cast<Direction>(below(4))};
        return isInnerEdge(level.grid, edge) ? edge : anyEdge(level);
    }

    void scribble(Level& level) {
        for (int count = 0; count < 4; ++count) {
            level.walls.set(anyCell(level), static_cast<std::uint8_t>(below(2)));
            setThinWall(level, anyEdge(level));
            level.costs.set(anyCell(level), 1 + below(5));
        }
        level.doors = {{.name = "Gate", .cells = {}, .open = below(2) == 0, .edges = {anyEdge(level)}}};
        level.links = {{"Stairs", anyCell(level), anyCell(level), 2, navlib::kAllProfiles, true}};
    }

    Level anyLevel() {
        Level level(7 + below(2), 6 + below(2));
        level.grid.shape = static_cast<navlib::Shape>(below(2) * below(5));
        level.grid.yUp = below(2) == 0;
        level.grid.floors = 1 + below(2);
        insertFloor(level, below(2));
        renameFloor(level, 1, "Loft");
        level.metric = static_cast<navlib::Metric>(below(3));
        level.diagonal = 1 + below(5) / 4.0;
        level.pay = static_cast<navlib::Pay>(below(2));
        level.profiles[0].size = 1 + below(2);
        level.profiles[0].wallCost = below(3);
        level.profiles[0].wallRange = 1 + below(2);
        level.addLayer("Sun", 2).sun = Sun{static_cast<double>(below(360)), 3};
        scribble(level);
        return level;
    }

    /// Two floors of 5 x 2, with stairs at 4,0, and upstairs a fence with a shut gate.
    static Level house() {
        Level level(5, 2);
        level.grid.floors = 2;
        level.grid.cellSize = {10, 10};
        level.links = {{"Stairs", {4, 0}, {4, 0, 1}, 3, navlib::kAllProfiles, true}};
        setThinWall(level, {{1, 1, 1}, Direction::East});
        level.walls.set({0, 1, 1}, 1);
        level.doors = {{.name = "Gate", .cells = {}, .open = false, .edges = {{{1, 0, 1}, Direction::East}}}};
        return level;
    }

    /// The cheapest cost to each cell, by the recipe in the manual.
    static std::vector<double> costsByRecipe(const QJsonObject& json, const navlib::Grid& grid, Cell start) {
        const QJsonValue profile = json["profiles"][0];
        const auto at = [&](const char* key, Cell cell) {
            return profile[key][cell.floor * json["height"].toInt() + cell.y][cell.x].toDouble();
        };
        const auto cellOf = [](const QJsonValue& list) {
            return Cell{list[0].toInt(), list[1].toInt(), list[2].toInt()};
        };
        std::vector<double> costs(grid.cellCount(), navlib::kUnreachable);
        std::deque<Cell> open;
        const auto reach = [&](Cell cell, double cost) {
            if (at("walls", cell) == 0 && cost < costs[grid.indexOf(cell)]) {
                costs[grid.indexOf(cell)] = cost;
                open.push_back(cell);
            }
        };
        for (reach(start, 0); !open.empty(); open.pop_front()) {
            const Cell cell = open.front();
            const double cost = costs[grid.indexOf(cell)];
            const int line = json["shape"].toString().startsWith("flat") ? cell.x : cell.y;
            for (int bit = 0; bit < 8; ++bit) {
                if ((static_cast<int>(at("moves", cell)) >> bit & 1) == 0)
                    continue;
                const Cell next = cell + cellOf(json["steps"][line % 2][bit]);
                const double paid = json["pay"] == "entering" ? at("costs", next)
                                                              : (at("costs", next) + at("costs", cell)) / 2;
                reach(next,
                      cost + paid * json[bit % 2 != 0 ? "diagonalLength" : "straightLength"].toDouble());
            }
            for (const QJsonValue link : json["links"].toArray()) {
                if (cellOf(link["from"]) == cell)
                    reach(cellOf(link["to"]), cost + link["cost"].toDouble());
            }
        }
        return costs;
    }

    static bool isNear(double a, double b) { return a == b || std::abs(a - b) < 1e-4 * std::min(a, b); }

    Shell shell_;
    std::mt19937 random_{1};

private slots:
    void initTestCase() { saveLevel(house(), shell_.path("house.waylevel")); }

    void aPlaceMayNameItsFloor() {
        QCOMPARE(shell_.run("bake house.waylevel").status, 0);
        QCOMPARE(shell_.run("query house.nav --from 0,0 --to 0,0,1").out, "unreachable\n");
        QCOMPARE(shell_.run("query house.nav --from 0,0 --to 0,0,1 --open Gate").out,
                 "found, cost 11: 0,0 4,0 [link Stairs] 4,0,1 0,0,1\n");
        VERIFY_HOLDS(shell_.run("query house.nav --world --json --from 41,2 --to 33,3,1").out,
                     R"("path": [[45, 5], [45, 5, 1], [35, 5, 1]])");
        QCOMPARE(shell_.run("query house.nav --from 0,0 --to 0,0,2").out, "out-of-bounds\n");
        VERIFY_HOLDS(shell_.run("query house.nav --from 0,0 --to 0,0,0.5").err, "not a whole number");
        QCOMPARE(shell_.run("query house.nav --field --from 4,0").out.section('\n', 2, 2), ",,5,4,3");
    }

    void infoCountsThinWallsAndFloors() {
        const QJsonObject json = shell_.run("info house.waylevel --json").json();
        QVERIFY(json["walls"] == 1 && json["thinWalls"] == 1 && json["floors"] == 2);
        VERIFY_HOLDS(shell_.run("info house.waylevel").out, "1, and 1 thin wall");
    }

    void aTableHoldsOneFloor() {
        VERIFY_HOLDS(shell_.run("export house.waylevel -o house.csv").err, "name one with --floor");
        VERIFY_HOLDS(shell_.run("export house.waylevel -o house.csv --floor 2").err, "has no floor 2");
        VERIFY_HOLDS(shell_.run("export house.waylevel -o house.csv --floor 1").out, "thin walls");
        QCOMPARE(shell_.read("house.csv"), "1,1,1,1,1\n0,1,1,1,1\n");
    }

    void payingOnEnteringPutsADearCellOutOfRange() {
        Level level(3, 1);
        level.terrains.push_back({"Forest", 0, 3});
        level.terrain.set({1, 0}, 1);
        for (const auto& [pay, reached] : {std::pair(navlib::Pay::Mean, 2), {navlib::Pay::Entering, 1}}) {
            level.pay = pay;
            saveLevel(level, shell_.path("enter.waylevel"));
            const QJsonObject json = shell_.run("query enter.waylevel --range 2 --from 0,0 --json").json();
            QCOMPARE(json["cells"].toArray().size(), reached);
        }
    }

    void aDamagedFileNamesThePlace() {
        const QByteArray text = encodeLevel(house(), {});
        const auto refusal = [&](const char* before, const char* after) {
            return refusalOf([&] { decodeLevel(QByteArray(text).replace(before, after), "a"); });
        };
        VERIFY_HOLDS(refusal(R"([4, 0, "1"])", R"([4, 0, "7"])"), "there is no floor '7'");
        VERIFY_HOLDS(refusal(R"({"id": "1"})", R"({"id": "0"})"), "two floors have the id '0'");
        VERIFY_HOLDS(refusal(R"([[1, 0, "1"], "east"])", R"([[4, 0, "1"], "east"])"),
                     "not between two cells");
        VERIFY_HOLDS(refusal(R"("0 1 0*3")", R"("0 2 0*3")"), "the sides that a cell stores");
        VERIFY_HOLDS(refusal("walls 1 floor 1", "walls 1 floor 2"), "is missing");
    }

    void theFileTheJsonAndALiveMapAllAgreeWithABake() {
        for (int trial = 0; trial < 40; ++trial) {
            Level level = anyLevel();
            LiveMap live;
            live.update(level);
            scribble(level);
            QVERIFY(live.update(level) != LiveMap::Update::Baked);
            saveLevel(level, shell_.path("any.waylevel"));
            QVERIFY(loadLevel(shell_.path("any.waylevel")) == level);
            QCOMPARE(shell_.run("export any.waylevel -o any.json").status, 0);
            const QJsonObject json = QJsonDocument::fromJson(shell_.read("any.json")).object();
            QCOMPARE(json["version"], 2);
            const navlib::NavMap map = bakeUnindexed(level);
            navlib::Query baked(map);
            navlib::Query patched(*live.map());
            const Cell start = level.links[0].from;
            const std::vector<double> costs = costsByRecipe(json, level.grid, start);
            for (std::size_t index = 0; index < costs.size(); ++index) {
                const double cost = baked.findCost(start, level.grid.cellOf(index));
                QVERIFY(isNear(costs[index], cost));
                QVERIFY(isNear(patched.findCost(start, level.grid.cellOf(index)), cost));
            }
        }
    }

    void aRouteBetweenTagsTakesTheCheapestPairOnAnyFloor() {
        for (int trial = 0; trial < 40; ++trial) {
            Level level = anyLevel();
            for (int count = 0; count < 40; ++count)
                level.markers.push_back(
                    {std::to_string(count), count < 2 ? "goal" : "start", anyCell(level)});
            Route route{.name = "Way",
                        .from = TagRef{"start"},
                        .to = TagRef{"goal"},
                        .options = {.radius = below(5) / 2.0}};
            std::vector<Cell> ends;
            for (std::size_t index = 0; index < level.grid.cellCount(); ++index) {
                const Cell cell = level.grid.cellOf(index);
                const auto isBy = [&](int goal) {
                    return level.lattice().isWithin(itemAt(level.markers, goal).cell, cell,
                                                    route.options.radius);
                };
                QCOMPARE(goalAreaOf(level, route, cell.floor).contains(cell), isBy(0) || isBy(1));
                if (isBy(0) || isBy(1))
                    ends.push_back(cell);
            }
            const navlib::NavMap map = bakeUnindexed(level);
            navlib::Query query(map);
            double best = navlib::kUnreachable;
            for (const Cell start : cellsOfEndpoint(level, route.from)) {
                for (const Cell end : ends)
                    best = std::min(best, query.findCost(start, end));
            }
            const RouteResult result = RouteQuery(map).run(level, route).value();
            QVERIFY(isNear(result.found() ? result.path.cost : navlib::kUnreachable, best));
        }
    }

    void aLargeAgentOnHexagonsCanCoverAGoalUpstairs() {
        for (int shape = 1; shape < 5; ++shape) {
            Level level(9, 9);
            level.grid.shape = static_cast<navlib::Shape>(shape);
            level.grid.floors = 2;
            level.profiles[0].size = 2;
            const navlib::NavMap map = bakeUnindexed(level);
            for (const Cell goal : {Cell{0, 4, 1}, {8, 4, 1}, {4, 0, 1}, {4, 8, 1}}) {
                const Route route{.name = "Way",
                                  .from = Cell{4, 4, 1},
                                  .to = goal,
                                  .assertions = {{Assertion::Kind::Unreachable}}};
                const auto stand = RouteQuery(map).run(level, route).value().coversGoalFrom;
                QVERIFY(stand && level.lattice().covers(*stand, 2, goal));
            }
        }
    }
};

WAYPAINT_TEST(GridKindsTest)
#include "grid_kinds_test.moc"
