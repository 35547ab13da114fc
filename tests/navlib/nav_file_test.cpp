#include "helpers.h"

#include <QTemporaryDir>
#include <QtEndian>

#include <fstream>

using namespace testing;

namespace {

bool mentions(const Result<World>& result, const char* words) {
    return !result && result.error().message.find(words) != std::string::npos;
}

void mendChecksum(std::vector<std::byte>& bytes) {
    const std::uint64_t hash = hashBytes(std::span(bytes).first(bytes.size() - 8));
    for (std::size_t i = 0; i < 8; ++i)
        bytes[bytes.size() - 8 + i] = static_cast<std::byte>(hash >> (8 * i));
}

/// The root table's first field, found as any FlatBuffers reader finds it.
int versionOf(const std::vector<std::byte>& bytes) {
    const auto at = [&](int offset) { return qFromLittleEndian<qint32>(&bytes.at(offset)); };
    const int table = 4 + at(4);
    return at(table + (at(table - at(table) + 4) & 0xFFFF));
}

} // namespace

class NavFileTest : public QObject {
    Q_OBJECT

private slots:
    void keepsPlacementAndConvertsPositions() {
        const World world{.grid = {7, 3, {16, 8}, {-100, 50}}, .sourceHash = 0xFEEDFACECAFEBEEF};
        const NavMap map = *NavMap::load(*encodeNav(world));
        QVERIFY(map.world() == world);
        const Grid& grid = map.world().grid;
        QVERIFY((grid.centreOf({6, 2}) == Point{4, 70}));
        QVERIFY((grid.cellAt({4, 70}) == Cell{6, 2}));
        QVERIFY((grid.cellAt({-100.5, 50}) == Cell{-1, 0}));
        QVERIFY(!grid.contains(grid.cellAt({std::nan(""), 50})));
        QVERIFY(!grid.contains(grid.cellAt({1e300, 50})));
    }

    void anyWorldSurvivesAndGivesEqualBytes() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(20);
            world.fixedCosts.resize(world.grid.cellCount());
            world.fixedCosts[0] = 2.5;
            const std::vector<std::byte> bytes = *encodeNav(world);
            std::vector<std::byte> shifted(bytes.size() + 1);
            std::ranges::copy(bytes, shifted.begin() + 1);
            const World loaded = *decodeNav(std::span(shifted).subspan(1));
            RC_ASSERT(*encodeNav(loaded) == bytes);
            // A plane of zeros loads as an empty one.
            const auto drop = [](BytePlane& plane) {
                if (std::ranges::count(plane, 0) == std::ssize(plane))
                    plane.clear();
            };
            for (BytePlane* plane : {&world.walls, &world.terrain, &world.exits, &world.thinWalls})
                drop(*plane);
            for (CostLayer& layer : world.layers)
                drop(layer.values);
            RC_ASSERT(loaded == world);
        }));
    }

    void onlyNewFeaturesRaiseTheVersion() {
        const std::vector<std::function<void(World&)>> features{
            [](World& w) { w.grid.floors = 2; },
            [](World& w) { w.grid.shape = Shape::FlatOdd; },
            [](World& w) { w.grid.projection = Projection::Isometric; },
            [](World& w) { w.grid.yUp = true; },
            [](World& w) { w.metric = Metric::Custom; },
            [](World& w) { w.pay = Pay::Entering; },
            [](World& w) { w.profiles[0].wallCost = 1; },
            [](World& w) { w.setThinWall({{0, 0}, Direction::East}); },
            [](World& w) { w.doors.push_back({"Gate", {}, true, {Edge{}}}); },
            [](World& w) { w.fixedCosts.assign(4, 2); }};
        QCOMPARE(versionOf(*encodeNav({.grid = {2, 2}})), 1);
        for (const auto& add : features) {
            World world{.grid = {2, 2}};
            add(world);
            QCOMPARE(versionOf(*encodeNav(world)), 2);
            QVERIFY(*decodeNav(*encodeNav(world)) == world);
        }
    }

    void aCostForEveryCellIsCompactAndExact() {
        for (const auto& [kinds, bytesPerCell] : {std::pair{200U, 1U}, {9000U, 8U}}) {
            World world{.grid = {100, 100}};
            for (std::size_t i = 0; i < world.grid.cellCount(); ++i)
                world.fixedCosts.push_back(0.1 * static_cast<double>(i % kinds));
            QCOMPARE_LT(encodeNav(world)->size(), 2500 + bytesPerCell * world.grid.cellCount());
            QVERIFY(*decodeNav(*encodeNav(world)) == world);
        }
    }

    void refusesEveryCutAndEveryChangedByte() {
        const std::vector<std::byte> bytes = *encodeNav(Random(3).world(9));
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            QVERIFY(mentions(decodeNav(std::span(bytes).first(i)), "cut off"));
            std::vector<std::byte> changed = bytes;
            changed[i] ^= std::byte{0x10};
            QCOMPARE(decodeNav(changed).error().code, ErrorCode::Damaged);
        }
    }

    void checksWhatTheChecksumCannot() {
        const std::vector<std::byte> bytes = *encodeNav(Random(3).plainWorld(9));
        int newer = 0;
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            std::vector<std::byte> changed = bytes;
            changed[i] ^= std::byte{0x02};
            mendChecksum(changed);
            const Result<World> world = decodeNav(changed);
            QVERIFY(!world || validate(*world));
            newer +=
                mentions(world, "has version 3, newer than") && world.error().code == ErrorCode::NewerVersion
                    ? 1
                    : 0;
        }
        QVERIFY(newer > 0);
    }

    void readsFromAPathAndNamesItInErrors() {
        const QTemporaryDir folder;
        const std::filesystem::path path = std::filesystem::path(folder.path().toStdU16String()) / "yard.nav";
        QVERIFY(mentions(readNav(path), "yard.nav: cannot read it"));
        QVERIFY(mentions(readNav(path.parent_path()), "cannot read it"));
        std::ofstream(path) << "type octile\nheight 4\n";
        QVERIFY(mentions(readNav(path), "yard.nav: this is not a nav file"));
        const std::vector<std::byte> bytes = *encodeNav(openWorld(5, 4));
        std::ofstream(path, std::ios::binary)
            .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        QCOMPARE(NavMap::load(path)->world().grid.width, 5);
    }

    void refusesWorldsPastItsLimits() {
        QCOMPARE(encodeNav({.grid = {8193, 1}}).error().code, ErrorCode::LimitExceeded);
        QVERIFY(checkSize(8192, 8192, 15));
        QVERIFY(!checkSize(8192, 8192, 16));
        QVERIFY(!checkSize(0, 5));
        QVERIFY(!NavMap::bake({.grid = {2, 2}, .walls = {1}}));
        QVERIFY(!NavMap::bake({.grid = {2, 2}, .terrains = {{"Ice", -1}}}));
        QVERIFY(!NavMap::bake({.grid = {2, 2}, .profiles = {{"Twin"}, {"Twin"}}}));
    }
};

WAYPAINT_TEST(NavFileTest)
#include "nav_file_test.moc"
