#include "ui/bars/level_tabs.h"

#include "ui/editor.h"
#include "ui/files/level_files.h"
#include "ui/look/controls.h"

#include <QDir>
#include <QMouseEvent>
#include <QTabBar>

namespace waypaint {
namespace {

/// The middle button closes a tab, as in Tiled and browsers.
class LevelTabs : public QTabBar {
protected:
    void mouseReleaseEvent(QMouseEvent* event) override {
        if (const int index = tabAt(event->pos()); event->button() == Qt::MiddleButton && index >= 0)
            emit tabCloseRequested(index);
        else
            QTabBar::mouseReleaseEvent(event);
    }
};

void followLevels(Editor& editor, QTabBar& tabs) {
    const Workspace& workspace = editor.workspace();
    const QSignalBlocker quiet(tabs);
    while (tabs.count() > workspace.count())
        tabs.removeTab(tabs.count() - 1);
    while (tabs.count() < workspace.count()) {
        auto* close = iconButton("close", QObject::tr("Close level"), QObject::tr("Close this level"));
        close->setIconSize({12, 12});
        tabs.setTabButton(tabs.addTab({}), QTabBar::RightSide, close);
        QObject::connect(close, &QToolButton::clicked, &tabs, [&tabs, close] {
            emit tabs.tabCloseRequested(tabs.tabAt(close->geometry().center()));
        });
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

QWidget* makeLevelTabs(Editor& editor) {
    auto* tabs = new LevelTabs;
    tabs->setObjectName("levels");
    tabs->setAccessibleName(QObject::tr("Open levels"));
    tabs->setExpanding(false);
    tabs->setMovable(true);
    tabs->setDrawBase(false);
    tabs->setFocusPolicy(Qt::NoFocus);
    Workspace* workspace = &editor.workspace();
    QObject::connect(tabs, &QTabBar::tabBarClicked, workspace, &Workspace::setCurrent);
    QObject::connect(tabs, &QTabBar::currentChanged, workspace, &Workspace::setCurrent, Qt::QueuedConnection);
    // Queued, since closing removes the tab's button.
    QObject::connect(
        tabs, &QTabBar::tabCloseRequested, tabs,
        [&editor](int index) {
            if (index >= 0 && index < editor.workspace().count())
                closeLevel(editor, index);
        },
        Qt::QueuedConnection);
    QObject::connect(tabs, &QTabBar::tabMoved, workspace, &Workspace::move);
    QObject::connect(workspace, &Workspace::listChanged, tabs,
                     [&editor, tabs] { followLevels(editor, *tabs); });
    followLevels(editor, *tabs);
    return tabs;
}

} // namespace waypaint
