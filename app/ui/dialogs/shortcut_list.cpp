#include "ui/dialogs/shortcut_list.h"

#include "ui/editor.h"
#include "ui/look/controls.h"

#include <QDialog>
#include <QMenu>
#include <QTextBrowser>
#include <QTextTable>
#include <QVBoxLayout>

namespace waypaint {

QString shortcutTable(const Editor& editor) {
    QString text;
    for (const Menu place : kAllMenus) {
        QString rows;
        for (const QAction* action : editor.commands(place)) {
            QStringList keys;
            for (const QKeySequence& sequence : action->shortcuts())
                keys.append('`' + sequence.toString(QKeySequence::NativeText) + '`');
            if (!keys.isEmpty())
                rows += QString("| %1 | %2 | %3 |\n")
                            .arg(keys.join(", "), action->iconText().remove(u'…'), action->statusTip());
        }
        if (!rows.isEmpty()) {
            text += QString("\n## %1\n\n%2\n|---|---|---|\n%3")
                        .arg(editor.menu(place).menuAction()->iconText(),
                             QObject::tr("| Keys | Action | What it does |"), rows);
        }
    }
    return text;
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
    dialog.resize(QSize(900, 620).boundedTo(dialog.screen()->availableSize() * 0.9));
    dialog.exec();
}

} // namespace waypaint
