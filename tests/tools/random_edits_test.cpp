#include "formats/level_file.h"
#include "level/floors.h"
#include "level/resize.h"
#include "level/world_objects.h"
#include "pipeline/live_map.h"
#include "pipeline/to_world.h"
#include "render/level_raster.h"
#include "support/test.h"
#include "tools/guard_tools.h"
#include "tools/tool_fixture.h"
#include "tools/zone_tools.h"

using namespace waypaint;

class RandomEditsTest : public QObject {
    Q_OBJECT

    static int below(int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); }

    static Level firstLevel() {
        Level level(20 + below(70), 5 + below(70));
        level.grid.shape = static_cast<navlib::Shape>(below(2) * below(5));
        level.grid.floors = 1 + below(3);
        level.terrains = {{"Ground"}, {"Mud", 0x806040, 3}, {"Road", 0xEEEEEE, 0.5}};
        level.addLayer("Sunlight", 2).sun = Sun{};
        level.addLayer("Danger", 5);
        level.profiles = {{"Small"}, {"Large", 2}};
        level.routes.emplace_back().to = Cell{19, 4};
        level.routes.back().name = "First";
        return level;
    }

    static void useAnyTool(ToolFixture& fixture) {
        constexpr std::array makers{makeBrushTool,    makeEraserTool, makeLineTool,   makeRectangleTool,
                                    makeEllipseTool,  makeFillTool,   makeSelectTool, makeWandTool,
                                    makeObjectTool,   makeMarkerTool, makeLinkTool,   makeRouteTool,
                                    makeDoorTool,     makeOneWayTool, makeStairsTool, makeThinWallTool,
                                    makeThinDoorTool, makeZoneTool,   makeRoofTool,   makePatrolTool,
                                    makeWatcherTool};
        fixture.use(itemAt(makers, below(countOf(makers)))());
        fixture.driver.settings = {.size = 1 + below(6),
                                   .strength = below(11) / 10.0,
                                   .softness = below(2) * 0.8,
                                   .blend = static_cast<Blend>(below(5)),
                                   .filled = below(2) == 0,
                                   .paintsAreas = below(2) == 0,
                                   .mirror = static_cast<Mirror>(below(5))};
        constexpr std::array targets{Part::Kind::Walls, Part::Kind::Terrain, Part::Kind::Layer};
        fixture.document.setFocus({itemAt(targets, below(3)), below(2)});
        const auto anyCell = [&] {
            return Cell{below(fixture.level().grid.width + 4) - 2,
                        below(fixture.level().grid.height + 4) - 2};
        };
        fixture.drag({anyCell(), anyCell(), anyCell()}, {.secondary = below(5) == 0, .shift = below(5) == 0});
    }

    static void editAnyhow(EditState& state, int floor) {
        Level& level = state.level;
        constexpr std::array kinds{Part::Kind::Terrain, Part::Kind::Layer, Part::Kind::Profile,
                                   Part::Kind::Marker};
        const Part part{itemAt(kinds, below(4)), below(2)};
        const int choice = below(9);
        if (choice == 0) {
            resizeLevel(level, {below(9) - 4, below(9) - 4, 10 + below(70), 10 + below(70)});
            state.selection = {};
        } else if (choice == 1 && exists(level, part)) {
            removePart(level, part);
        } else if (choice == 2 && exists(level, part)) {
            reorderPart(level, part, 0);
        } else if (choice == 3 && !level.layers.empty() && level.layers[0].sun) {
            level.layers[0].sun = Sun{1.0 * below(360), 1.0 * below(20)};
        } else if (choice == 4 && !state.selection.empty()) {
            state.selection = turnRegion(level, state.selection, static_cast<Turn>(below(4)), floor);
        } else if (choice == 5 && !state.selection.empty()) {
            pasteStamp(level, copyRegion(level, state.selection, floor),
                       {below(30) - 5, below(30) - 5, below(level.grid.floors)});
        } else if (choice == 6) {
            below(2) == 0 ? insertFloor(level, floor) : removeFloor(level, floor);
        } else if (choice == 7) {
            level.pay = static_cast<navlib::Pay>(below(2));
            level.profiles[0].wallCost = below(3);
        } else if (below(2) == 0) {
            level.profiles[0].terrainCosts = {{0, 1.0 + below(3)}};
        } else {
            level.profiles[0].terrainCosts.clear();
            level.terrains[0].cost = 1 + below(3);
        }
    }

    static void editAtRandom(ToolFixture& fixture) {
        const int floor = below(fixture.level().grid.floors);
        fixture.document.setFloor(floor);
        if (below(3) == 0)
            fixture.document.editCells("Edit", [floor](EditState& state) { editAnyhow(state, floor); });
        else
            useAnyTool(fixture);
    }

private slots:
    void undoAndRedoGiveTheSameBytes() {
        QVERIFY(rc::check([] {
            ToolFixture fixture(firstLevel());
            QUndoStack& history = fixture.document.history();
            std::map<int, QByteArray> bytes{{0, encodeLevel(fixture.level(), {})}};
            for (int edit = 0; edit < 15; ++edit) {
                editAtRandom(fixture);
                bytes[history.index()] = encodeLevel(fixture.level(), {});
            }
            RC_ASSERT(encodeLevel(decodeLevel(bytes[history.index()], {}), {}) == bytes[history.index()]);
            while (history.canUndo()) {
                history.undo();
                RC_ASSERT(encodeLevel(fixture.level(), {}) == bytes[history.index()]);
            }
            RC_ASSERT(!fixture.document.isModified());
            while (history.canRedo()) {
                history.redo();
                RC_ASSERT(encodeLevel(fixture.level(), {}) == bytes[history.index()]);
            }
        }));
    }

    void thePatchedMapAndPictureMatchFreshOnes() {
        QVERIFY(rc::check([] {
            ToolFixture fixture(firstLevel());
            LiveMap live;
            LevelRaster raster(fixture.level());
            for (int edit = 0; edit < 10; ++edit) {
                editAtRandom(fixture);
                live.update(fixture.level());
                raster.setLevel(fixture.level());
                raster.refresh(fixture.level().grid.bounds());
            }
            const Level& level = fixture.level();
            LevelRaster fresh(level);
            fresh.refresh(level.grid.bounds());
            RC_ASSERT(raster.overview(1000) == fresh.overview(1000));
            RC_ASSERT(raster.overview(8) == fresh.overview(8));

            const navlib::NavMap baked = *navlib::NavMap::bake(toWorld(level), {.memoryBudget = 0});
            for (int profile = 0; profile < countOf(level.profiles); ++profile) {
                const auto cellsOf = [&](const navlib::NavMap& map) {
                    std::vector<navlib::CellInfo> cells(level.grid.cellCount());
                    const std::size_t area = level.grid.bounds().area();
                    for (int floor = 0; floor < level.grid.floors; ++floor) {
                        const auto part = std::span(cells).subspan(level.grid.indexOf({0, 0, floor}), area);
                        RC_ASSERT(static_cast<bool>(navlib::Query::forProfile(map, profile)
                                                        ->inspect(level.grid.bounds(), part, floor)));
                    }
                    return cells;
                };
                RC_ASSERT(std::ranges::equal(
                    cellsOf(*live.map()), cellsOf(baked),
                    [](const auto& a, const auto& b) { return a.cost == b.cost && a.moves == b.moves; }));
            }
            RC_ASSERT(live.map()->world().links == worldLinks(level) &&
                      live.map()->world().markers == worldMarkers(level));
        }));
    }
};
WAYPAINT_TEST(RandomEditsTest)
#include "random_edits_test.moc"
