#pragma once

#include "analysis/cost_shares.h"

#include <QWidget>

// Both charts keep a pointer to a profile that they do not own, and which may be null.
namespace waypaint {

/// A path's cost by source: a stacked bar, and under it a row for each source.
class CostBar : public QWidget {
    Q_OBJECT

public:
    CostBar();

    /// `other` is a way of the same level to set beside it.
    void setProfiles(const CostProfile* profile, const CostProfile* other);
    /// The index in `CostProfile::shares` of the source under the pointer, or -1.
    int hoveredShare() const { return hovered_; }

signals:
    void hoverChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Piece {
        int share;
        QRectF row;
        std::array<QRectF, 2> segments = {}; ///< One for each way.
    };

    std::vector<Piece> pieces() const;
    void hover(int share);

    std::vector<const CostProfile*> ways_;
    int hovered_ = -1;
};

/// What each cell of the way costs, stacked by source, from the start to the goal.
class CostPlot : public QWidget {
    Q_OBJECT

public:
    CostPlot();

    void setProfile(const CostProfile* profile, const QString& title);
    /// The cell at the cursor, which follows the pointer here and on the canvas.
    std::optional<Cell> cursorCell() const;
    /// Moves the cursor to the step nearest to the cell, if one is within `reach` cells.
    void pointAt(std::optional<Cell> cell, double reach);

signals:
    void cursorMoved();
    void clicked(navlib::Cell cell);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRectF frame() const;
    int stepAt(double x) const;
    void setCursorStep(int step);
    void paintColumns(QPainter& painter) const;
    QString caption() const;

    const CostProfile* profile_ = nullptr;
    QString title_;
    std::vector<double> ends_; ///< The length of the way up to the end of each step.
    double top_ = 1;           ///< The bounds of the vertical axis.
    double bottom_ = 0;
    int cursor_ = -1;
};

} // namespace waypaint
