#include "ui/inspect/inspection.h"

#include "level/objects.h"
#include "ui/canvas/canvas.h"
#include "ui/features.h"
#include "ui/look/controls.h"
#include "ui/look/icons.h"

#include <QtWidgets>

namespace waypaint {
namespace {

class ProbeTool : public Tool {
public:
    explicit ProbeTool(Inspection& inspection) : inspection_(inspection) {}

    std::optional<Drag> press(ToolContext context, const ToolInput& input) override {
        if (input.secondary) {
            emit inspection_.probed(std::nullopt);
            return std::nullopt;
        }
        return Drag{{}, [this, context, last = std::optional<Cell>()](const ToolInput& now) mutable {
                        const Cell cell = clampedTo(context.document.level().grid.bounds(), now.cell());
                        if (std::exchange(last, cell) != cell)
                            emit inspection_.probed(cell);
                        return Ghost{Region(Rect::of(cell))};
                    }};
    }

private:
    Inspection& inspection_;
};

} // namespace

Inspection::Inspection(Editor& window) : QObject(&window), editor(window) {
    const Workspace* workspace = &editor.workspace();
    connect(workspace, &Workspace::switched, this, [this] {
        route_ = -1;
        followRoute();
    });
    connect(workspace, &Workspace::changed, this, &Inspection::followRoute);
    connect(workspace, &Workspace::focusChanged, this, &Inspection::followRoute);
}

const Route* Inspection::route() const {
    const std::vector<Route>& routes = editor.document().level().routes;
    return route_ >= 0 && route_ < countOf(routes) ? &itemAt(routes, route_) : nullptr;
}

void Inspection::followRoute() {
    const std::vector<Route>& routes = editor.document().level().routes;
    const Part focus = editor.document().focus();
    int index = focus.kind == Part::Kind::Route ? focus.index : navlib::indexOfName(routes, name_);
    index = std::clamp(index < 0 ? route_ : index, 0, std::max(countOf(routes) - 1, 0));
    const bool moved = std::exchange(route_, index) != index;
    const std::string name = routes.empty() ? std::string() : route()->name;
    if (std::exchange(name_, name) != name || moved)
        emit routeChanged();
}

QComboBox* Inspection::makeRouteChooser() {
    auto* box = described(new QComboBox, tr("Route to inspect"), tr("The route that this panel is about"));
    box->setPlaceholderText(tr("No route"));
    narrowed(box, 15);
    const auto follow = [this, box, listed = std::vector<std::pair<std::string, Colour>>()]() mutable {
        std::vector<std::pair<std::string, Colour>> wanted;
        for (const Route& each : editor.document().level().routes)
            wanted.emplace_back(each.name, each.colour);
        if (std::exchange(listed, wanted) != wanted || box->count() != countOf(wanted)) {
            box->clear();
            for (const auto& [name, colour] : wanted)
                box->addItem(swatchIcon(colour), QString::fromStdString(name));
        }
        box->setCurrentIndex(route_);
    };
    connect(&editor.workspace(), &Workspace::settled, box, follow);
    connect(this, &Inspection::routeChanged, box, [this, box] { box->setCurrentIndex(route_); });
    connect(box, &QComboBox::activated, this,
            [this](int index) { editor.document().setFocus({Part::Kind::Route, index}); });
    return box;
}

QDockWidget* Inspection::addPanel(const ActionSpec& panel, const ActionSpec& command, DockPlace place,
                                  QWidget* widget, const std::function<void(bool)>& shown) {
    QDockWidget* dock = editor.addPanel(panel, place, widget, place != DockPlace::Bottom);
    // Behind another tab a widget still counts as visible, and only the dock knows better.
    connect(dock, &QDockWidget::visibilityChanged, widget, shown, Qt::QueuedConnection);
    editor.addCommand(Menu::Inspect, command, [this, dock, place] {
        if (place == DockPlace::Bottom && !dock->visibleRegion().isEmpty())
            return dock->hide();
        editor.showPanel(*dock);
    });
    return dock;
}

std::vector<LegendEntry> whileUpdating(std::vector<LegendEntry> entries, bool stale) {
    if (stale && !entries.empty())
        entries.front().label = QObject::tr("Updating… %1").arg(entries.front().label);
    return entries;
}

void installInspection(Editor& editor) {
    auto* inspection = new Inspection(editor);
    editor.addTool({ids::kInspect, QObject::tr("Inspect"),
                    QObject::tr("Points at a cell: to pull the route through it, to measure from it, or to "
                                "find it in the search."),
                    "Q", "probe"},
                   std::make_shared<ProbeTool>(*inspection));
    installRouteOverlay(*inspection);
    installWalkers(*inspection);
    installOverlayPanel(*inspection);
    installWhyPanel(*inspection);
    installProblemsPanel(*inspection);
    installSearchPanel(*inspection);
    installWavePanel(*inspection);
}

} // namespace waypaint
