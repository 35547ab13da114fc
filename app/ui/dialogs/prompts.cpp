#include "ui/dialogs/prompts.h"

#include "document/background.h"
#include "ui/look/icons.h"

#include <QAbstractButton>
#include <QFutureWatcher>
#include <QLabel>
#include <QProgressDialog>
#include <QTimer>
#include <QtConcurrentRun>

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
    QFutureWatcher<std::exception_ptr> watcher;
    QEventLoop loop;
    QObject::connect(&watcher, &QFutureWatcherBase::finished, &loop, &QEventLoop::quit);
    watcher.setFuture(QtConcurrent::run(backgroundPool(), [job = std::move(work)]() -> std::exception_ptr {
        try {
            job();
            return {};
        } catch (...) {
            return std::current_exception();
        }
    }));
    QTimer quiet;
    QObject::connect(&quiet, &QTimer::timeout, &loop, &QEventLoop::quit);
    quiet.start(kQuietMs);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    quiet.stop();
    if (!watcher.isFinished()) {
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
    if (const std::exception_ptr failure = watcher.result())
        std::rethrow_exception(failure);
    return true;
}

} // namespace waypaint
