#pragma once

#include "formats/level_file.h"
#include "ui/editor_fixture.h"
#include "ui/files/exports.h"

#include <random>
#include <ranges>

namespace waypaint {

/// Uses the window at random: the mouse, the keys, the menus and whatever controls are showing.
class Monkey {
public:
    Monkey(EditorFixture& ui, unsigned seed) : ui_(ui), editor_(ui.editor), random_(seed) {
        QObject::connect(&answerer_, &QTimer::timeout, &answerer_, [this] { answerDialog(); });
        answerer_.start(1);
    }

    void act() {
        const std::vector<std::pair<double, void (Monkey::*)()>> deeds{
            {30, &Monkey::useMouse},    {12, &Monkey::chooseTool},   {18, &Monkey::runCommand},
            {6, &Monkey::travelInTime}, {3, &Monkey::pressKey},      {22, &Monkey::useControl},
            {3, &Monkey::showPanel},    {3, &Monkey::removeInUse},   {2, &Monkey::changeTabs},
            {1.5, &Monkey::useFiles},   {0.1, &Monkey::switchTheme}, {2, &Monkey::startLongEdit}};
        const auto weights = deeds | std::views::keys;
        (this->*deeds[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random_)]
                    .second)();
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    void letGo() {
        if (held_ != Qt::NoButton)
            QTest::mouseRelease(editor_.windowHandle(), std::exchange(held_, Qt::NoButton), {}, pointer_);
    }

private:
    int below(qsizetype count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    template <class Item> Item oneOf(const QList<Item>& items) { return items[below(items.size())]; }

    /// Confirms a resize or a new level of any kind, discards changes, and turns all else down, so that no
    /// file dialog writes a file.
    void answerDialog() {
        if (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr || qobject_cast<QProgressDialog*>(dialog) != nullptr)
            return;
        auto* box = qobject_cast<QMessageBox*>(dialog);
        if (box != nullptr && box->button(QMessageBox::Discard) != nullptr)
            return box->button(QMessageBox::Discard)->click();
        if (!dialog->windowTitle().startsWith("Resize") && !dialog->windowTitle().startsWith("New Level"))
            return dialog->reject();
        for (auto* side : dialog->findChildren<QSpinBox*>())
            side->setValue(side->accessibleName() == "Floors" ? 1 + below(3) : side->value() * 7 % 61 + 1);
        for (auto* cells : dialog->findChildren<QComboBox*>())
            cells->setCurrentIndex(below(cells->count()));
        dialog->accept();
    }

    /// Now and then the button stays down, so that the next deeds come in the middle of a drag.
    void useMouse() {
        letGo();
        const auto keys = oneOf<Qt::KeyboardModifiers>(
            {{}, {}, {}, {}, {}, Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier});
        const QRect canvas(editor_.canvas().mapTo(&editor_, QPoint()), editor_.canvas().size());
        const auto aim = [&] {
            const navlib::Grid& grid = ui_.level().grid;
            pointer_ = ui_.pointOf({below(grid.width + 2) - 1, below(grid.height + 2) - 1});
            if (!canvas.contains(pointer_))
                pointer_ = canvas.topLeft() + QPoint{below(canvas.width()), below(canvas.height())};
            return pointer_;
        };
        held_ = oneOf<Qt::MouseButton>({Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::RightButton});
        QTest::mousePress(editor_.windowHandle(), held_, keys, aim());
        for (int moves = below(3); moves > 0; --moves)
            QTest::mouseMove(editor_.windowHandle(), aim());
        if (below(6) != 0)
            letGo();
    }

    void chooseTool() { oneOf(editor_.commands(Menu::Tools))->trigger(); }

    void runCommand() {
        QAction* action = oneOf(editor_.commands(
            oneOf<Menu>({Menu::Edit, Menu::Edit, Menu::Edit, Menu::Level, Menu::View, Menu::Inspect})));
        if (action->objectName() != "light-theme")
            action->trigger();
    }

    /// Seldom, since it takes long.
    void switchTheme() { editor_.action(ActionId("light-theme"))->trigger(); }

    /// Saves, exports or opens one of a few files. What is saved must read back as the level that is shown.
    void useFiles() {
        letGo();
        const QString path = folder_.filePath(QString::number(below(4)) + ".waylevel");
        const int deed = below(4);
        if (deed == 0)
            exportTo(editor_, editor_.workspace().current(), folder_.filePath("export.nav"));
        else if (deed == 1 && editor_.workspace().count() < 5)
            openFiles(editor_, {path});
        else if (saveTo(editor_, editor_.workspace().current(), path))
            QVERIFY(!ui_.document().isModified() && loadLevel(path) == ui_.level());
    }

    /// As on a large level, the edit is still running in the background when the next deeds come.
    void startLongEdit() {
        letGo();
        Document& document = ui_.document();
        const Rect all = ui_.level().grid.bounds();
        const Region half(Rect{0, 0, (all.width + 1) / 2, all.height});
        document.editInBackground("Long", [half, clears = below(2) == 0](EditState& state) {
            QThread::msleep(30);
            const Region inside = half.intersected(Region(state.level.grid.bounds()));
            if (clears)
                clearRegion(state.level, inside);
            else
                state.selection = turnRegion(state.level, inside, Turn::FlipVertical);
        });
    }

    void travelInTime() {
        QAction* action = editor_.action(ActionId(below(3) == 0 ? "redo" : "undo"));
        for (int steps = 1 + below(4); steps > 0; --steps)
            action->trigger();
    }

    void pressKey() {
        QTest::keyClick(&editor_.canvas(), oneOf<Qt::Key>({Qt::Key_Escape, Qt::Key_Left, Qt::Key_Down}));
        editor_.action(ActionId(below(2) == 0 ? "floor-up" : "floor-down"))->trigger();
    }

    void showPanel() {
        QDockWidget* dock = oneOf(editor_.findChildren<QDockWidget*>());
        dock->setVisible(below(5) != 0);
        dock->raise();
    }

    void useControl() {
        letGo();
        QList<QWidget*> controls = editor_.findChildren<QWidget*>();
        controls.removeIf([&](const QWidget* control) {
            return !control->isVisible() || !control->isEnabled() || control->accessibleName().isEmpty() ||
                   control == &editor_.canvas();
        });
        QWidget* control = oneOf(controls);
        if (auto* combo = qobject_cast<QComboBox*>(control)) {
            QTest::keyClick(combo, oneOf<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_End}));
        } else if (qobject_cast<QAbstractSpinBox*>(control) != nullptr ||
                   qobject_cast<QLineEdit*>(control) != nullptr) {
            EditorFixture::type(control, oneOf<QString>({"0", "1", "2", "3", "0.5", "-4", "17", "", "Door",
                                                         "<b>", "key=Red"}));
        } else {
            auto* list = qobject_cast<QAbstractItemView*>(control);
            QWidget* area = list != nullptr ? list->viewport() : control;
            const QPoint place{below(area->width() + 1), below(std::min(area->height(), 130) + 1)};
            QTest::mouseClick(editor_.windowHandle(), Qt::LeftButton, {}, area->mapTo(&editor_, place));
        }
    }

    /// Removes the layer that is being painted, or the current profile, as their panels do.
    void removeInUse() {
        letGo();
        Document& document = ui_.document();
        const Part part = below(2) == 0 ? document.target() : Part{Part::Kind::Profile, document.profile()};
        if (part.kind != Part::Kind::Walls)
            document.edit("Remove", [part](Level& level) { removePart(level, part); });
    }

    /// A level that was just opened or changed is still baking when it is closed.
    void changeTabs() {
        if (below(5) < editor_.workspace().count())
            editor_.action(ActionId("close"))->trigger();
        if (below(3) != 0)
            openSample(editor_, oneOf<QString>({"Arena", "Courtyard", "Farmhouse", "Heist", "Museum",
                                                "River Valley", "Skirmish", "Textbook"}));
        else if (editor_.workspace().count() < 5)
            editor_.action(ActionId("new"))->trigger();
    }

    EditorFixture& ui_;
    Editor& editor_;
    std::mt19937 random_;
    QTemporaryDir folder_;
    QTimer answerer_;
    QPoint pointer_;
    Qt::MouseButton held_ = Qt::NoButton;
};

} // namespace waypaint
