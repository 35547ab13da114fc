#pragma once

class QThreadPool;

namespace waypaint {

/// Where the editor's long work runs. Qt 6.4 paints with the global pool and waits for it, so work
/// there would freeze the window.
QThreadPool* backgroundPool();

} // namespace waypaint
