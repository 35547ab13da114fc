#pragma once

#include "render/labels.h"
#include "render/level_raster.h"
#include "tools/tool.h"
#include "ui/canvas/ghost_painter.h"
#include "ui/canvas/overlay.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace waypaint {

class Editor;

/// Shows the document's floor of the current level, and owns the view of it. `CanvasInput` handles its mouse
/// and keys.
class Canvas : public QWidget {
    Q_OBJECT

public:
    /// Pixels a cell at 100%.
    static constexpr double kNormalZoom = 16;

    explicit Canvas(Editor& editor);

    Viewport view() const;
    /// Keeps what is under `anchor`, in pixels, where it is.
    void zoomTo(double zoom, QPointF anchor);
    void zoomTo(double zoom) { zoomTo(zoom, QRectF(rect()).center()); }
    void panBy(QPointF pixels);
    /// A point on the projection's plane.
    void centreOn(QPointF plane);
    /// Goes to its floor too.
    void centreOn(Cell cell);
    /// Goes to its floor, and centres it unless it is well in view.
    void reveal(Cell cell);
    void fit();
    /// An isometric level is shown as the game shows it, or else as squares. Each tab has its own setting.
    void setIsometric(bool isometric);
    bool isIsometric() const { return view().projection->isIsometric(); }

    void addOverlay(Overlay overlay) { overlays_.push_back(std::move(overlay)); }
    /// The art of the current level's source, or null. A visible reference image goes before it.
    void setSourceArt(const QImage& art);
    void setGridShown(bool shown);
    void setLegendShown(bool shown);
    void showMessage(const QString& text);
    /// Rings a cell, and names it, for as long as a message stays.
    void pointOut(Cell cell);
    /// That of the current tab.
    const QString& message() const;

    /// Repaints soon. After an edit it waits a moment for the routes, so that they do not flicker.
    void requestFrame();

    /// Those of the frame being painted, for overlays to add to.
    LabelLayout& labels() { return labels_; }
    const LevelRaster& raster() const { return raster_; }
    /// Where the pointer is, in pixels, while it is over the canvas.
    std::optional<QPointF> pointer() const { return pointer_; }
    /// The cell of the level under it.
    std::optional<Cell> hoveredCell() const;
    void setPointer(std::optional<QPointF> pointer);

signals:
    void viewChanged();
    void pointerMoved();
    /// Every cell of `raster` is up to date.
    void rasterCompleted();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void setView(Viewport wanted);
    void followLevel();
    void followFloor();
    bool showsSourceArt() const;
    void loadReference();
    void completeRaster();
    void paintOverlays(QPainter& painter, const Viewport& shown, Overlay::Depth depth);
    void paintNotes(QPainter& painter);

    Editor& editor_;
    LevelRaster raster_;
    GhostPainter ghostPainter_;
    LabelLayout labels_{{}, {}};
    std::vector<Overlay> overlays_;
    std::string referencePath_;
    QImage reference_;
    Job loadingReference_{scheduler()};
    QImage sourceArt_;
    std::optional<QPointF> pointer_;
    bool gridShown_ = true;
    bool legendShown_ = true;
    std::optional<Cell> pointedOut_;
    QTimer messageTimer_;
    QTimer frameTimer_;
    QTimer idleTimer_; ///< Completes the raster in slices.
    QElapsedTimer sinceEdit_;
    bool routesAreQuick_ = true;
};

} // namespace waypaint
