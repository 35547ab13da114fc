#include "analysis/wording.h"
#include "ui/canvas/canvas.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMenu>
#include <QRegularExpression>

namespace waypaint {
namespace {

void goToCell(Editor& editor) {
    const QString text = QInputDialog::getText(
        &editor, QObject::tr("Go to Cell"),
        editor.document().level().grid.floors > 1 ? QObject::tr("X, Y or X, Y, floor") : QObject::tr("X, Y"));
    if (text.isEmpty())
        return;
    const QRegularExpressionMatch match =
        QRegularExpression(R"(^[\s(]*(\d{1,5})[\s,;]+(\d{1,5})(?:[\s,;]+(\d{1,2}))?[\s)]*$)").match(text);
    const navlib::Grid& grid = editor.document().level().grid;
    const Cell cell{match.captured(1).toInt(), match.captured(2).toInt(),
                    match.captured(3).isEmpty() ? editor.document().floor() : match.captured(3).toInt()};
    if (!match.hasMatch() || !grid.contains(cell))
        return editor.notify(QObject::tr("Give a cell from 0,0 to %1.")
                                 .arg(cellText({grid.width - 1, grid.height - 1, grid.floors - 1})));
    editor.document().setFloor(cell.floor);
    editor.canvas().zoomTo(std::max(editor.canvas().view().zoom, Canvas::kNormalZoom));
    editor.canvas().centreOn(cell);
    editor.canvas().pointOut(cell);
}

void copyCell(Editor& editor) {
    const std::optional<Cell> cell = editor.canvas().hoveredCell();
    if (!cell)
        return editor.notify(QObject::tr("Point at a cell, and press the keys."));
    QGuiApplication::clipboard()->setText(cellText(*cell));
    editor.notify(QObject::tr("Copied %1").arg(cellText(*cell)));
}

void addIsometricView(Editor& editor) {
    Canvas& canvas = editor.canvas();
    QAction* action = editor.addCommand(
        Menu::View,
        {"isometric", QObject::tr("Iso&metric View"),
         QObject::tr("Shows an isometric level as the game does, or else as squares."), "Ctrl+Shift+I"},
        [&canvas] { canvas.setIsometric(!canvas.isIsometric()); });
    action->setCheckable(true);
    const auto follow = [&editor, action] {
        action->setEnabled(editor.document().level().grid.projection == navlib::Projection::Isometric);
        action->setChecked(editor.canvas().isIsometric());
    };
    QObject::connect(&editor.workspace(), &Workspace::settled, action, follow);
    follow();
}

} // namespace

void installViewActions(Editor& editor) {
    Canvas& canvas = editor.canvas();
    Workspace& workspace = editor.workspace();
    const auto add = [&](const ActionSpec& spec, std::function<void()> run) {
        editor.addCommand(Menu::View, spec, std::move(run));
    };
    const auto zoomStep = [&canvas](int steps) {
        canvas.zoomTo(std::exp2((std::round(2 * std::log2(canvas.view().zoom)) + steps) / 2));
    };
    add({"zoom-in", QObject::tr("Zoom &In"), QObject::tr("Shows the cells larger."), "Ctrl++; Ctrl+=; +"},
        [=] { zoomStep(1); });
    add({"zoom-out", QObject::tr("Zoom &Out"), QObject::tr("Shows the cells smaller."), "Ctrl+-; -"},
        [=] { zoomStep(-1); });
    add({"zoom-reset", QObject::tr("&Normal Size"), QObject::tr("Shows 16 pixels a cell."), "Ctrl+0"},
        [&] { canvas.zoomTo(Canvas::kNormalZoom); });
    add({"zoom-fit", QObject::tr("&Fit Level"), QObject::tr("Shows the whole level."), "Ctrl+/", "fit"},
        [&] { canvas.fit(); });
    add({"go-to", QObject::tr("Go to &Cell…"), QObject::tr("Brings a cell to the middle of the view."),
         "Ctrl+Shift+G"},
        [&] { goToCell(editor); });
    add({"copy-cell", QObject::tr("Copy Cell Position"),
         QObject::tr("Copies the X,Y of the cell under the pointer."), "Alt+C"},
        [&] { copyCell(editor); });
    editor.addToggle(Menu::View,
                     {"wheel-zooms", QObject::tr("&Wheel Zooms"),
                      QObject::tr("Without this the wheel scrolls, and zooms with Ctrl.")},
                     settings::kWheelZooms);
    editor.menu(Menu::View).addSeparator();
    addIsometricView(editor);
    editor.addToggle(Menu::View,
                     {"grid", QObject::tr("&Grid"), QObject::tr("Shows or hides the grid."), "Ctrl+G"},
                     settings::kGrid, [&](bool on) { canvas.setGridShown(on); });
    editor.addToggle(
        Menu::View,
        {"legend", QObject::tr("&Legend"), QObject::tr("Shows or hides what the colours stand for.")},
        settings::kLegend, [&](bool on) { canvas.setLegendShown(on); });
    editor.addToggle(Menu::View,
                     {ids::kLightTheme, QObject::tr("Light &Theme"),
                      QObject::tr("Switches between the dark theme and the light one.")},
                     settings::kLightTheme, [](bool on) { applyTheme(on ? "light" : "dark"); });
    editor.menu(Menu::View).addSeparator();
    const auto tabStep = [&workspace](int steps) {
        workspace.setCurrent((workspace.currentIndex() + workspace.count() + steps) % workspace.count());
    };
    add({"next-tab", QObject::tr("Next Level"), QObject::tr("Goes to the next tab."), "Ctrl+Tab; Alt+Right"},
        [=] { tabStep(1); });
    add({"previous-tab", QObject::tr("Previous Level"), QObject::tr("Goes to the tab before."),
         "Ctrl+Shift+Tab; Alt+Left"},
        [=] { tabStep(-1); });
}

} // namespace waypaint
