#pragma once

#include "ui/editor_fixture.h"

namespace waypaint {

/// Times what is done to the real window, and prints a line for each job.
class Stopwatch : public QObject {
public:
    /// Jobs whose names do not match are left out.
    explicit Stopwatch(QRegularExpression wanted);

    EditorFixture ui;

    Canvas& canvas() const { return ui.editor.canvas(); }
    bool wants(const QString& name) const { return wanted_.match(name).hasMatch(); }

    /// Prints how long the work takes, and the longest that the window is deaf meanwhile.
    void once(const QString& name, const std::function<void()>& work);
    /// Prints the time from each input to the end of the frame that shows it, with the routes if asked.
    void frames(const QString& name, bool withRoutes, const std::function<void(int)>& send);

    /// Runs the event loop, for a minute at most.
    static void spin(const std::function<bool()>& until);
    /// Until a frame shows the level as it is now.
    void awaitFrame(bool withRoutes);
    /// Until no panel says that it is at work either.
    void awaitPanels();
    /// Until the index is built too, and the routes are the game's paths.
    void awaitRest();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    double timed(const std::function<void()>& work);

    QRegularExpression wanted_;
    QTimer heartbeat_;
    QElapsedTimer sinceBeat_;
    qint64 longestStall_ = 0;
    bool painted_ = false;
    bool paintedCurrent_ = false;
};

} // namespace waypaint
