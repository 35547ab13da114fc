#include "ui/inspect/wave_player.h"

#include "ui/editor.h"

namespace waypaint {

const WaveFrame& WavePlayer::Recording::at(int tick) const {
    return *itemAt(frames, std::clamp(tick, firstTick(), lastTick()) - firstTick());
}

struct WavePlayer::Recorder {
    /// Goes on towards `tick`, but returns soon enough not to hold up the routes.
    Recording record(const BakedLevel& baked, std::optional<int> editedAt, int tick) {
        constexpr std::chrono::milliseconds kSlice{12};
        const Scheduler::TimePoint start = scheduler().now();
        follow(baked, editedAt);
        while (recording.lastTick() < tick && !run->isDone() && scheduler().now() - start < kSlice) {
            run->step();
            keepFrame();
        }
        recording.isDone = run->isDone();
        return recording;
    }

    void follow(const BakedLevel& baked, std::optional<int> editedAt) {
        std::vector<WavePlan> plans = planWaves(baked.level);
        if (!run || plans != recording.plans || (editedAt && *editedAt <= recording.firstTick())) {
            recording = {plans};
            agentsKept = 0;
            run.emplace(baked.map, baked.level.lattice(), std::move(plans));
            keepFrame();
        } else if (baked.mapNumber != mapNumber || (editedAt && *editedAt < recording.lastTick())) {
            for (; editedAt && recording.lastTick() > *editedAt; recording.frames.pop_back())
                agentsKept -= recording.frames.back()->agents.size();
            run.emplace(baked.map, baked.level.lattice(), std::move(plans), *recording.frames.back());
        }
        mapNumber = baked.mapNumber;
    }

    void keepFrame() {
        constexpr std::size_t kMostAgentsKept = 2'000'000; // About 100 MB.
        constexpr std::size_t kMostFrames = 20'000;
        recording.frames.push_back(std::make_shared<const WaveFrame>(run->frame()));
        agentsKept += run->frame().agents.size();
        for (; agentsKept > kMostAgentsKept || recording.frames.size() > kMostFrames;
             recording.frames.pop_front())
            agentsKept -= recording.frames.front()->agents.size();
    }

    std::optional<WaveRun> run;
    std::uint64_t mapNumber = 0;
    Recording recording;
    std::size_t agentsKept = 0;
};

WavePlayer::WavePlayer(Editor& editor) : editor_(editor) {
    timer_.setInterval(16);
    connect(&timer_, &QTimer::timeout, this, &WavePlayer::advance);
    connect(&editor.workspace(), &Workspace::switched, this, [this] { setActive(recorder_ != nullptr); });
    connect(&editor.workspace(), &Workspace::changed, this, &WavePlayer::followLevel);
    // The baker drops work for a level that it could not bake, and only now has the game's index.
    connect(&editor.workspace(), &Workspace::resultsChanged, this, [this] {
        if (recorder_ && time_ == 0 && !isPlaying())
            reset();
    });
}

void WavePlayer::setActive(bool active) {
    timer_.stop();
    job_.cancel();
    time_ = 0;
    recording_ = {};
    recorder_ = nullptr;
    if (active)
        reset();
    emit changed();
}

void WavePlayer::reset() {
    job_.cancel();
    recorder_ = std::make_shared<Recorder>();
    editedAt_ = 0;
    revision_ = editor_.document().revision();
    request();
}

void WavePlayer::setPlaying(bool playing) {
    if (playing && recording_.isDone && time_ >= recording_.lastTick())
        seek(0);
    clock_.start();
    playing&& recorder_ ? timer_.start() : timer_.stop();
    emit changed();
}

void WavePlayer::seek(int tick) {
    if (!recorder_)
        return;
    time_ = tick;
    if (tick == 0 || tick < recording_.firstTick())
        reset();
    request();
    emit changed();
}

void WavePlayer::followLevel() {
    const std::uint64_t revision = editor_.document().revision();
    if (!recorder_ || std::exchange(revision_, revision) == revision)
        return;
    // What was made for the next frame runs its course, so that a crowd that is playing need not be made
    // anew.
    const int tick = time_ == 0 ? 0 : wantedTick();
    editedAt_ = std::min(editedAt_.value_or(tick), tick);
    job_.cancel();
    request();
}

void WavePlayer::advance() {
    time_ += ticksPerSecond_ * static_cast<double>(clock_.restart()) / 1000;
    request();
    // Time waits for the crowd, and so a slow one plays slowly.
    time_ = std::clamp<double>(time_, 0, std::max(editedAt_.value_or(recording_.lastTick()), 0));
    if (recording_.isDone && !editedAt_ && time_ == recording_.lastTick())
        timer_.stop();
    emit changed();
}

int WavePlayer::wantedTick() const {
    constexpr double kLeadSeconds = 1.0 / 30;
    return static_cast<int>(time_ + ticksPerSecond_ * kLeadSeconds) + 1;
}

void WavePlayer::request() {
    const int tick = wantedTick();
    if (job_.isPending() || (!editedAt_ && (recording_.isDone || recording_.lastTick() >= tick)))
        return;
    const auto work = [recorder = recorder_, editedAt = editedAt_, tick](const BakedLevel& baked) {
        return recorder->record(baked, editedAt, tick);
    };
    editor_.document().baker().submit(job_, work, [this](Recording recording) {
        recording_ = std::move(recording);
        editedAt_.reset();
        if (recording_.isDone)
            time_ = std::min<double>(time_, recording_.lastTick());
        request();
        emit changed();
    });
}

} // namespace waypaint
