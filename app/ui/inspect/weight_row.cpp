#include "ui/inspect/weight_row.h"

#include "analysis/wording.h"
#include "ui/look/controls.h"

#include <QtWidgets>

namespace waypaint {
namespace {

constexpr int kWeightNotches = 1000;

} // namespace

class WeightRow::Slider : public QSlider {
public:
    Slider() : QSlider(Qt::Horizontal) {
        setRange(0, kWeightNotches);
        setSingleStep(kWeightNotches / 100);
        setPageStep(kWeightNotches / 10);
        setMinimumHeight(28);
    }

    std::vector<double> marks; ///< As shares of the range.

protected:
    void paintEvent(QPaintEvent* event) override {
        QSlider::paintEvent(event);
        QStyleOptionSlider option;
        initStyleOption(&option);
        const int handle =
            style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this).width();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0xE6, 0x9F, 0x00));
        for (const double mark : marks) {
            const QPointF tip(handle / 2.0 + mark * (width() - handle), height() / 2.0 - 4);
            painter.drawConvexPolygon(QPolygonF({tip, tip + QPointF(-4, -9), tip + QPointF(4, -9)}));
        }
    }
};

WeightRow::WeightRow(Inspection& inspection)
    : inspection_(inspection),
      layer_(
          described(new QComboBox, tr("Layer to weigh"), tr("The cost layer whose weight the slider sets"))),
      slider_(
          described(new Slider, tr("Weight slider"),
                    tr("Sets the layer's weight for this route's profile. The route flips at each mark."))),
      number_(described(new NumberBox(-navlib::kMaxCost, navlib::kMaxCost, 0.5), tr("Weight for the route"),
                        tr("The layer's weight for this route's profile"))),
      flipsText_(plainLabel(tr("Flips"))),
      flips_(inspection.editor, [this] { return plan(); }) {
    narrowed(layer_, 9);
    number_->setMinimumWidth(76);
    flipsText_->setObjectName("note");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(new QLabel(tr("Weight of")));
    row->addWidget(layer_);
    row->addWidget(number_);
    row->addWidget(slider_, 5);
    row->addWidget(flipsText_, 3);

    flips_.runApart();
    flips_.keepWhile([this](Level then, const Level& now) {
        // The flips do not depend on where the slider stands.
        const auto weightsIn = [this](auto& level) -> auto& {
            return itemAt(level.profiles, inspection_.route()->profile).layerWeights;
        };
        if (then.profiles.size() == now.profiles.size() && weightsIn(now).contains(layer_->currentIndex()))
            weightsIn(then)[layer_->currentIndex()] = weightsIn(now).at(layer_->currentIndex());
        return then == now;
    });
    connect(slider_, &QSlider::valueChanged, this, [this](int notch) {
        setWeight(range_.low + notch * (range_.high - range_.low) / kWeightNotches);
    });
    connect(number_, &NumberBox::valueChanged, this, &WeightRow::setWeight);
    connect(layer_, &QComboBox::activated, this, &WeightRow::startOver);
    connect(&inspection, &Inspection::routeChanged, this, &WeightRow::startOver);
    connect(&inspection.editor.workspace(), &Workspace::changed, this, &WeightRow::followLevel);
    connect(&flips_, &LiveJob::changed, this, &WeightRow::showFlips);
}

void WeightRow::setActive(bool active) {
    if (std::exchange(active_, active) != active)
        startOver();
}

bool WeightRow::hasWeight() const {
    return active_ && inspection_.route() != nullptr &&
           exists(inspection_.editor.document().level(), {Part::Kind::Layer, layer_->currentIndex()});
}

LiveResult<WeightFlips>::Work WeightRow::plan() const {
    if (!hasWeight())
        return {};
    return [route = *inspection_.route(), layer = layer_->currentIndex(), range = range_](
               AnalysisContext& context) { return findWeightFlips(context, route, layer, range); };
}

void WeightRow::startOver() {
    range_ = {1, 0}; // Holds no weight, so the next is chosen afresh.
    followLevel();
    flips_.reset();
}

void WeightRow::followLevel() {
    const Level& level = inspection_.editor.document().level();
    const QStringList names = namesIn(level.layers);
    if (std::exchange(layerNames_, names) != names) {
        const QString chosen = layer_->currentText();
        layer_->clear();
        layer_->addItems(names);
        layer_->setCurrentIndex(std::max(static_cast<int>(names.indexOf(chosen)), 0));
        flips_.reset();
    }
    setVisible(hasWeight());
    if (!hasWeight())
        return;
    const double weight = layerWeight(level, inspection_.route()->profile, layer_->currentIndex());
    if (weight < range_.low || weight > range_.high) {
        range_ = rangeAround(weight);
        flips_.reset();
    }
    const QSignalBlocker quietSlider(slider_);
    const QSignalBlocker quietNumber(number_);
    slider_->setValue(qRound((weight - range_.low) / (range_.high - range_.low) * kWeightNotches));
    if (number_->value() != weight)
        number_->setValue(weight);
}

void WeightRow::showFlips() {
    const WeightFlips* flips = flips_.looksStale() ? nullptr : flips_.get();
    slider_->marks.clear();
    slider_->update();
    if (flips == nullptr)
        return flipsText_->setText(flips_.isCurrent() ? sentence(flips_.error()) : tr("Looking for flips…"));
    QStringList weights;
    for (const double weight : flips->weights) {
        slider_->marks.push_back((weight - range_.low) / (range_.high - range_.low));
        weights << amountText(weight);
    }
    const QString low = amountText(range_.low);
    const QString high = amountText(range_.high);
    flipsText_->setToolTip(weights.join("; "));
    if (weights.isEmpty())
        flipsText_->setText(tr("No flip from %1 to %2").arg(low, high));
    else if (weights.size() <= 4 && flips->complete)
        flipsText_->setText(tr("Flips at %1").arg(weights.join("; ")));
    else
        flipsText_->setText(
            (flips->complete ? tr("%1 flips from %2 to %3") : tr("At least %1 flips from %2 to %3"))
                .arg(QString::number(weights.size()), low, high));
}

void WeightRow::setWeight(double weight) {
    Document& document = inspection_.editor.document();
    document.waitForEdit();
    if (!hasWeight())
        return;
    const int profile = inspection_.route()->profile;
    const int layer = layer_->currentIndex();
    document.edit(
        tr("Change Weight"),
        [=](Level& level) {
            itemAt(level.profiles, profile).layerWeights[layer] = std::round(weight * 1e6) / 1e6;
        },
        QString("weight %1 %2").arg(profile).arg(layer));
}

} // namespace waypaint
