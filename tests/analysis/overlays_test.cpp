#include "analysis/overlay_ends.h"
#include "analysis/wording.h"
#include "pipeline/to_world.h"
#include "support/scratch.h"
#include "support/sketch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class OverlaysTest : public QObject {
    Q_OBJECT

    static OverlayData overlay(Level level, const OverlayRequest& request) {
        return computeOverlay(AnalysisFixture(std::move(level)).context, request);
    }

    /// "1 9/- 1"
    static QString values(const OverlayData& data) {
        QString text;
        for (Cell cell; cell.y < data.grid.height; ++cell.y) {
            for (cell.x = 0; cell.x < data.grid.width; ++cell.x)
                text += (cell.x > 0 ? " " : "/") + (data.at(cell) ? amountText(*data.at(cell)) : "-");
        }
        return text.mid(1);
    }

    /// From the lower-case markers to the upper-case ones: "5,2 wide 1 100%".
    static QString chokepoints(Level level) {
        QStringList texts;
        for (const auto& [cells, share] :
             overlay(std::move(level), {OverlayKind::Traffic, 0, TagRef{"lower"}, TagRef{"upper"}})
                 .chokepoints)
            texts << QString("%1 wide %2 %3%")
                         .arg(cellText(cells[cells.size() / 2]))
                         .arg(cells.size())
                         .arg(share * 100);
        return texts.join(" | ");
    }

private slots:
    void cellCost() {
        const OverlayData data = overlay(sketch(".*#/~D."), {OverlayKind::Cost});
        QCOMPARE(values(data), "1 9 -/- - 1");
        QVERIFY(data.low == 1 && data.high == 9);
    }

    void graph() {
        const OverlayData data = overlay(sketch(".>./..#"), {OverlayKind::Graph});
        QCOMPARE(values(data), "3 1 1/3 3 -");
        QCOMPARE(data.moves[1], navlib::maskOf(navlib::Direction::East));
        QCOMPARE(data.summary, "Nodes: 5. Moves: 11.");
    }

    void index() {
        const Level level(96, 96);
        const navlib::NavMap map = orThrow(navlib::NavMap::bake(toWorld(level)));
        const OverlayData data = computeOverlay(AnalysisContext(level, map), {OverlayKind::Index});
        // The first separator must cut the level in two.
        QVERIFY(std::ranges::count(data.values, 0.0F) >= 96 / 2);
        QVERIFY(data.high > 0);
        VERIFY_HOLDS(overlay(level, {OverlayKind::Index}).summary, "not built");
    }

    void islandsAreRankedBySize() {
        QCOMPARE(values(overlay(sketch(".#...#.."), {OverlayKind::Islands})), "3 - 1 1 1 - 2 2");
    }

    void clearanceIsWhereTheAgentStands() {
        QCOMPARE(values(overlay(sketch("...#/..../...."), {OverlayKind::Clearance})),
                 "2 2 1 -/2 3 2 1/1 1 1 1");
    }

    void distanceAndFlowMindOneWayCells() {
        const Level level = sketch(".>a*#.");
        QCOMPARE(values(overlay(level, {.kind = OverlayKind::Distance, .from = MarkerRef{"a"}})),
                 "- 1 0 5 - -");
        const OverlayData flow = overlay(level, {.kind = OverlayKind::Flow, .to = TagRef{"lower"}});
        QCOMPARE(values(flow), "2 1 0 5 - -");
        QCOMPARE(flow.moves[3], navlib::maskOf(navlib::Direction::West));
        QCOMPARE(flow.moves[2], 0);
    }

    void rangeIncludesItsBudget() {
        QCOMPARE(
            values(overlay(sketch("....*."), {.kind = OverlayKind::Range, .from = Cell{3, 0}, .budget = 2})),
            "- 2 1 0 - -");
        VERIFY_HOLDS(
            refusalOf([] { overlay(sketch("a."), {.kind = OverlayKind::Range, .from = TagRef{"lower"}}); }),
            "not at a tag");
    }

    void trafficFindsTheOneGap() {
        const OverlayData data =
            overlay(sketch("a....#....A/.....#...../.........../.....#...../b....#....B"),
                    {.kind = OverlayKind::Traffic, .from = TagRef{"lower"}, .to = TagRef{"upper"}});
        QCOMPARE(data.at({5, 2}), 4.0F);
        QCOMPARE(data.at({0, 0}), 2.0F);
        QCOMPARE(data.chokepoints.size(), 1U);
        QVERIFY((data.chokepoints[0].cells == std::vector<Cell>{{5, 2}} && data.chokepoints[0].share == 1));
        VERIFY_HOLDS(
            refusalOf([] { overlay(sketch("a."), {.kind = OverlayKind::Traffic, .from = TagRef{"none"}}); }),
            "no marker has the tag");
    }

    void aGapWithABypassIsNoChokepoint() {
        QCOMPARE(
            chokepoints(sketch(".....#...../a.........A/.....#...../.....#...../.....#...../.....#.....")),
            "5,1 wide 1 100%");
        QCOMPARE(
            chokepoints(sketch(".....#...../a.........A/.....#...../.....#...../.....#...../...........")),
            "");
        QCOMPARE(chokepoints(sketch(".........../.....#...../a.........A/.....#...../...........")), "");
        QCOMPARE(chokepoints(sketch("a..../...../....A")), "");
    }

    void aCorridorAPillaredGateAndStairsAreOneChokepointEach() {
        QCOMPARE(chokepoints(sketch("...#####.../a.........A/...#####...")), "5,1 wide 1 100%");
        QCOMPARE(chokepoints(sketch("a...#..../....#..../........./....#..../........./....#..../....#...A"))
                     .section(' ', 1),
                 "wide 2 100%");
        Level house = sketch("a..../...../....A");
        house.grid.floors = 2;
        house.markers[1].cell.floor = 1;
        house.links = {{"Stairs", {2, 1}, {2, 1, 1}}};
        QCOMPARE(chokepoints(house), "2,1 wide 1 100%");
    }

    void towersMindEveryStart() {
        const OverlayData data = overlay(sketchOfFour("a.#../...../b...A"),
                                         {OverlayKind::Towers, 0, TagRef{"lower"}, TagRef{"upper"}});
        QCOMPARE(values(data), "- 0 - 0 0/0 0 0 0 0/- 2 2 2 -");
        const OverlayData penned = overlay(sketchOfFour("a..#./##.../b...A"),
                                           {OverlayKind::Towers, 0, TagRef{"lower"}, TagRef{"upper"}});
        QCOMPARE(penned.textAt({1, 0}), "a tower cuts the path");
        QCOMPARE(penned.textAt({3, 2}), "a tower adds 2");
        QCOMPARE(penned.summary, "Cells that cut the path: 5. Cells that lengthen it: 1.");
        QCOMPARE(overlay(sketch("a#A"), {OverlayKind::Towers, 0, TagRef{"lower"}, TagRef{"upper"}}).summary,
                 "There is no path, even without a new tower.");
    }

    void endsComeFromTheRouteTheTagsOrTheLargestIsland() {
        const auto ends = [](const QString& picture, OverlayKind kind,
                             const std::vector<OverlayEnds>& favourites = {}) {
            const OverlayRequest request =
                withSensibleEnds(AnalysisFixture(sketch(picture)).context, {kind}, favourites);
            return std::pair(request.from, request.to);
        };
        const std::pair<Endpoint, Endpoint> tags{TagRef{"lower"}, TagRef{"upper"}};
        QVERIFY(ends("ab..A", OverlayKind::Towers) == tags);
        QVERIFY(ends("ab..A", OverlayKind::Traffic, {{MarkerRef{"a"}, MarkerRef{"A"}}}) == tags);
        QVERIFY(ends("ab..A", OverlayKind::Range, {{TagRef{"upper"}, {}}}).first == Endpoint(MarkerRef{"A"}));
        QVERIFY((ends("a#.....#A", OverlayKind::Traffic) ==
                 std::pair<Endpoint, Endpoint>(Cell{2, 0}, Cell{6, 0})));
        QVERIFY((ends("...##", OverlayKind::Flow, {{{}, Cell{4, 0}}}).second == Endpoint(Cell{2, 0})));
    }
};

WAYPAINT_TEST(OverlaysTest)
#include "overlays_test.moc"
