#include "level/keys.h"
#include "level/user_error.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"
#include "ui/panels/property_form.h"
#include "ui/stealth/vision_rows.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>

// The zone's form, and the rows that several kinds of object share: access, keys and properties.
namespace waypaint {
namespace {

using PropertiesIn = PropertyForm::Access<Properties>;

void addAccessRows(PropertyForm& form, const PropertyForm::Access<navlib::ProfileMask>& maskIn) {
    form.rebuildWhen([](const Level& level) { return namesIn(level.profiles).join('\n'); });
    form.addNote(QObject::tr("Who may pass"));
    const QStringList names = namesIn(form.level().profiles);
    // The bits past the last profile, which stand for profiles to come.
    const auto future = static_cast<navlib::ProfileMask>(std::uint64_t{navlib::kAllProfiles} << names.size());
    for (int profile = 0; profile < names.size(); ++profile) {
        const navlib::ProfileMask bit = 1U << profile;
        form.addSwitch(
            names[profile], QObject::tr("Whether this profile may pass"),
            [=](Level copy) { return (maskIn(copy) & bit) != 0; },
            [=](Level& level, bool allowed) {
                const navlib::ProfileMask mask =
                    (allowed ? maskIn(level) | bit : maskIn(level) & ~bit) & ~future;
                maskIn(level) = mask == ~future ? navlib::kAllProfiles : mask;
            });
    }
}

template <class Object>
void addKeyRow(PropertyForm& form, std::vector<Object> Level::* list, const QString& label,
               const QString& tip) {
    const auto object = [list, index = form.part().index](Level& level) -> Object& {
        return itemAt(level.*list, index);
    };
    form.addLine(
        label, tip, [=](Level& level) { return keyOf(object(level)); },
        [=](Level& level, const std::string& key) {
            Object& own = object(level);
            // A door that is given a key is meant to be locked.
            if constexpr (std::is_same_v<Object, Door>)
                own.open = own.open && (key.empty() || !keyOf(own).empty());
            own.properties[kKeyProperty] = key;
            if (key.empty())
                own.properties.erase(kKeyProperty);
        });
}

void addPropertyRow(PropertyForm& form, const PropertiesIn& properties, const std::string& name) {
    const QString label = QString::fromStdString(name);
    auto* value = described(new QLineEdit, QObject::tr("Property %1").arg(label),
                            QObject::tr("Its value, which the game gets as text"));
    value->setMaxLength(std::numeric_limits<int>::max());
    QToolButton* remove = iconButton("remove", QObject::tr("Remove property %1").arg(label),
                                     QObject::tr("Remove this property"));
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(value);
    layout->addWidget(remove);
    QObject::connect(value, &QLineEdit::editingFinished, &form, [=, &form] {
        if (!value->isModified())
            return;
        value->setModified(false);
        form.edit(label, [&](Level& level) { properties(level)[name] = value->text().toStdString(); });
    });
    QObject::connect(remove, &QToolButton::clicked, &form, [=, &form] {
        form.edit(
            QObject::tr("Properties"), [&](Level& level) { properties(level).erase(name); },
            PropertyForm::Merging::Never);
    });
    form.addRow(form.fontMetrics().elidedText(label, Qt::ElideRight, 90), row, [=](Level& level) {
        const QString text = QString::fromStdString(properties(level)[name]);
        if (!value->isModified() && value->text() != text)
            value->setText(text);
    });
}

/// `hasKeyRow`: the key has a row of its own.
void addPropertyRows(PropertyForm& form, const PropertiesIn& properties, bool hasKeyRow) {
    const auto namesOf = [=](Level copy) {
        QStringList names;
        for (const auto& [name, value] : properties(copy)) {
            if (!hasKeyRow || name != kKeyProperty)
                names << QString::fromStdString(name);
        }
        return names;
    };
    form.rebuildWhen([=](const Level& level) { return namesOf(level).join('\n'); });
    for (const QString& name : namesOf(form.level()))
        addPropertyRow(form, properties, name.toStdString());
    auto* adder = described(
        new QLineEdit, QObject::tr("Add a property"),
        QObject::tr("A value of your own for the game. Type its name, or name=value, and press Enter."));
    adder->setPlaceholderText(QObject::tr("Add a property: name=value"));
    form.addWideRow(adder);
    QObject::connect(adder, &QLineEdit::returnPressed, &form, [=, &form] {
        const QString name = adder->text().section('=', 0, 0).trimmed();
        form.edit(
            QObject::tr("Properties"),
            [&](Level& level) {
                if (name.isEmpty())
                    throw UserError(QObject::tr("A property needs a name.").toStdString());
                if (!properties(level)
                         .emplace(name.toStdString(), adder->text().section('=', 1).trimmed().toStdString())
                         .second)
                    throw UserError(
                        QObject::tr("It has the property \"%1\" already.").arg(name).toStdString());
                adder->clear();
            },
            PropertyForm::Merging::Never);
    });
}

void zoneForm(PropertyForm& form) {
    form.addHeading(QObject::tr("Zone"));
    form.addName(memberOf(form, &Level::zones, &Zone::name));
    form.addText(QObject::tr("Tag"), QObject::tr("A query can aim at the nearest zone with a tag"),
                 memberOf(form, &Level::zones, &Zone::tag));
    form.addColour(QObject::tr("Colour"), QObject::tr("How it is drawn"),
                   memberOf(form, &Level::zones, &Zone::colour));
    form.addSwitch(QObject::tr("Indoors"), QObject::tr("It has a roof, so no sunlight reaches it"),
                   memberOf(form, &Level::zones, &Zone::indoors));
    addPropertyRows(form, memberOf(form, &Level::zones, &Zone::properties), false);
}

/// Leads to the tool that the layer is most likely to need next.
void addLayerHelp(Editor& editor, PropertyForm& form) {
    const CostLayer& layer = itemAt(form.level().layers, form.part().index);
    if (!layer.followsWalls())
        return;
    if (layer.sight)
        form.addNote(
            QObject::tr("It holds what the watchers and patrols see. Erase to make a hiding place."));
    QAction* tool = editor.action(layer.sight ? ids::kWatcher : ids::kRoof);
    const QString text = layer.sight ? QObject::tr("Place a Watcher") : QObject::tr("Put Rooms Indoors");
    auto* button = described(new QPushButton(tool->icon(), text), text, tool->toolTip());
    QObject::connect(button, &QPushButton::clicked, tool, &QAction::trigger);
    form.addWideRow(button);
}

} // namespace

void installObjectRows(Editor& editor) {
    editor.addProperties(Part::Kind::Zone, zoneForm);
    editor.addProperties(Part::Kind::Layer, [&editor](PropertyForm& form) { addLayerHelp(editor, form); });
    editor.addProperties(Part::Kind::Marker, [](PropertyForm& form) {
        addKeyRow(form, &Level::markers, QObject::tr("Holds key"),
                  QObject::tr("A route that starts or has a waypoint here has this key from then on"));
        addVisionRows(form);
        addPropertyRows(form, memberOf(form, &Level::markers, &Marker::properties), true);
    });
    editor.addProperties(Part::Kind::Link, [](PropertyForm& form) {
        addAccessRows(form, memberOf(form, &Level::links, &Link::profiles));
        addPropertyRows(form, memberOf(form, &Level::links, &Link::properties), false);
    });
    editor.addProperties(Part::Kind::Door, [](PropertyForm& form) {
        addKeyRow(form, &Level::doors, QObject::tr("Key"),
                  QObject::tr("The door is open for a route that has this key"));
        addAccessRows(form, memberOf(form, &Level::doors, &Door::profiles));
        addPropertyRows(form, memberOf(form, &Level::doors, &Door::properties), true);
    });
}

} // namespace waypaint
