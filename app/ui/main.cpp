#include "ui/editor.h"
#include "ui/files/startup.h"
#include "ui/translations.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFont>
#include <QLocale>

int main(int argc, char** argv) {
    QApplication application(argc, argv);
    QApplication::setOrganizationName("Waypaint");
    QApplication::setApplicationName("Waypaint");
    QApplication::setApplicationVersion(WAYPAINT_VERSION);
#ifdef Q_OS_WIN
    // Wine gives this alias as the system's font. Qt knows no such family, and would take any other.
    QFont::insertSubstitutions("MS Shell Dlg", {"Tahoma", "Liberation Sans", "DejaVu Sans"});
#endif

    waypaint::installTranslations(QLocale(), application);

    QCommandLineParser parser;
    parser.setApplicationDescription(QObject::tr("Paints grid levels, and shows the paths through them."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("files", QObject::tr("Levels to open, or maps to import."), "[FILE...]");
    parser.process(application);

    waypaint::Editor editor;
    editor.show();
    waypaint::startUp(editor, parser.positionalArguments());
    return QApplication::exec();
}
