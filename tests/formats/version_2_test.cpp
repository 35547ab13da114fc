#include "formats/level_file.h"
#include "formats/level_file/parts.h"
#include "formats/reimport.h"
#include "level/floors.h"
#include "support/scratch.h"
#include "support/test.h"

#include <navlib/nav_file.h>

#include <QRegularExpression>

using namespace waypaint;
using namespace testing;

/// What the fixtures of version 2 hold. Once a release has written that version, they never change.
class Version2Test : public QObject {
    Q_OBJECT

    using Direction = navlib::Direction;

    static QString fixture(const QString& name) {
        return absolutePath(WAYPAINT_SOURCE_DIR "/tests/fixtures/v2/" + name);
    }
    static Level level(const QString& stem) { return loadLevel(fixture(stem + ".waylevel")); }

    static QString textOf(const QString& folder, const QString& pattern) {
        QString text;
        for (const QFileInfo& file : QDir(folder).entryInfoList({pattern}))
            text += QString::fromUtf8(readFile(file.filePath()));
        return text;
    }

private slots:
    void theyUseEveryKey() {
        // The reader refuses any key that `allowOnly` does not list, so the writer can have no other.
        const QString reader = textOf(WAYPAINT_SOURCE_DIR "/app/formats/level_file", "*_json.cpp");
        QStringList keys;
        for (const char* key : kObjectKeys)
            keys << QString("\"%1\"").arg(key);
        for (const auto& list : QRegularExpression(R"(allowOnly\(\s*\{([^}]*)\})").globalMatch(reader))
            keys << list.captured(1).split(QRegularExpression(R"([\s,]+)"), Qt::SkipEmptyParts);
        QCOMPARE_GT(keys.size(), 100);
        keys.removeAll(R"("corrected")"); // Version 1 only.
        const QString fixtures = textOf(fixture(""), "*.waylevel");
        keys.removeIf([&](const QString& key) { return fixtures.contains(key + ':'); });
        QCOMPARE(keys.join(' '), "");
    }

    void savingLosesNothing() {
        for (const char* stem : {"keep", "hive", "strip", "tower", "town"})
            QVERIFY2(decodeLevel(encodeLevel(level(stem), {}), {}) == level(stem), stem);
    }

    void settingsAndPlanes() {
        const Level keep = level("keep");
        const navlib::Grid grid{
            8, 5, {32, 16}, {-100, 50}, 2, navlib::Shape::Square, navlib::Projection::Isometric, true};
        QVERIFY((keep.grid == grid && keep.shift == Cell{2, 1}));
        QVERIFY(keep.metric == navlib::Metric::Custom && keep.diagonal == 1.5);
        QVERIFY(keep.pay == navlib::Pay::Entering);
        QVERIFY(floorName(keep, 0) == "Yard" && floorName(keep, 1) == "Loft é" && floorId(keep, 1) == "loft");
        QVERIFY(keep.wallsView.locked && keep.terrainView.opacity == 0.5 && !keep.objectsView.visible);
        QVERIFY(
            (keep.reference ==
             ReferenceImage{fixture("sketch.png").toStdString(), {-1, 0.5}, {10, 6}, {true, true, 0.75}}));
        QCOMPARE(pictureOf(keep.walls), "...#..../......../...#..../...#..../........");
        QCOMPARE(pictureOf(keep.walls.floor(1)), "......../...###../.....###/......##/........");
        QCOMPARE(pictureOf(keep.terrain, 0), "......../......../......2./11111111/........");
        QCOMPARE(pictureOf(keep.thinWalls, 0), "......../.....4../......../......../1.......");
        QCOMPARE(pictureOf(keep.thinWalls.floor(1), 0), "......../......../......../......../......1.");
        QCOMPARE(pictureOf(keep.exits, 0), "......../......../.4....../......../........");
        QVERIFY(keep.costs.countNonZero() == 1 && keep.costs.at({7, 4}) == 2.75);
    }

    void terrainsLayersAndProfiles() {
        const Level keep = level("keep");
        QVERIFY((keep.terrains ==
                 std::vector<TerrainType>{{"Ground"}, {"Bog", 0x8A6A4A, 2.5, "Mud"}, {"Pond", 0x5B9BD5}}));
        const CostLayer& danger = keep.layers.at(0);
        QVERIFY(danger.name == "Danger" && danger.colour == 0xFF0000 && danger.weight == 4);
        QVERIFY(danger.painted.countNonZero() == 4 && danger.painted.at({5, 1}) == 51);
        const CostLayer& light = keep.layers.at(1);
        QVERIFY((light.sun == Sun{90, 1} && light.view == LayerView{false, true, 0.25}));
        QVERIFY(light.painted.at({0, 0}) == 17 && light.corrected.at({0, 0}) == 1);
        const CostLayer& seen = keep.layers.at(2);
        QVERIFY(seen.sight && seen.painted.at({2, 4}) == 102 && seen.corrected.countNonZero() == 1);
        using navlib::Corners;
        using navlib::Moves;
        const std::vector<navlib::Profile> profiles{
            {"Thief", 1, Moves::Eight, Corners::Never, 0, {{2, navlib::kImpassable}}, {{2, 10}}},
            {"Vampire", 1, Moves::Eight, Corners::OneOpen, 0, {{1, 4}}, {{1, 8}}},
            {"Cart", 2, Moves::Four, Corners::Always, 1, {}, {}, 3, 2}};
        QVERIFY(std::vector<navlib::Profile>(keep.profiles.begin(), keep.profiles.end()) == profiles);
    }

    void objects() {
        const Level keep = level("keep");
        const std::vector<Marker> markers{
            {"Start", "spawn", {0, 1}, "k3j2h9x1.4"},
            {"Chest", "loot", {7, 0, 1}, {}, {{"gold", "12"}, {"note", "a \"b\"\né"}}},
            {"Camera", "", {0, 4, 1}, {}, {}, Vision{"Seen", 2, 10, 270}},
            {"Button", "", {3, 0}}};
        QVERIFY(keep.markers == markers);
        const std::vector<Link> links{
            {"Up", {0, 0}, {0, 0, 1}, 2, ~0b100U, true, "Down", {}, {{"sound", "creak"}}},
            {"Bat", {2, 0}, {7, 0}, 0.5, 0b010}};
        QVERIFY(keep.links == links);
        const std::vector<Door> doors{
            {.name = "Gate", .cells = {{3, 1}}, .open = false, .properties = {{"key", "red"}}},
            {.name = "Hatch", .cells = {{6, 4, 1}}, .edges = {{{5, 0, 1}, Direction::East}}, .profiles = 1}};
        QVERIFY(keep.doors == doors);
        const std::vector<Zone> zones{
            {"Shed", "indoors", Region(Rect{4, 4, 2, 1}), 0, 0x112233, {}, {}, true},
            {"Vault", "secret", Region(Rect{6, 0, 2, 2}), 1, 0x4FB6A8, {}, {{"owner", "Blue"}}}};
        QVERIFY(keep.zones == zones);
        const std::vector<AcceptedProblem> accepted{{"marker-in-wall", "Button"},
                                                    {"sealed-area", {}, Cell{7, 4, 1}}};
        QVERIFY(keep.accepted == accepted);
    }

    void routes() {
        using Kind = Assertion::Kind;
        const std::vector<Route> expected{{.name = "Raid",
                                           .from = MarkerRef{"Start"},
                                           .to = ZoneRef{"Vault"},
                                           .options = {.keys = {"red"}},
                                           .assertions = {{Kind::Reachable},
                                                          {Kind::CostAtMost, "", 9},
                                                          {Kind::CostAtLeast, "", 9},
                                                          {Kind::LayerAtMost, "Seen"},
                                                          {Kind::Passes, "Chest", 1},
                                                          {Kind::Avoids, "Camera", 2},
                                                          {Kind::CostNear, "Wave", 50},
                                                          {Kind::Enters, "Vault"},
                                                          {Kind::StaysOut, "Shed"},
                                                          {Kind::CanAvoid, "Seen"}}},
                                          {.name = "Wave",
                                           .from = TagRef{"spawn", true},
                                           .to = TagRef{"loot"},
                                           .wave = Wave{3, 0.25, 0.5, 2, true, 90}},
                                          {.name = "Round",
                                           .profile = 1,
                                           .from = Cell{2, 3, 1},
                                           .to = Cell{4, 4, 1},
                                           .via = {Cell{4, 3, 1}},
                                           .looped = true,
                                           .exported = true,
                                           .vision = Vision{"Seen", 0, 90}},
                                          {.name = "Shut out",
                                           .profile = 2,
                                           .from = Cell{0, 0},
                                           .to = Cell{5, 0},
                                           .options = {1,
                                                       Direction::East,
                                                       Direction::South,
                                                       true,
                                                       true,
                                                       navlib::Heuristic::Zero,
                                                       {{"Gate", true}, {"Hatch", false}}},
                                           .assertions = {{Kind::Unreachable}}}};
        QVERIFY(level("keep").routes == expected);
    }

    void hexagons() {
        const Level hive = level("hive");
        QVERIFY(hive.grid.shape == navlib::Shape::FlatEven && hive.grid.hexSide == 0.25);
        QCOMPARE(pictureOf(hive.thinWalls, 0), "6..../...../...../.....");
        QVERIFY((hive.doors.at(0).edges == std::vector<Edge>{{{4, 2}, Direction::South}}));
    }

    void countedAndPackedRows() {
        const Level strip = level("strip");
        QCOMPARE(pictureOf(strip.walls),
                 QString(300, '.') + "##" + QString(798, '.') + '/' + QString(".#").repeated(550));
        for (int x = 0; x < 1100; ++x) {
            QCOMPARE(strip.costs.at({x, 0}), x < 300 ? 1 + x / 4.0 : 0);
            QCOMPARE(strip.layers.at(0).painted.at({x, 1}), x * 7 % 256);
        }
    }

    void theLinkToASource() {
        const Level tower = level("tower");
        const Source& source = tower.source.value();
        const Mapping mapping{.rules = {{"Grid:value=1"},
                                        {.selection = "Grid:value=9", .optional = true},
                                        {"Grid:value=2", Role::Terrain, "Moat", navlib::kImpassable},
                                        {"Things", Role::Marker}},
                              .level = "Hall",
                              .levelId = "a1",
                              .floors = true,
                              .yUp = true,
                              .cover = 50,
                              .costImage = CostImage{fixture("tower.pgm").toStdString(), 2, 7},
                              .scenario = fixture("tower.scen").toStdString(),
                              .maxRoutes = 1,
                              .diagonal = 1.25};
        QVERIFY(source.path == fixture("tower.ldtk").toStdString() && source.mapping == mapping);
        QVERIFY((source.worldPosition == navlib::Point{80, -16}));
        QCOMPARE(pictureOf(tower.walls) + ' ' + pictureOf(tower.walls.floor(1)), ".#./... #../...");
        QCOMPARE(tower.markers.at(0).id, "source:s1");
        QCOMPARE(sourceProblem(source), "");
        QVERIFY(!hasOwnWork(tower));
    }

    void theMapsOfAWorld() {
        const std::vector<PlacedMap> depths{{"Hall", "a1", {0, 0, 3, 2}, 0, 1, {80, -16}},
                                            {"Roof", "b2", {0, 0, 3, 2}, 1, 1, {80, -16}}};
        QVERIFY(level("tower").source.value().maps == depths);
        const Source town = level("town").source.value();
        const std::vector<PlacedMap> maps{{.name = "field", .area = {0, 0, 3, 2}, .infinite = true},
                                          {"inn", "", {0, 2, 3, 2}, 0, 2, {0, 32}, false, "tavern"}};
        QVERIFY(town.maps == maps);
        const std::vector<MappingRule> rules{{"Walls"},
                                             {"Hole", Role::Open},
                                             {"Smoke", Role::Cost, "Smoke", 2},
                                             {"Crops:property=weight", Role::CellCost},
                                             {"Things:class=Person", Role::Marker},
                                             {"Things:class=Door", Role::Door},
                                             {"Things:class=Room", Role::Zone},
                                             {"Slide", Role::OneWay, "east"},
                                             {"Things:class=Portal", Role::Link},
                                             {"Things:class=Patrol", Role::Patrol},
                                             {"Art", Role::Ignore}};
        QVERIFY(town.mapping.rules == rules);
        QCOMPARE(sourceProblem(town), "");
    }

    /// The shed was removed, and the tavern took its place as the inn. Meanwhile a branch added the guest.
    void aRearrangedWorld() {
        const Level town = level("town");
        const Id bar = "source:group:bar";
        const Id attic = "source:group:attic";
        const std::vector<MapMove> moves{
            {{3, 0, 3, 2}, bar, {-3, 2}, bar}, {{3, 0, 3, 2}, attic, {-3, 2}, attic}, {{0, 2, 3, 2}, bar}};
        QVERIFY(town.rearrangements == std::vector<std::vector<MapMove>>{moves});
        QCOMPARE(pictureOf(town.walls), ".../..#/.#./...");
        const auto cellOf = [&](const char* name) {
            return town.markers.at(static_cast<std::size_t>(navlib::indexOfName(town.markers, name))).cell;
        };
        QVERIFY((cellOf("Host") == Cell{0, 2} && cellOf("Guest") == Cell{2, 3}));
    }

    /// No level gives these. A game that saves its changed map does.
    void whatOnlyANavHolds() {
        constexpr double kNever = navlib::kImpassable;
        const navlib::World world{.grid = {.width = 3, .height = 1, .floors = 2},
                                  .terrains = {{"Ground", 1}, {"Lava", kNever}},
                                  .links = {{"Broken", {0, 0}, {0, 0, 1}, kNever}},
                                  .fixedCosts = {2, 2, 0.5, kNever, 2, 0},
                                  .zones = {{"Shaft", "", {{1, 0}, {1, 0, 1}}}},
                                  .patrols = {{"Climb", {{0, 0}, {2, 0, 1}}}}};
        QVERIFY(*navlib::readNav(fixture("changed.nav").toStdU16String()) == world);
        // Where few cells have a fixed cost, those are listed.
        navlib::World pitted{.grid = {.width = 9, .height = 1, .floors = 2},
                             .fixedCosts = std::vector(18, 0.0)};
        pitted.fixedCosts[3] = 4.5;
        pitted.fixedCosts[10] = kNever;
        QVERIFY(*navlib::readNav(fixture("pitted.nav").toStdU16String()) == pitted);
    }
};

WAYPAINT_TEST(Version2Test)
#include "version_2_test.moc"
