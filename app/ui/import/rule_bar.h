#pragma once

#include "level/source.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace waypaint {

class NumberBox;

/// What a part of a map becomes: a rule without its selection, or nothing if it has no rule.
using PartUse = std::optional<MappingRule>;

/// "Terrain Mud, cost 3"
QString useText(const PartUse& use);

/// The parts that are selected, as far as the choice of their use goes.
struct SelectedParts {
    int count = 0;
    std::optional<PartUse> use = {}; ///< If they all have the same.
    bool hasWholeLayers = false;
    bool hasNumbers = true;
    bool areObjects = true;
    bool areUnnamed = true; ///< They are bare tiles, so that a terrain for each kind would mean nothing.
};

/// The controls that say what all the selected parts become.
class RuleBar : public QWidget {
    Q_OBJECT

public:
    RuleBar();

    void setParts(const SelectedParts& parts);

signals:
    void edited(const waypaint::PartUse& use);

private:
    PartUse use() const;
    void showFields();

    SelectedParts parts_;
    QLabel* subject_;
    QComboBox* use_;
    QLineEdit* name_;
    QComboBox* direction_;
    NumberBox* amount_;
};

} // namespace waypaint
