#include "ui/bars/level_tabs.h"

#include "ui/editor.h"
#include "ui/files/level_files.h"
#include "ui/look/controls.h"

#include <QDir>
#include <QTabBar>
#include <QVBoxLayout>

namespace waypaint {
namespace {

void followLevels(Editor& editor, QTabBar& tabs) {
    const Workspace& workspace = editor.workspace();
    const QSignalBlocker quiet(tabs);
    while (tabs.count() > workspace.count())
        tabs.removeTab(tabs.count() - 1);
    while (tabs.count() < workspace.count()) {
        auto* close = iconButton("close", QObject::tr("Close level"), QObject::tr("Close this level"));
        close->setIconSize({12, 12});
        tabs.setTabButton(tabs.addTab({}), QTabBar::RightSide, close);
        // Queued, since closing removes the button.
        const auto closeOwn = [&editor, &tabs, close] {
            closeLevel(editor, tabs.tabAt(close->geometry().center()));
        };
        QObject::connect(close, &QToolButton::clicked, close, closeOwn, Qt::QueuedConnection);
    }
    for (int index = 0; index < workspace.count(); ++index) {
        const Document& document = workspace.at(index).document;
        tabs.setTabText(index, withoutMnemonic(document.title()) + (document.isModified() ? " •" : ""));
        tabs.setTabToolTip(index,
                           plainTip(document.path().isEmpty() ? QObject::tr("Not saved yet")
                                                              : QDir::toNativeSeparators(document.path())));
    }
    tabs.setCurrentIndex(workspace.currentIndex());
    editor.setWindowTitle(QObject::tr("%1[*] – Waypaint").arg(editor.document().title()));
    editor.setWindowModified(editor.document().isModified());
}

} // namespace

QWidget* withLevelTabs(Editor& editor, QWidget* canvas) {
    auto* tabs = new QTabBar;
    tabs->setObjectName("levels");
    tabs->setAccessibleName(QObject::tr("Open levels"));
    tabs->setExpanding(false);
    tabs->setMovable(true);
    tabs->setDrawBase(false);
    tabs->setFocusPolicy(Qt::NoFocus);
    Workspace* workspace = &editor.workspace();
    QObject::connect(tabs, &QTabBar::tabBarClicked, workspace, &Workspace::setCurrent);
    QObject::connect(tabs, &QTabBar::currentChanged, workspace, &Workspace::setCurrent, Qt::QueuedConnection);
    QObject::connect(tabs, &QTabBar::tabMoved, workspace, &Workspace::move);
    QObject::connect(workspace, &Workspace::listChanged, tabs,
                     [&editor, tabs] { followLevels(editor, *tabs); });
    followLevels(editor, *tabs);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(tabs);
    column->addWidget(canvas, 1);
    return page;
}

} // namespace waypaint
