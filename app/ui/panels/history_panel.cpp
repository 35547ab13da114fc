#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"

#include <QUndoView>

namespace waypaint {

void installHistory(Editor& editor) {
    auto* view = described(new QUndoView, QObject::tr("History"),
                           QObject::tr("Click a step to go back or forward to it"));
    view->setEmptyLabel(QObject::tr("As opened"));
    const auto follow = [view, &editor] { view->setStack(&editor.document().history()); };
    QObject::connect(&editor.workspace(), &Workspace::switched, view, follow);
    follow();
    editor.addPanel(
        {"history-panel", QObject::tr("History"), QObject::tr("Lists the edits that can be undone.")},
        DockPlace::RightBottom, view);
}

} // namespace waypaint
