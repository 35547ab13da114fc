#pragma once

#include "tools/tool.h"

namespace waypaint {

/// With both, Shift adds, Ctrl subtracts and the two together intersect. The right button clears the
/// selection, and a plain drag from inside it moves what it holds.
std::unique_ptr<Tool> makeSelectTool();
std::unique_ptr<Tool> makeWandTool();

/// Puts a copy of a stamp under each click.
class StampTool : public Tool {
public:
    const std::shared_ptr<const Stamp>& stamp() const { return stamp_; }
    void setStamp(std::shared_ptr<const Stamp> stamp) { stamp_ = std::move(stamp); }

    std::optional<Drag> press(ToolContext context, const ToolInput& input) override;
    Ghost hover(ToolContext context, const ToolInput& input) override;

private:
    Cell cornerFor(const ToolInput& input) const;

    std::shared_ptr<const Stamp> stamp_;
};

} // namespace waypaint
