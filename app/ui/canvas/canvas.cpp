#include "ui/canvas/canvas.h"

#include "analysis/wording.h"
#include "level/user_error.h"
#include "render/cell_colours.h"
#include "render/inspect_marks.h"
#include "render/level_image.h"
#include "render/object_painter.h"
#include "render/over_art.h"
#include "render/square_projection.h"
#include "ui/canvas/canvas_input.h"
#include "ui/editor.h"

namespace waypaint {
namespace {

constexpr double kMinZoom = 1.0 / 32;
constexpr double kMaxZoom = 256;
constexpr int kRouteWaitMs = 10;
constexpr int kRasterSliceMs = 3;

void paintMirrorAxes(QPainter& painter, const Viewport& view, const navlib::Grid& grid, Mirror mirror) {
    const QTransform toScreen = view.projection->fromCellSpace() * view.transform();
    const QPointF centre(grid.width / 2.0, grid.height / 2.0);
    const auto paintAxis = [&](QPointF half) {
        const QLineF seen = clippedLine(toScreen.map(QLineF(centre - half, centre + half)), view.screen());
        if (!seen.isNull())
            painter.drawLine(seen);
    };
    painter.setPen(QPen(QColor(0x00, 0x72, 0xB2), 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    if (mirror == Mirror::LeftRight || mirror == Mirror::FourWay)
        paintAxis({0, centre.y()});
    if (mirror == Mirror::TopBottom || mirror == Mirror::FourWay)
        paintAxis({centre.x(), 0});
    if (mirror == Mirror::HalfTurn)
        painter.drawEllipse(toScreen.map(centre), 14, 14);
}

} // namespace

Canvas::Canvas(Editor& editor) : editor_(editor), raster_(editor.document().level()) {
    setAccessibleName(tr("Level canvas"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(200, 150);
    QFont labels = font();
    labels.setPointSizeF(labels.pointSizeF() * 0.95);
    setFont(labels);
    for (QTimer* timer : {&messageTimer_, &frameTimer_, &idleTimer_})
        timer->setSingleShot(true);
    connect(&messageTimer_, &QTimer::timeout, this, [this] { showMessage({}); });
    connect(&frameTimer_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&idleTimer_, &QTimer::timeout, this, &Canvas::completeRaster);

    const Workspace* workspace = &editor.workspace();
    connect(workspace, &Workspace::switched, this, [this] {
        raster_ = LevelRaster(editor_.document().level(), editor_.document().floor());
        showMessage(message());
        emit viewChanged();
    });
    connect(workspace, &Workspace::changed, this, &Canvas::followLevel);
    connect(workspace, &Workspace::focusChanged, this, &Canvas::followFloor);
    connect(workspace, &Workspace::resultsChanged, this, [this] {
        if (sinceEdit_.isValid() && editor_.document().baker().isCurrent()) {
            routesAreQuick_ = sinceEdit_.elapsed() < 3 * qint64{kRouteWaitMs};
            sinceEdit_.invalidate();
        }
        requestFrame();
    });
    new CanvasInput(editor, *this);
    followLevel();
}

Viewport Canvas::view() const {
    const navlib::Grid& grid = editor_.document().level().grid;
    const OpenLevel& tab = editor_.workspace().current();
    const Projection& projection = Projection::of(grid, tab.topDown);
    const int floor = editor_.document().floor();
    if (tab.view)
        return {&projection, tab.view->zoom, tab.view->origin, size(), floor};
    const double zoom = std::max(Viewport::fitting(projection, grid.bounds(), size(), 16, 96).zoom, kMinZoom);
    // On whole pixels, all squares have one size.
    Viewport whole = Viewport::centred(projection, grid.bounds(), size(), zoom >= 4 ? std::floor(zoom) : zoom)
                         .onFloor(floor);
    whole.origin = whole.origin.toPoint();
    return whole;
}

void Canvas::setView(Viewport wanted) {
    // Some of the level always stays in sight.
    constexpr double kKept = 48;
    const QRectF sheet = wanted.panned(-wanted.origin).boundsOf(editor_.document().level().grid.bounds());
    wanted.origin = {std::clamp(wanted.origin.x(), kKept - sheet.right(), width() - kKept - sheet.left()),
                     std::clamp(wanted.origin.y(), kKept - sheet.bottom(), height() - kKept - sheet.top())};
    editor_.workspace().current().view = wanted;
    emit viewChanged();
    update();
}

void Canvas::zoomTo(double zoom, QPointF anchor) {
    const double allowed = std::clamp(zoom, kMinZoom, kMaxZoom);
    setView({view().projection, allowed, anchor - view().toPlane(anchor) * allowed, size()});
}

void Canvas::panBy(QPointF pixels) { setView(view().panned(pixels)); }

void Canvas::centreOn(QPointF plane) { panBy(QRectF(rect()).center() - view().toScreen(plane)); }

void Canvas::centreOn(Cell cell) {
    editor_.document().setFloor(cell.floor);
    centreOn(view().projection->centreOf(cell));
}

void Canvas::reveal(Cell cell) {
    editor_.document().setFloor(cell.floor);
    if (!rect().adjusted(24, 24, -24, -24).contains(view().centreOf(cell).toPoint()))
        centreOn(cell);
}

void Canvas::fit() {
    editor_.workspace().current().view.reset();
    emit viewChanged();
    update();
}

void Canvas::setIsometric(bool isometric) {
    const Viewport before = view();
    OpenLevel& tab = editor_.workspace().current();
    tab.topDown = !isometric;
    if (!tab.view)
        return fit();
    const QPointF middle = before.projection->fromCellSpace().inverted().map(before.visiblePlane().center());
    centreOn(view().projection->fromCellSpace().map(middle));
}

void Canvas::setGridShown(bool shown) {
    gridShown_ = shown;
    update();
}

void Canvas::setLegendShown(bool shown) {
    legendShown_ = shown;
    update();
}

void Canvas::showMessage(const QString& text) {
    editor_.workspace().current().message = text;
    pointedOut_.reset();
    if (!text.isEmpty())
        messageTimer_.start(3000 + 40 * static_cast<int>(text.size()));
    update();
}

const QString& Canvas::message() const { return editor_.workspace().current().message; }

void Canvas::pointOut(Cell cell) {
    showMessage(tr("Cell %1").arg(cellText(cell)));
    editor_.document().setFloor(cell.floor);
    pointedOut_ = cell;
}

std::optional<Cell> Canvas::hoveredCell() const {
    const Cell cell = pointer_ ? view().cellAt(*pointer_) : Cell{-1, -1};
    return editor_.document().level().grid.contains(cell) ? std::optional(cell) : std::nullopt;
}

void Canvas::setPointer(std::optional<QPointF> pointer) {
    pointer_ = pointer;
    emit pointerMoved();
    requestFrame();
}

void Canvas::requestFrame() {
    const Document& document = editor_.document();
    if (document.baker().isCurrent() || document.level().routes.empty() || !routesAreQuick_) {
        frameTimer_.stop();
        update();
    } else if (!frameTimer_.isActive()) {
        frameTimer_.start(kRouteWaitMs);
    }
}

void Canvas::followLevel() {
    if (!sinceEdit_.isValid() && !editor_.document().baker().isCurrent())
        sinceEdit_.start();
    if (sinceEdit_.isValid() && sinceEdit_.elapsed() > 10 * qint64{kRouteWaitMs})
        routesAreQuick_ = false;
    const Level& level = editor_.document().level();
    if (raster_.floor() != editor_.document().floor())
        QTimer::singleShot(0, this, &Canvas::viewChanged);
    raster_.setLevel(showsSourceArt() ? levelOverArt(level) : level, editor_.document().floor());
    loadReference();
    idleTimer_.start(30);
    requestFrame();
}

void Canvas::followFloor() {
    if (raster_.floor() != editor_.document().floor())
        followLevel();
    requestFrame();
}

void Canvas::completeRaster() {
    if (raster_.refresh(editor_.document().level().grid.bounds(),
                        QDeadlineTimer(kRasterSliceMs, Qt::PreciseTimer)))
        emit rasterCompleted();
    else
        idleTimer_.start(1);
}

void Canvas::setSourceArt(const QImage& art) {
    if (std::exchange(sourceArt_, art).cacheKey() != art.cacheKey())
        followLevel();
}

bool Canvas::showsSourceArt() const {
    const Level& level = editor_.document().level();
    return !sourceArt_.isNull() && level.source && !isTracing(level);
}

void Canvas::loadReference() {
    const std::optional<ReferenceImage>& wanted = editor_.document().level().reference;
    const std::string path = wanted ? wanted->path : std::string();
    if (std::exchange(referencePath_, path) == path)
        return;
    reference_ = {};
    if (path.empty())
        return loadingReference_.cancel();
    using Loaded = std::pair<QImage, QString>;
    const auto load = [path](const std::stop_token&) -> Loaded {
        try {
            return {loadReferenceImage(QString::fromStdString(path)), {}};
        } catch (const UserError& error) {
            return {{}, QString::fromUtf8(error.what())};
        }
    };
    loadingReference_.start(load, [this](const Loaded& loaded) {
        reference_ = loaded.first;
        if (reference_.isNull())
            showMessage(tr("The reference image cannot be shown. %1").arg(loaded.second));
        update();
    });
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) { emit viewChanged(); }

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    const Document& document = editor_.document();
    const Level& level = document.level();
    const Viewport shown = view();
    const QRectF sheet = shown.boundsOf(level.grid.bounds());
    QPainter painter(this);
    // Only inside a clip of the painter's own does Qt write hairlines straight to the pixels, many times as
    // fast.
    painter.setClipRect(rect());
    labels_ = {font(), shown.screen()};
    // Only squares fill the box round them.
    const QRect covered =
        shown.projection == &kSquareProjection ? sheet.intersected(rect()).toRect() : QRect();
    for (const QRect& around : QRegion(rect()) - covered.adjusted(1, 1, -1, -1))
        painter.fillRect(around, palette().dark());
    if (showsSourceArt())
        paintReference(painter, shown, raster_.level(), sourceArt_);
    else
        paintReference(painter, shown, level, reference_);
    if (!raster_.paint(painter, shown, gridShown_, QDeadlineTimer(kRasterSliceMs, Qt::PreciseTimer)))
        QTimer::singleShot(0, this, qOverload<>(&QWidget::update));
    paintOverlays(painter, shown, Overlay::Depth::Cells);
    paintObjects(painter, shown, showsSourceArt() ? raster_.level() : level, document.focus());
    if (std::ranges::count(editor_.toolOptions(), ToolOption::Mirror) > 0)
        paintMirrorAxes(painter, shown, level.grid, editor_.tools().settings.mirror);
    paintRegion(painter, shown, document.selection(), QColor(0x3D, 0x9B, 0xFF, 50), QColor(0x8F, 0xC7, 0xFF));
    ghostPainter_.paint(painter, shown, document, editor_.tools().ghost());
    paintOverlays(painter, shown, Overlay::Depth::Routes);

    labels_.paint(painter);
    paintNotes(painter);
}

void Canvas::paintOverlays(QPainter& painter, const Viewport& shown, Overlay::Depth depth) {
    for (const Overlay& overlay : overlays_) {
        if (overlay.depth != depth)
            continue;
        painter.save();
        overlay.paint(painter, shown);
        painter.restore();
    }
}

void Canvas::paintNotes(QPainter& painter) {
    const Document& document = editor_.document();
    painter.setRenderHint(QPainter::Antialiasing);
    if (legendShown_) {
        std::vector<LegendEntry> entries;
        for (const Overlay& overlay : overlays_)
            std::ranges::copy(overlay.legend(), std::back_inserter(entries));
        std::ranges::copy(
            layerLegend(document.level(), itemAt(document.level().profiles, document.profile())),
            std::back_inserter(entries));
        paintLegend(painter, rect(), entries, pointer_);
    }
    if (const QString& note = editor_.tools().ghost().note; pointer_ && !note.isEmpty()) {
        LabelLayout onTop(font(), rect());
        onTop.addAround({*pointer_ - QPointF(14, 14), QSizeF(28, 28)}, note);
        onTop.paint(painter);
    }
    if (pointedOut_)
        paintRing(painter, view(), *pointedOut_, Qt::white);
    if (message().isEmpty())
        return;
    constexpr int kFlags = Qt::AlignHCenter | Qt::TextWordWrap;
    const QRect text = fontMetrics().boundingRect(contentsRect().adjusted(40, 26, -40, 0), kFlags, message());
    painter.setPen(palette().link().color());
    painter.setBrush(palette().toolTipBase());
    painter.drawRoundedRect(QRectF(text).adjusted(-14.5, -8.5, 14.5, 8.5), 6, 6);
    painter.setPen(palette().toolTipText().color());
    painter.drawText(text, kFlags, message());
}

} // namespace waypaint
