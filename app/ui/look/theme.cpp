#include "ui/look/theme.h"

#include "formats/io/files.h"

#include <QApplication>
#include <QPalette>
#include <QSettings>
#include <QStyle>

namespace waypaint {

void applyTheme(const QString& name) {
    const QSettings theme(":/themes/" + name + ".ini", QSettings::IniFormat);
    const auto colour = [&](const char* key) { return QColor(theme.value(key).toString()); };
    QPalette palette(colour("raised"), colour("panel"));
    const std::initializer_list<std::pair<QPalette::ColorRole, const char*>> roles{
        {QPalette::WindowText, "text"},      {QPalette::Text, "text"},
        {QPalette::ButtonText, "text"},      {QPalette::ToolTipText, "text"},
        {QPalette::Base, "field"},           {QPalette::AlternateBase, "panel"},
        {QPalette::ToolTipBase, "raised"},   {QPalette::Highlight, "chosen"},
        {QPalette::HighlightedText, "text"}, {QPalette::PlaceholderText, "dim"},
        {QPalette::Link, "accent"},          {QPalette::Mid, "line"},
        {QPalette::Dark, "backdrop"}};
    for (const auto& [role, key] : roles)
        palette.setColor(role, colour(key));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, colour("disabled"));

    QString sheet = readText(":/themes/style.qss");
    for (const QString& key : theme.allKeys())
        sheet.replace('@' + key, theme.value(key).toString());
    // Widgets under a style sheet keep their old palette until the sheet is set anew.
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    qApp->setStyleSheet(sheet);
}

} // namespace waypaint
