#include "ui/canvas/canvas.h"
#include "ui/dialogs/command_palette.h"
#include "ui/dialogs/prompts.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"
#include "ui/look/theme.h"

#include <QtWidgets>

namespace waypaint {
namespace {

/// For a locked panel. Its one row shows only while the panel has no tab.
QWidget* lockedTitleBar(QDockWidget& dock) {
    auto* title = new QLabel(dock.windowTitle());
    title->setObjectName("title");
    QToolButton* close = iconButton("close", QObject::tr("Close panel"),
                                    QObject::tr("Close this panel. The Panels menu brings it back."));
    close->setIconSize({12, 12});
    QObject::connect(close, &QToolButton::clicked, &dock, &QWidget::close);
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(0, 0, 4, 0);
    row->addWidget(title, 1);
    row->addWidget(close);
    return bar;
}

void showTitleBars(Editor& editor, bool locked) {
    for (QDockWidget* dock : editor.findChildren<QDockWidget*>()) {
        const bool fixed = locked && !dock->isFloating();
        if (fixed != (dock->titleBarWidget() != nullptr)) {
            const std::unique_ptr<QWidget> old(dock->titleBarWidget());
            dock->setTitleBarWidget(fixed ? lockedTitleBar(*dock) : nullptr);
        }
        const QDockWidget::DockWidgetFeatures free =
            QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetFloatable;
        dock->setFeatures(fixed ? QDockWidget::DockWidgetClosable : free | QDockWidget::DockWidgetClosable);
        if (!fixed)
            continue;
        const bool hasTab = std::ranges::any_of(editor.tabifiedDockWidgets(dock),
                                                [](QDockWidget* other) { return !other->isHidden(); });
        for (QWidget* part : dock->titleBarWidget()->findChildren<QWidget*>())
            part->setVisible(!hasTab);
    }
}

void showShortcuts(Editor& editor) {
    QDialog dialog(&editor);
    dialog.setWindowTitle(QObject::tr("Keyboard Shortcuts"));
    auto* page =
        described(new QTextBrowser, dialog.windowTitle(), QObject::tr("Every action that has a shortcut"));
    page->setMarkdown(shortcutTable(editor));
    // Markdown's tables come with double rules and no padding, each as wide as its text.
    QTextTableFormat airy;
    airy.setBorder(0);
    airy.setCellPadding(3);
    airy.setBottomMargin(14);
    const auto share = [](double percent) { return QTextLength(QTextLength::PercentageLength, percent); };
    airy.setColumnWidthConstraints({share(22), share(22), share(56)});
    page->document()->setDocumentMargin(14);
    for (QTextFrame* frame : page->document()->rootFrame()->childFrames())
        frame->setFrameFormat(airy);
    (new QVBoxLayout(&dialog))->addWidget(page);
    dialog.resize(900, 620);
    dialog.exec();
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
    editor.menu(Menu::View).addSeparator();
    editor.addToggle(Menu::View,
                     {"grid", QObject::tr("&Grid"), QObject::tr("Shows or hides the grid."), "Ctrl+G"}, true,
                     [&](bool on) { canvas.setGridShown(on); });
    editor.addToggle(
        Menu::View,
        {"legend", QObject::tr("&Legend"), QObject::tr("Shows or hides what the colours stand for.")}, true,
        [&](bool on) { canvas.setLegendShown(on); });
    editor.addToggle(Menu::View,
                     {"light-theme", QObject::tr("Light &Theme"),
                      QObject::tr("Switches between the dark theme and the light one.")},
                     false, [](bool on) { applyTheme(on ? "light" : "dark"); });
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

void installPanelActions(Editor& editor) {
    editor.menu(Menu::Panels).addSeparator();
    const QAction* lock = editor.addToggle(
        Menu::Panels,
        {"lock-panels", QObject::tr("Lock Panels"), QObject::tr("Unlock the panels to drag them elsewhere.")},
        true, [&](bool locked) { showTitleBars(editor, locked); });
    for (QDockWidget* dock : editor.findChildren<QDockWidget*>()) {
        QObject::connect(
            dock, &QDockWidget::visibilityChanged, dock,
            [&editor, lock] { showTitleBars(editor, lock->isChecked()); }, Qt::QueuedConnection);
    }
    editor.addCommand(
        Menu::Panels,
        {"reset-layout", QObject::tr("Reset Layout"), QObject::tr("Puts the panels back where they began.")},
        [&] { editor.resetLayout(); });
}

void installHelpActions(Editor& editor) {
    editor.addCommand(Menu::Help,
                      {"find-action", QObject::tr("&Find Action…"), QObject::tr("Finds any action by name."),
                       "Ctrl+Shift+P", "search"},
                      [&] { showCommandPalette(editor); });
    editor.addCommand(
        Menu::Help,
        {"shortcuts", QObject::tr("&Keyboard Shortcuts"), QObject::tr("Lists the shortcuts."), "F1"},
        [&] { showShortcuts(editor); });
    editor
        .addCommand(Menu::Help, {"about", QObject::tr("&About Waypaint"), QObject::tr("Shows the version.")},
                    [&] {
                        ask(&editor, QMessageBox::Information,
                            QObject::tr("Waypaint %1").arg(WAYPAINT_VERSION),
                            QObject::tr("Paint a level, watch the routes move, and ship exactly that to the "
                                        "game.\nBuilt with Qt %1.")
                                .arg(qVersion()),
                            QMessageBox::Ok);
                    })
        ->setMenuRole(QAction::AboutRole);
}

} // namespace waypaint
