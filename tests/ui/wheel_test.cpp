#include "support/sketch.h"
#include "support/test.h"
#include "ui/editor_fixture.h"

using namespace waypaint;

class WheelTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

    /// As the system sends it: to the window, which finds the widget.
    static void turnWheelOver(const QWidget& widget) {
        const QPoint place = widget.mapTo(widget.window(), widget.rect().center());
        QWheelEvent turn(place, widget.window()->mapToGlobal(place), {}, {0, -120}, {}, {}, Qt::NoScrollPhase,
                         false);
        QSpontaneKeyEvent::setSpontaneous(&turn);
        qApp->notify(widget.window()->windowHandle(), &turn);
    }

private slots:
    void scrollingPropertiesEditsNothing() {
        EditorFixture ui;
        ui.editor.workspace().add(testing::sketch("S.D.G"));
        int turns = 0;
        for (const Part::Kind kind : {Part::Kind::Route, Part::Kind::Profile, Part::Kind::Layer}) {
            ui.document().setFocus({kind, 0});
            QCoreApplication::processEvents();
            const QDockWidget& panel = ui.editor.panel(PanelId("properties-panel"));
            for (QWidget* widget : panel.findChildren<QWidget*>()) {
                if (!widget->isVisible() || widget->focusPolicy() == Qt::NoFocus)
                    continue;
                panel.findChild<QScrollArea*>()->ensureWidgetVisible(widget);
                turnWheelOver(*widget);
                QCOMPARE(ui.document().history().count(), 0);
                ++turns;
            }
        }
        QVERIFY(turns > 10);
    }

    void aControlTakesTheWheelOnlyWithTheFocus() {
        const EditorFixture ui;
        QScrollArea dialog;
        auto* combo = new QComboBox;
        combo->addItems({"0", "1"});
        auto* spin = new QSpinBox;
        spin->setMinimum(-9);
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setMinimum(-9);
        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        for (QWidget* widget : QList<QWidget*>{combo, spin, slider})
            column->addWidget(widget);
        column->addSpacing(2000);
        dialog.setWidget(content);
        dialog.show();
        dialog.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&dialog));
        for (QWidget* control : QList<QWidget*>{combo, spin, slider}) {
            const auto value = [&] {
                return control->property(control == combo ? "currentIndex" : "value").toInt();
            };
            dialog.setFocus();
            turnWheelOver(*control);
            QCOMPARE(value(), 0);
            QVERIFY(dialog.verticalScrollBar()->value() > 0);
            dialog.verticalScrollBar()->setValue(0);
            control->setFocus();
            turnWheelOver(*control);
            QVERIFY(value() != 0);
        }
    }
};
WAYPAINT_TEST(WheelTest)
#include "wheel_test.moc"
