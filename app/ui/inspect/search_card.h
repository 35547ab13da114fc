#pragma once

#include "analysis/search_trace.h"
#include "ui/inspect/inspection.h"
#include "ui/inspect/live_result.h"

#include <QWidget>

namespace waypaint {

/// One way to search the route: its strategy and heuristic, a small map of its progress, and its score.
class SearchCard : public QWidget {
    Q_OBJECT

public:
    /// The second card starts without a strategy, and can be emptied again.
    SearchCard(Inspection& inspection, bool isSecond);

    const LiveResult<SearchTrace>& job() const { return job_; }
    const SearchTrace* trace() const { return job_.get(); }

    /// It searches only while active.
    void setActive(bool active);
    void setStep(int step);
    void setOnCanvas(bool onCanvas);

signals:
    void clicked();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    LiveResult<SearchTrace>::Work plan() const;
    std::optional<navlib::Strategy> strategy() const;
    void takeRoutesHeuristic();
    void refresh();
    void paintMap();

    Inspection& inspection_;
    QComboBox* strategy_;
    QComboBox* heuristic_;
    QWidget* map_;
    QLabel* score_;
    QLabel* warning_;
    bool active_ = false;
    bool onCanvas_ = false;
    int step_ = 0;
    std::uint64_t seed_ = 1;
    std::optional<navlib::Heuristic> routesHeuristic_;
    LiveResult<SearchTrace> job_;
};

} // namespace waypaint
