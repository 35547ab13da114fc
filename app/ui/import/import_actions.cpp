#include "formats/reimport.h"
#include "ui/canvas/canvas.h"
#include "ui/dialogs/prompts.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/files/file_dialogs.h"
#include "ui/import/import_file.h"
#include "ui/import/shift_dialog.h"
#include "ui/import/source_follower.h"
#include "ui/import/stranded_dialog.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace waypaint {
namespace {

SourceFollower& followerOf(Document& document) { return *document.findChild<SourceFollower*>(); }

QString sourceNameOf(const Level& level) {
    return QFileInfo(QString::fromStdString(level.source->path)).fileName();
}

/// Asks what the merge cannot tell by itself. Nothing if the user cancels.
std::optional<Imported> mergeAsking(Editor& editor, const QString& label, const Level& level,
                                    const Imported& fresh) {
    std::optional<ReimportAnswers> answers = ReimportAnswers();
    while (answers) {
        try {
            return computeWithProgress(&editor, label, [=] { return mergeImport(level, fresh, *answers); });
        } catch (const ShiftNeeded& question) {
            answers = askShift(&editor, level, fresh, question, *answers);
        } catch (const WorkStranded& question) {
            answers = askAboutStranded(&editor, question.stranded, *answers);
        }
    }
    return std::nullopt;
}

/// Replaces the current level, as one undo step, by its merge with what `read` gives on another thread.
void mergeIntoCurrent(Editor& editor, const QString& step,
                      const std::function<Imported(const Source&)>& read) {
    const QPointer<Document> document = &editor.document();
    document->waitForEdit();
    const Level before = document->committed().level;
    if (!before.source)
        return;
    const QString label = QObject::tr("Reading %1…").arg(sourceNameOf(before));
    const auto fresh = computeWithProgress(&editor, label, [=] { return read(*before.source); });
    if (!fresh)
        return;
    const std::optional<Imported> merged = mergeAsking(editor, label, before, *fresh);
    if (!merged || !document)
        return;
    if (document->committed().level != before)
        throw UserError(
            QObject::tr("The level changed while its source was read. Please try again.").toStdString());
    document->preview({merged->level});
    document->commit(step);
    followerOf(*document).declineOffer();
    editor.notify(merged->notes.join('\n'));
}

void changeMapping(Editor& editor) {
    const Source source = *editor.document().level().source;
    if (const auto fresh = importWithDialog(&editor, QString::fromStdString(source.path), AskMapping::Always,
                                            source.mapping))
        mergeIntoCurrent(editor, QObject::tr("Change Mapping"), [fresh](const Source&) { return *fresh; });
}

/// A bar across the top of the canvas. It takes no focus, since the designer may be in mid stroke.
class ReimportOffer : public QFrame {
public:
    ReimportOffer(Editor& editor, QAction* reimport) : QFrame(&editor.canvas()), text_(new QLabel) {
        setObjectName("reimport-offer");
        setFrameShape(StyledPanel);
        setAutoFillBackground(true);
        setAttribute(Qt::WA_NoMousePropagation);
        setCursor(Qt::ArrowCursor);
        text_->setTextFormat(Qt::PlainText);
        auto* layout = new QHBoxLayout(this);
        layout->addWidget(text_, 1);
        const auto addButton = [&](const QString& text, const QString& tip,
                                   const std::function<void()>& run) {
            auto* button = new QPushButton(text);
            button->setToolTip(tip);
            button->setFocusPolicy(Qt::TabFocus);
            layout->addWidget(button);
            connect(button, &QPushButton::clicked, this, run);
        };
        addButton(QObject::tr("Re-import"), reimport->toolTip(), [reimport] { reimport->trigger(); });
        addButton(QObject::tr("Not Now"), QObject::tr("Keeps the level as it is."),
                  [&editor] { followerOf(editor.document()).declineOffer(); });
        connect(&editor.canvas(), &Canvas::viewChanged, this, &ReimportOffer::fitToCanvas);
        hide();
    }

    void showFor(Document& document) {
        const bool offered = document.level().source && followerOf(document).offersReimport();
        if (offered)
            text_->setText(QObject::tr("%1 has changed. What you painted will stay.")
                               .arg(sourceNameOf(document.level())));
        setVisible(offered);
        fitToCanvas();
    }

private:
    void fitToCanvas() {
        setGeometry(0, 0, parentWidget()->width(), sizeHint().height());
        // The canvas shows its messages inside these.
        parentWidget()->setContentsMargins(0, isHidden() ? 0 : height(), 0, 0);
    }

    QLabel* text_;
};

QList<QAction*> addImportCommands(Editor& editor) {
    QAction* importing = editor.addCommand(
        Menu::File,
        {"import", QObject::tr("&Import…"),
         QObject::tr("Makes a level from a Tiled or LDtk map, a table or an image."), "Ctrl+Alt+O"},
        [&editor] {
            const QString path = QFileDialog::getOpenFileName(
                &editor, QObject::tr("Import"), workingFolder(editor),
                QObject::tr("Maps, tables and images (%1)").arg(importPatterns()));
            if (!path.isEmpty())
                importFile(editor, path, AskMapping::Always);
        });
    QList<QAction*> linked{
        editor.addCommand(Menu::File,
                          {ids::kReimport, QObject::tr("Re-imp&ort"),
                           QObject::tr("Updates the level from its source, and keeps what you painted."),
                           "Ctrl+R"},
                          [&editor] { mergeIntoCurrent(editor, QObject::tr("Re-import"), importAgain); }),
        editor.addCommand(Menu::File,
                          {"change-mapping", QObject::tr("Change Mapping…"),
                           QObject::tr("Changes what the parts of the source become.")},
                          [&editor] { changeMapping(editor); }),
        editor.addCommand(Menu::File,
                          {"unlink-source", QObject::tr("Unlink Source"),
                           QObject::tr("Stops following the file that the level came from.")},
                          [&editor] {
                              editor.document().edit(QObject::tr("Unlink Source"),
                                                     [](Level& level) { level.source.reset(); });
                          })};
    QMenu& menu = editor.menu(Menu::File);
    menu.insertActions(editor.action(ids::kExport), QList<QAction*>{importing} + linked);
    menu.insertSeparator(editor.action(ids::kExport));
    return linked;
}

} // namespace

void installImport(Editor& editor) {
    const QList<QAction*> linked = addImportCommands(editor);
    auto* offer = new ReimportOffer(editor, editor.action(ids::kReimport));
    QAction* showArt = editor.addToggle(Menu::View,
                                        {"source-art", QObject::tr("Source &Art"),
                                         QObject::tr("Shows an imported map's own art under the grid.")},
                                        settings::kSourceArt);
    editor.menu(Menu::View).insertAction(editor.action(ids::kLightTheme), showArt);
    const auto update = [&editor, linked, offer] {
        Document& document = editor.document();
        for (QAction* action : linked)
            action->setEnabled(document.level().source.has_value());
        offer->showFor(document);
        editor.canvas().setSourceArt(settings::kSourceArt.get() ? followerOf(document).art() : QImage());
    };
    const auto follow = [&editor, update](OpenLevel& open) {
        auto* follower = new SourceFollower(open.document);
        QObject::connect(follower, &SourceFollower::changed, &editor, update);
        QObject::connect(follower, &SourceFollower::filesTouched, &editor.workspace(),
                         &Workspace::sourceTouched);
        QObject::connect(
            follower, &SourceFollower::unreadable, &editor, [&editor, &open](const QString& reason) {
                editor.notify(open, QObject::tr("The level's source cannot be read. %1").arg(reason));
            });
    };
    follow(editor.workspace().current());
    QObject::connect(&editor.workspace(), &Workspace::added, &editor, follow);
    QObject::connect(&editor.workspace(), &Workspace::switched, &editor, update);
    // The floor may have changed, or moved.
    QObject::connect(&editor.workspace(), &Workspace::focusChanged, &editor, update);
    QObject::connect(&editor.workspace(), &Workspace::changed, &editor, update);
    QObject::connect(showArt, &QAction::toggled, &editor, update);
    update();
}

} // namespace waypaint
