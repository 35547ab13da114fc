#include "ui/dialogs/prompts.h"

#include "document/background.h"
#include "ui/look/icons.h"

#include <QAbstractButton>
#include <QEventLoop>
#include <QLabel>
#include <QProgressDialog>
#include <QTimer>

namespace waypaint {

QMessageBox::StandardButton ask(QWidget* parent, QMessageBox::Icon icon, const QString& text,
                                const QString& detail, QMessageBox::StandardButtons buttons,
                                const std::map<QMessageBox::StandardButton, QString>& labels) {
    // One plain text, since Qt takes an informative text for markup whenever it looks like it.
    QMessageBox box(icon, QObject::tr("Waypaint"), detail.isEmpty() ? text : text + "\n\n" + detail, buttons,
                    parent);
    box.setTextFormat(Qt::PlainText);
    const std::map<QMessageBox::Icon, QString> pictures{{QMessageBox::Information, "waypaint"},
                                                        {QMessageBox::Question, "question"}};
    box.setIconPixmap(themedIcon(pictures.contains(icon) ? pictures.at(icon) : "warning")
                          .pixmap(QSize(40, 40), box.devicePixelRatioF()));
    for (const auto& [button, label] : labels)
        box.button(button)->setText(label);
    // A question can come up under the user's hands, so Return must not replace anything.
    if (buttons.testFlag(QMessageBox::No))
        box.setDefaultButton(QMessageBox::No);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

bool runWithProgress(QWidget* parent, const QString& label, std::function<void()> work, Cancel cancel) {
    constexpr int kQuietMs = 80;
    QEventLoop loop;
    std::exception_ptr failure;
    auto attempt = [run = std::move(work)](const std::stop_token&) -> std::exception_ptr {
        try {
            run();
            return {};
        } catch (...) {
            return std::current_exception();
        }
    };
    Job job(scheduler());
    job.start(std::move(attempt), [&](const std::exception_ptr& thrown) {
        failure = thrown;
        loop.quit();
    });
    QTimer quiet;
    QObject::connect(&quiet, &QTimer::timeout, &loop, &QEventLoop::quit);
    quiet.start(kQuietMs);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    quiet.stop();
    if (job.isPending()) {
        QProgressDialog dialog({}, cancel == Cancel::Allowed ? QObject::tr("Cancel") : QString(), 0, 0,
                               parent);
        auto* text = new QLabel(label);
        text->setTextFormat(Qt::PlainText);
        dialog.setLabel(text);
        dialog.setWindowModality(Qt::ApplicationModal);
        if (cancel == Cancel::Allowed) {
            QObject::connect(&dialog, &QProgressDialog::canceled, &loop, [&] { loop.exit(1); });
            QObject::connect(&dialog, &QDialog::rejected, &loop, [&] { loop.exit(1); });
        }
        dialog.show();
        if (loop.exec() == 1)
            return false;
    }
    if (failure)
        std::rethrow_exception(failure);
    return true;
}

} // namespace waypaint
