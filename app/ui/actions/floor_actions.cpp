#include "level/floors.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"

#include <QtWidgets>

namespace waypaint {
namespace {

void showFloor(Editor& editor, int floor) {
    editor.document().setFloor(floor);
    // A drag that is under way takes its object along.
    emit editor.toolChanged();
}

void stepFloor(Editor& editor, int step) {
    const int floors = editor.document().level().grid.floors;
    if (floors == 1)
        return editor.notify(QObject::tr("This level has one floor. Level > Floors adds another."));
    showFloor(editor, std::clamp(editor.document().floor() + step, 0, floors - 1));
}

/// Makes the edit and, unless it is refused, shows `floor`.
void editFloors(Editor& editor, const QString& name, int floor, const Document::Edit& change) {
    const std::uint64_t before = editor.document().revision();
    editor.document().edit(name, change);
    if (editor.document().revision() != before)
        showFloor(editor, floor);
}

void askFloorName(Editor& editor) {
    Document& document = editor.document();
    const int floor = document.floor();
    bool accepted = false;
    const QString name =
        QInputDialog::getText(&editor, QObject::tr("Rename Floor"), QObject::tr("Name"), QLineEdit::Normal,
                              floorTitle(document.level(), floor), &accepted);
    if (accepted && floor < document.level().grid.floors && name != floorTitle(document.level(), floor)) {
        document.edit(QObject::tr("Rename Floor"),
                      [&](Level& level) { renameFloor(level, floor, name.trimmed().toStdString()); });
    }
}

/// Calls `follow` with the shown floor and the number of floors: now, and whenever they may have changed.
void followFloors(Editor& editor, const std::function<void(int, int)>& follow) {
    const auto call = [&editor, follow] {
        follow(editor.document().floor(), editor.document().level().grid.floors);
    };
    QObject::connect(&editor.workspace(), &Workspace::settled, &editor, call);
    QObject::connect(&editor.workspace(), &Workspace::focusChanged, &editor, call);
    call();
}

QMenu* addFloorMenu(Editor& editor) {
    QMenu* menu = editor.menu(Menu::Level).addMenu(QObject::tr("&Floors"));
    const auto add = [&](const ActionSpec& spec, std::function<void()> run) {
        QAction* action = editor.addCommand(Menu::Level, spec, std::move(run));
        editor.menu(Menu::Level).removeAction(action);
        menu->addAction(action);
        return action;
    };
    const auto insert = [&editor](int above) {
        const int floor = editor.document().floor() + above;
        editFloors(editor, QObject::tr("Add Floor"), floor, [=](Level& level) { insertFloor(level, floor); });
    };
    const auto move = [&editor](int step) {
        const int floor = editor.document().floor();
        if (editor.document().level().grid.contains({0, 0, floor + step})) {
            editFloors(editor, QObject::tr("Move Floor"), floor + step,
                       [=](Level& level) { moveFloor(level, floor, floor + step); });
        }
    };
    add({"add-floor", QObject::tr("Add Floor &Above"),
         QObject::tr("Adds a floor of open ground over the one shown."), "Ctrl+Shift+F"},
        [=] { insert(1); });
    add({"add-floor-below", QObject::tr("Add Floor &Below"),
         QObject::tr("Adds one under it, such as a cellar.")},
        [=] { insert(0); });
    add({"rename-floor", QObject::tr("Re&name Floor…"), QObject::tr("Gives the shown floor a name.")},
        [&editor] { askFloorName(editor); });
    QAction* raise = add({"raise-floor", QObject::tr("Move Floor &Up"),
                          QObject::tr("Swaps the shown floor with the one above.")},
                         [=] { move(1); });
    QAction* lower = add({"lower-floor", QObject::tr("Move Floor &Down"),
                          QObject::tr("Swaps the shown floor with the one below.")},
                         [=] { move(-1); });
    QAction* remove = add({"remove-floor", QObject::tr("&Remove Floor"),
                           QObject::tr("Removes the shown floor, its objects and the links to it.")},
                          [&editor] {
                              const int floor = editor.document().floor();
                              editFloors(editor, QObject::tr("Remove Floor"), std::max(0, floor - 1),
                                         [=](Level& level) { removeFloor(level, floor); });
                          });
    followFloors(editor, [=](int floor, int floors) {
        raise->setEnabled(floor + 1 < floors);
        lower->setEnabled(floor > 0);
        remove->setEnabled(floors > 1);
    });
    return menu;
}

/// The top floor comes first.
void listFloors(QComboBox& list, const Document& document) {
    const Level& level = document.level();
    QStringList names;
    for (int floor = level.grid.floors - 1; floor >= 0; --floor)
        names.append(floorTitle(level, floor));
    list.clear();
    list.addItems(names);
    list.setCurrentIndex(level.grid.floors - 1 - document.floor());
}

void addSwitcher(Editor& editor, QMenu* floorMenu) {
    auto* list = described(new QComboBox, QObject::tr("Shown floor"),
                           QObject::tr("The floor that is shown and painted on"));
    list->setFocusPolicy(Qt::TabFocus);
    list->setFixedWidth(150);
    QObject::connect(list, &QComboBox::activated, list,
                     [&editor, list](int row) { showFloor(editor, list->count() - 1 - row); });
    QToolButton* more =
        iconButton("floors", QObject::tr("Floors"), QObject::tr("Add, rename, move or remove floors"));
    more->setMenu(floorMenu);
    more->setPopupMode(QToolButton::InstantPopup);
    const QList<QWidget*> controls{list, actionButton(editor.action(ids::kFloorDown)),
                                   actionButton(editor.action(ids::kFloorUp))};
    for (QWidget* control : controls)
        editor.tabRow().addWidget(control);
    editor.tabRow().addWidget(more);

    followFloors(editor, [&editor, list, controls](int /*floor*/, int floors) {
        listFloors(*list, editor.document());
        for (QWidget* control : controls)
            control->setVisible(floors > 1);
    });
}

} // namespace

void installFloors(Editor& editor) {
    editor.menu(Menu::View).addSeparator();
    editor.addCommand(
        Menu::View,
        {ids::kFloorUp, QObject::tr("Floor &Above"),
         QObject::tr("Shows the floor above. An object or an end that you are dragging comes along."), "PgUp",
         "up"},
        [&] { stepFloor(editor, 1); });
    editor.addCommand(Menu::View,
                      {ids::kFloorDown, QObject::tr("Floor &Below"), QObject::tr("Shows the floor below."),
                       "PgDown", "down"},
                      [&] { stepFloor(editor, -1); });
    addSwitcher(editor, addFloorMenu(editor));
}

} // namespace waypaint
