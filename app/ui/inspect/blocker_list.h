#pragma once

#include "analysis/no_path.h"
#include "ui/inspect/inspection.h"

#include <QListWidget>

namespace waypaint {

/// The causes of a missing path. The chosen one is highlighted on the canvas.
class BlockerList : public QListWidget {
    Q_OBJECT

public:
    explicit BlockerList(Editor& editor);

    void setBlockers(const std::vector<Blocker>& blockers);
    void paintChosen(QPainter& painter, const Viewport& view) const;
    std::vector<LegendEntry> legend() const;

private:
    std::vector<Blocker> blockers_;
};

} // namespace waypaint
