#pragma once

#include <QLineF>
#include <QRectF>

#include <algorithm>
#include <utility>

namespace waypaint {

/// Where a line enters and leaves an area, as shares of its length. It misses unless the first is less.
inline std::pair<double, double> sharesInside(const QLineF& line, const QRectF& area) {
    double enter = 0;
    double leave = 1;
    const auto narrow = [&](double from, double delta, double low, double high) {
        if (delta == 0) {
            leave = from < low || from > high ? -1 : leave;
            return;
        }
        enter = std::max(enter, std::min((low - from) / delta, (high - from) / delta));
        leave = std::min(leave, std::max((low - from) / delta, (high - from) / delta));
    };
    narrow(line.x1(), line.dx(), area.left(), area.right());
    narrow(line.y1(), line.dy(), area.top(), area.bottom());
    return {enter, leave};
}

} // namespace waypaint
