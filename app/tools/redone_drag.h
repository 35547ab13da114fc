#pragma once

#include "tools/tool.h"

namespace waypaint {

/// What a drag would do if it ended now.
struct DragPlan {
    Ghost ghost;
    Document::StateEdit edit; ///< It uses only what it captured by value.
};

/// A drag whose effect depends only on where it is now, such as a rectangle's. While the ghost is small,
/// each move redoes the edit and routes follow it. A large one shows as a ghost until the release.
Drag redoneDrag(Document& document, const QString& name, std::function<DragPlan(const ToolInput&)> plan);

} // namespace waypaint
