#pragma once

#include "level/level.h"

#include <QComboBox>

namespace waypaint {

/// Chooses an end of a route or an overlay: a cell, or one of the level's markers, zones or tags.
class EndpointBox : public QComboBox {
    Q_OBJECT

public:
    /// A route's end tells any marker of a tag from every one. An overlay takes them all.
    explicit EndpointBox(bool isForRoute = true);

    Endpoint endpoint() const;
    /// Offers the level's markers and tags. The choice stays if it is still there, and otherwise becomes the
    /// cell.
    void list(const Level& level);
    /// A marker or a tag that is not on offer chooses nothing.
    void choose(const Endpoint& wanted);

private:
    bool isForRoute_;
    Cell cell_;
    std::vector<Endpoint> named_;
};

} // namespace waypaint
