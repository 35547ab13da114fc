#pragma once

#include "scheduler/job.h"

namespace waypaint {

/// Where all of the editor's background work runs. Its callbacks come through the application's event loop.
Scheduler& scheduler();

} // namespace waypaint
