#pragma once

#include "ui/canvas/overlay.h"
#include "ui/editor.h"

class QComboBox;
class QLabel;

namespace waypaint {

/// What the inspection panels share: the route in question, and the tool that points at cells.
class Inspection : public QObject {
    Q_OBJECT

public:
    explicit Inspection(Editor& window);

    Editor& editor;
    /// While a search is on the canvas the finished paths are not, since they would hide it.
    bool showsSearch = false;
    bool showsWaves = false; ///< Likewise while agents walk.

    /// The route that was chosen last, or the first. Null in a level with none.
    const Route* route() const;
    int routeIndex() const { return route_; }
    /// A box that shows and sets it.
    QComboBox* makeRouteChooser();

    /// Adds a panel, and a command in the Inspect menu that brings it forward. `shown` hears whether it can
    /// be seen.
    QDockWidget* addPanel(const ActionSpec& panel, const ActionSpec& command, DockPlace place,
                          QWidget* widget, const std::function<void(bool)>& shown);

signals:
    /// Another route is in question, or another level.
    void routeChanged();
    /// The Inspect tool was pressed on, or dragged to, this cell. Its right button gives none.
    void probed(std::optional<navlib::Cell> cell);

private:
    void followRoute();

    int route_ = 0;
    std::string name_; ///< Keeps it in question when others are removed.
};

/// Marks a legend's entries as outdated.
std::vector<LegendEntry> whileUpdating(std::vector<LegendEntry> entries, bool stale);

/// How faint an outdated result is drawn.
inline constexpr double kStaleOpacity = 0.35;

void installRouteOverlay(Inspection& inspection);
void installSearchPanel(Inspection& inspection);
void installWhyPanel(Inspection& inspection);
void installOverlayPanel(Inspection& inspection);
void installProblemsPanel(Inspection& inspection);
void installWalkers(Inspection& inspection);
void installWavePanel(Inspection& inspection);

} // namespace waypaint
