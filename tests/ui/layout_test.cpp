#include "level/parts.h"
#include "support/test.h"
#include "ui/editor_fixture.h"

using namespace waypaint;

/// The window on small screens.
class LayoutTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

    /// What a window's frame and a task bar leave of a screen of 1280 x 720.
    static constexpr QSize kSmallWindow{1270, 650};

    static QStringList sampleNames() {
        return QDir(":/samples").entryList().replaceInStrings(".waylevel", "");
    }

    static void settle() {
        for (int turn = 0; turn < 3; ++turn)
            QTest::qWait(1);
    }

    /// The first visible control that reaches out of its parent, or that a toolbar has had to put away.
    static QString firstCutOff(const QWidget& window) {
        for (const QWidget* control : window.findChildren<QWidget*>()) {
            if (control->isWindow() || !control->isVisible() || control->visibleRegion().isEmpty())
                continue;
            if (control->objectName() == "qt_toolbar_ext_button")
                return control->parent()->objectName();
            if (!control->accessibleName().isEmpty() &&
                !control->parentWidget()->rect().contains(control->geometry()))
                return control->accessibleName();
        }
        return {};
    }

private slots:
    void init() { QSettings().clear(); }

    void propertiesNeedNoScrollingAt1400By900() {
        using enum Part::Kind;
        EditorFixture ui;
        const auto* area = qobject_cast<QScrollArea*>(ui.editor.panel(ids::kPropertiesPanel).widget());
        for (const QString& sample : sampleNames()) {
            openSample(ui.editor, sample);
            for (const Part::Kind kind : {Walls, Terrain, Layer, Profile, Marker, Link, Door, Zone, Route}) {
                const int most = kind == Route ? 8 : 1;
                for (Part part{kind}; part.index < most && exists(ui.level(), part); ++part.index) {
                    ui.document().setFocus(part);
                    settle();
                    const QSize form = area->widget()->size();
                    QVERIFY2(form.boundedTo(area->maximumViewportSize()) == form,
                             qPrintable(QString("%1, kind %2: %3 x %4")
                                            .arg(sample)
                                            .arg(static_cast<int>(kind))
                                            .arg(form.width())
                                            .arg(form.height())));
                }
            }
        }
    }

    void nothingLeavesASmallScreen() {
        EditorFixture ui;
        ui.editor.resize(kSmallWindow);
        openSample(ui.editor, "Farmhouse");
        ui.path(0);
        ui.document().edit("Add", [](Level& level) { level.addLayer("Noise", 1); });
        ui.document().setFocus({Part::Kind::Layer});
        QList<QAction*> actions = ui.editor.commands(Menu::Tools);
        for (const QDockWidget* dock : ui.editor.findChildren<QDockWidget*>())
            actions.append(dock->toggleViewAction());
        for (QAction* action : actions) {
            action->trigger();
            settle();
            QVERIFY2(ui.editor.size() == kSmallWindow, qPrintable(QString("%1: %2 x %3")
                                                                      .arg(action->text())
                                                                      .arg(ui.editor.width())
                                                                      .arg(ui.editor.height())));
            QCOMPARE(action->text() + firstCutOff(ui.editor), action->text());
        }
    }

    void dialogsFit800By500() {
        EditorFixture ui;
        QFile table(ScratchSettings::file("costs.csv"));
        QVERIFY(table.open(QIODevice::WriteOnly) && table.write("1,2,3\n7,5,9\n") > 0);
        table.close();
        std::vector<std::function<void()>> openers{[&] { openFiles(ui.editor, {table.fileName()}); }};
        for (const char* id : {"new", "resize", "rename-floor", "go-to", "find-action", "shortcuts", "about"})
            openers.emplace_back([&, id] { ui.editor.action(ActionId(id))->trigger(); });
        for (const auto& open : openers) {
            std::optional<QString> fault;
            ui.expect<QDialog>([&](QDialog& dialog) {
                const QSize room(800, 500);
                dialog.resize(dialog.size().boundedTo(room));
                settle();
                fault = dialog.size().boundedTo(room) == dialog.size()
                            ? firstCutOff(dialog)
                            : dialog.windowTitle() + " is too large";
                dialog.reject();
            });
            open();
            QTRY_VERIFY(fault.has_value());
            QCOMPARE(*fault, QString());
        }
    }

    void aBottomPanelTakesNoMoreHeightThanItAsksFor() {
        EditorFixture ui;
        ui.editor.resize(kSmallWindow);
        ui.press("F7");
        settle();
        const QDockWidget& why = ui.editor.panel(ids::kWhyPanel);
        QCOMPARE(why.height(), why.sizeHint().height());
    }

    void aSectionThatFitsIsNotFoldedForALongerOne() {
        EditorFixture ui;
        openSample(ui.editor, "Museum");
        ui.document().setFocus({Part::Kind::Route, 0});
        const auto isOpen = [&](const QString& section) { return ui.textOf(section) == section; };
        bool hasSkipped = false;
        for (int height = 900; height >= kSmallWindow.height(); height -= 20) {
            ui.editor.resize(1400, height);
            settle();
            hasSkipped = hasSkipped || (!isOpen("Checks") && isOpen("Patrol"));
        }
        QVERIFY(hasSkipped);
    }

    void aPlainRouteFoldsNothing() {
        EditorFixture ui;
        ui.press("T");
        ui.drag({{2, 5}, {12, 5}});
        QCOMPARE(ui.textOf("Query"), "Query");
    }

    void noProblemIsCutShort() {
        EditorFixture ui;
        ui.press("F8");
        const auto* list = ui.control<QListWidget>("Problems");
        // One row is written anew each time, a little longer.
        for (QString name = "i"; name.size() < 70; name += name.size() % 5 == 0 ? " i" : "ii") {
            ui.document().edit("Marker", [&](Level& level) {
                level.walls.set({1, 1}, 1);
                level.markers = {{name.toStdString(), "", {1, 1}}};
            });
            QTRY_VERIFY(list->count() == 1 && list->item(0)->text().contains("'" + name + "'"));
            settle();
            QStyleOptionViewItem row;
            row.initFrom(list);
            row.rect = list->visualItemRect(list->item(0));
            row.features = QStyleOptionViewItem::WrapText | QStyleOptionViewItem::HasDisplay |
                           QStyleOptionViewItem::HasDecoration;
            row.decorationSize = QSize(1, 1) * list->style()->pixelMetric(QStyle::PM_ListViewIconSize);
            row.text = list->item(0)->text();
            const int margin = list->style()->pixelMetric(QStyle::PM_FocusFrameHMargin) + 1;
            const QRect room = list->style()
                                   ->subElementRect(QStyle::SE_ItemViewItemText, &row, list)
                                   .adjusted(margin, 0, -margin, 0);
            QVERIFY2(list->fontMetrics().boundingRect(room, Qt::TextWordWrap, row.text).height() <=
                         row.rect.height(),
                     qPrintable(row.text));
        }
    }

    void theSunsDialIsNotOverTheLevel() {
        EditorFixture ui;
        openSample(ui.editor, "Courtyard");
        QTest::mouseClick(ui.control<QToolButton>("Move the sun"), Qt::LeftButton);
        QVERIFY(ui.editor.panel(ids::kPropertiesPanel).isAncestorOf(ui.control<QWidget>("Sun")));
    }
};
WAYPAINT_TEST(LayoutTest)
#include "layout_test.moc"
