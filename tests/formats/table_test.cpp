#include "formats/import.h"
#include "support/scratch.h"
#include "support/test.h"

#include <navlib/cost_table.h>

using namespace waypaint;
using namespace testing;

class TableTest : public QObject {
    Q_OBJECT

    Imported importTable(const QByteArray& text, bool costs = false) const {
        return importLevel(scratch_.write("grid.csv", text),
                           costs ? Mapping{{{"*", Role::CellCost}}} : Mapping{});
    }

    static double costAt(const Level& level, Cell cell) {
        const navlib::CostTable table(level.terrains, level.layers, level.profiles[0]);
        const auto valueOf = [&](std::size_t layer) { return level.layers[layer].painted.at(cell); };
        return level.walls.at(cell) != 0
                   ? 0
                   : table.cellCost(level.terrain.at(cell), valueOf, level.costs.at(cell));
    }

    static QByteArray countingRow(int count) {
        QByteArrayList fields;
        for (int i = 0; i < count; ++i)
            fields << QByteArray::number(2 + i * 0.25);
        return fields.join(',');
    }

    Scratch scratch_;

private slots:
    void walls_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        row("plain", "0,1,0\n0,0,0\n1,0,1\n");
        row("Windows", "\xEF\xBB\xBF"
                       "0,1,0\r\n0,0,0\r\n1,0,1");
        row("old Mac", "0,1,0\r0,0,0\r1,0,1\r");
        row("semicolons", "0;1;0\n0;0;0\n1;0;1\n");
        row("tabs", "0\t1\t0\n0\t0\t0\n1\t0\t1\n");
        row("spaces", " 0  1  0\n 0  0  0\n 1  0  1\n");
        row("separator line", "sep=;\n0;1;0\n0;0;0\n1;0;1\n");
        row("quoted", "\"0\", \"1\", \"0\"\n0,0,0\n1.0,0,1\n");
        row("Tiled", "-1,17,-1\n-1,-1,-1\n17,-1,17\n");
        row("a title of two lines", "\"The \"\"old\"\"\ncellar\",,\n0,1,0\n0,0,0\n1,0,1\n");
        row("dots", ".,#,.\n.,.,.\n#,.,#\n");
        row("words", "Cellar,,\n,wall,\n,,\nwall,,wall\n");
        row("LDtk", "0,1,0,\n0,0,0,\n1,0,1");
        row("empty rows", "\n0,1,0\n,,\n\n0,0,0\n  \n1,0,1\n,,\n");
        row("title", "Cellar; first draft,,\n,,\n0,1,0\n0,0,0\n1,0,1\n");
        row("column letters", "A,B,C\n0,1,0\n0,0,0\n1,0,1\n");
        row("data frame", ",0,1,2\n0,0,1,0\n1,0,0,0\n2,1,0,1\n");
        row("named corner", "y/x,1,2,3\n1,0,1,0\n2,0,0,0\n3,1,0,1\n,,,\n");
        row("letters and numbers", ",A,B,C\n1,0,1,0\n2,0,0,0\n3,1,0,1\n");
        row("blank sheet with a 0", "0,x,\n,,\nx,,x\n");
        row("from B2", ",,,\n,0,1,0\n,0,0,0\n,1,0,1\n");
        row("blank sheet", ",x,\n,,\nX,,x\n");
    }

    void walls() {
        QFETCH(QByteArray, text);
        QCOMPARE(pictureOf(importTable(text).level.walls), ".#./.../#.#");
    }

    void costs_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("plain") << QByteArray("1,2.5,0\n-1,1.125,1200\n");
        QTest::newRow("decimal commas") << QByteArray("1;2,5;0\n-1;1,125;1.200\n");
        QTest::newRow("quoted") << QByteArray("1,\"2,5\",0\n-1,\"1,125\",1200\n");
        QTest::newRow("thousands") << QByteArray("Costs\n1,2.5,0,\n,,,\n-1,1.125,\"1,200\",\n");
        QTest::newRow("data frame") << QByteArray(",0,1,2\n0,1,2.5,0\n1,-1,1.125,1200\n");
        QTest::newRow("named columns") << QByteArray(",west,middle,east\n0,1,2.5,0\n1,-1,1.125,1200\n");
        QTest::newRow("semicolons and points") << QByteArray("1;2.5;0\n-1;1.125;1200\n");
        QTest::newRow("exponents") << QByteArray("1e0\t2.5E+00\tinf\n-1\t1.125\t1.2e3\n");
    }

    void costs() {
        QFETCH(QByteArray, text);
        const Level level = importTable(text, true).level;
        QCOMPARE(pictureOf(level.walls), "..#/#..");
        QCOMPARE(costAt(level, {0, 0}), 1.0);
        QCOMPARE(costAt(level, {1, 0}), 2.5);
        QCOMPARE(costAt(level, {1, 1}), 1.125);
        QCOMPARE(costAt(level, {2, 1}), 1200.0);
    }

    void tellsLabelsFromCells() {
        QCOMPARE(pictureOf(importTable("wall,wall,wall\n0,0,0\n").level.walls), "###/...");
        QCOMPARE(pictureOf(importTable("x,,\n,,\n,,0\n").level.walls), "#../.../...");
        QCOMPARE(pictureOf(importTable("x,x\n,\nx,x\n").level.walls), "##/../##");
        QCOMPARE(pictureOf(importTable(",\n,\n").level.walls), "../..");
        QCOMPARE(importTable("1,2,3,4\n2,3,5,7\n", true).level.grid.height, 2);
        QCOMPARE(importTable("1.0,2,3,4\n1,1,1,1\n", true).level.grid.height, 2);
        QCOMPARE(importTable("1,2,3\n4,5,6\n7,8,9\n", true).level.grid.cellCount(), 9U);
    }

    void typedGrids_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* title, const char* name, const QByteArray& text) {
            QTest::newRow(title) << name << text;
        };
        row("symbols", "a.txt", "####\n#..#\n##.#\n");
        row("bits", "a.txt", "1111\r\n1001\r\n\r\n1101");
        row("spaces for floor", "a.txt", "####\n#  #\n## #\n");
        row("trailing spaces", "a.txt", "####  \n#..#\n##.# \n");
        row("blocks", "a.txt", "████\n█..█\n██.█\n");
        row("spaced out", "a.txt", "# # # #\n# . . #\n# # . #\n");
        row("commas", "a.txt", "1,1,1,1\n1,0,0,1\n1,1,0,1\n");
        row("arrays", "a.json", "[[1,1,1,1],[1,0,null,1],[1,1.0,0,1]]");
        row("texts", "a.json", R"(["<<<<", "<  <", "<<.<"])");
        row("arrays in a text", "a.txt", "[[1, 1, 1, 1],\n [1, 0, 0, 1],\n [1, 1, 0, 1]]\n");
    }

    void typedGrids() {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QCOMPARE(pictureOf(importLevel(scratch_.write(name, text)).level.walls), "####/#..#/##.#");
    }

    void typedGridsHaveNoLabelsOrPadding() {
        const Mapping costs{{{"*", Role::CellCost}}};
        QCOMPARE(costAt(importLevel(scratch_.write("a.json", "[[1,2,3],[1.125,1,1]]"), costs).level, {0, 1}),
                 1.125);
        QCOMPARE(costAt(importLevel(scratch_.write("a.txt", "123\n911\n"), costs).level, {0, 1}), 9.0);
        QCOMPARE(pictureOf(importLevel(scratch_.write("a.txt", "    \n#  #\n")).level.walls), "..../#..#");
        QCOMPARE(
            pictureOf(importLevel(scratch_.write("a.txt", "----\n|.,|\n----\n"), {{{"|,-"}}}).level.walls),
            "####/#..#/####");
    }

    void refusesBadTypedGrids() {
        const auto refusal = [&](const char* name, const QByteArray& text) {
            return refusalOf([&] { importLevel(scratch_.write(name, text)); });
        };
        VERIFY_HOLDS(refusal("a.txt", "###\n#.\n###\n"), "line 2: the row has 2 cells");
        VERIFY_HOLDS(refusal("a.txt", QByteArray(9000, '#')), "limit of 8192");
        VERIFY_HOLDS(refusal("a.csv", "111\n101\n"), "one column or rows of characters");
        VERIFY_HOLDS(refusal("a.json", "[[0,1],[0,1],[0]]"), "row 3: the row has 1 cell");
        VERIFY_HOLDS(refusal("a.json", "[0,1]"), "row 1: must be a list");
        VERIFY_HOLDS(refusal("a.json", "[[[0]]]"), "row 1: a cell must be");
        VERIFY_HOLDS(refusal("a.json", "[]"), "holds no grid");
    }

    void besideMinusOneZeroIsATile() {
        for (const char* text : {"0,-1\n-1,7\n", "0,-1\n-1,0\n"}) {
            const QString path = scratch_.write("grid.csv", text);
            QVERIFY_THROWS_EXCEPTION(MappingNeeded, importLevel(path));
            QCOMPARE(pictureOf(importLevel(path, {{{"Grid"}}}).level.walls), "#./.#");
        }
    }

    void refusesAnEmptyEdgeOfABlankSheet() {
        const auto refusal = [&](const QByteArray& text) { return refusalOf([&] { importTable(text); }); };
        VERIFY_HOLDS(refusal(",,\nx,,x\n"), "line 1: the row is empty");
        VERIFY_HOLDS(refusal("x,,x\n,,\n"), "line 2: the row is empty");
        VERIFY_HOLDS(refusal(",x,\n,,x\n"), "the first column is empty");
        VERIFY_HOLDS(refusal("x,,\n,x,\n"), "the last column is empty");
    }

    void aGridOfWordsHasPadding() {
        const QString path = scratch_.write("grid.csv", "wall,floor,\nfloor,wall,\n,,\n");
        QCOMPARE(pictureOf(importLevel(path, {{{"wall"}}}).level.walls), "#./.#");
    }

    void anyNumberOfCostsIsKeptExactly() {
        const Level exact = importTable(countingRow(255), true).level;
        QCOMPARE(exact.terrains.size(), 255U);
        QVERIFY(exact.layers.empty());
        const Level many = importTable(countingRow(300), true).level;
        for (int x = 0; x < 300; ++x)
            QCOMPARE(costAt(many, {x, 0}), 2 + x * 0.25);
    }

    void asksWhichValueIsAWall() {
        const QString path = scratch_.write("grid.csv", "0,0,2\n2,1,0\n");
        QVERIFY_THROWS_EXCEPTION(MappingNeeded, importLevel(path));
        VERIFY_HOLDS(refusalOf([&] { importLevel(path); }), "Grid:value=2");
        const Imported imported = importLevel(path, {{{"2"}}});
        QCOMPARE(pictureOf(imported.level.walls), "..#/#..");
        VERIFY_HOLDS(imported.notes.last(), "Left out: 1 cell of 'Grid' (1)");
    }

    void refusals_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("short") << QByteArray("1,1,1\n\n1,1\n1,1,1\n") << "line 3: the row has 2 cells";
        QTest::newRow("short, under a count")
            << QByteArray("1,2,3\n4,5\n1,1,1\n") << "line 2: the row has 2 cells";
        QTest::newRow("short first") << QByteArray("1,1\n1,1,1\n1,1,1\n") << "line 1: the row has 2 cells";
        QTest::newRow("short, trailing") << QByteArray("1,1,1,\n1,1,\n1,1,1,\n") << "line 2: the row has 2";
        QTest::newRow("long") << QByteArray("1,1\n1,1,1\n1,1\n") << "line 2: the row has 3 cells";
        QTest::newRow("footer") << QByteArray("1\t2\n3\t4\nThe end\n") << "line 3";
        QTest::newRow("slip") << QByteArray("1,2,O0\n1,1,1\n") << "line 1: 'O0' is not a cost";
        QTest::newRow("doubtful") << QByteArray("1,\"1,200\"\n1,1\n") << "could be 1200 or 1.2";
        QTest::newRow("column numbers")
            << QByteArray("0,1,2,3\n1,4,1,1\n1,1,1,1\n") << "line 1: the row counts up";
        QTest::newRow("row numbers") << QByteArray("1,1,4\n2,1,1\n3,5,1\n") << "the first column counts up";
        QTest::newRow("headed row numbers")
            << QByteArray("id,west,east\n1,1,4\n2,1,1\n3,5,1\n") << "line 2: the first column counts up";
        QTest::newRow("0 in the corner")
            << QByteArray("0,1,2,3\n1,4,1,1\n2,1,1,1\n") << "line 1: the row counts up";
        QTest::newRow("no corner") << QByteArray("1,2\n1,4,1\n2,1,1\n") << "line 1: the row has 2 cells";
        QTest::newRow("open quote") << QByteArray("1,1\n1,\"1\n1,1\n") << "line 2: a quote is never closed";
        QTest::newRow("wide") << QByteArray("1,").repeated(9000) << "limit of 8192";
        QTest::newRow("endless") << QByteArray(",\n").repeated(1'100'000) << "limit of 8192";
        QTest::newRow("workbook") << QByteArray("PK\3\4\0\0", 6) << "is not text";
        QTest::newRow("no bytes") << QByteArray() << "holds no grid";
        QTest::newRow("only a title") << QByteArray("Cellar\n,\n") << "'Cellar' is not a cost";
        QTest::newRow("empty") << QByteArray("\n") << "holds no grid";
    }

    void refusals() {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        VERIFY_HOLDS(refusalOf([&] { importTable(text, true); }), message);
    }
};

WAYPAINT_TEST(TableTest)
#include "table_test.moc"
