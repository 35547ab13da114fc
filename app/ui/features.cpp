#include "ui/features.h"

namespace waypaint {

void installFeatures(Editor& editor) {
    installWheelGuard(editor);
    installFileActions(editor);
    installUndo(editor);
    installViewActions(editor);
    installImport(editor);
    installLevelActions(editor);
    installFloors(editor);
    installPaintTools(editor);
    installClipboard(editor);
    installObjectTools(editor);
    installZoneTools(editor);
    installBrushKeys(editor);
    installLayers(editor);
    installPartLists(editor);
    installProperties(editor);
    installPartForms(editor);
    installLevelForm(editor);
    installObjectRows(editor);
    installRoutes(editor);
    installGuardTools(editor);
    installInspection(editor);
    installCostTable(editor);
    installHistory(editor);
    installMinimap(editor);
    installSunDial(editor);
    installPanelActions(editor);
    installHelpActions(editor);
    installOptionsBar(editor);
    installStatusBar(editor);
}

} // namespace waypaint
