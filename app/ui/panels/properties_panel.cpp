#include "ui/editor.h"
#include "ui/features.h"
#include "ui/panels/property_form.h"

#include <QScrollArea>

namespace waypaint {
namespace {

/// Shows the form of the part in focus.
class PropertiesPanel : public QScrollArea {
public:
    explicit PropertiesPanel(Editor& editor) : editor_(editor) {
        setWidgetResizable(true);
        setFrameShape(QFrame::NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        // Later and less often than the signals: a control's own edit must not delete it, nor a drag wait.
        timer_.setSingleShot(true);
        connect(&timer_, &QTimer::timeout, this, &PropertiesPanel::follow);
        const Workspace* workspace = &editor.workspace();
        connect(workspace, &Workspace::changed, this,
                [this] { timer_.start(timer_.isActive() ? timer_.remainingTime() : 60); });
        connect(workspace, &Workspace::settled, this, [this] { timer_.start(0); });
        connect(workspace, &Workspace::focusChanged, this, [this] { timer_.start(0); });
        timer_.start(0);
    }

private:
    void follow() {
        Document& document = editor_.document();
        if (shown_ == &document && form_->part() == document.focus() && form_->refresh())
            return;
        shown_ = &document;
        if (QWidget* old = takeWidget())
            old->deleteLater();
        form_ = new PropertyForm(document, document.focus());
        editor_.buildProperties(*form_);
        form_->refresh();
        setWidget(form_);
    }

    Editor& editor_;
    QPointer<Document> shown_;
    PropertyForm* form_ = nullptr;
    QTimer timer_;
};

} // namespace

void installProperties(Editor& editor) {
    editor.addPanel({ids::kPropertiesPanel, QObject::tr("Properties"),
                     QObject::tr("Shows the settings of what is chosen.")},
                    DockPlace::Left, new PropertiesPanel(editor));
}

} // namespace waypaint
