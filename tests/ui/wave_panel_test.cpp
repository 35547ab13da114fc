#include "support/sketch.h"
#include "support/test.h"
#include "ui/editor_fixture.h"

using namespace waypaint;

class WavePanelTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

private slots:
    void aWaveIsSentScrubbedAndRerouted() {
        EditorFixture ui;
        ui.editor.workspace().add(testing::sketchOfFour("S.........G/.#########./..........."));
        ui.press("F4");
        const auto textOf = [&](const QString& label) { return ui.control<QLabel>(label)->text(); };
        EditorFixture::type(ui.control<QDoubleSpinBox>("Agents"), "1");
        QVERIFY(ui.level().routes[0].wave && ui.level().routes[0].wave->agents == 1);
        QTRY_COMPARE(textOf("Waves' outcome"), "'Way' gets through in 10 ticks.");

        auto* slider = ui.control<QSlider>("Tick");
        slider->setValue(10);
        QTRY_COMPARE(textOf("Waves' progress"), "Tick 10: 1 of 1 through");
        slider->setValue(3);
        QTRY_COMPARE(textOf("Waves' progress"), "Tick 3: 0 of 1 through");

        // The agent ends its step to 4,0, turns back, and takes the long way from there.
        ui.press("B");
        ui.drag({{8, 0}});
        QVERIFY(ui.level().walls.at({8, 0}) != 0);
        ui.control<QComboBox>("Ticks a second")->setCurrentIndex(5);
        ui.control<QToolButton>("Play the waves")->click();
        QTRY_COMPARE(textOf("Waves' progress"), "Tick 22: 1 of 1 through");
        QTRY_COMPARE(textOf("Waves' outcome"), "'Way' gets through in 14 ticks.");

        ui.control<QCheckBox>("Check that all get through")->click();
        QCOMPARE(ui.level().routes[0].wave->withinTicks, 16);
        ui.control<QToolButton>("Rewind the waves")->click();
        ui.control<QToolButton>("Play the waves")->click();
        QTRY_COMPARE(textOf("Waves' progress"), "Tick 14: 1 of 1 through");
    }
};

WAYPAINT_TEST(WavePanelTest)
#include "wave_panel_test.moc"
