#pragma once

#include "analysis/weight_flips.h"
#include "ui/inspect/inspection.h"
#include "ui/inspect/live_result.h"

namespace waypaint {

class NumberBox;

/// A slider on what one layer weighs for the route's profile, with a mark wherever the route flips.
class WeightRow : public QWidget {
    Q_OBJECT

public:
    explicit WeightRow(Inspection& inspection);

    /// It looks for flips only while active.
    void setActive(bool active);

private:
    class Slider;

    bool hasWeight() const;
    LiveResult<WeightFlips>::Work plan() const;
    void followLevel();
    void startOver();
    void showFlips();
    void setWeight(double weight);

    Inspection& inspection_;
    QComboBox* layer_;
    Slider* slider_;
    NumberBox* number_;
    QLabel* flipsText_;
    QStringList layerNames_;
    WeightRange range_;
    bool active_ = false;
    LiveResult<WeightFlips> flips_;
};

} // namespace waypaint
