#include "ui/stealth/vision_rows.h"

#include "level/watchers.h"
#include "ui/panels/property_form.h"

namespace waypaint {
namespace {

QStringList sightLayerNames(const Level& level) {
    QStringList names;
    for (const CostLayer& layer : level.layers) {
        if (layer.sight)
            names << QString::fromStdString(layer.name);
    }
    return names;
}

} // namespace

void addVisionRows(PropertyForm& form) {
    const Part part = form.part();
    const auto watches = [=](const Level& level) { return visionOf(level, part).has_value(); };
    const auto layerOf = [=](const Level& level) { return sightLayerOf(level, visionOf(level, part)); };
    form.rebuildWhen([=](const Level& level) {
        return watches(level) ? QString::number(layerOf(level)) + sightLayerNames(level).join('\n')
                              : QString();
    });
    form.addSwitch(QObject::tr("Watches"),
                   QObject::tr("What it can see fills a sight layer, which other routes avoid"), watches,
                   [=](Level& level, bool on) {
                       if (on)
                           startWatching(level, part);
                       else
                           visionOf(level, part).reset();
                   });
    if (!watches(form.level()))
        return;
    // An undo may take the vision away before the form is built anew.
    const auto member = [=](double Vision::* field) {
        return [=, spare = std::make_shared<double>()](Level& level) -> double& {
            std::optional<Vision>& vision = visionOf(level, part);
            return vision ? (*vision).*field : *spare;
        };
    };
    form.addNumber(QObject::tr("Range"), QObject::tr("How far it sees, in cells"), {0, kMaxVisionRange},
                   member(&Vision::range));
    form.addNumber(QObject::tr("Cone (°)"), QObject::tr("How wide it sees. 360 is all round."), {0, 360, 15},
                   member(&Vision::cone));
    if (part.kind == Part::Kind::Marker)
        form.addNumber(QObject::tr("Facing (°)"),
                       QObject::tr("Where it looks, in degrees clockwise from east"), {0, 360, 15},
                       member(&Vision::facing));
    const QStringList names = sightLayerNames(form.level());
    if (names.size() < (layerOf(form.level()) < 0 ? 1 : 2))
        return;
    form.addChoice(
        QObject::tr("Sight layer"), QObject::tr("The layer that holds what it sees"), names,
        [=](const Level& level) {
            return static_cast<int>(
                names.indexOf(QString::fromStdString(visionOf(level, part).value_or(Vision()).layer)));
        },
        [=](Level& level, int choice) {
            if (const int layer = navlib::indexOfName(level.layers, names[choice].toStdString()); layer >= 0)
                startWatching(level, part, layer);
        });
}

} // namespace waypaint
