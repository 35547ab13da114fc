#include "analysis/wording.h"
#include "render/cell_colours.h"
#include "ui/inspect/cost_charts.h"
#include "ui/inspect/inspection.h"
#include "ui/look/controls.h"

#include <QtWidgets>

namespace waypaint {

CostPlot::CostPlot() {
    described(this, tr("Cost along the route"),
              tr("Point at a place to see it on the canvas, and click to go there"));
    setMouseTracking(true);
    setMinimumSize(200, 70);
}

void CostPlot::setProfile(const CostProfile* profile, const QString& title) {
    title_ = title;
    if (std::exchange(profile_, profile) == profile)
        return;
    cursor_ = -1;
    ends_.clear();
    top_ = navlib::kMinCellCost;
    bottom_ = 0;
    for (const CostProfile::Step& step :
         profile != nullptr ? profile->steps : std::span<const CostProfile::Step>()) {
        ends_.push_back((ends_.empty() ? 0 : ends_.back()) + step.length);
        double gains = 0;
        for (const double cost : step.shares)
            gains += std::max(cost, 0.0);
        top_ = std::max(top_, gains / step.length);
        bottom_ = std::min(bottom_, (step.cost - gains) / step.length);
    }
    top_ = std::ceil(top_ * 1.1);
    update();
}

std::optional<Cell> CostPlot::cursorCell() const {
    return cursor_ >= 0 ? std::optional(itemAt(profile_->steps, cursor_).to.cell) : std::nullopt;
}

void CostPlot::pointAt(std::optional<Cell> cell, double reach) {
    int nearest = -1;
    for (int step = 0; cell && step < countOf(ends_); ++step) {
        const Cell offset = itemAt(profile_->steps, step).to.cell - *cell;
        if (const double distance = std::hypot(offset.x, offset.y); offset.floor == 0 && distance < reach) {
            reach = distance;
            nearest = step;
        }
    }
    setCursorStep(nearest);
}

void CostPlot::setCursorStep(int step) {
    if (std::exchange(cursor_, step) == step)
        return;
    update();
    emit cursorMoved();
}

QRectF CostPlot::frame() const {
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("-00.0") + 8, line + 4, -1, -line - 2);
}

int CostPlot::stepAt(double x) const {
    if (ends_.empty())
        return -1;
    const double along = (x - frame().left()) / frame().width() * ends_.back();
    return static_cast<int>(std::lower_bound(ends_.begin(), ends_.end() - 1, along) - ends_.begin());
}

QString CostPlot::caption() const {
    if (cursor_ < 0)
        return title_;
    const CostProfile::Step& step = itemAt(profile_->steps, cursor_);
    std::vector<CostShare> shares = profile_->shares;
    for (std::size_t index = 0; index < shares.size(); ++index)
        shares[index].cost = step.shares[index];
    return tr("The step to %1 costs %2: %3")
        .arg(cellText(step.to.cell), amountText(step.cost), changesText(shareChanges({}, shares)));
}

/// A column of pixels shows the dearest of its steps, so that no peak is lost on a long route.
void CostPlot::paintColumns(QPainter& painter) const {
    const QRect area = frame().toRect();
    const auto heightOf = [&](double cost) {
        return qRound(area.top() + (top_ - cost) / (top_ - bottom_) * area.height());
    };
    const auto rate = [](const CostProfile::Step& step) { return step.cost / step.length; };
    for (int x = area.left(); x <= area.right();) {
        const int first = stepAt(x);
        const int last = stepAt(x + 1);
        const auto steps =
            std::span(profile_->steps)
                .subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(last - first) + 1);
        const CostProfile::Step& step = *std::ranges::max_element(steps, {}, rate);
        const int next = std::max(
            x + 1, static_cast<int>(area.left() + itemAt(ends_, first) / ends_.back() * area.width()));
        std::array<double, 2> stacks{};
        for (std::size_t share = 0; share < step.shares.size(); ++share) {
            double& stack = stacks[step.shares[share] < 0 ? 1 : 0];
            const int from = heightOf(stack);
            const int to = heightOf(stack += step.shares[share] / step.length);
            if (from != to)
                painter.fillRect(x, std::min(from, to), next - x, std::abs(to - from),
                                 toQColor(profile_->shares[share].colour));
        }
        x = next;
    }
}

void CostPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRectF area = frame();
    painter.fillRect(area, palette().base());
    if (ends_.empty())
        return;
    painter.setOpacity(isEnabled() ? 1 : kStaleOpacity);
    paintColumns(painter);
    painter.setPen(palette().placeholderText().color());
    const double line = fontMetrics().height();
    const double zero = area.top() + top_ / (top_ - bottom_) * area.height();
    const auto tick = [&](double y, double value) {
        painter.drawText(QRectF(0, y - line / 2, area.left() - 5, line), Qt::AlignRight,
                         amountText(value, std::abs(value) < 100 ? 1 : 0));
    };
    tick(area.top(), top_);
    tick(zero, 0);
    if (area.bottom() - zero > line)
        tick(area.bottom(), bottom_);
    painter.drawLine(QLineF(area.left(), zero, area.right(), zero));
    const QRectF below(area.left(), area.bottom() + 2, area.width(), line);
    painter.drawText(below, Qt::AlignLeft, tr("Start"));
    painter.drawText(below, Qt::AlignRight, tr("Goal, at length %1").arg(amountText(ends_.back(), 0)));
    if (cursor_ >= 0) {
        const double x =
            area.left() + (itemAt(ends_, cursor_) - itemAt(profile_->steps, cursor_).length / 2) /
                              ends_.back() * area.width();
        painter.setPen(QPen(palette().text(), 2));
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }
    painter.drawText(QRectF(area.left(), 0, area.width(), line), Qt::TextSingleLine,
                     fontMetrics().elidedText(caption(), Qt::ElideRight, qRound(area.width())));
}

void CostPlot::mouseMoveEvent(QMouseEvent* event) { setCursorStep(stepAt(event->position().x())); }

void CostPlot::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (const std::optional<Cell> cell = cursorCell())
        emit clicked(*cell);
}

void CostPlot::leaveEvent(QEvent* /*event*/) { setCursorStep(-1); }

} // namespace waypaint
