#pragma once

#include "document/document.h"
#include "ui/canvas/overlay.h"

namespace waypaint {

class Editor;

/// The route's latest answer, which is outdated unless the document's baker is current. Null if it has none.
const RouteResult* latestAnswer(const Document& document, int route);

/// The route's cost, or why it has none. An ellipsis while the answer is outdated.
QString describeAnswer(const Document& document, int route);

/// Draws the current level's routes.
std::shared_ptr<Overlay> makeRouteOverlay(Editor& editor);

} // namespace waypaint
