#include "formats/drawn_map.h"
#include "formats/git_merge.h"
#include "formats/two_world_designers.h"
#include "level/resize.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

/// Work follows each map of a world as the maps are moved, renamed, resized, added and removed.
class WorldReimportTest : public QObject {
    Q_OBJECT

    struct Strip {
        QByteArray name;
        int column;
        QString picture;
        QByteArray objects = {};
    };

    QString writeWorld(const std::vector<Strip>& strips) const {
        QByteArrayList entries;
        for (const Strip& strip : strips) {
            QByteArray text = DrawnMap(strip.picture).text();
            text.replace("<objectgroup name='Things'>", "<objectgroup name='Things'>" + strip.objects);
            scratch_.write(strip.name + ".tmx", text);
            entries << "{'fileName':'" + strip.name + ".tmx','x':" + QByteArray::number(16 * strip.column) +
                           "}";
        }
        return scratch_.write("land.world", json("{'maps':[" + entries.join(',') + "]}"));
    }

    Level imported(const std::vector<Strip>& strips) const {
        return importLevel(writeWorld(strips), {{{.selection = "Tiles:tile=0", .optional = true},
                                                 {"Tiles:tile=1", Role::Door},
                                                 {"Things", Role::Marker}}})
            .level;
    }

    Level again(const Level& level, const std::vector<Strip>& strips,
                const ReimportAnswers& answers = {}) const {
        writeWorld(strips);
        return reimportLevel(decodeLevel(encodeLevel(level, {}), {}), answers).level;
    }

    QString refusal(const Level& level, const std::vector<Strip>& strips) const {
        return refusalOf([&] { again(level, strips); });
    }

    /// An LDtk project. Each level is 3 x 1 cells, and is given as "iid name x depth cells".
    QString writeProject(const QStringList& levels) const {
        QStringList texts;
        for (const QString& level : levels) {
            const QStringList words = level.split(' ');
            texts << QString(
                         "{'iid':'%1','identifier':'%2','worldX':%3,'worldY':0,'worldDepth':%4,'pxWid':24,"
                         "'pxHei':8,'layerInstances':[{'__cWid':3,'__cHei':1,'__gridSize':8,'__identifier':"
                         "'Walls','__type':'IntGrid','intGridCsv':[%5]}]}")
                         .arg(words[0], words[1], words[2], words[3], words[4]);
        }
        return scratch_.write("game.ldtk",
                              json("{'defaultGridSize':8,'worldLayout':'Free','defs':{},'levels':[" +
                                   texts.join(',').toUtf8() + "]}"));
    }

    Scratch scratch_;

private slots:
    void mapsThatSwapTheirFilesNamesKeepTheirWork() {
        const QByteArray chest = "<object id='1' name='Chest' x='24' y='8'/>";
        Level level = imported({{"a", 0, "#..~", chest}, {"b", 4, "..#~", chest}});
        level.walls.set({2, 0}, 1);
        level.doors.at(0).open = false;
        level.markers.at(0).tag = "prize";
        level.accepted = {{"marker-in-wall", level.markers[0].id, {}, "x"}};
        level.routes.push_back({.name = "Way", .from = Cell{4, 0}, .to = MarkerRef{"Chest"}});
        level = again(level, {{"a", 0, "..#~", chest}, {"b", 4, "#..~", chest}});
        QCOMPARE(pictureOf(level.walls), "..#.#.#.");
        QVERIFY(
            (level.doors.size() == 2 && !level.doors[0].open && level.doors[0].cells.at(0) == Cell{7, 0}));
        QVERIFY(
            (level.markers.size() == 2 && level.markers[0].tag == "prize" && level.markers[0].cell.x == 5));
        QCOMPARE(level.accepted.at(0).subject, level.markers[0].id);
        QCOMPARE(sourceProblem(*level.source), "");
        QVERIFY((level.routes[0].from == Endpoint(Cell{0, 0}) &&
                 cellOfEndpoint(level, level.routes[0].to) == Cell{5, 0}));
    }

    void largeMapsAreToldApartThoughEditedAsTheySwap() {
        const QString dense = QString("#.#..").repeated(300);
        const QString sparse = QString("#....").repeated(300);
        Level level = imported({{"a", 0, dense}, {"b", 1500, sparse}});
        level.markers.push_back({"Own", "", {1, 0}, newId()});
        level = again(level, {{"a", 0, '.' + sparse.mid(1)}, {"b", 1500, '.' + dense.mid(1)}});
        QCOMPARE(level.markers.at(0).cell.x, 1501);
    }

    void aCopyIsNotTakenForItsOriginal() {
        Level level = imported({{"a", 0, "##.#."}});
        level.walls.set({4, 0}, 1);
        QCOMPARE(pictureOf(again(level, {{"a", 0, "##..."}, {"copy", 5, "##.#."}}).walls), "##..###.#.");
        const std::vector<Strip> unclear{{"a", 0, "..#.."}, {"copy", 5, "##.#."}};
        VERIFY_HOLDS(refusal(level, unclear), "Its map 'a' is gone, or cannot be recognised");
        QCOMPARE(pictureOf(again(level, unclear, {.renamedMaps = {{"a", "a"}}}).walls), "..#.###.#.");
    }

    void aRemovedMapTakesNoWorkUnasked() {
        Level level = imported({{"a", 0, "#.."}, {"b", 3, ".#."}});
        QCOMPARE(pictureOf(again(level, {{"a", 0, "#.."}}).walls), "#..");
        level.markers.push_back({"Own", "", {5, 0}, newId()});
        level.routes.push_back({.name = "Way", .from = Cell{3, 0}, .to = MarkerRef{"Own"}});
        VERIFY_HOLDS(refusal(level, {{"a", 0, "#.."}}), "At 3,0: Its map 'b' is gone");
        level = again(level, {{"a", 3, "#.."}}, {.discardStranded = true});
        QVERIFY(level.markers.empty() && level.grid.width == 3);
        QVERIFY(!cellOfEndpoint(level, level.routes.at(0).from) &&
                !cellOfEndpoint(level, level.routes[0].to));
    }

    void workBetweenMapsStaysUnlessAMapMovesOntoIt() {
        Level level = imported({{"a", 0, "#..."}, {"b", 6, ".#"}});
        level.addLayer("Noise", 1).painted.fill(level.grid.bounds(), 1);
        QCOMPARE(pictureOf(again(level, {{"a", 0, "#..."}, {"b", 4, ".#"}}).layers.at(0).painted), "######");
        level.walls.set({5, 0}, 0);
        VERIFY_HOLDS(refusal(level, {{"a", 0, "#..."}, {"b", 4, ".#"}}), "At 5,0: It lies outside the maps");
        level = again(level, {{"a", 0, "#..."}, {"b", -2, ".#"}});
        QCOMPARE(pictureOf(level.walls), ".##...#.");
        QCOMPARE(pictureOf(again(level, {{"a", 0, "#..."}, {"b", 7, ".#"}}).walls), "###...#.#.#");
    }

    void workWithTwoPlacesOrNoneIsRefused() {
        const Level joined = imported({{"a", 0, "#..#."}, {"b", 5, ".#."}});
        Level level = joined;
        setThinWall(level, {{4, 0}, navlib::Direction::East});
        VERIFY_HOLDS(refusal(level, {{"a", 0, "#..#."}, {"b", 6, ".#."}}), "between maps that have parted");
        QCOMPARE(countThinWalls(again(level, {{"a", 9, "#..#."}, {"b", 14, ".#."}})), 1U);
        level = joined;
        level.walls.set({4, 0}, 1);
        VERIFY_HOLDS(refusal(level, {{"a", 0, "#..#"}, {"b", 4, ".#."}}), "'a' has shrunk");
        level = imported({{"a", 0, "#...."}, {"b", 4, ".#."}});
        level.walls.set({4, 0}, 1);
        VERIFY_HOLDS(refusal(level, {{"a", 0, "#...."}, {"b", 5, ".#."}}), "on both 'a' and 'b'");
    }

    void aCroppedLevelKeepsItsFrame() {
        const QByteArray chest = "<object id='1' name='Chest' x='8' y='8'/>";
        Level level = imported({{"a", 0, "#..."}, {"b", 4, "#.."}, {"c", 7, ".##", chest}});
        resizeLevel(level, {0, 0, 7, 1});
        const std::vector<Strip> swapped{{"a", 0, "#..."}, {"b", 7, "#.."}, {"c", 4, ".##", chest}};
        const Level result = again(level, swapped);
        QCOMPARE(pictureOf(result.walls), "#....##");
        QVERIFY((result.markers.at(0).cell == Cell{4, 0}));
        level.walls.set({5, 0}, 1);
        VERIFY_HOLDS(refusal(level, swapped), "out of the frame");
    }

    void anOwnFloorMovesWithTheMapsUnderIt() {
        Level level = imported({{"a", 0, "#..."}, {"b", 4, ".#"}});
        insertFloor(level, 1);
        level.walls.set({5, 0, 1}, 1);
        QCOMPARE(pictureOf(again(level, {{"a", 0, "#..."}, {"b", -2, ".#"}}).walls.floor(1)), ".#....");
    }

    void groupsOfOneNameAreOneFloor() {
        // Each group is one wall, in the column of its place among the map's groups.
        const auto writeMap = [&](const QString& file, const QByteArrayList& groups) {
            QByteArray layers = groups.isEmpty() ? csvLayer("Walls", "0,0,0") : "";
            for (int place = 0; const QByteArray& group : groups)
                layers += "<group name='" + group + "'>" +
                          csvLayer("Walls", place++ == 0 ? "1,0,0" : "0,1,0") + "</group>";
            scratch_.write(file,
                           tmx(tileset() + layers, "width='3' height='1' tilewidth='16' tileheight='16'"));
        };
        const auto floorsOf = [](const Level& level) {
            QStringList floors;
            for (int floor = 0; floor < level.grid.floors; ++floor)
                floors << QString::fromStdString(floorName(level, floor)) + ' ' +
                              pictureOf(level.walls.floor(floor));
            return floors.join(", ");
        };
        const QString path = writeWorld({{"hut", 0, "..."}, {"inn", 3, "..."}, {"road", 6, "..."}});
        writeMap("hut.tmx", {"Ground"});
        writeMap("inn.tmx", {"Ground", "Attic"});
        writeMap("road.tmx", {});
        Level level = importLevel(path, {.rules = {{"Walls"}}, .floors = true}).level;
        QCOMPARE(floorsOf(level), "Ground #..#....., Attic ###.#.###");
        level.markers = {{"Bed", "", {2, 0}, newId()}, {"Cart", "", {7, 0}, newId()}};

        writeMap("hut.tmx", {"Cellar", "Ground"});
        level = reimportLevel(level, {.mapShifts = {{"hut", {}}}}).level;
        QCOMPARE(floorsOf(level), "Cellar #..######, Ground .#.#....., Attic ###.#.###");
        QVERIFY((level.markers.at(0).cell == Cell{2, 0, 1} && level.markers.at(1).cell == Cell{7, 0, 1}));
    }

    void ldtkLevelsAreKnownByTheirIds() {
        Level level =
            importLevel(writeProject({"i A 0 0 0,0,0", "j B 24 0 0,0,0"}), {{{"Walls"}}, "*"}).level;
        level.walls.set({4, 0}, 1);
        level.links.push_back({"Way", {0, 0}, {5, 0}});
        writeProject({"i B 0 0 0,0,0", "j A 0 1 1,0,0"});
        const Level stacked = reimportLevel(level).level;
        QCOMPARE(pictureOf(stacked.walls.floor(0)) + ' ' + pictureOf(stacked.walls.floor(1)), "... ##.");
        QVERIFY((stacked.links.at(0).to == Cell{2, 0, 1}));
        level.zones.push_back({.name = "Both", .cells = Region(Rect{2, 0, 2, 1})});
        VERIFY_HOLDS(refusalOf([&] { reimportLevel(level); }), "The zone 'Both' would lie on several floors");
    }

    void workStaysOnALevelThatBecomesItsWorld() {
        Level level =
            importLevel(writeProject({"i A 0 0 0,0,0", "j B 24 0 0,0,0"}), {{{"Walls"}}, "B"}).level;
        level.walls.set({1, 0}, 1);
        const Imported world =
            importLevel(writeProject({"i B 0 0 0,0,0", "j A 24 0 0,0,0"}), {{{"Walls"}}, "*"});
        QCOMPARE(pictureOf(mergeImport(level, world).level.walls), "....#.");
    }

    void oneLdtkLevelIsFollowedAsLevelsAreRenumbered() {
        const QString path = writeProject({"i L0 0 0 0,0,0", "j L1 24 0 1,0,0", "k L2 48 0 0,0,1"});
        Level level = importLevel(path, {{{"Walls"}}, "L1"}).level;
        level.walls.set({1, 0}, 1);
        level = decodeLevel(encodeLevel(level, {}), {});

        writeProject({"j L0 24 0 1,0,0", "k L1 48 0 0,0,1"});
        const Imported followed = reimportLevel(level);
        QCOMPARE(pictureOf(followed.level.walls), "##.");
        VERIFY_HOLDS(followed.notes.join('\n'), "The map 'L1' is now 'L0'.");
        VERIFY_HOLDS(refusalOf([&] { mergeImport(level, importLevel(path, {{{"Walls"}}, "L1"})); }),
                     "has no place in");

        writeProject({"k L1 24 0 1,0,1"});
        VERIFY_HOLDS(refusalOf([&] { reimportLevel(level); }), "has been deleted");
        const Level replaced = reimportLevel(level, {.renamedMaps = {{"L1", "L1"}}}).level;
        QCOMPARE(pictureOf(replaced.walls), "###");
        QCOMPARE(replaced.source->mapping.levelId, "k");
    }

    void whatAnotherBranchAddsFollowsItsMap() {
        if (!hasGit())
            QSKIP("git is not installed");
        const Level base = imported({{"a", 0, "#..."}, {"b", 4, ".#"}, {"c", 6, "#."}});
        Level moved = again(base, {{"a", 0, "#..."}, {"b", 8, ".#"}, {"c", 6, "#."}});
        moved = again(moved, {{"a", 0, "#..."}, {"b", -2, ".#"}});
        Level added = base;
        added.links.push_back({.name = "Way", .from = {1, 0}, .to = {4, 0}, .id = "x.1"});
        const Link link = mergedByGit(base, moved, added).value().links.at(0);
        QVERIFY((link.from == Cell{3, 0} && link.to == Cell{0, 0}));
        added.links[0].to = {7, 0};
        VERIFY_HOLDS(refusalOf([&] { mergedByGit(base, moved, added); }), "'Way' was placed on one branch");
    }

    void randomRearrangementsLoseAndMisplaceNoWork() {
        if (!hasGit())
            QSKIP("git is not installed");
        const int trials = trialCount(40);
        int asked = 0;
        int merges = 0;
        for (int seed = 0; seed < trials; ++seed) {
            const Scratch folder;
            TwoWorldDesigners designers(static_cast<unsigned>(seed));
            Level level = importLevel(designers.write(folder), TwoWorldDesigners::mapping()).level;
            for (int round = 0; round < 3; ++round) {
                designers.editLevel(level);
                const Level base = level;
                const ReimportAnswers truth = designers.editWorld();
                designers.write(folder);
                try {
                    level = reimportLevel(base).level;
                } catch (const UserError&) {
                    ++asked;
                    level = reimportLevel(base, truth).level;
                }
                QString error = designers.firstError(level);
                QVERIFY2(error.isEmpty(),
                         qPrintable(QString("seed %1, round %2: ").arg(seed).arg(round) + error));
                QVERIFY(decodeLevel(encodeLevel(level, {}), {}) == level &&
                        reimportLevel(level).level == level);

                TwoWorldDesigners other = designers;
                Level branch = base;
                other.editBranch(branch);
                std::optional<Level> merged;
                refusalOf([&] { merged = mergedByGit(base, level, branch); });
                merges += merged ? 1 : 0;
                error = merged ? other.firstError(*merged) : "";
                QVERIFY2(error.isEmpty(), qPrintable(QString("seed %1, merged: ").arg(seed) + error));
            }
        }
        qInfo("of %d re-imports, %d asked and %d merged with a branch", 3 * trials, asked, merges);
        QVERIFY(asked < trials && merges > trials);
    }
};

WAYPAINT_TEST(WorldReimportTest)
#include "world_reimport_test.moc"
