#include "ui/editor.h"

#include "level/user_error.h"
#include "ui/bars/level_tabs.h"
#include "ui/canvas/canvas.h"
#include "ui/dialogs/prompts.h"
#include "ui/features.h"
#include "ui/files/level_files.h"
#include "ui/files/startup.h"
#include "ui/look/icons.h"
#include "ui/panels/property_form.h"

#include <QtWidgets>

namespace waypaint {
namespace {

/// A layout that was saved under another is dropped.
constexpr int kLayoutVersion = 1;
constexpr int kPanelWidth = 280;

QStringList droppedFiles(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

} // namespace

Editor::Editor() : toolActions_(new QActionGroup(this)) {
    setWindowIcon(themedIcon("waypaint"));
    setAcceptDrops(true);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    const std::map<Menu, QString> titles{{Menu::File, tr("&File")},     {Menu::Edit, tr("&Edit")},
                                         {Menu::View, tr("&View")},     {Menu::Level, tr("&Level")},
                                         {Menu::Tools, tr("&Tools")},   {Menu::Inspect, tr("&Inspect")},
                                         {Menu::Panels, tr("&Panels")}, {Menu::Help, tr("&Help")}};
    for (const auto& [place, title] : titles)
        menus_[place] = menuBar()->addMenu(title);
    addToolColumn();

    tools_.setDocument(&document());
    connect(&workspace_, &Workspace::switched, this, [this] { tools_.setDocument(&document()); });
    connect(&workspace_, &Workspace::aboutToSwitch, this, &Editor::finishTyping);
    canvas_ = new Canvas(*this);
    tabRow_ = new QHBoxLayout;
    tabRow_->setContentsMargins(0, 0, 4, 0);
    tabRow_->setSpacing(2);
    tabRow_->addWidget(makeLevelTabs(*this), 1);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(tabRow_);
    column->addWidget(canvas_, 1);

    installFeatures(*this);
    for (const auto& [id, asked] : actions_) {
        if (asked->text().isEmpty())
            qFatal("No feature defines the action %s.", qPrintable(id));
    }
    installed_ = true;
    for (const auto& [place, entries] : menus_)
        entries->menuAction()->setVisible(!entries->isEmpty());
    restoreLayout();
    canvas_->setFocus();
}

Editor::~Editor() {
    hide(); // A visible canvas under the pointer would get a last event while it is destroyed.
    // Widgets refer to the workspace, which as a member would otherwise go first.
    workspace_.disconnect();
    tools_.setDocument(nullptr);
    const QList<QWidget*> widgets = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    for (const QPointer<QWidget>& child : QList<QPointer<QWidget>>(widgets.begin(), widgets.end())) {
        // The layout's own tab bars and splitters stay, since it uses them as the docks go.
        if (child && qobject_cast<QTabBar*>(child) == nullptr && !child->objectName().startsWith("qt_"))
            delete child;
    }
}

void Editor::restoreLayout() {
    // The frame's size is not known before the window is shown.
    constexpr QSize kRoomForFrame(16, 56);
    resize(QSize(1400, 900).boundedTo(screen()->availableSize() - kRoomForFrame));
    QList<QDockWidget*> column;
    for (const auto& [place, dock] : firstDocks_) {
        dock->raise();
        if (place != DockPlace::Bottom)
            column.append(dock);
    }
    resizeDocks({column.front()}, {kPanelWidth}, Qt::Horizontal);
    resizeDocks(column, {178, 470, 164}, Qt::Vertical);
    defaultLayout_ = saveState();
    restoreGeometry(settings::kWindowGeometry.get());
    restoreState(settings::kWindowLayout.get(), kLayoutVersion);
}

void Editor::resetLayout() { restoreState(defaultLayout_); }

void Editor::changeSettings(const std::function<void(ToolSettings&)>& change) {
    change(tools_.settings);
    emit toolChanged();
}

QAction* Editor::adopt(QAction* action, Menu place, const ActionSpec& spec) {
    actions_[spec.id] = action;
    action->setObjectName(spec.id);
    action->setText(spec.text);
    action->setStatusTip(spec.tip);
    if (!spec.keys.isEmpty())
        action->setShortcuts(QKeySequence::listFromString(spec.keys));
    if (!spec.icon.isEmpty())
        action->setIcon(themedIcon(spec.icon));
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(
        QString("<b>%1</b>&nbsp;&nbsp;%2<br>%3")
            .arg(action->iconText().toHtmlEscaped(), keys.toHtmlEscaped(), spec.tip.toHtmlEscaped()));
    menu(place).addAction(action);
    return action;
}

QAction* Editor::addCommand(Menu place, const ActionSpec& spec, std::function<void()> run) {
    QAction* action = adopt(actionNamed(spec.id), place, spec);
    connect(action, &QAction::triggered, this,
            [this, place, command = std::move(run), isUndo = spec.id == QString(ids::kUndo)] {
                // The view may change in the middle of a drag.
                if (place != Menu::View) {
                    tools_.release();
                    finishTyping();
                }
                // A command on the level finds it at rest. Undo cancels a long edit instead.
                if ((place == Menu::File || place == Menu::Edit || place == Menu::Level) && !isUndo)
                    document().waitForEdit();
                attempt(command);
            });
    return action;
}

QAction* Editor::addToggle(Menu place, const ActionSpec& spec, Setting<bool> setting,
                           const std::function<void(bool)>& apply) {
    QAction* action = adopt(actionNamed(spec.id), place, spec);
    action->setCheckable(true);
    action->setChecked(setting.get());
    connect(action, &QAction::toggled, this, [=](bool on) {
        setting.set(on);
        apply(on);
    });
    apply(action->isChecked());
    return action;
}

QAction* Editor::addTool(const ActionSpec& spec, std::shared_ptr<Tool> tool,
                         std::vector<ToolOption> options) {
    QAction* action = adopt(actionNamed(spec.id), Menu::Tools, spec);
    toolActions_->addAction(action);
    action->setCheckable(true);
    toolBars_.back()->addAction(action);
    connect(action, &QAction::triggered, this, [this, chosen = tool.get(), shown = std::move(options)] {
        tools_.setTool(chosen);
        toolOptions_ = shown;
        emit toolChanged();
    });
    ownedTools_.push_back(std::move(tool));
    return action;
}

void Editor::addToolSeparator() {
    toolBars_.back()->addSeparator();
    menu(Menu::Tools).addSeparator();
}

void Editor::addToolColumn() {
    auto* bar = new QToolBar(tr("Tools"));
    bar->setObjectName(toolBars_.empty() ? "tools" : "more-tools");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    if (!toolBars_.empty()) {
        addToolBarBreak(Qt::LeftToolBarArea);
        menu(Menu::Tools).addSeparator();
    }
    addToolBar(Qt::LeftToolBarArea, bar);
    toolBars_.append(bar);
}

QDockWidget* Editor::addPanel(const ActionSpec& spec, DockPlace place, QWidget* content, bool shown) {
    auto* dock = new QDockWidget(spec.text, this);
    dock->setObjectName(spec.id + "-dock");
    panels_[spec.id] = dock;
    dock->setWidget(content);
    addDockWidget(place == DockPlace::Bottom ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea, dock);
    if (const auto [first, isFirst] = firstDocks_.try_emplace(place, dock); !isFirst)
        tabifyDockWidget(first->second, dock);
    if (!shown)
        dock->hide();
    // The entry of a panel that is behind another's tab brings it to the front, and does not close it.
    const auto inFront = std::make_shared<bool>(false);
    connect(
        dock, &QDockWidget::visibilityChanged, dock, [inFront](bool visible) { *inFront = visible; },
        Qt::QueuedConnection);
    connect(adopt(dock->toggleViewAction(), Menu::Panels, spec), &QAction::triggered, dock,
            [=](bool checked) {
                dock->setVisible(checked || !*inFront);
                dock->raise();
            });
    return dock;
}

void Editor::buildProperties(PropertyForm& form) const {
    const auto [first, last] = forms_.equal_range(form.part().kind);
    std::for_each(first, last, [&](const auto& entry) { entry.second(form); });
}

QAction* Editor::actionNamed(const QString& id) {
    QAction*& named = actions_[id];
    if (named == nullptr)
        named = new QAction(this);
    return named;
}

QAction* Editor::action(ActionId id) { return installed_ ? actions_.at(id) : actionNamed(id); }

QDockWidget& Editor::panel(PanelId id) const { return *panels_.at(id); }

void Editor::showPanel(QDockWidget& dock) {
    const bool opensAlone =
        dock.isHidden() && std::ranges::all_of(tabifiedDockWidgets(&dock), &QWidget::isHidden);
    dock.show();
    dock.raise();
    // Panels that share a place would all get the height of the tallest, and take it from the canvas.
    if (opensAlone && dockWidgetArea(&dock) == Qt::BottomDockWidgetArea && sizedPanels_.insert(&dock).second)
        resizeDocks({&dock}, {dock.sizeHint().height()}, Qt::Vertical);
}

QList<QAction*> Editor::commands(Menu place) const {
    QList<QAction*> found;
    const std::function<void(const QMenu&)> collect = [&](const QMenu& entries) {
        for (QAction* entry : entries.actions()) {
            if (const QMenu* submenu = QMenu::menuInAction(entry))
                collect(*submenu);
            else if (!entry->isSeparator())
                found.append(entry);
        }
    };
    collect(menu(place));
    return found;
}

void Editor::notify(OpenLevel& open, const QString& text) {
    if (&open == &workspace_.current())
        canvas_->showMessage(text);
    else
        open.message = text;
}

void Editor::finishTyping() {
    const QPointer<QWidget> field = QApplication::focusWidget();
    if (!field || field == canvas_ || !isAncestorOf(field))
        return;
    field->clearFocus();
    if (field && field->isVisible())
        field->setFocus();
}

bool Editor::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const UserError& error) {
        ask(this, QMessageBox::Warning, QString::fromUtf8(error.what()), {}, QMessageBox::Ok);
    } catch (const std::bad_alloc&) {
        ask(this, QMessageBox::Warning, tr("There is not enough memory for that."), {}, QMessageBox::Ok);
    }
    return false;
}

void Editor::closeEvent(QCloseEvent* event) {
    for (int index = 0; index < workspace_.count(); ++index) {
        if (!confirmClosing(*this, workspace_.at(index)))
            return event->ignore();
    }
    settings::kWindowGeometry.set(saveGeometry());
    settings::kWindowLayout.set(saveState(kLayoutVersion));
    rememberOpenFiles(workspace_);
    event->accept();
}

void Editor::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void Editor::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    // Later, so that the program that the files came from does not wait for a dialog here.
    QTimer::singleShot(0, this,
                       [this, paths = droppedFiles(*event->mimeData())] { openFiles(*this, paths); });
}

} // namespace waypaint
