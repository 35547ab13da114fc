#pragma once

#include "analysis/analysis_context.h"
#include "document/background.h"

#include <QObject>
#include <QTimer>

namespace waypaint {

class Document;
class Editor;

/// Keeps one analysis of the current level up to date, on the baker's strand. A slow one waits for a pause in
/// the painting, so that the routes come first. It belongs to the window's thread.
class LiveJob : public QObject {
    Q_OBJECT

public:
    using Holds = std::function<bool(const Level& then, const Level& now)>;

    /// Call it when anything but the level changes what is wanted.
    void restart();
    /// The same, and the old result is no longer worth showing meanwhile.
    void reset();
    /// Spares the work after edits that cannot change the result.
    void keepWhile(Holds holds) { holds_ = std::move(holds); }

    /// For long work that needs no baked map: it gets a strand of its own, and holds up nothing else.
    void runApart() { ownStrand_ = std::make_shared<Strand>(); }

    /// Whether the result, or the error, is that of the level as it is now.
    bool isCurrent() const;
    /// Whether to show the result as outdated. A quick analysis gets a frame to catch up, or it would
    /// flicker.
    bool looksStale() const { return !current_ && !grace_.isActive(); }
    /// Why there is no result.
    const QString& error() const { return error_; }

signals:
    void changed();

protected:
    using Task = std::function<std::shared_ptr<const void>(AnalysisContext&)>;

    LiveJob(Editor& editor, std::function<Task()> plan);

    const void* result() const { return result_.get(); }

private:
    void followLevel();
    void outdate(bool waitForPause);
    void submit();

    Editor& editor_;
    std::function<Task()> plan_;
    Holds holds_;
    std::shared_ptr<const void> result_;
    QString error_;
    Level level_;                        ///< What the latest job was given.
    const Document* document_ = nullptr; ///< Whose level that is. Only compared.
    std::uint64_t revision_ = 0;
    bool current_ = false;
    bool quick_ = false;
    QTimer grace_;
    std::shared_ptr<Strand> ownStrand_;
    Job job_{scheduler()}; ///< The wait for a pause, and then the analysis.
};

template <class Result> class LiveResult : public LiveJob {
public:
    /// It runs on another thread, so it uses only what it captured by value. It may throw a `UserError`.
    using Work = std::function<Result(AnalysisContext&)>;

    /// `plan` gives the work to do now, or none while nothing is wanted.
    LiveResult(Editor& editor, const std::function<Work()>& plan)
        : LiveJob(editor, [plan]() -> Task {
              const Work work = plan();
              if (!work)
                  return {};
              return
                  [work](AnalysisContext& context) { return std::make_shared<const Result>(work(context)); };
          }) {}

    /// The latest result, current or not, or null. Valid until `changed`.
    const Result* get() const { return static_cast<const Result*>(result()); }
};

} // namespace waypaint
