#include "document/background.h"

#include <QCoreApplication>
#include <QThreadPool>

namespace waypaint {

QThreadPool* backgroundPool() {
    struct Pool : QThreadPool {
        Pool() {
            // More than a small machine has cores, so that a save need not queue behind cancelled work.
            setMaxThreadCount(std::max(8, maxThreadCount()));
            qAddPostRoutine([] { backgroundPool()->waitForDone(); });
        }
    };
    static Pool pool;
    return &pool;
}

} // namespace waypaint
