#pragma once

#include <QByteArrayView>

#include <functional>

namespace waypaint {

/// Takes the next bytes of an output. It may throw to stop whatever produces them.
using ByteSink = std::function<void(QByteArrayView)>;

} // namespace waypaint
