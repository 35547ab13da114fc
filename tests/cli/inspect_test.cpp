#include "formats/level_file.h"
#include "shell.h"
#include "support/sketch.h"
#include "support/test.h"

#include <QImage>
#include <QXmlStreamReader>

using namespace waypaint;
using namespace testing;

class InspectCommandsTest : public QObject {
    Q_OBJECT

    Shell shell_;

    /// Each element's name, or "ill-formed".
    QStringList elementsOf(const QString& file) const {
        QXmlStreamReader xml(shell_.read(file));
        QStringList names;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement)
                names << xml.name().toString();
        }
        return xml.hasError() ? QStringList{"ill-formed"} : names;
    }

    /// The ground's shade varies a little from cell to cell.
    static bool looksLike(QRgb a, QRgb b) {
        return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)),
                         std::abs(qBlue(a) - qBlue(b))}) < 12;
    }

    QStringList textsOf(const QString& file) const {
        QXmlStreamReader xml(shell_.read(file));
        QStringList texts;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
                texts << xml.readElementText();
        }
        return texts;
    }

private slots:
    void initTestCase() {
        saveLevel(sketch("S...G/a...."), shell_.path("open.waylevel"));
        saveLevel(sketch("S..G#."), shell_.path("pocket.waylevel"));
        saveLevel(sketchOfFour("S.*#./a.G#."), shell_.path("values.waylevel"));
        Level shut = sketch("S.D.G");
        saveLevel(shut, shell_.path("shut.waylevel"));
        shut.routes[0].name = "<b>&\x01";
        saveLevel(shut, shell_.path("odd.waylevel"));
        shell_.write("cut.waylevel", "{");
    }

    void aReportNeverReplacesALevel() {
        const QByteArray before = shell_.read("open.waylevel");
        QCOMPARE(shell_.run("bake --depfile open.waylevel shut.waylevel").status, 2);
        QCOMPARE(shell_.run("check --junit open.waylevel shut.waylevel").status, 2);
        QCOMPARE(shell_.read("open.waylevel"), before);
    }

    void diffPrintsNoControlCharacter() {
        VERIFY_HOLDS(shell_.run("diff shut.waylevel odd.waylevel").out, "<b>& : added");
    }

    void checkTellsByItsStatus() {
        QCOMPARE(shell_.run("check open.waylevel pocket.waylevel").status, 0);
        QCOMPARE(shell_.run("check pocket.waylevel --strict").status, 1);
        const CommandResult failed = shell_.run("check shut.waylevel open.waylevel");
        QCOMPARE(failed.status, 1);
        VERIFY_HOLDS(failed.out,
                     "shut.waylevel: failed: route 'Way' has no path to its goal: the door 'Gate' is shut\n");
        const CommandResult mixed = shell_.run("check cut.waylevel shut.waylevel");
        QCOMPARE(mixed.status, 2);
        VERIFY_HOLDS(mixed.err, "cut.waylevel");
        VERIFY_HOLDS(mixed.out, "1 failed");
    }

    void checkReportsForMachines() {
        const CommandResult result =
            shell_.run("check odd.waylevel open.waylevel cut.waylevel --json --junit report.xml");
        QCOMPARE(result.out.count('\n'), 3);
        QCOMPARE(result.json()["ok"], false);
        QCOMPARE(result.json().value("checks")[0]["cell"], (QJsonArray{2, 0}));
        const QStringList elements = elementsOf("report.xml");
        QCOMPARE(elements.count("testsuite"), 3);
        QCOMPARE(elements.count("failure"), 1);
        QCOMPARE(elements.count("error"), 1);
        const QByteArray level = shell_.read("open.waylevel");
        QCOMPARE(shell_.run("check --junit open.waylevel shut.waylevel").status, 2);
        QCOMPARE(shell_.read("open.waylevel"), level);
    }

    void diffListsChangedRoutes() {
        QCOMPARE(shell_.run("diff open.waylevel open.waylevel --exit-code").out, "0 of 1 routes changed.\n");
        QCOMPARE(shell_.run("diff open.waylevel shut.waylevel").status, 0);
        const CommandResult lost = shell_.run("diff open.waylevel shut.waylevel --json --exit-code");
        QCOMPARE(lost.status, 1);
        QCOMPARE(lost.json()["change"], "lost");
        QCOMPARE(lost.json().value("old")["cost"], 4);
    }

    void checkNamesTheMarkerThatIsWalledIn() {
        Level level = sketch("a#b.SG");
        level.routes[0].from = TagRef{"lower", true};
        saveLevel(level, shell_.path("every.waylevel"));
        VERIFY_HOLDS(shell_.read("every.waylevel"), R"("from": {"every": "lower"})");
        VERIFY_HOLDS(shell_.run("check every.waylevel").out,
                     "failed: route 'Way' from 'a' has no path to its goal: the wall at 1,0 is in the way\n");
    }

    void aBreakdownHasTheCostOfWalls() {
        Level level = sketch("S...G");
        level.profiles[0].wallCost = 2;
        saveLevel(level, shell_.path("narrow.waylevel"));
        const QString query = "query narrow.waylevel --from 0,0 --to 4,0 --explain";
        VERIFY_HOLDS(shell_.run(query).out, " 8  nearness to walls\n");
        QCOMPARE(shell_.run(query + " --json").json().value("breakdown")["nearWalls"], 8);
    }

    void eachOverlayShowsItsValues_data() {
        QTest::addColumn<QString>("overlay");
        QTest::addColumn<QString>("values");
        QTest::newRow("cost") << "cost" << "1 1 9 - 1 1 1 1 - 1";
        QTest::newRow("islands") << "islands" << "1 1 1 - 2 1 1 1 - 2";
        QTest::newRow("clearance") << "clearance" << "2 2 1 - 1 1 1 1 - 1";
        QTest::newRow("distance") << "distance --from S" << "0 1 6 - - 1 2 3 - -";
        QTest::newRow("range") << "range --from 0,0 --budget 2" << "0 1 - - - 1 2 - - -";
        QTest::newRow("traffic") << "traffic --from lower --to G" << "- - - - - 1 1 1 - -";
        QTest::newRow("towers") << "towers --from a --to G" << "- - - - - - +10 - - -";
    }

    /// A drawing has them as text, and in a picture cells have one colour exactly if they have one value.
    void eachOverlayShowsItsValues() {
        QFETCH(QString, overlay);
        QFETCH(QString, values);
        const QStringList wanted = values.split(' ');
        const QString command = "render values.waylevel --no-routes --cell-pixels 60 --overlay " + overlay;
        QCOMPARE(shell_.run(command + " -o a.svg").err, "");
        QStringList written = wanted;
        written.removeAll("-");
        QCOMPARE(textsOf("a.svg").mid(0, written.size()), written);
        QCOMPARE(shell_.run(command + " -o a.png").err, "");
        const QImage image(shell_.path("a.png"));
        // In a corner, which markers leave free.
        const auto colourOf = [&](int cell) { return image.pixel(cell % 5 * 60 + 4, cell / 5 * 60 + 4); };
        // The sunlit cell shows through, and so has a colour of its own.
        for (const int cell : {0, 1, 4, 5, 6, 7, 9}) {
            for (const int other : {1, 6, 9})
                QCOMPARE(looksLike(colourOf(cell), colourOf(other)), wanted[cell] == wanted[other]);
        }
    }

    void arrowsAndOddNamesMakeWellFormedDrawings() {
        const auto lines = [this](const QString& options) {
            shell_.run("render odd.waylevel -o a.svg " + options);
            return elementsOf("a.svg").count("polyline");
        };
        const qsizetype plain = lines("--overlay index");
        QVERIFY(elementsOf("a.svg").contains("text"));
        QCOMPARE(lines("--overlay graph"), plain + 2);       // A move on each side of the door.
        QCOMPARE(lines("--overlay flow --to G"), plain + 3); // One arrow.
    }

    void renderNamesWhatIsMissing() {
        const auto refusal = [this](const QString& options) {
            return shell_.run("render open.waylevel -o no.png " + options).err;
        };
        VERIFY_HOLDS(refusal("--overlay flow"), "needs --to");
        VERIFY_HOLDS(refusal("--overlay cost --budget 3"), "takes no --budget");
        VERIFY_HOLDS(refusal("--overlay distance --from 9,9"), "no cell X,Y");
        VERIFY_HOLDS(refusal("--route Nope"), "'Way'");
        QVERIFY(!QFile::exists(shell_.path("no.png")));
    }
};

WAYPAINT_TEST(InspectCommandsTest)
#include "inspect_test.moc"
