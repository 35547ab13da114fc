#pragma once

#include "document/background.h"

namespace testing {

/// While one lives, the editor's delays pass only by `Scheduler::advanceClock`.
struct StoppedClock {
    StoppedClock() { waypaint::scheduler().setClockRunning(false); }
    StoppedClock(const StoppedClock&) = delete;
    StoppedClock& operator=(const StoppedClock&) = delete;
    ~StoppedClock() { waypaint::scheduler().setClockRunning(true); }
};

} // namespace testing
