#include "ui/canvas/canvas.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/panels/property_form.h"

#include <QFormLayout>
#include <QLabel>
#include <QScrollArea>

namespace waypaint {
namespace {

/// A heading of a form, and the rows under it. Folded, it is a link that says its name.
struct FormSection {
    QFormLayout* rows;
    QLabel* heading;
    QString name;
    int first;
    int end;

    void setOpen(bool open) const {
        heading->setTextFormat(open ? Qt::PlainText : Qt::RichText);
        heading->setText(open ? name
                              : QString("<a href='open' style='text-decoration: none'>%1&nbsp;&nbsp;›</a>")
                                    .arg(name.toHtmlEscaped()));
        heading->setTextInteractionFlags(open ? Qt::NoTextInteraction
                                              : Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        for (int row = first; row < end; ++row)
            rows->setRowVisible(row, open);
    }
};

std::vector<FormSection> sectionsOf(const PropertyForm& form) {
    auto* rows = qobject_cast<QFormLayout*>(form.layout());
    std::vector<FormSection> sections;
    for (int row = 0; row < rows->rowCount(); ++row) {
        QLayoutItem* item = rows->itemAt(row, QFormLayout::SpanningRole);
        auto* label = item != nullptr ? qobject_cast<QLabel*>(item->widget()) : nullptr;
        if (label != nullptr && label->objectName() == "heading")
            sections.push_back({rows, label, label->text(), row + 1, row + 1});
        else if (!sections.empty())
            sections.back().end = row + 1;
    }
    return sections;
}

/// Shows the form of the part in focus. Sections that do not fit are folded, so that it need not scroll.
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

protected:
    void resizeEvent(QResizeEvent* event) override {
        if (std::exchange(foldedFor_, size()) != size())
            fold();
        QScrollArea::resizeEvent(event);
    }

private:
    /// The section that was opened last comes first, and is open whatever its height.
    void fold() {
        if (sections_.size() < 2)
            return;
        std::vector<FormSection> wanted = sections_;
        if (const auto last = std::ranges::find(wanted, opened_, &FormSection::name); last != wanted.end())
            std::rotate(wanted.begin(), last, last + 1);
        const QSize room = maximumViewportSize();
        const auto fits = [&] {
            QLayout& rows = *form_->layout();
            rows.invalidate();
            return (rows.hasHeightForWidth() ? rows.totalHeightForWidth(room.width())
                                             : rows.totalSizeHint().height()) <= room.height();
        };
        for (const FormSection& section : wanted)
            section.setOpen(&section == &wanted.front());
        for (const FormSection& section : std::span(wanted).subspan(1)) {
            section.setOpen(true);
            section.setOpen(fits());
        }
    }

    void follow() {
        Document& document = editor_.document();
        if (shown_ == &document && form_->part() == document.focus() && form_->refresh())
            return;
        const QWidget* focused = editor_.focusWidget();
        const bool hadFocus = form_ != nullptr && form_->isAncestorOf(focused);
        const bool keepsFocus = hadFocus && shown_ == &document && form_->part() == document.focus();
        const QString focusedName = keepsFocus ? focused->accessibleName() : QString();
        // Qt would pass the focus on to some button, which the space bar would then press instead of panning.
        if (hadFocus)
            editor_.canvas().setFocus();
        rebuild(document);
        for (QWidget* control : form_->findChildren<QWidget*>()) {
            if (!focusedName.isEmpty() && control->accessibleName() == focusedName)
                return control->setFocus();
        }
    }

    void rebuild(Document& document) {
        shown_ = &document;
        sections_.clear();
        if (QWidget* old = takeWidget())
            old->deleteLater();
        form_ = new PropertyForm(document, document.focus());
        editor_.buildProperties(*form_);
        form_->refresh();
        setWidget(form_);
        sections_ = sectionsOf(*form_);
        for (const FormSection& section : sections_) {
            section.heading->setAccessibleName(section.name);
            // Queued, since the label is still handling the click.
            connect(
                section.heading, &QLabel::linkActivated, this,
                [this, name = section.name] {
                    opened_ = name;
                    fold();
                },
                Qt::QueuedConnection);
        }
        fold();
    }

    Editor& editor_;
    QPointer<Document> shown_;
    PropertyForm* form_ = nullptr;
    std::vector<FormSection> sections_;
    QString opened_;
    QSize foldedFor_;
    QTimer timer_;
};

} // namespace

void installProperties(Editor& editor) {
    editor.addPanel({ids::kPropertiesPanel, QObject::tr("Properties"),
                     QObject::tr("Shows the settings of what is chosen.")},
                    DockPlace::RightMiddle, new PropertiesPanel(editor));
}

} // namespace waypaint
