#include "formats/import.h"
#include "formats/level_file.h"
#include "formats/level_file/row_text.h"
#include "level/parts.h"
#include "support/full_level.h"
#include "support/scratch.h"
#include "support/test.h"

#include <random>

using namespace waypaint;
using namespace testing;

class LevelFileTest : public QObject {
    Q_OBJECT

private slots:
    void keepsEveryPart() {
        const Scratch scratch;
        Level level = fullLevel();
        level.metric = navlib::Metric::Classic;
        level.shift = {-3, 2};
        level.costs.set({2, 2}, 0.1 + 0.2);
        level.links[0].bothWays = true;
        level.doors[0].id = newId();
        for (const Part::Kind kind :
             {Part::Kind::Terrain, Part::Kind::Layer, Part::Kind::Profile, Part::Kind::Marker})
            renamePart(level, {kind, 0}, "Renamed");
        level.reference = {scratch.path("art/plan.png").toStdString(), {0.5, -1}, {8, 5}, {true, false, 0.3}};
        saveLevel(level, scratch.path("a.waylevel"));
        QVERIFY(loadLevel(scratch.path("a.waylevel")) == level);
        VERIFY_HOLDS(scratch.read("a.waylevel"), "\"path\": \"art/plan.png\"");
    }

    void aNameMayLookLikeJson() {
        Level level = fullLevel();
        const auto escaped = [](QByteArray text) {
            return text.replace('Q', '"').replace('/', '\\').toStdString();
        };
        level.markers.push_back({escaped("Q, QnameQ: {/"), escaped("/Q}, QcellQ://"), {1, 1}});
        QVERIFY(decodeLevel(encodeLevel(level, {}), {}) == level);
    }

    void keepsADoorWithNoCells() {
        Level level = fullLevel();
        level.doors.front().cells.clear();
        level.doors.front().edges.clear();
        QVERIFY(decodeLevel(encodeLevel(level, {}), {}) == level);
    }

    void refusesToSaveTooManyRoutes() {
        Level level;
        level.routes.resize(navlib::kMaxObjects + 1);
        VERIFY_HOLDS(refusalOf([&] { encodeLevel(level, {}); }), "65536 routes are more than the limit");
    }

    void keepsTheSource() {
        const Scratch scratch;
        const Mapping mapping{
            .rules = {{"Grid:value=1"}, {"Grid:value=2", Role::Terrain, "Sea", navlib::kImpassable}},
            .cover = 40,
            .size = 2};
        const Level level = importLevel(scratch.write("in/grid.csv", "0,1\n2,0\n"), mapping).level;
        saveLevel(level, scratch.path("a.waylevel"));
        QVERIFY(loadLevel(scratch.path("a.waylevel")) == level);
        VERIFY_HOLDS(scratch.read("a.waylevel"), "\"path\": \"in/grid.csv\"");
    }

    void aPaintedCellChangesOneLine() {
        Level blank(300, 4);
        blank.addLayer("Noise", 1);
        const QByteArrayList before = encodeLevel(blank, {}).split('\n');
        for (int plane = 0; plane < 3; ++plane) {
            Level level = blank;
            std::array{&level.walls, &level.exits, &level.layers[0].painted}[plane]->set({7, 3}, 1);
            const QByteArrayList after = encodeLevel(level, {}).split('\n');
            QCOMPARE(after.size(), before.size());
            QCOMPARE(std::transform_reduce(after.begin(), after.end(), before.begin(), 0, std::plus(),
                                           std::not_equal_to()),
                     1);
        }
    }

    void anyRowSurvives() {
        QVERIFY(rc::check([](unsigned seed, bool mask) {
            std::vector<std::uint8_t> row(*rc::gen::element<std::size_t>(1, 7, 256, 257, 3001, 8192));
            const unsigned runLength = *rc::gen::element(1U, 3U, 500U);
            std::mt19937 random(seed);
            std::uint8_t value = 0;
            for (std::uint8_t& cell : row)
                cell = value = random() % runLength == 0 ? random() % (mask ? 2 : 256) : value;
            const RowKind kind = mask ? RowKind::Mask : RowKind::Bytes;
            QByteArray text;
            appendRowText(text, row, kind);
            RC_ASSERT(text.size() <= std::max<qsizetype>(1024, std::ssize(row) * 4 / (mask ? 24 : 3) + 4));
            std::vector<std::uint8_t> back(row.size());
            RC_ASSERT(parseRowText(text, back, kind));
            RC_ASSERT(back == row);
        }));
    }

    void refusesDamage_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        QTest::newRow("newer") << "\"version\": 2" << "\"version\": 3" << "newer Waypaint";
        QTest::newRow("other format") << "waypaint-level" << "other" << "is not a Waypaint level";
        QTest::newRow("too large") << "\"width\": 8" << "\"width\": 9000" << "limit of 8192";
        QTest::newRow("short row") << "\"...#....\"" << "\"...#...\"" << "walls 0: is not a row of 8 cells";
        // NOLINTBEGIN(modernize-raw-string-literal): moc loses its way in a raw string with an odd quote
        QTest::newRow("long run") << "\"0*8\", \"Mud" << "\"0*99999999999\", \"Mud"
                                  << "terrain 3[0]: is not a row";
        QTest::newRow("no such terrain") << "\"0*8\", \"Mud" << "\"1*8\", \"Mud" << "above 0";
        // NOLINTEND(modernize-raw-string-literal)
        QTest::newRow("deleted terrain") << "\"Mud\"]" << "\"Bog\"]" << "there is no terrain 'Bog'";
        QTest::newRow("repeated id") << R"("id": "Far")" << R"("id": "Near")"
                                     << "two parts have the id 'Near'";
        QTest::newRow("unknown kind") << "\"door\"" << "\"gate\"" << "kind: must be one of";
        QTest::newRow("row of another size")
            << "\"walls 2\"" << "\"walls 2 shift 1,0\"" << "walls 2: is missing";
        QTest::newRow("too many objects")
            << "\"objects\": [" << "\"objects\": [" + QString("0,").repeated(400000)
            << "more than the limit of 393210";
        QTest::newRow("repeated list")
            << "\"width\"" << "\"objects\": [],\n\"width\"" << "the key 'objects' is on line 4 too";
        QTest::newRow("repeated inner key")
            << "{\"Sunlight\": 8}" << R"({"Sunlight": 8, "Sunlight": 2})" << "the key 'Sunlight'";
        QTest::newRow("nested") << "\"objects\": [" << "\"objects\": " + QString(2000, '[')
                                << "deeper than the limit of 1024";
        QTest::newRow("missing row") << R"("walls 1":  "........",)" << "" << "has 4 rows";
        QTest::newRow("unknown name") << "{\"Sunlight\": 8}" << "{\"Moon\": 8}" << "no layer 'Moon'";
        QTest::newRow("misspelt key") << "\"turnCost\"" << "\"turncost\"" << "turncost: no such key";
        QTest::newRow("outside") << "[0, 1]" << "[0, 99]" << "marker 'Start' at 0,99 lies outside";
        QTest::newRow("conflict") << "\n  \"width\"" << "\n<<<<<<< HEAD\n\"width\""
                                  << "line 4: a merge conflict";
    }

    void refusesDamage() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        const QByteArray bytes = encodeLevel(fullLevel(), {}).replace(from.toUtf8(), to.toUtf8());
        const QString refusal = refusalOf([&] { decodeLevel(bytes, "a.waylevel"); });
        VERIFY_HOLDS(refusal, "a.waylevel: ");
        VERIFY_HOLDS(refusal, message);
    }

    void refusesEveryCutOffFile() {
        const QByteArray bytes = encodeLevel(fullLevel(), {});
        for (qsizetype size = 0; size < bytes.size() - 1; size += 7)
            VERIFY_HOLDS(refusalOf([&] { decodeLevel(bytes.first(size), "a"); }), "a: ");
    }

    void aFailedSaveLeavesTheOldFile() {
        const Scratch scratch;
        Level level = fullLevel();
        level.layers[1].name = level.layers[0].name;
        VERIFY_HOLDS(refusalOf([&] { saveLevel(level, scratch.write("a.waylevel", "old")); }), "two layers");
        QCOMPARE(scratch.read("a.waylevel"), "old");
        VERIFY_HOLDS(refusalOf([&] { saveLevel(fullLevel(), scratch.path("none/a.waylevel")); }),
                     "cannot be written");
    }
};

WAYPAINT_TEST(LevelFileTest)
#include "level_file_test.moc"
