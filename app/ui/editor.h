#pragma once

#include "tools/tool_driver.h"
#include "ui/ids.h"
#include "ui/settings.h"
#include "ui/workspace.h"

#include <QMainWindow>

#include <set>

class QActionGroup;
class QHBoxLayout;

namespace waypaint {

class Canvas;
class PropertyForm;

enum class Menu : std::uint8_t { File, Edit, View, Level, Tools, Inspect, Panels, Help };

inline constexpr std::array kAllMenus{Menu::File,  Menu::Edit,    Menu::View,   Menu::Level,
                                      Menu::Tools, Menu::Inspect, Menu::Panels, Menu::Help};

struct ActionSpec {
    QString id;        ///< The object's name. If another feature uses it, a constant from ids.h.
    QString text;      ///< Translated, like the tip.
    QString tip;       ///< One sentence, for the tooltip and the manual.
    QString keys = {}; ///< As `QKeySequence::listFromString` reads them: "Ctrl+Y; Ctrl+Shift+Z".
    QString icon = {}; ///< A file's stem in resources/icons.
};

/// Where a panel starts out. Panels in one place share it as tabs.
enum class DockPlace : std::uint8_t { RightTop, RightMiddle, RightBottom, Bottom };

/// The controls of the options bar that a tool uses.
enum class ToolOption : std::uint8_t {
    Target,
    Size,
    Round,
    Ink,
    Softness,
    Filled,
    Mirror,
    Turn,
    Exits,
    BothWays,
    AreaShape,
    Tag
};

/// The main window, and the place where features plug in. It holds no feature itself: each is a function
/// that takes the editor and adds actions, tools, panels and overlays. features.cpp lists them.
class Editor : public QMainWindow {
    Q_OBJECT

public:
    using FormBuilder = std::function<void(PropertyForm&)>;

    Editor();
    ~Editor() override;

    Workspace& workspace() { return workspace_; }
    Document& document() const { return workspace_.current().document; }
    Canvas& canvas() const { return *canvas_; }
    /// The row of the levels' tabs, for more controls.
    QHBoxLayout& tabRow() const { return *tabRow_; }
    ToolDriver& tools() { return tools_; }
    /// Changes the tools' settings, and emits `toolChanged`.
    void changeSettings(const std::function<void(ToolSettings&)>& change);
    const std::vector<ToolOption>& toolOptions() const { return toolOptions_; }

    /// A `UserError` from `run` is shown in a message box. Actions can be found from the command palette.
    QAction* addCommand(Menu place, const ActionSpec& spec, std::function<void()> run);
    /// A checkable action that shows and changes the setting. `apply` gets it now, and after each change.
    QAction* addToggle(
        Menu place, const ActionSpec& spec, Setting<bool> setting,
        const std::function<void(bool)>& apply = [](bool) {});
    QAction* addTool(const ActionSpec& spec, std::shared_ptr<Tool> tool,
                     std::vector<ToolOption> options = {});
    void addToolSeparator();
    /// Later tools go in a new column, since all of them in one would not fit a small screen.
    void addToolColumn();
    /// Takes the widget. The panel gets an entry in the Panels menu.
    QDockWidget* addPanel(const ActionSpec& spec, DockPlace place, QWidget* content, bool shown = true);
    /// Adds to what the properties panel shows for a kind of part.
    void addProperties(Part::Kind kind, FormBuilder builder) { forms_.emplace(kind, std::move(builder)); }
    void buildProperties(PropertyForm& form) const;

    QMenu& menu(Menu place) const { return *menus_.at(place); }
    /// While features are being installed it may be one that a later feature defines. It is in no menu until
    /// then.
    QAction* action(ActionId id);
    QDockWidget& panel(PanelId id) const;
    /// Opens the panel, and brings it before the others in its place.
    void showPanel(PanelId id) { showPanel(panel(id)); }
    void showPanel(QDockWidget& dock);
    /// In the order of the menus.
    QList<QAction*> commands(Menu place) const;

    /// A passing message over the canvas.
    void notify(const QString& text) { notify(workspace_.current(), text); }
    /// One about a level whose tab may not be the current one. It waits there.
    void notify(OpenLevel& open, const QString& text);
    /// Applies what has been typed in a field and not yet entered. Call it before whatever could give that
    /// field another subject.
    void finishTyping();
    /// Runs `work`, and shows a `UserError` from it, or a lack of memory, in a message box. False after one.
    bool attempt(const std::function<void()>& work);
    void resetLayout();

signals:
    /// The tool or its settings changed.
    void toolChanged();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QAction* adopt(QAction* action, Menu place, const ActionSpec& spec);
    QAction* actionNamed(const QString& id);
    void restoreLayout();

    Workspace workspace_;
    std::vector<std::shared_ptr<Tool>> ownedTools_;
    ToolDriver tools_;
    std::vector<ToolOption> toolOptions_;
    Canvas* canvas_ = nullptr;
    QHBoxLayout* tabRow_ = nullptr;
    QList<QToolBar*> toolBars_;
    QActionGroup* toolActions_ = nullptr;
    std::map<Menu, QMenu*> menus_;
    std::map<QString, QAction*> actions_;
    std::map<QString, QDockWidget*> panels_;
    std::set<const QDockWidget*> sizedPanels_; ///< Opened before, so the height is now the user's.
    bool installed_ = false;
    std::map<DockPlace, QDockWidget*> firstDocks_;
    std::multimap<Part::Kind, FormBuilder> forms_;
    QByteArray defaultLayout_;
};

} // namespace waypaint
