#include "tools/redone_drag.h"

namespace waypaint {

Drag redoneDrag(Document& document, const QString& name, std::function<DragPlan(const ToolInput&)> plan) {
    constexpr std::size_t kMostLiveCells = 60000;
    const auto deferred = std::make_shared<Document::StateEdit>();
    const auto move = [&document, deferred, planFor = std::move(plan)](const ToolInput& input) {
        DragPlan now = planFor(input);
        EditState state = document.committed();
        *deferred = {};
        if (now.ghost.region.bounds().area() <= kMostLiveCells) {
            now.edit(state);
            now.ghost.kind = Ghost::Kind::Outline;
        } else {
            *deferred = now.edit;
        }
        document.preview(std::move(state));
        return now.ghost;
    };
    return {name, move, [&document, deferred, name] {
                if (*deferred)
                    document.editCells(name, *deferred);
            }};
}

} // namespace waypaint
