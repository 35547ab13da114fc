#pragma once

#include "document/baker.h"
#include "document/edit_state.h"
#include "level/parts.h"

#include <QUndoStack>

namespace waypaint {

/// An open level: its history, its selection, its file and its background bake.
/// Edits may throw a `UserError`. Nothing changes then, and the document emits `refused`.
class Document : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Level&)>;
    using StateEdit = std::function<void(EditState&)>;

    /// Without a path, the level is untitled and goes by `title`.
    explicit Document(Level level, QString path = {}, QString title = {});
    ~Document() override;

    const EditState& state() const { return state_; }
    const Level& level() const { return state_.level; }
    const Region& selection() const { return state_.selection; }
    /// Grows with each change of the level.
    std::uint64_t revision() const { return revision_; }
    Baker& baker() { return baker_; }
    const Baker& baker() const { return baker_; }
    QUndoStack& history() { return history_; }

    /// One undo step. Steps in a row that have the same `mergeKey`, unless it is empty, become one.
    void edit(const QString& name, const Edit& change, const QString& mergeKey = {});
    /// For work that grows with the level. On a large one it runs in the background, so `change` must use
    /// only what it captured by value. Any other edit waits for it, and `cancel` drops it.
    void editCells(const QString& name, const StateEdit& change);
    /// The same, whatever the level's size.
    void editInBackground(const QString& name, const StateEdit& change);
    /// Replaces the selection, as one undo step.
    void select(const QString& name, const Region& region);
    /// The name of the edit that runs in the background, if one does.
    const QString& runningEdit() const { return runningEdit_; }
    void waitForEdit();

    /// Shows a state that is not in the history yet, such as a drag's so far.
    void preview(EditState state);
    /// The state before any preview.
    const EditState& committed() const { return committed_; }
    /// Makes the preview an undo step, unless it changes nothing.
    void commit(const QString& name, const QString& mergeKey = {});
    /// Drops the preview, and an edit that runs in the background.
    void cancel();

    /// What the properties panel shows and Delete removes. It always exists.
    Part focus() const { return focus_; }
    /// What the painting tools paint on: the walls, a terrain or a cost layer. It always exists.
    Part target() const { return target_; }
    /// The index of the profile for which costs are shown and new routes are made.
    int profile() const { return profile_; }
    /// The floor that is shown and painted on. It always exists. Undo and redo go to their step's floor.
    int floor() const { return floor_; }
    void setFloor(int floor);
    /// A part that can be painted also becomes the target, and a profile or a route that does not watch
    /// sets the profile.
    void setFocus(Part part);
    void setProfile(int index);

    const QString& path() const { return path_; }
    QString title() const;
    bool isModified() const { return modified_; }
    /// What the file holds, as far as is known.
    const std::optional<Level>& savedLevel() const { return saved_; }
    /// Without a level, no file holds this work.
    void setSaved(std::optional<Level> level, const QString& path);

signals:
    /// After each change of the level or the selection, previews too, and when the sight layers have
    /// caught up with it.
    void changed();
    /// After each undo step that is made, undone or redone, and each preview that is dropped.
    void settled();
    /// The focus, the target, the profile or the floor changed.
    void focusChanged();
    /// The path, the modified flag or the running edit changed.
    void statusChanged();
    void refused(const QString& reason);

private:
    class Step;
    struct Outcome {
        EditState state;
        QString refusal = {};
    };

    static Outcome attempt(EditState state, const StateEdit& change);
    void accept(const QString& name, Outcome outcome, const QString& mergeKey = {});
    void restore(const EditState& state);
    void stopRunningEdit();
    void keepFocusValid(const Level& before);

    EditState state_;
    EditState committed_;
    std::uint64_t revision_ = 1;
    Part focus_ = {Part::Kind::Walls};
    Part target_ = {Part::Kind::Walls};
    int profile_ = 0;
    int floor_ = 0;
    std::optional<int> editFloor_; ///< Where the edit that is not yet an undo step began.
    QString path_;
    QString title_;
    std::optional<Level> saved_;
    bool modified_ = false;
    QString runningEdit_;
    Job running_{scheduler()};
    QUndoStack history_;
    Baker baker_;
};

} // namespace waypaint
