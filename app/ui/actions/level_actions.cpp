#include "level/resize.h"
#include "level/user_error.h"
#include "render/cell_colours.h"
#include "render/level_image.h"
#include "ui/canvas/canvas.h"
#include "ui/dialogs/size_dialog.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/files/file_dialogs.h"

#include <QFileDialog>
#include <QImageReader>
#include <QMenu>

namespace waypaint {
namespace {

void resizeTo(Editor& editor, const QString& name, Rect area) {
    editor.document().editCells(name, [area](EditState& state) {
        resizeLevel(state.level, area);
        state.selection = {};
    });
    editor.canvas().fit();
}

/// Appends an item to one of the level's lists with `append`, and gives it the focus.
template <class Item>
void appendPart(Document& document, const QString& name, Part::Kind kind, std::vector<Item> Level::* list,
                int limit, const Document::Edit& append) {

    const int index = countOf(document.level().*list);
    document.edit(name, [&](Level& level) {
        if (index >= limit)
            throw UserError(QObject::tr("A level can have at most %1 of these.").arg(limit).toStdString());
        append(level);
        (level.*list).back().id = newId();
    });
    document.setFocus({kind, index});
}

void appendLayer(Document& document, const QString& name, std::optional<Sun> sun) {
    appendPart(document, QObject::tr("Add Layer"), Part::Kind::Layer, &Level::layers, navlib::kMaxLayers,
               [&](Level& level) {
                   orThrow(navlib::checkSize(level.grid, countOf(level.layers) + 1));
                   const Colour colour = sun ? CostLayer().colour : unusedColour(level);
                   CostLayer& layer = level.addLayer(unusedName(level.layers, name.toStdString()), 4);
                   layer.colour = colour;
                   layer.sun = sun;
               });
}

/// What was just added is there to be painted with.
void takePaintTool(Editor& editor) {
    if (!editor.tools().tool()->paints())
        editor.action(ids::kBrush)->trigger();
}

void chooseReference(Editor& editor) {
    QStringList patterns;
    for (const QByteArray& format : QImageReader::supportedImageFormats())
        patterns.append("*." + format);
    const QString path =
        QFileDialog::getOpenFileName(&editor, QObject::tr("Reference Image"), workingFolder(editor),
                                     QObject::tr("Images (%1)").arg(patterns.join(' ')));
    if (path.isEmpty())
        return;
    QImageReader reader(path);
    const QSizeF pixels = reader.size();
    if (pixels.isEmpty())
        throw UserError(QObject::tr("%1: %2").arg(path, reader.errorString()).toStdString());
    editor.document().edit(QObject::tr("Set Reference Image"), [&](Level& level) {
        const QRectF whole = Projection::of(level.grid).boundsOf(level.grid.bounds());
        level.reference =
            referenceOver(level.grid, {whole.topLeft(), pixels.scaled(whole.size(), Qt::KeepAspectRatio)});
        level.reference->path = path.toStdString();
    });
    editor.document().setFocus({Part::Kind::Reference});
}

} // namespace

void installLevelActions(Editor& editor) {
    const auto add = [&](const ActionSpec& spec, std::function<void()> run) {
        editor.addCommand(Menu::Level, spec, std::move(run));
    };
    add({ids::kAddLayer, QObject::tr("Add &Cost Layer"),
         QObject::tr("Adds a layer on which to paint danger, noise or the like."), "Ctrl+Shift+N", "add"},
        [&] {
            appendLayer(editor.document(), QObject::tr("Danger"), std::nullopt);
            takePaintTool(editor);
        });
    add({ids::kAddSunlight,
         QObject::tr("Add &Sunlight Layer"),
         QObject::tr("Adds a cost layer that the sun lights and the walls shade."),
         {},
         "sun"},
        [&] { appendLayer(editor.document(), QObject::tr("Sunlight"), Sun{}); });
    installSightActions(editor);
    add({ids::kAddTerrain,
         QObject::tr("Add &Terrain"),
         QObject::tr("Adds a kind of ground to the palette."),
         {},
         "add"},
        [&] {
            appendPart(editor.document(), QObject::tr("Add Terrain"), Part::Kind::Terrain, &Level::terrains,
                       navlib::kMaxTerrains, [](Level& level) {
                           // Steps of the golden angle keep neighbours in the palette apart.
                           const Colour colour =
                               QColor::fromHsv(countOf(level.terrains) * 137 % 360, 95, 190).rgb() & RGB_MASK;
                           level.terrains.push_back(
                               {unusedName(level.terrains, QObject::tr("Terrain").toStdString()), colour, 2});
                       });
            takePaintTool(editor);
        });
    add({ids::kAddProfile, QObject::tr("Add &Profile"), QObject::tr("Adds a kind of agent."), {}, "add"},
        [&] {
            appendPart(editor.document(), QObject::tr("Add Profile"), Part::Kind::Profile, &Level::profiles,
                       navlib::kMaxProfiles, [](Level& level) {
                           level.profiles.emplace_back(
                               unusedName(level.profiles, QObject::tr("Agent").toStdString()));
                       });
        });
    add({ids::kReference,
         QObject::tr("Set Reference &Image…"),
         QObject::tr("Puts a picture under the grid, to trace."),
         {},
         "image"},
        [&] { chooseReference(editor); });
    editor.menu(Menu::Level).addSeparator();
    add({"resize", QObject::tr("&Resize…"), QObject::tr("Adds or removes cells around an anchor.")}, [&] {
        if (const std::optional<Rect> area = askResize(&editor, editor.document().level()))
            resizeTo(editor, QObject::tr("Resize"), *area);
    });
    add({"crop", QObject::tr("Cr&op to Selection"),
         QObject::tr("Keeps only the rectangle around the selection.")},
        [&] {
            if (editor.document().selection().empty())
                return editor.notify(QObject::tr("Select the cells to keep first, with R."));
            resizeTo(editor, QObject::tr("Crop"), editor.document().selection().bounds());
        });
    add({"level-properties", QObject::tr("&Level Properties"),
         QObject::tr("Shows what moves cost, and where cells lie in the game's world.")},
        [&] { editor.document().setFocus({}); });
}

} // namespace waypaint
