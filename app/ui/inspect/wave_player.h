#pragma once

#include "analysis/wave_run.h"
#include "document/background.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include <deque>

namespace waypaint {

class Editor;

/// Plays the current level's waves. The crowd runs on the baker's strand and map, only a tick ahead of what
/// is shown, so an edit reaches the agents where they are. Past ticks are kept for scrubbing.
class WavePlayer : public QObject {
    Q_OBJECT

public:
    /// Frames of consecutive ticks, and the plans that they were made from.
    struct Recording {
        std::vector<WavePlan> plans = {};
        std::deque<std::shared_ptr<const WaveFrame>> frames =
            {};              ///< The oldest are dropped when there are many.
        bool isDone = false; ///< In the last frame, everyone is through.

        int firstTick() const { return frames.empty() ? 0 : frames.front()->tick; }
        int lastTick() const { return frames.empty() ? -1 : frames.back()->tick; }
        /// The nearest that there is. There must be one.
        const WaveFrame& at(int tick) const;
    };

    explicit WavePlayer(Editor& editor);

    /// While it is not, it keeps and computes nothing.
    void setActive(bool active);
    void setPlaying(bool playing);
    bool isPlaying() const { return timer_.isActive(); }
    void setTicksPerSecond(double rate) { ticksPerSecond_ = rate; }
    /// At tick 0 the waves begin afresh, on the level as it is now.
    void seek(int tick);

    /// In ticks. After a seek, the recording may take a while to get there.
    double time() const { return time_; }
    const Recording& recording() const { return recording_; }

signals:
    void changed();

private:
    struct Recorder;

    void reset();
    void followLevel();
    void advance();
    int wantedTick() const;
    void request();

    Editor& editor_;
    std::shared_ptr<Recorder> recorder_; ///< Only the baker's strand uses it. Null while not active.
    Recording recording_;
    std::optional<int> editedAt_; ///< What the recording holds after this tick is outdated.
    std::uint64_t revision_ = 0;
    double time_ = 0;
    double ticksPerSecond_ = 8;
    QTimer timer_;
    QElapsedTimer clock_;
    Job job_{scheduler()};
};

} // namespace waypaint
