#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QMenu>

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

} // namespace

void installPanelActions(Editor& editor) {
    editor.menu(Menu::Panels).addSeparator();
    editor.addToggle(
        Menu::Panels,
        {"lock-panels", QObject::tr("Lock Panels"), QObject::tr("Unlock the panels to drag them elsewhere.")},
        settings::kLockPanels, [&](bool locked) { showTitleBars(editor, locked); });
    for (QDockWidget* dock : editor.findChildren<QDockWidget*>()) {
        QObject::connect(
            dock, &QDockWidget::visibilityChanged, dock,
            [&editor] { showTitleBars(editor, settings::kLockPanels.get()); }, Qt::QueuedConnection);
    }
    editor.addCommand(
        Menu::Panels,
        {"reset-layout", QObject::tr("Reset Layout"), QObject::tr("Puts the panels back where they began.")},
        [&] { editor.resetLayout(); });
}

} // namespace waypaint
