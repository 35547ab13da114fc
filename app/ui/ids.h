#pragma once

#include <QString>

// The actions and panels that one feature uses and another defines. Any other needs no constant.
namespace waypaint {

template <class Kind> class TypedId {
public:
    constexpr explicit TypedId(const char* name) : name_(name) {}

    /// For `ActionSpec::id`.
    operator QString() const { return name_; }

private:
    const char* name_;
};

using ActionId = TypedId<struct ActionKind>;
using PanelId = TypedId<struct PanelKind>;

namespace ids {

inline constexpr ActionId kOpen("open");
inline constexpr ActionId kSave("save");
inline constexpr ActionId kExport("export");
inline constexpr ActionId kReimport("reimport");
inline constexpr ActionId kUndo("undo");
inline constexpr ActionId kRedo("redo");

inline constexpr ActionId kBrush("brush");
inline constexpr ActionId kSelect("select");
inline constexpr ActionId kSelectNone("select-none");
inline constexpr ActionId kStamp("stamp");
inline constexpr ActionId kFlipHorizontal("flip-horizontal");
inline constexpr ActionId kFlipVertical("flip-vertical");
inline constexpr ActionId kRotateLeft("rotate-left");
inline constexpr ActionId kRotateRight("rotate-right");

inline constexpr ActionId kFloorUp("floor-up");
inline constexpr ActionId kFloorDown("floor-down");
inline constexpr ActionId kLightTheme("light-theme");

inline constexpr ActionId kAddTerrain("add-terrain");
inline constexpr ActionId kAddProfile("add-profile");
inline constexpr ActionId kAddLayer("add-layer");
inline constexpr ActionId kAddSunlight("add-sunlight");
inline constexpr ActionId kAddSight("add-sight");
inline constexpr ActionId kReference("reference");

inline constexpr ActionId kMarker("marker");
inline constexpr ActionId kLink("link");
inline constexpr ActionId kStairs("stairs");
inline constexpr ActionId kDoor("door");
inline constexpr ActionId kThinDoor("thin-door");
inline constexpr ActionId kRoute("route");
inline constexpr ActionId kZone("zone");
inline constexpr ActionId kRoof("roof");
inline constexpr ActionId kPatrol("patrol");
inline constexpr ActionId kWatcher("watcher");

inline constexpr ActionId kInspect("inspect");
inline constexpr ActionId kInspectWhy("inspect-why");
inline constexpr ActionId kInspectSearch("inspect-search");
inline constexpr ActionId kInspectWaves("inspect-waves");
inline constexpr ActionId kOverlayNone("overlay-none");
inline constexpr ActionId kOverlayWaiting("overlay-waiting");
inline constexpr ActionId kWalkRoutes("walk-routes");

inline constexpr PanelId kPropertiesPanel("properties-panel");
inline constexpr PanelId kWhyPanel("why-panel");
inline constexpr PanelId kSearchPanel("search-panel");

} // namespace ids
} // namespace waypaint
