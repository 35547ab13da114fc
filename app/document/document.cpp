#include "document/document.h"

#include "document/state_difference.h"
#include "level/floors.h"
#include "level/user_error.h"

#include <QFileInfo>

namespace waypaint {
namespace {

/// Work on each cell of a level this small ends within a few frames.
constexpr std::size_t kMostCellsInForeground = std::size_t{1} << 19;

/// Gives each sight layer what the one with its id has seen, if that has its size. True if any changes.
bool adoptSight(Level& level, const std::vector<CostLayer>& from) {
    bool changed = false;
    for (CostLayer& layer : level.layers) {
        const int twin = layer.sight ? indexOfId(from, idOf(layer)) : -1;
        Plane seen = twin >= 0 ? itemAt(from, twin).seen.cells : layer.seen.cells;
        if (seen.bounds() != level.grid.bounds())
            seen = {};
        changed = std::exchange(layer.seen.cells, seen) != seen || changed;
    }
    return changed;
}

/// An item's index after an edit, by its id, or -1.
template <class Item> int followed(int index, const std::vector<Item>& old, const std::vector<Item>& now) {
    if (index >= countOf(old))
        return -1;
    const Id& id = idOf(itemAt(old, index));
    return index < countOf(now) && idOf(itemAt(now, index)) == id ? index : indexOfId(now, id);
}

template <class Item>
int followedOrNearest(int index, const std::vector<Item>& old, const std::vector<Item>& now) {
    const int found = followed(index, old, now);
    return found >= 0 ? found : std::max(0, std::min(index, countOf(now) - 1));
}

/// An object that is gone gives -1, since the next press of Delete must not take another.
int followed(Part part, const Level& old, const Level& now) {
    switch (part.kind) {
    case Part::Kind::Terrain:
        return followedOrNearest(part.index, old.terrains, now.terrains);
    case Part::Kind::Layer:
        return followedOrNearest(part.index, old.layers, now.layers);
    case Part::Kind::Profile:
        return followedOrNearest(part.index, old.profiles, now.profiles);
    case Part::Kind::Route:
        return followedOrNearest(part.index, old.routes, now.routes);
    case Part::Kind::Marker:
        return followed(part.index, old.markers, now.markers);
    case Part::Kind::Link:
        return followed(part.index, old.links, now.links);
    case Part::Kind::Door:
        return followed(part.index, old.doors, now.doors);
    case Part::Kind::Zone:
        return followed(part.index, old.zones, now.zones);
    default:
        return part.index;
    }
}

} // namespace

/// Holds the state on its far side: the one before it while it is done, and the one after once undone.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& name, QString mergeKey)
        : QUndoCommand(name),
          document_(document),
          far_(document.state_, document.committed_),
          mergeKey_(std::move(mergeKey)),
          floor_(document.editFloor_.value_or(document.floor_)) {}

    void undo() override { cross(true); }
    /// The first is the edit itself, after which the user may have gone to another floor.
    void redo() override { cross(std::exchange(isMade_, true)); }
    int id() const override { return mergeKey_.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const Step*>(command);
        if (next->mergeKey_ != mergeKey_ || next->floor_ != floor_)
            return false;
        const EditState& now = document_.committed_;
        const EditState first = far_.whole(next->far_.whole(now));
        setObsolete(first == now);
        far_ = {first, now};
        return true;
    }

private:
    void cross(bool showsFloor) {
        const EditState target = far_.whole(document_.committed_);
        const Level& now = document_.committed_.level;
        const bool arrangesFloors =
            now.grid.floors != target.level.grid.floors || now.floorLabels != target.level.floorLabels;
        far_ = {document_.committed_, target};
        document_.restore(target);
        if (showsFloor && !arrangesFloors)
            document_.setFloor(floor_);
    }

    Document& document_;
    StateDifference far_;
    QString mergeKey_;
    int floor_;
    bool isMade_ = false;
};

Document::Document(Level level, QString path, QString title)
    : state_{std::move(level)},
      committed_(state_),
      path_(std::move(path)),
      title_(std::move(title)),
      saved_(state_.level) {
    connect(&baker_, &Baker::resultsChanged, this, [this] {
        if (adoptSight(state_.level, baker_.results().sightLayers))
            emit changed();
    });
    baker_.setLevel(state_.level, revision_);
}

Document::~Document() = default;

Document::Outcome Document::attempt(EditState state, const StateEdit& change) {
    try {
        change(state);
        return {std::move(state)};
    } catch (const UserError& error) {
        return {std::move(state), QString::fromUtf8(error.what())};
    } catch (const std::bad_alloc&) {
        return {std::move(state), tr("There is not enough memory for this edit.")};
    }
}

void Document::accept(const QString& name, Outcome outcome, const QString& mergeKey) {
    if (!outcome.refusal.isEmpty()) {
        // Forms that show the refused value read the level again.
        emit settled();
        emit refused(outcome.refusal);
        return;
    }
    preview(std::move(outcome.state));
    commit(name, mergeKey);
}

void Document::edit(const QString& name, const Edit& change, const QString& mergeKey) {
    waitForEdit();
    accept(name, attempt(state_, [&](EditState& state) { change(state.level); }), mergeKey);
}

void Document::editCells(const QString& name, const StateEdit& change) {
    waitForEdit();
    if (level().grid.cellCount() <= kMostCellsInForeground)
        accept(name, attempt(state_, change));
    else
        editInBackground(name, change);
}

void Document::editInBackground(const QString& name, const StateEdit& change) {
    waitForEdit();
    runningEdit_ = name;
    running_.start([state = state_, change](const std::stop_token&) { return attempt(state, change); },
                   [this, name, floor = floor_](Outcome outcome) {
                       stopRunningEdit();
                       if (outcome.refusal.isEmpty())
                           editFloor_ = floor;
                       accept(name, std::move(outcome));
                   });
    emit statusChanged();
}

void Document::select(const QString& name, const Region& region) {
    waitForEdit();
    accept(name, {{level(), region}});
}

void Document::waitForEdit() { running_.finish(); }

void Document::stopRunningEdit() {
    running_.cancel();
    if (!std::exchange(runningEdit_, {}).isEmpty())
        emit statusChanged();
}

void Document::preview(EditState state) {
    stopRunningEdit();
    const bool levelChanged = state.level != state_.level;
    if (!levelChanged && state.selection == state_.selection)
        return;
    // What was seen last shows until the baker has looked again.
    adoptSight(state.level, state_.level.layers);
    const EditState before = std::exchange(state_, std::move(state));
    if (levelChanged) {
        baker_.setLevel(state_.level, ++revision_, focus_.kind == Part::Kind::Route ? focus_.index : -1);
        keepFocusValid(before.level);
    }
    editFloor_ = editFloor_.value_or(floor_);
    emit changed();
}

void Document::commit(const QString& name, const QString& mergeKey) {
    if (state_ != committed_)
        history_.push(new Step(*this, name, mergeKey));
    editFloor_.reset();
}

void Document::cancel() {
    stopRunningEdit();
    if (state_ != committed_)
        restore(committed_);
    editFloor_.reset();
}

void Document::restore(const EditState& state) {
    committed_ = state;
    preview(state);
    editFloor_.reset();
    setSaved(saved_, path_);
    emit settled();
}

void Document::keepFocusValid(const Level& before) {
    const auto old = std::tuple(focus_, target_, profile_, floor_);
    const int shown = floorWithId(level(), floorId(before, floor_));
    floor_ = shown >= 0 ? shown : std::min(floor_, level().grid.floors - 1);
    profile_ = followedOrNearest(profile_, before.profiles, level().profiles);
    for (Part* part : {&target_, &focus_}) {
        part->index = followed(*part, before, level());
        if (part->index < 0 || !exists(level(), *part))
            *part = part == &focus_ ? Part{} : Part{Part::Kind::Walls};
    }
    if (old != std::tuple(focus_, target_, profile_, floor_))
        emit focusChanged();
}

void Document::setFocus(Part part) {
    if (!exists(level(), part) || part == focus_)
        return;
    focus_ = part;
    if (part.kind == Part::Kind::Walls || part.kind == Part::Kind::Terrain || part.kind == Part::Kind::Layer)
        target_ = part;
    if (part.kind == Part::Kind::Profile)
        profile_ = part.index;
    // The next route would otherwise get a guard's profile, which does not hide.
    if (part.kind == Part::Kind::Route && !itemAt(level().routes, part.index).vision)
        profile_ = itemAt(level().routes, part.index).profile;
    emit focusChanged();
}

void Document::setProfile(int index) {
    if (!exists(level(), {Part::Kind::Profile, index}) || index == profile_)
        return;
    profile_ = index;
    if (focus_.kind == Part::Kind::Profile)
        focus_.index = index;
    emit focusChanged();
}

void Document::setFloor(int floor) {
    floor = std::clamp(floor, 0, level().grid.floors - 1);
    if (std::exchange(floor_, floor) != floor)
        emit focusChanged();
}

QString Document::title() const {
    if (!path_.isEmpty())
        return QFileInfo(path_).fileName();
    return title_.isEmpty() ? tr("Untitled") : title_;
}

void Document::setSaved(std::optional<Level> level, const QString& path) {
    const auto old = std::pair(modified_, path_);
    saved_ = std::move(level);
    path_ = path;
    modified_ = saved_ != committed_.level;
    if (old != std::pair(modified_, path_))
        emit statusChanged();
}

} // namespace waypaint
