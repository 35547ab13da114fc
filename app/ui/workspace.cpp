#include "ui/workspace.h"

namespace waypaint {

Level starterLevel(const navlib::Grid& grid) {
    Level level(grid.width, grid.height);
    level.grid = grid;
    level.terrains = {{QObject::tr("Ground").toStdString(), 0xCFC6B2, 1},
                      {QObject::tr("Road").toStdString(), 0xEDE7D8, 0.5},
                      {QObject::tr("Grass").toStdString(), 0x8DB46B, 1.5},
                      {QObject::tr("Water").toStdString(), 0x5B9BD0, 5}};
    return level;
}

Workspace::Workspace() { addStandIn(); }

void Workspace::addStandIn() { standIn_ = &append(starterLevel({64, 48}), {}, tr("Untitled")).document; }

int Workspace::indexOf(const Document* document) const {
    const auto found =
        std::ranges::find_if(levels_, [&](const auto& open) { return &open->document == document; });
    return found == levels_.end() ? -1 : static_cast<int>(found - levels_.begin());
}

OpenLevel& Workspace::append(Level level, const QString& path, const QString& title) {
    OpenLevel& open = *levels_.emplace_back(std::make_unique<OpenLevel>(std::move(level), path, title));
    connect(&open.document, &Document::statusChanged, this, &Workspace::listChanged);
    current_ = count() - 1;
    emit added(open);
    announceCurrent();
    return open;
}

OpenLevel& Workspace::add(Level level, const QString& path, const QString& title) {
    emit aboutToSwitch();
    Document* blank = std::exchange(standIn_, nullptr);
    if (blank != nullptr && (blank->history().count() > 0 || !blank->path().isEmpty()))
        blank = nullptr;
    QStringList taken;
    for (const auto& open : levels_) {
        if (&open->document != blank)
            taken.append(open->document.title());
    }
    const QString wanted = title.isEmpty() ? tr("Untitled") : title;
    QString unused = wanted;
    for (int number = 2; taken.contains(unused); ++number)
        unused = tr("%1 (%2)").arg(wanted, QString::number(number));
    OpenLevel& open = append(std::move(level), path, unused);
    if (blank != nullptr)
        remove(indexOf(blank));
    return open;
}

void Workspace::remove(int index) {
    if (count() == 1)
        addStandIn();
    const std::unique_ptr<OpenLevel> closing = std::move(itemAt(levels_, index));
    levels_.erase(levels_.begin() + index);
    const bool wasCurrent = index == current_;
    if (index < current_ || current_ == count())
        --current_;
    if (wasCurrent)
        announceCurrent();
    else
        emit listChanged();
}

void Workspace::move(int from, int to) {
    const Document* shown = &current().document;
    std::unique_ptr<OpenLevel> moved = std::move(itemAt(levels_, from));
    levels_.erase(levels_.begin() + from);
    levels_.insert(levels_.begin() + to, std::move(moved));
    current_ = indexOf(shown);
    emit listChanged();
}

void Workspace::setCurrent(int index) {
    if (index < 0 || index >= count() || index == current_)
        return;
    emit aboutToSwitch();
    current_ = index;
    announceCurrent();
}

void Workspace::announceCurrent() {
    relay_ = std::make_unique<QObject>();
    Document& document = current().document;
    const auto relay = [this](auto* sender, auto theirs, void (Workspace::*ours)()) {
        connect(sender, theirs, relay_.get(), [this, ours] { (this->*ours)(); });
    };
    relay(&document, &Document::changed, &Workspace::changed);
    relay(&document, &Document::settled, &Workspace::settled);
    relay(&document, &Document::focusChanged, &Workspace::focusChanged);
    relay(&document.baker(), &Baker::resultsChanged, &Workspace::resultsChanged);
    relay(&document.baker(), &Baker::progressChanged, &Workspace::progressChanged);
    emit switched();
    emit listChanged();
    emit changed();
    emit settled();
    emit focusChanged();
    emit resultsChanged();
    emit progressChanged();
}

} // namespace waypaint
