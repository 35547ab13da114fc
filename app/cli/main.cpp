#include "cli/run.h"

#include <QGuiApplication>
#include <QLoggingCategory>

#include <csignal>
#include <iostream>
#include <memory>

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    // A write past the limit on file sizes then fails with a message, like one to a full disk.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
    // Only drawing text needs a GUI application, which is slow to start. It never needs a display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QLoggingCategory::setFilterRules("default.warning=false"); // An error is one message, and ours.
    const bool draws = argc > 1 && std::string_view(argv[1]) == "render";
    const auto application = draws ? std::make_unique<QGuiApplication>(argc, argv)
                                   : std::make_unique<QCoreApplication>(argc, argv);
    std::vector<std::string> arguments;
    for (const QString& argument : QCoreApplication::arguments().mid(1))
        arguments.push_back(argument.toStdString());
    std::ios::sync_with_stdio(false);
    return waypaint::cli::run(std::move(arguments), std::cout, std::cerr);
}
