#pragma once

#include <QMessageBox>

#include <functional>
#include <memory>
#include <optional>

namespace waypaint {

/// A message box whose texts are shown as they are. `labels` renames standard buttons.
QMessageBox::StandardButton ask(QWidget* parent, QMessageBox::Icon icon, const QString& text,
                                const QString& detail, QMessageBox::StandardButtons buttons,
                                const std::map<QMessageBox::StandardButton, QString>& labels = {});

enum class Cancel : std::uint8_t { Allowed, NotAllowed };

/// Runs `work` on another thread while the window goes on painting, and shows progress if it takes long.
/// Rethrows what it throws. False if the user cancelled: the work then ends unheeded, so it must use
/// only what it captured by value.
bool runWithProgress(QWidget* parent, const QString& label, std::function<void()> work, Cancel cancel);

/// The same for work that has a result, which can always be cancelled.
template <class Work> auto computeWithProgress(QWidget* parent, const QString& label, const Work& work) {
    const auto result = std::make_shared<std::optional<decltype(work())>>();
    const bool done = runWithProgress(parent, label, [=] { *result = work(); }, Cancel::Allowed);
    return done ? std::move(*result) : std::nullopt;
}

} // namespace waypaint
