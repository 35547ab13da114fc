#include "ui/dialogs/command_palette.h"

#include "ui/editor.h"
#include "ui/look/controls.h"

#include <QtWidgets>

namespace waypaint {
namespace {

class CommandPalette : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(CommandPalette)

public:
    explicit CommandPalette(Editor& editor)
        : QDialog(&editor, Qt::Popup),
          editor_(editor),
          words_(described(new QLineEdit, tr("Find an action"),
                           tr("Type a few letters of what you want to do"))),
          list_(described(new QTreeWidget, tr("Actions"), tr("Enter runs the highlighted action"))) {
        setObjectName("palette");
        words_->setPlaceholderText(tr("Find an action"));
        list_->setColumnCount(3);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setColumnWidth(0, 290);
        list_->setColumnWidth(1, 80);
        auto* column = new QVBoxLayout(this);
        column->addWidget(words_);
        column->addWidget(list_);
        connect(words_, &QLineEdit::textChanged, this, &CommandPalette::filter);
        connect(words_, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
        resize(540, 380);
        move(editor.mapToGlobal(QPoint((editor.width() - width()) / 2, 80)));
        words_->setFocus();
        filter();
    }

    QAction* chosen() const {
        return list_->currentItem() != nullptr ? list_->currentItem()->data(0, Qt::UserRole).value<QAction*>()
                                               : nullptr;
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)
            return QDialog::keyPressEvent(event);
        const int row = list_->currentIndex().row() + (event->key() == Qt::Key_Up ? -1 : 1);
        if (QTreeWidgetItem* item = list_->topLevelItem(row))
            list_->setCurrentItem(item);
    }

private:
    /// Actions with the words in their name come before those with the words in their tip.
    void filter() {
        const QStringList words = words_->text().split(' ', Qt::SkipEmptyParts);
        const auto matches = [&](const QString& text) {
            return std::ranges::all_of(
                words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
        };
        list_->clear();
        int byName = 0;
        for (const Menu place : kAllMenus) {
            const QString menu = editor_.menu(place).menuAction()->iconText();
            for (QAction* action : editor_.commands(place)) {
                if (!action->isEnabled() ||
                    !matches(menu + ' ' + action->iconText() + ' ' + action->statusTip()))
                    continue;
                auto* item = new QTreeWidgetItem(
                    {action->iconText(), menu, action->shortcut().toString(QKeySequence::NativeText)});
                item->setData(0, Qt::UserRole, QVariant::fromValue(action));
                item->setToolTip(0, plainTip(action->statusTip()));
                item->setForeground(1, palette().placeholderText());
                list_->insertTopLevelItem(matches(action->iconText()) ? byName++ : list_->topLevelItemCount(),
                                          item);
            }
        }
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    Editor& editor_;
    QLineEdit* words_;
    QTreeWidget* list_;
};

} // namespace

void showCommandPalette(Editor& editor) {
    CommandPalette palette(editor);
    if (palette.exec() == QDialog::Accepted && palette.chosen() != nullptr)
        palette.chosen()->trigger();
}

} // namespace waypaint
