#include "helpers.h"

using namespace testing;

class ChangesTest : public QObject {
    Q_OBJECT

private slots:
    void anEditedGraphEqualsAFreshOne() {
        QVERIFY(holds([](Random& rng) {
            NavMap map = *NavMap::bake(rng.world(rng.pick({12, 140})), {.memoryBudget = 0});
            for (int round = 0; round < 4; ++round) {
                const std::vector changes{rng.change(map.world()), rng.change(map.world()),
                                          rng.change(map.world())};
                RC_ASSERT(static_cast<bool>(map.apply(changes)));
            }
            const int floor = rng.floor(map.world().grid);
            const Rect all = map.world().grid.bounds();
            std::vector<CellInfo> edited(all.area());
            std::vector<CellInfo> fresh(all.area());
            RC_ASSERT(static_cast<bool>(Query(map).inspect(all, edited, floor)));
            RC_ASSERT(static_cast<bool>(
                Query(*NavMap::bake(map.world(), {.memoryBudget = 0})).inspect(all, fresh, floor)));
            const auto facts = [](const CellInfo& c) {
                return std::tie(c.fits, c.cost, c.moves, c.clearance, c.region);
            };
            RC_ASSERT(std::ranges::equal(edited, fresh, {}, facts, facts));
        }));
    }

    void doorsAndDuskMoveTheRoute() {
        World world = worldOf("1 1 1 / 1 # 1 / 1 1 1", Moves::Four);
        world.doors.push_back({"Gate", {{1, 0}}, false});
        world.layers.push_back({"Sunlight", 8, {0, 0, 0, 0, 0, 0, 0, 255, 0}});
        NavMap map = *NavMap::bake(world);
        Query query(map);
        QCOMPARE(query.findCost({0, 0}, {2, 0}), 14.0);
        QVERIFY(map.apply(change::LayerWeight{0, 1}));
        QCOMPARE(query.findCost({0, 0}, {2, 0}), 7.0);
        QVERIFY(map.apply(change::DoorState{0, true}));
        QCOMPARE(query.findCost({0, 0}, {2, 0}), 2.0);
        QVERIFY(map.apply(change::CellCost{{1, 0}, 3}));
        QCOMPARE(query.findCost({0, 0}, {2, 0}), 4.0);
        QCOMPARE(map.revision(), 3U);
    }

    void aPatchIsClippedToTheMap() {
        NavMap map = *NavMap::bake(openWorld(3, 2));
        constexpr int kFar = std::numeric_limits<int>::max();
        const std::vector<Change> changes{change::Walls{{{-1, -1, 3, 2}, {1, 1, 1, 1, 0, 1}}},
                                          change::Walls{{{2, 1, kFar, kFar}, {1}}},
                                          change::wall({-kFar, 0}, true)};
        QVERIFY(map.apply(changes));
        QCOMPARE(map.world().walls, BytePlane({0, 1, 0, 0, 0, 1}));
    }

    void anyCostMayBeImpassable() {
        World world = worldOf("1 2 1");
        world.links.push_back({"Jump", {0, 0}, {2, 0}, kImpassable});
        for (const Change& change : std::vector<Change>{change::CellCost{{1, 0}, kImpassable},
                                                        change::BaseCosts{{1, 0, 1, 1}, {kImpassable}},
                                                        change::TerrainCost{1, kImpassable}}) {
            NavMap map = *NavMap::bake(world);
            QVERIFY(map.apply(change));
            QVERIFY(!Query(map).isReachable({0, 0}, {2, 0}));
            QVERIFY(!Query(*NavMap::load(*encodeNav(map.world()))).isReachable({0, 0}, {2, 0}));
        }
    }

    void placesAndPropertiesAreSaved() {
        World world{.grid = {.width = 3, .height = 2, .floors = 2}};
        world.markers = {{"Chest", "loot", {1, 1}, {{"gold", "12"}, {"", ""}}}};
        world.links = {{"Stairs", {0, 0}, {0, 0, 1}, 2, kAllProfiles, {{"sound", "creak"}}}};
        world.doors = {{"Gate", {{1, 0}}, true, {}, 2, {{"key", "red"}}}};
        NavMap map = *NavMap::bake(world);
        world.zones = {{"Camp", "safe", {{0, 0}, {2, 1, 1}}, {{"owner", "Blue"}}}};
        world.patrols = {{"Round", {{0, 0}, {2, 0, 1}}, true}};
        QVERIFY(map.apply(std::vector<Change>{change::Zones{world.zones}, change::Patrols{world.patrols}}));
        QVERIFY(map.world() == world);
        QVERIFY(*decodeNav(*encodeNav(map.copyWorld())) == world);
    }

    void oneBadChangeCancelsThemAll() {
        const World world = openWorld(4, 4);
        NavMap map = *NavMap::bake(world);
        const std::vector<Change> bad{change::wall({0, 0, 1}, true),
                                      change::Walls{{{1, 1, 0, 1}, {1}}},
                                      change::Zones{{{"Far", "", {{9, 9}}}}},
                                      change::Patrols{{{"Twice", {}}, {"Twice", {}}}},
                                      change::Walls{{{0, 0, 2, 2}, {1, 1}}},
                                      change::Terrain{{{0, 0, 1, 1}, {1}}},
                                      change::layerValue(0, {0, 0}, 1),
                                      change::CellCost{{0, 0}, -1},
                                      change::CellCost{{0, 0}, std::nan("")},
                                      change::TerrainCost{0, -kImpassable},
                                      change::TerrainCost{0, 1, 1},
                                      change::DoorState{0, true},
                                      change::Links{{{"Far", {0, 0}, {9, 9}}}}};
        for (const Change& change : bad) {
            QVERIFY(!map.apply(std::vector<Change>{change::wall({1, 1}, true), change}));
            QVERIFY(map.world() == world);
        }
        QCOMPARE(map.revision(), 0U);
    }
};

WAYPAINT_TEST(ChangesTest)
#include "changes_test.moc"
