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

private slots:
    void initTestCase() {
        saveLevel(sketch("S...G/a...."), shell_.path("open.waylevel"));
        saveLevel(sketch("S..G#."), shell_.path("pocket.waylevel"));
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

    void rendersEveryOverlayBothWays() {
        QCOMPARE(shell_.run("render open.waylevel -o plain.png --no-routes").status, 0);
        const QRgb plain = QImage(shell_.path("plain.png")).pixel(2 * 32 + 4, 32 + 4);
        for (const QString overlay :
             {"cost", "graph", "islands", "clearance", "distance --from S", "range --from 0,0 --budget 3",
              "flow --to upper", "traffic --from lower --to 4,1"}) {
            QCOMPARE(shell_.run("render open.waylevel -o a.png --no-routes --overlay " + overlay).err, "");
            QVERIFY2(QImage(shell_.path("a.png")).pixel(2 * 32 + 4, 32 + 4) != plain, qPrintable(overlay));
            QCOMPARE(shell_.run("render odd.waylevel -o a.svg --overlay index").err, "");
            QCOMPARE(shell_.run("render open.waylevel -o b.svg --overlay " + overlay).err, "");
            QVERIFY(elementsOf("b.svg").contains("text"));
        }
        QVERIFY(elementsOf("a.svg").contains("text"));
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
