#include "ui/import/stranded_dialog.h"

#include "ui/look/controls.h"

#include <QtWidgets>

namespace waypaint {
namespace {

class StrandedDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(StrandedDialog)

public:
    StrandedDialog(QWidget* parent, const Stranded& stranded) : QDialog(parent) {
        setWindowTitle(tr("Work Without a Place"));
        setObjectName("stranded-dialog");
        QLabel* question = plainLabel(tr("Question"), true);
        question->setText(tr("Some of your work has no place in the source as it is now. Cancel to move the "
                             "work or to change the source first."));
        auto* causes = described(new QPlainTextEdit(stranded.causes.join('\n')), tr("Causes"),
                                 tr("Where the work is, and why it cannot stay"));
        causes->setReadOnly(true);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(question);
        layout->addWidget(causes, 1);
        if (!stranded.goneMaps.isEmpty() && !stranded.newMaps.isEmpty())
            layout->addLayout(renamingRow(stranded));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(tr("Discard This Work"), QDialogButtonBox::AcceptRole)->setAutoDefault(false);
        buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        layout->addWidget(buttons);
        resize(560, 260);
    }

    /// From the old name to the new, if that was the answer.
    std::optional<std::pair<std::string, std::string>> renamed;

private:
    QLayout* renamingRow(const Stranded& stranded) {
        auto* gone = described(new QComboBox, tr("Old name"), tr("A map that is gone"));
        auto* added = described(new QComboBox, tr("New name"), tr("A map that is new"));
        gone->addItems(stranded.goneMaps);
        added->addItems(stranded.newMaps);
        auto* button = new QPushButton(tr("Move the Work There"));
        button->setToolTip(tr("Takes the two for one map"));
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, gone, added] {
            renamed = {gone->currentText().toStdString(), added->currentText().toStdString()};
            accept();
        });
        auto* row = new QHBoxLayout;
        row->addWidget(gone, 1);
        row->addWidget(new QLabel(tr("New name")));
        row->addWidget(added, 1);
        row->addWidget(button);
        return row;
    }
};

} // namespace

std::optional<ReimportAnswers> askAboutStranded(QWidget* parent, const Stranded& stranded,
                                                ReimportAnswers answers) {
    StrandedDialog dialog(parent, stranded);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    if (dialog.renamed)
        answers.renamedMaps.insert(*dialog.renamed);
    else
        answers.discardStranded = true;
    return answers;
}

} // namespace waypaint
