#include "formats/import.h"
#include "formats/tiled_files.h"
#include "support/scratch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class TiledPropertiesTest : public QObject {
    Q_OBJECT

    QString wallsOf(const QString& name, const QByteArray& text, const char* filter) const {
        return pictureOf(
            importLevel(scratch_.write(name, text), {{{std::string("A:") + filter}}}).level.walls);
    }

    /// One tile in each cell.
    static QByteArray tiles(const QByteArray& list) {
        return tmx(tileset(list) + csvLayer("A", "1,2,3,4,5,6"));
    }

    static QByteArray project(const QByteArray& types, const QByteArray& folder = "maps") {
        return json("{'folders':['" + folder + "'],'propertyTypes':[" + types + "]}");
    }

    static QByteArray classType(const QByteArray& name, const QByteArray& uses, const QByteArray& members) {
        return "{'type':'class','name':'" + name + "','useAs':[" + uses + "],'members':[" + members + "]}";
    }

    Scratch scratch_;
    QByteArray solid_ = "{'name':'solid','type':'bool','value':true}";

private slots:
    void anObjectWithAnOpacityKeepsItsClass() {
        QCOMPARE(wallsOf("a.tmx",
                         tmx(objectLayer(
                             "A", "<object type='Crate' opacity='0.3' x='16' width='16' height='16'/>")),
                         "class=Crate"),
                 ".#./...");
        const QByteArray text = json("{'width':3,'height':2,'tilewidth':16,'tileheight':16,'layers':[{'type':"
                                     "'objectgroup','name':'A','objects':["
                                     "{'type':'Crate','opacity':1,'x':0,'y':16,'width':32,'height':16}]}]}");
        QCOMPARE(wallsOf("a.tmj", text, "class=Crate"), ".../##.");
        VERIFY_HOLDS(refusalOf([&] { wallsOf("a.tmj", text, "class=objectgroup"); }), "matches nothing");
    }

    void anEmptyTextIsATag() {
        const QByteArray text =
            tiles(tileWith(0, withProperty("name='p' value=''")) + tileWith(1, withProperty("name='p'")) +
                  tileWith(2, withProperty("name='p' type='file' value=''")) +
                  tileWith(3, withProperty("name='p' propertytype='Flags' value=''")) +
                  tileWith(4, withProperty("name='p' value='None'")) +
                  tileWith(5, withProperty("name='p' type='list'")));
        QCOMPARE(wallsOf("a.tmx", text, "property=p"), "##./...");
    }

    void flagsAndListsMatchByEachItem() {
        const QByteArray text =
            tiles(tileWith(0, withProperty("name='p' propertytype='Flags' value='boat,cart'")) +
                  tileWith(1, withProperty("name='p' propertytype='Flags' value='boat'")) +
                  tileWith(2, withProperty("name='p' type='list'",
                                           "<item value='cart'/><item type='int' value='4'/>")) +
                  tileWith(3, withProperty("name='p' value='carts'")));
        QCOMPARE(wallsOf("a.tmx", text, "property=p=cart"), "#.#/...");
        QCOMPARE(wallsOf("a.tmx", text, "property=p=4.0"), "..#/...");
    }

    void theProjectNamesAnEnumsNumbers() {
        scratch_.write(
            "enums/game.tiled-project",
            project("{'type':'enum','name':'Flags','storageType':'int','valuesAsFlags':true,'values':['boat',"
                    "'cart']},"
                    "{'type':'enum','name':'One','storageType':'int','values':['boat','mule','cart']}"));
        const auto numbered = [](int id, const QByteArray& type, const QByteArray& value) {
            return tileWith(
                id, withProperty("name='p' type='int' propertytype='" + type + "' value='" + value + "'"));
        };
        const QByteArray text = tiles(numbered(0, "Flags", "1") + numbered(1, "Flags", "3") +
                                      numbered(2, "One", "2") + numbered(3, "One", "1"));
        QCOMPARE(wallsOf("enums/maps/a.tmx", text, "property=p=cart"), ".##/...");
        QCOMPARE(wallsOf("enums/maps/a.tmx", text, "property=p=3"), ".#./...");
    }

    void classesGiveDefaults() {
        const QString file = scratch_.write(
            "game/game.tiled-project",
            project(classType("Cliff", "'tile','object','layer'",
                              solid_ + ",{'name':'note','type':'string','value':''}") +
                    "," + classType("Ghost", "'object'", solid_) + "," +
                    classType("Body", "'property'", solid_) + "," +
                    classType("Crate", "'tile'",
                              "{'name':'body','type':'class','propertyType':'Body','value':{}}")));
        const QByteArray text =
            tiles(tileWith(0, "", "type='Cliff'") +
                  tileWith(1, withProperty("name='solid' value='false'"), "type='Cliff'") +
                  tileWith(2, "", "type='Ghost'") + tileWith(3, "", "type='Crate'") +
                  tileWith(4, withProperty("name='body' type='class' propertytype='Body'")) +
                  tileWith(5, withProperty("name='body' type='class' propertytype='Body'",
                                           withProperty("name='solid' value='false'"))));
        const QString name = "game/maps/caves/a.tmx";
        QCOMPARE(wallsOf(name, text, "property=solid"), "#../...");
        QCOMPARE(wallsOf(name, text, "property=body.solid"), ".../##.");
        QVERIFY(readSourceMap(scratch_.path(name)).files.contains(file));
        VERIFY_HOLDS(refusalOf([&] { wallsOf(name, text, "property=note"); }), "matches nothing");
        VERIFY_HOLDS(refusalOf([&] { wallsOf("game/unlisted/a.tmx", text, "property=solid"); }),
                     "matches nothing");

        // A tile object takes its tile's class, unless it has its own.
        const QByteArray objects =
            objectLayer("A", "<object gid='1' x='0' y='16'/><object gid='1' type='Other' x='16' "
                             "y='16'/><object type='Ghost' x='40' y='24'/>");
        QCOMPARE(wallsOf(name, tmx(tileset(tileWith(0, "", "type='Cliff'")) + objects), "property=solid"),
                 "#../..#");
        QCOMPARE(wallsOf(name,
                         tmx("<objectgroup name='A' class='Cliff'><object x='24' y='8'/></objectgroup>"),
                         "property=solid"),
                 ".#./...");
    }

    void refusesDoubtfulProjects() {
        const QByteArray text = tiles(tileWith(0, "", "type='Cliff'"));
        scratch_.write("two/a.tiled-project", project(classType("Cliff", "'tile'", solid_)));
        scratch_.write("two/b.tiled-project", project(classType("Cliff", "'tile'", "")));
        VERIFY_HOLDS(refusalOf([&] { wallsOf("two/a.tmx", text, "property=solid"); }),
                     "'Cliff' is defined in two ways");
        scratch_.write("loop/a.tiled-project",
                       project(classType("Cliff", "'tile','property'",
                                         "{'name':'p','propertyType':'Cliff','value':{}}")));
        VERIFY_HOLDS(refusalOf([&] { wallsOf("loop/a.tmx", text, "property=solid"); }), "past the limit");
    }
};

WAYPAINT_TEST(TiledPropertiesTest)
#include "tiled_properties_test.moc"
