#include "analysis/level_checks.h"
#include "formats/level_file.h"
#include "level/sunlight.h"
#include "level/user_error.h"
#include "support/test.h"
#include "ui/editor_fixture.h"
#include "ui/files/exports.h"

#include <navlib/navlib.h>

using namespace waypaint;

/// A designer makes a stealth level from nothing, with the mouse and the keys.
class StealthJobTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

    /// The form of the last part is on show until the panel has caught up.
    template <class Control> static Control* inForm(const EditorFixture& ui, const QString& name) {
        QApplication::processEvents();
        return ui.control<Control>(name);
    }

    static void pick(const EditorFixture& ui, const QString& name, const QString& text) {
        auto* box = inForm<QComboBox>(ui, name);
        const int index = box->findText(text, Qt::MatchStartsWith);
        QVERIFY2(index >= 0, qPrintable(text));
        box->setCurrentIndex(index);
        emit box->activated(index);
    }

    static void enter(const EditorFixture& ui, const QString& name, const QString& text) {
        EditorFixture::type(inForm<QLineEdit>(ui, name), text);
    }

    /// What the route's first check says, as the editor shows it.
    static QString verdict(const EditorFixture& ui, int route) {
        ui.path(route);
        return inForm<QLabel>(ui, "State of check 1")->accessibleDescription();
    }

    static int valueAt(const EditorFixture& ui, int layer, Cell cell) {
        ui.path(0);
        return layerValues(ui.level(), itemAt(ui.level().layers, layer), Rect::of(cell)).front();
    }

private slots:
    void aStealthLevelIsMadeFromNothing() {
        EditorFixture ui;
        ui.expect<QDialog>([](QDialog& dialog) {
            for (auto* box : dialog.findChildren<QSpinBox*>())
                box->setValue(box->accessibleName() == "Floors" ? 1 : 30);
            dialog.accept();
        });
        ui.press("Ctrl+N");
        QCOMPARE(ui.level().grid.width, 30);

        // A vault with a locked door.
        ui.press("B");
        ui.drag({{20, 3}, {27, 3}, {27, 10}, {20, 10}, {20, 3}});
        ui.press("D");
        ui.drag({{20, 6}});
        enter(ui, "Key", "Brass");
        QVERIFY(!ui.level().doors.at(0).open);
        ui.press("A");
        ui.drag({{23, 6}});
        enter(ui, "Name", "Vault");
        enter(ui, "Add a property", "gold=500");
        QVERIFY(ui.level().zones.at(0).cells == Region(Rect{21, 4, 6, 6}));

        // The thief cannot reach it without the key.
        ui.press("T");
        ui.drag({{2, 14}, {16, 6}});
        const int thief = countOf(ui.level().routes) - 1;
        pick(ui, "To", "Zone 'Vault'");
        QCOMPARE(ui.path(thief).status, navlib::PathStatus::Unreachable);
        inForm<QCheckBox>(ui, "Has key Brass")->click();
        QVERIFY((ui.path(thief).points.back().cell == Cell{21, 6}));
        const double unwatched = ui.path(thief).cost;

        // A guard walks a loop across the thief's way.
        ui.press("Shift+T");
        for (const Cell cell : {Cell{10, 8}, Cell{10, 16}, Cell{13, 16}, Cell{13, 8}, Cell{10, 8}})
            ui.drag({cell});
        QCOMPARE(ui.path(thief + 1).cost, 22.0);
        inForm<QCheckBox>(ui, "Watches")->click();
        QCOMPARE(valueAt(ui, 0, {9, 12}), 255);
        QCOMPARE(ui.path(thief + 1).cost, 22.0);
        QVERIFY(ui.path(thief).cost > unwatched + 1 && ui.path(thief).cost < unwatched + 20);

        // There is an unseen way, until a camera looks at the door.
        ui.press("V");
        ui.drag({{2, 14}});
        pick(ui, "Add a check", "Has a way unseen");
        QCOMPARE(verdict(ui, thief), "Passed");
        ui.press("G");
        ui.drag({{19, 1}, {19, 8}});
        ui.press("V");
        ui.drag({{2, 14}});
        QCOMPARE(verdict(ui, thief), "has no way that stays out of 'Sight'");
        ui.press("B");
        ui.document().setFocus({Part::Kind::Walls});
        ui.drag({{17, 2}, {21, 2}});
        QCOMPARE(valueAt(ui, 0, {19, 6}), 0);

        // One click keeps the sun out of the vault.
        ui.editor.action(ids::kAddSunlight)->trigger();
        QCOMPARE(valueAt(ui, 1, {26, 9}), 255);
        inForm<QPushButton>(ui, "Put Rooms Indoors")->click();
        ui.drag({{24, 7}});
        QCOMPARE(valueAt(ui, 1, {26, 9}), 0);

        // The game gets it all.
        const QString path = ScratchSettings::file("stealth.nav");
        exportTo(ui.editor, ui.editor.workspace().current(), path);
        QTRY_VERIFY(QFile::exists(path));
        const navlib::NavMap map = orThrow(navlib::NavMap::load(path.toStdString()));
        QCOMPARE(map.world().patrols.size(), 1U);
        QVERIFY(map.world().patrols[0].looped && map.world().patrols[0].waypoints.size() == 4);
        QCOMPARE(map.world().zones.at(0).properties.at("gold"), "500");
        const std::array keys{navlib::DoorState{0, true}};
        navlib::Path way;
        orThrow(navlib::Query(map).findPath(
            {.start = {2, 14}, .goal = navlib::InZone{"Vault"}, .doors = keys}, way));
        QCOMPARE(way.cost, ui.path(thief).cost);
    }

    void theMuseumPassesItsChecks() {
        const Level level = loadLevel(":/samples/Museum.waylevel");
        AnalysisContext context(level);
        for (const Finding& finding : checkLevel(context))
            QVERIFY2(finding.outcome == Finding::Outcome::Passed, qPrintable(finding.text()));
    }
};

WAYPAINT_TEST(StealthJobTest)
#include "stealth_job_test.moc"
