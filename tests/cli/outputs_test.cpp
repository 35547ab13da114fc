#include "cli/shell.h"
#include "formats/io/images.h"
#include "formats/level_file.h"
#include "formats/tiled_files.h"
#include "support/test.h"

#include <QXmlStreamReader>

#include <filesystem>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#endif

using namespace waypaint;
using namespace testing;

class OutputsTest : public QObject {
    Q_OBJECT

    /// Makes a.waylevel from map.xml, which uses set.json and set.png.
    static void importTiledMap(const Shell& shell) {
        shell.write("set.json", json("{'name':'set','tilewidth':16,'tileheight':16,'image':'set.png'}"));
        shell.write("set.png", "art");
        shell.write("map.xml",
                    tmx("<tileset firstgid='1' source='set.json'/>" + csvLayer("Walls", "1,0,0,0,0,0")));
        QCOMPARE(shell.run("import map.xml -o a.waylevel --walls Walls:tile=0").err, "");
    }

private slots:
    void keepsWhatIsNotItsToReplace_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("kept");
        const auto row = [](const char* command, const char* kept) {
            QTest::newRow(command) << command << kept;
        };
        row("check a.waylevel --junit map.xml", "map.xml");
        row("check gone.waylevel --junit other.tmx", "other.tmx");
        row("export a.waylevel -o set.json", "set.json");
        row("export a.waylevel -o set.png", "set.png");
        row("export a.waylevel -o other.tmx", "other.tiles.png");
        row("render a.waylevel -o set.png", "set.png");
        row("bake a.waylevel", "a.nav");
        row("bake a.waylevel -o .", "a.nav");
        row("bake a.waylevel -o b.nav --depfile set.json", "set.json");
        row("import map.xml --walls Walls -o other.waylevel", "other.waylevel");
    }

    void keepsWhatIsNotItsToReplace() {
        QFETCH(QString, command);
        QFETCH(QString, kept);
        const Shell shell;
        importTiledMap(shell);
        if (!QFileInfo::exists(shell.path(kept)))
            shell.write(kept, "someone's work");
        const QByteArray before = shell.read(kept);
        const CommandResult result = shell.run(command);
        QCOMPARE(result.status, 2);
        VERIFY_HOLDS(result.err, kept);
        QCOMPARE(shell.read(kept), before);
    }

    void replacesItsOwnFiles() {
        const Shell shell;
        importTiledMap(shell);
        for (const char* terrain : {"Mud", "Water"}) {
            shell.run(QString("import map.xml -o a.waylevel --terrain Walls %1 2").arg(terrain));
            QCOMPARE(shell.run("export a.waylevel -o b.tmx").err, "");
            QCOMPARE(shell.run("bake a.waylevel").err, "");
        }
        QImage repainted(shell.path("b.tiles.png"));
        repainted.setPixelColor(0, 0, Qt::magenta);
        writeImage(shell.path("b.tiles.png"), repainted);
        VERIFY_HOLDS(shell.run("export a.waylevel -o b.tmx").err, "is in the way");
    }

    void wallsThatVanishStopABake() {
        const Shell shell;
        importTiledMap(shell);
        shell.write("map.xml", shell.read("map.xml").replace("1,0,0", "2,0,0"));
        for (const QString command : {"bake a.waylevel --reimport", "reimport a.waylevel"}) {
            VERIFY_HOLDS(shell.run(command).err, "'Walls:tile=0' matches nothing");
            QCOMPARE(shell.run(command + " --allow-unmatched").err, "");
        }
        QCOMPARE(shell.run("reimport a.waylevel").err, "");
        QCOMPARE(shell.run("import map.xml -o b.waylevel --walls Walls:class=Rock").status, 2);
        QCOMPARE(shell.run("import map.xml -o b.waylevel --walls Walls:class=Rock --allow-unmatched").err,
                 "");
    }

    void anyNameGivesWellFormedXml() {
        const Shell shell;
        Level level(8, 8);
        level.markers.push_back({"a\x01\uFFFE\uFFFF<b", "", {1, 1}});
        level.routes.push_back({.name = level.markers[0].name, .from = Cell{0, 0}, .to = Cell{7, 7}});
        saveLevel(level, shell.path("a.waylevel"));
        for (const QString command :
             {"render a.waylevel -o a.svg", "export a.waylevel -o a.tmx", "check a.waylevel --junit a.xml"}) {
            QCOMPARE(shell.run(command).err, "");
            const QByteArray bytes = shell.read(command.section(' ', -1));
            QVERIFY(!bytes.contains("\uFFFF"));
            QXmlStreamReader xml(bytes);
            while (!xml.atEnd())
                xml.readNext();
            QCOMPARE(xml.error(), QXmlStreamReader::NoError);
        }
    }

    void leavesAPipeAlone() {
#ifdef Q_OS_UNIX
        const Shell shell;
        importTiledMap(shell);
        const QByteArray pipe = QFile::encodeName(shell.path("pipe"));
        QCOMPARE(mkfifo(pipe.constData(), 0600), 0);
        VERIFY_HOLDS(shell.run("bake a.waylevel -o pipe").err, "a pipe");
        QVERIFY(std::filesystem::is_fifo(pipe.constData()));
        QFile log(shell.write("my.log", "old"));
        QVERIFY(log.open(QIODevice::Append));
        QCOMPARE(shell.run("bake a.waylevel -o /dev/fd/" + QString::number(log.handle())).status, 2);
        QCOMPARE(shell.read("my.log"), "old");
#else
        QSKIP("Only Unix keeps pipes among its files.");
#endif
    }

    void aLinkedFolderLeadsToTheSameSource() {
#ifndef Q_OS_UNIX
        QSKIP("Making a link takes a privilege here.");
#endif
        const Shell shell;
        shell.write("game/maps/a.csv", "1,0\n");
        QVERIFY(QDir(shell.path("game")).mkdir("levels") &&
                QFile::link(shell.path("game/levels"), shell.path("link")));
        QVERIFY(QFile::link(shell.path("game/maps"), shell.path("game/levels/maps")));
        for (const QString source : {"game/maps/a.csv", "link/../maps/a.csv"}) {
            QCOMPARE(shell.run("import " + source + " -o link/a.waylevel").err, "");
            VERIFY_HOLDS(shell.read("link/a.waylevel"), R"("../maps/a.csv")");
        }
        shell.write("game/maps/a.csv", "1,1\n");
        QCOMPARE(shell.run("reimport link/a.waylevel").err, "");
        VERIFY_HOLDS(shell.read("link/a.waylevel"), R"("../maps/a.csv")");
        QCOMPARE(pictureOf(loadLevel(shell.path("game/levels/a.waylevel")).walls), "##");
        // A link inside the project is kept, since its target may differ in another checkout.
        shell.run("import game/levels/maps/a.csv -o game/levels/b.waylevel");
        VERIFY_HOLDS(shell.read("link/b.waylevel"), R"("maps/a.csv")");
    }
};

WAYPAINT_TEST(OutputsTest)
#include "outputs_test.moc"
