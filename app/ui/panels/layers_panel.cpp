#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"
#include "ui/panels/part_list.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QSlider>

namespace waypaint {
namespace {

std::vector<PartRow> layerRows(const Document& document) {
    const Level& level = document.level();
    const auto builtIn = [&](Part part, const QString& name, const QString& icon) {
        return PartRow{.part = part, .name = name, .icon = icon, .view = viewOf(level, part), .fixed = true};
    };
    std::vector<PartRow> rows{builtIn({Part::Kind::Objects}, QObject::tr("Objects"), "marker"),
                              builtIn({Part::Kind::Walls}, QObject::tr("Walls"), "walls")};
    for (int index = countOf(level.layers) - 1; index >= 0; --index) {
        const CostLayer& layer = itemAt(level.layers, index);
        rows.push_back(
            {{Part::Kind::Layer, index},
             QString::fromStdString(layer.name),
             {},
             layer.colour,
             costDetail(document, &Profile::layerWeights, index, QObject::tr("weight %1"), layer.weight),
             layer.view});
    }
    const bool paintsTerrain = document.target().kind == Part::Kind::Terrain;
    rows.push_back(builtIn(paintsTerrain
                               ? document.target()
                               : Part{Part::Kind::Terrain, std::min(1, countOf(level.terrains) - 1)},
                           QObject::tr("Terrain"), "terrain"));
    if (level.reference) {
        rows.push_back(builtIn({Part::Kind::Reference}, QObject::tr("Reference image"), "image"));
        rows.back().fixed = false;
    }
    return rows;
}

/// The row that is highlighted.
Part chosenLayer(const Document& document) {
    const Part focus = document.focus();
    return focus.kind == Part::Kind::Objects || focus.kind == Part::Kind::Reference ? focus
                                                                                    : document.target();
}

QSlider* opacitySlider(Editor& editor) {
    auto* slider = described(new QSlider(Qt::Horizontal), QObject::tr("Opacity"),
                             QObject::tr("The opacity of the chosen layer"));
    slider->setRange(0, 100);
    slider->setFixedWidth(88);
    slider->setFocusPolicy(Qt::TabFocus);
    const auto layer = [&editor] { return chosenLayer(editor.document()); };
    QObject::connect(slider, &QSlider::valueChanged, slider, [&editor, layer](int percent) {
        const Part part = layer();
        editor.document().edit(
            QObject::tr("Change Opacity"),
            [&](Level& level) { viewOf(level, part).opacity = percent / 100.0; },
            QString("opacity %1 %2").arg(static_cast<int>(part.kind)).arg(part.index));
    });
    const auto follow = [=, &editor] {
        const QSignalBlocker quiet(slider);
        slider->setValue(
            static_cast<int>(std::lround(viewOf(editor.document().level(), layer()).opacity * 100)));
    };
    QObject::connect(&editor.workspace(), &Workspace::settled, slider, follow);
    QObject::connect(&editor.workspace(), &Workspace::focusChanged, slider, follow);
    follow();
    return slider;
}

void addLayerKeys(Editor& editor) {
    const auto step = [&editor](int down) {
        const std::vector<PartRow> rows = layerRows(editor.document());
        const auto row =
            std::ranges::find(rows, chosenLayer(editor.document()), &PartRow::part) - rows.begin();
        editor.document().setFocus(
            itemAt(rows, std::clamp(static_cast<int>(row) + down, 0, countOf(rows) - 1)).part);
    };
    const auto toggle = [&editor](bool LayerView::* flag) {
        toggleView(editor.document(), chosenLayer(editor.document()), flag);
    };
    editor.menu(Menu::Level).addSeparator();
    editor.addCommand(Menu::Level,
                      {"layer-above", QObject::tr("Layer Above"),
                       QObject::tr("Chooses the layer above in the Layers panel."), "Ctrl+PgUp"},
                      [=] { step(-1); });
    editor.addCommand(
        Menu::Level,
        {"layer-below", QObject::tr("Layer Below"), QObject::tr("Chooses the layer below."), "Ctrl+PgDown"},
        [=] { step(1); });
    editor.addCommand(Menu::Level,
                      {"hide-layer", QObject::tr("Show or &Hide Layer"),
                       QObject::tr("Shows or hides the chosen layer. It still counts."), "Ctrl+H"},
                      [=] { toggle(&LayerView::visible); });
    editor.addCommand(Menu::Level,
                      {"lock-layer", QObject::tr("Loc&k or Unlock Layer"),
                       QObject::tr("Locks the chosen layer against edits, or unlocks it."), "Ctrl+L"},
                      [=] { toggle(&LayerView::locked); });
}

} // namespace

void installLayers(Editor& editor) {
    const ActionSpec spec{"layers-panel", QObject::tr("Layers"),
                          QObject::tr("Shows the layers, to choose, hide, lock and order.")};
    auto* list = new PartList(editor, spec.text, layerRows,
                              {ids::kAddLayer, ids::kAddSunlight, ids::kAddSight, ids::kReference},
                              PartList::Order::LastOnTop);
    list->footer().addWidget(opacitySlider(editor));
    editor.addPanel(spec, DockPlace::RightTop, list);
    addLayerKeys(editor);
}

} // namespace waypaint
