#include "ui/inspect/wave_player.h"

#include "ui/editor.h"

namespace waypaint {

const WaveFrame& WavePlayer::Film::at(int tick) const {
    return *itemAt(frames, std::clamp(tick, firstTick(), lastTick()) - firstTick());
}

struct WavePlayer::Recorder {
    /// Goes on towards `tick`, but returns soon enough not to hold up the routes.
    Film record(const BakedLevel& baked, std::optional<int> editedAt, int tick) {
        constexpr std::chrono::milliseconds kSlice{12};
        const Scheduler::TimePoint start = scheduler().now();
        follow(baked, editedAt);
        while (film.lastTick() < tick && !run->isDone() && scheduler().now() - start < kSlice) {
            run->step();
            keepFrame();
        }
        film.isDone = run->isDone();
        return film;
    }

    void follow(const BakedLevel& baked, std::optional<int> editedAt) {
        std::vector<WavePlan> plans = planWaves(baked.level);
        if (!run || plans != film.plans || (editedAt && *editedAt <= film.firstTick())) {
            film = {plans};
            agentsKept = 0;
            run.emplace(baked.map, baked.level.lattice(), std::move(plans));
            keepFrame();
        } else if (baked.mapNumber != mapNumber || (editedAt && *editedAt < film.lastTick())) {
            for (; editedAt && film.lastTick() > *editedAt; film.frames.pop_back())
                agentsKept -= film.frames.back()->agents.size();
            run.emplace(baked.map, baked.level.lattice(), std::move(plans), *film.frames.back());
        }
        mapNumber = baked.mapNumber;
    }

    void keepFrame() {
        constexpr std::size_t kMostAgentsKept = 2'000'000; // About 100 MB.
        constexpr std::size_t kMostFrames = 20'000;
        film.frames.push_back(std::make_shared<const WaveFrame>(run->frame()));
        agentsKept += run->frame().agents.size();
        for (; agentsKept > kMostAgentsKept || film.frames.size() > kMostFrames; film.frames.pop_front())
            agentsKept -= film.frames.front()->agents.size();
    }

    std::optional<WaveRun> run;
    std::uint64_t mapNumber = 0;
    Film film;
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
    film_ = {};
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
    if (playing && film_.isDone && time_ >= film_.lastTick())
        seek(0);
    clock_.start();
    playing&& recorder_ ? timer_.start() : timer_.stop();
    emit changed();
}

void WavePlayer::seek(int tick) {
    if (!recorder_)
        return;
    time_ = tick;
    if (tick == 0 || tick < film_.firstTick())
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
    time_ = std::clamp<double>(time_, 0, std::max(editedAt_.value_or(film_.lastTick()), 0));
    if (film_.isDone && !editedAt_ && time_ == film_.lastTick())
        timer_.stop();
    emit changed();
}

int WavePlayer::wantedTick() const {
    constexpr double kLeadSeconds = 1.0 / 30;
    return static_cast<int>(time_ + ticksPerSecond_ * kLeadSeconds) + 1;
}

void WavePlayer::request() {
    const int tick = wantedTick();
    if (job_.isPending() || (!editedAt_ && (film_.isDone || film_.lastTick() >= tick)))
        return;
    const auto work = [recorder = recorder_, editedAt = editedAt_, tick](const BakedLevel& baked) {
        return recorder->record(baked, editedAt, tick);
    };
    editor_.document().baker().submit(job_, work, [this](Film film) {
        film_ = std::move(film);
        editedAt_.reset();
        if (film_.isDone)
            time_ = std::min<double>(time_, film_.lastTick());
        request();
        emit changed();
    });
}

} // namespace waypaint
