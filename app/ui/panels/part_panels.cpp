#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"
#include "ui/panels/part_list.h"

#include <QHBoxLayout>
#include <QSlider>

namespace waypaint {
namespace {

/// "cost 2" or, where the current profile has a number of its own, "Vampire: 8".
QString costDetail(const Document& document, std::map<int, double> Profile::* own, int index,
                   const QString& word, double standard) {
    const Profile& profile = itemAt(document.level().profiles, document.profile());
    const auto found = (profile.*own).find(index);
    if (found == (profile.*own).end())
        return word + ' ' + localNumber(standard);
    const QString value =
        found->second == navlib::kImpassable ? QObject::tr("wall") : localNumber(found->second);
    return QString::fromStdString(profile.name).left(12) + ": " + value;
}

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
             costDetail(document, &Profile::layerWeights, index, QObject::tr("weight"), layer.weight),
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

/// A row for each item, which `describe` completes.
template <class Item, class Describe>
void appendRows(std::vector<PartRow>& rows, Part::Kind kind, const std::vector<Item>& items,
                const Describe& describe) {
    for (int index = 0; index < countOf(items); ++index) {
        const Item& item = itemAt(items, index);
        describe(rows.emplace_back(PartRow{{kind, index}, QString::fromStdString(item.name)}), item);
    }
}

std::vector<PartRow> terrainRows(const Document& document) {
    std::vector<PartRow> rows;
    appendRows(rows, Part::Kind::Terrain, document.level().terrains,
               [&](PartRow& row, const TerrainType& terrain) {
                   row.colour = terrain.colour;
                   row.detail = costDetail(document, &Profile::terrainCosts, row.part.index,
                                           QObject::tr("cost"), terrain.cost);
               });
    return rows;
}

std::vector<PartRow> profileRows(const Document& document) {
    std::vector<PartRow> rows;
    appendRows(rows, Part::Kind::Profile, document.level().profiles,
               [](PartRow& row, const Profile& profile) {
                   row.icon = "agent";
                   row.detail = QObject::tr("size %1 · %2 ways")
                                    .arg(profile.size)
                                    .arg(profile.moves == navlib::Moves::Four ? 4 : 8);
               });
    return rows;
}

std::vector<PartRow> objectRows(const Document& document) {
    std::vector<PartRow> rows;
    appendRows(rows, Part::Kind::Marker, document.level().markers, [](PartRow& row, const Marker& marker) {
        row.icon = "marker";
        row.detail = QString::fromStdString(marker.tag).left(20);
        row.cell = marker.cell;
    });
    appendRows(rows, Part::Kind::Link, document.level().links, [](PartRow& row, const Link& link) {
        row.icon = "link";
        row.detail = QObject::tr("cost %1").arg(localNumber(link.cost));
        row.cell = link.from;
    });
    appendRows(rows, Part::Kind::Door, document.level().doors, [](PartRow& row, const Door& door) {
        row.icon = "door";
        row.detail = door.open ? QObject::tr("open") : QObject::tr("shut");
        if (!door.cells.empty())
            row.cell = door.cells.front();
    });
    return rows;
}

QSlider* opacitySlider(Editor& editor) {
    auto* slider = described(new QSlider(Qt::Horizontal), QObject::tr("Opacity"),
                             QObject::tr("The opacity of the chosen layer"));
    slider->setRange(0, 100);
    slider->setFixedWidth(88);
    slider->setFocusPolicy(Qt::TabFocus);
    const auto layer = [&editor] {
        const Part focus = editor.document().focus();
        return focus.kind == Part::Kind::Objects || focus.kind == Part::Kind::Reference
                   ? focus
                   : editor.document().target();
    };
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

} // namespace

void installPartLists(Editor& editor) {
    using Order = PartList::Order;
    const auto add = [&](const ActionSpec& spec, const PartList::Rows& rows, const QStringList& adders,
                         Order order) {
        auto* list = new PartList(editor, spec.text, rows, adders, order);
        editor.addPanel(spec, DockPlace::RightTop, list);
        return list;
    };
    add({"layers-panel", QObject::tr("Layers"),
         QObject::tr("Shows the layers, to choose, hide, lock and order.")},
        layerRows, {"add-layer", "add-sunlight", "reference"}, Order::LastOnTop)
        ->footer()
        .addWidget(opacitySlider(editor));
    add({"terrain-panel", QObject::tr("Terrain"), QObject::tr("Shows the terrain palette.")}, terrainRows,
        {"add-terrain"}, Order::FirstOnTop);
    add({"profiles-panel", QObject::tr("Profiles"), QObject::tr("Shows the kinds of agent.")}, profileRows,
        {"add-profile"}, Order::FirstOnTop);
    add({"objects-panel", QObject::tr("Objects"), QObject::tr("Lists the markers, links and doors.")},
        objectRows, {"marker", "link", "door"}, Order::Fixed);
}

} // namespace waypaint
