#include "analysis/route_checks.h"
#include "level/user_error.h"
#include "level/watchers.h"
#include "ui/editor.h"
#include "ui/look/controls.h"
#include "ui/look/icons.h"
#include "ui/panels/property_form.h"
#include "ui/routes/route_answers.h"
#include "ui/routes/route_form.h"

#include <QtWidgets>

namespace waypaint {
namespace {

/// In the order of `Assertion::Kind`.
QStringList assertionNames() {
    return {QObject::tr("Is reachable"),
            QObject::tr("Is unreachable"),
            QObject::tr("Costs at most"),
            QObject::tr("Costs at least"),
            QObject::tr("Little of a layer"),
            QObject::tr("Passes a marker"),
            QObject::tr("Avoids a marker"),
            QObject::tr("Costs like a route"),
            QObject::tr("Enters a zone"),
            QObject::tr("Stays out of a zone"),
            QObject::tr("Has a way unseen or in shade")};
}

QStringList subjectsFor(const Level& level, const Assertion& assertion, int route) {
    QStringList names;
    if (assertion.subjectKind() == Assertion::Subject::Layer)
        names = namesIn(level.layers);
    if (assertion.subjectKind() == Assertion::Subject::Marker)
        names = namesIn(level.markers);
    if (assertion.subjectKind() == Assertion::Subject::Zone)
        names = namesIn(level.zones);
    if (assertion.subjectKind() == Assertion::Subject::Route) {
        names = namesIn(level.routes);
        names.removeAt(route);
    }
    return names;
}

/// Its bound starts a tenth away from what the route has now.
Assertion suggestAssertion(const Document& document, int route, Assertion::Kind kind) {
    Assertion assertion{kind};
    const QStringList subjects = subjectsFor(document.level(), assertion, route);
    if (assertion.subjectKind() != Assertion::Subject::None && subjects.isEmpty())
        throw UserError(QObject::tr("The level has no layer, marker, zone or other route for this check yet.")
                            .toStdString());
    assertion.subject = subjects.value(0).toStdString();
    if (const int sight = firstSightLayer(document.level()); kind == Assertion::Kind::CanAvoid && sight >= 0)
        assertion.subject = itemAt(document.level().layers, sight).name;
    const RouteResult* answer = latestAnswer(document, route);
    const double cost = answer != nullptr ? answer->path.cost : 0;
    if (kind == Assertion::Kind::CostAtMost)
        assertion.amount = std::ceil(cost * 1.1);
    if (kind == Assertion::Kind::CostAtLeast)
        assertion.amount = std::floor(cost * 0.9);
    if (kind == Assertion::Kind::CostNear)
        assertion.amount = 10;
    if (kind == Assertion::Kind::LayerAtMost && answer != nullptr && !answer->breakdown.exposure.empty())
        assertion.amount = std::ceil(answer->breakdown.exposure.front() * 1.1 /
                                     navlib::straightLength(document.level().metric));
    return assertion;
}

/// The check's name, whether it holds, and the button that removes it.
void addAssertionHead(Editor& editor, PropertyForm& form, int index) {
    const int route = form.part().index;
    auto* head = new QWidget;
    auto* state = new QLabel;
    state->setFixedSize(16, 16);
    state->setAccessibleName(QObject::tr("State of check %1").arg(index + 1));
    QLabel* name = plainLabel(QObject::tr("Check %1").arg(index + 1));
    name->setText(assertionNames().at(
        static_cast<int>(itemAt(itemAt(form.level().routes, route).assertions, index).kind)));
    QToolButton* remove =
        iconButton("remove", QObject::tr("Remove check %1").arg(index + 1), QObject::tr("Remove this check"));
    auto* row = new QHBoxLayout(head);
    row->setContentsMargins({});
    row->addWidget(state);
    row->addWidget(name, 1);
    row->addWidget(remove);
    form.addWideRow(head);
    QObject::connect(remove, &QToolButton::clicked, &form, [=, &form] {
        form.edit(
            QObject::tr("Checks"),
            [=](Level& level) {
                std::vector<Assertion>& assertions = itemAt(level.routes, route).assertions;
                if (index < countOf(assertions))
                    assertions.erase(assertions.begin() + index);
            },
            PropertyForm::Merging::Never);
    });
    const auto judge = [=, &editor] {
        const Document& document = editor.document();
        const std::vector<RouteResult>& answers = document.baker().results().answers;
        const bool known = document.baker().isCurrent() && route < countOf(answers) &&
                           index < countOf(itemAt(document.level().routes, route).assertions);
        state->setEnabled(known && canJudgeRoutes(document));
        if (!known)
            return;
        const Finding finding = checkAssertion(document.level(), answers, route, index);
        state->setPixmap(outcomeIcon(finding.outcome).pixmap(16));
        head->setToolTip(plainTip(sentence(finding.text())));
        state->setAccessibleDescription(finding.outcome == Finding::Outcome::Passed ? QObject::tr("Passed")
                                                                                    : finding.message);
    };
    judge();
    QObject::connect(&editor.workspace(), &Workspace::changed, head, judge);
    QObject::connect(&editor.workspace(), &Workspace::resultsChanged, head, judge);
}

void addAssertionFields(PropertyForm& form, int index) {
    const int route = form.part().index;
    const auto own = [=](auto& level) -> auto& {
        return itemAt(itemAt(level.routes, route).assertions, index);
    };
    const Assertion& assertion = own(form.level());
    // By `Assertion::Subject`.
    const QStringList subjectLabels{
        {}, QObject::tr("Layer"), QObject::tr("Marker"), QObject::tr("Route"), QObject::tr("Zone")};
    const QStringList amountLabels{QObject::tr("Cost"), QObject::tr("Cells at most"),
                                   QObject::tr("Within cells"), QObject::tr("Within %")};
    const int subject = static_cast<int>(assertion.subjectKind());
    if (assertion.subjectKind() != Assertion::Subject::None) {
        const QStringList names = subjectsFor(form.level(), assertion, route);
        form.addChoice(
            subjectLabels[subject], QObject::tr("What the route is checked against"), names,
            [=](const Level& level) {
                return static_cast<int>(names.indexOf(QString::fromStdString(own(level).subject)));
            },
            [=](Level& level, int choice) { own(level).subject = names[choice].toStdString(); });
    }
    if (assertion.hasAmount())
        form.addNumber(amountLabels[subject], QObject::tr("The bound that the route must keep"), {0, 1e15},
                       [=](Level& level) -> auto& { return own(level).amount; });
}

} // namespace

QIcon outcomeIcon(Finding::Outcome outcome) {
    return themedIcon(QStringList{"failed", "warning", "passed", "passed"}.at(static_cast<int>(outcome)));
}

void addAssertionRows(Editor& editor, PropertyForm& form) {
    const int route = form.part().index;
    form.rebuildWhen([route](const Level& level) {
        QStringList shape;
        for (const Assertion& assertion : itemAt(level.routes, route).assertions)
            shape << QString::number(static_cast<int>(assertion.kind))
                  << subjectsFor(level, assertion, route);
        return shape.join('\n');
    });
    form.addHeading(QObject::tr("Checks"));
    for (int index = 0; index < countOf(itemAt(form.level().routes, route).assertions); ++index) {
        addAssertionHead(editor, form, index);
        addAssertionFields(form, index);
    }
    auto* adder = described(new QComboBox, QObject::tr("Add a check"),
                            QObject::tr("Something that must stay true of this route"));
    adder->addItems(QStringList{QObject::tr("Add a check…")} + assertionNames());
    form.addWideRow(adder);
    QObject::connect(adder, &QComboBox::activated, &form, [=, &editor](int choice) {
        adder->setCurrentIndex(0);
        if (const auto kind = chosenValue<Assertion::Kind>(choice)) {
            editor.document().edit(QObject::tr("Add Check"), [&](Level& level) {
                itemAt(level.routes, route)
                    .assertions.push_back(suggestAssertion(editor.document(), route, *kind));
            });
        }
    });
}

} // namespace waypaint
