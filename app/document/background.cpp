#include "document/background.h"

#include <QCoreApplication>

#include <algorithm>

namespace waypaint {

Scheduler& scheduler() {
    // More threads than a small machine has cores, so that a save need not queue behind cancelled work.
    static Scheduler instance = [] {
        qAddPostRoutine([] { scheduler().waitUntilIdle(); });
        return Scheduler(std::max(8, static_cast<int>(std::thread::hardware_concurrency())), [] {
            QMetaObject::invokeMethod(
                QCoreApplication::instance(), [] { scheduler().runCallback(); }, Qt::QueuedConnection);
        });
    }();
    return instance;
}

} // namespace waypaint
