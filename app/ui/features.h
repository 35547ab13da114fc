#pragma once

namespace waypaint {

class Editor;

/// Calls each of the functions below. Their order is that of the menus, the tools and the panels' tabs.
void installFeatures(Editor& editor);

void installFileActions(Editor& editor);
void installUndo(Editor& editor);
void installViewActions(Editor& editor);
void installImport(Editor& editor);
void installLevelActions(Editor& editor);
void installSightActions(Editor& editor);
void installFloors(Editor& editor);
void installPaintTools(Editor& editor);
void installClipboard(Editor& editor);
void installObjectTools(Editor& editor);
void installZoneTools(Editor& editor);
void installBrushKeys(Editor& editor);
void installLayers(Editor& editor);
void installPartLists(Editor& editor);
void installProperties(Editor& editor);
void installPartForms(Editor& editor);
void installLevelForm(Editor& editor);
void installObjectRows(Editor& editor);
void installRoutes(Editor& editor);
void installGuardTools(Editor& editor);
void installInspection(Editor& editor);
void installCostTable(Editor& editor);
void installHistory(Editor& editor);
void installMinimap(Editor& editor);
void installSunDial(Editor& editor);
void installPanelActions(Editor& editor);
void installHelpActions(Editor& editor);
void installOptionsBar(Editor& editor);
void installStatusBar(Editor& editor);
void installWheelGuard(Editor& editor);

} // namespace waypaint
