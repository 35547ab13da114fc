#pragma once

#include "ui/canvas/canvas.h"
#include "ui/editor.h"
#include "ui/files/level_files.h"

#include <QTest>
#include <QtWidgets>

namespace waypaint {

/// Gives the application settings and a recovery folder of its own, and removes them in the end.
struct ScratchSettings {
    explicit ScratchSettings(const QString& name = QUuid::createUuid().toString(QUuid::Id128)) {
        QStandardPaths::setTestModeEnabled(true);
        QCoreApplication::setApplicationName(name);
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder());
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QDir().mkpath(folder());
    }
    ScratchSettings(const ScratchSettings&) = delete;
    ScratchSettings& operator=(const ScratchSettings&) = delete;
    ~ScratchSettings() { QDir(folder()).removeRecursively(); }

    static QString folder() { return QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation); }
    static QString file(const QString& name) { return QDir(folder()).filePath(name); }
};

/// The real window, driven by mouse and key events.
struct EditorFixture {
    EditorFixture() {
        editor.resize(1400, 900);
        editor.show();
        activate();
    }

    void activate() {
        editor.activateWindow();
        if (!QTest::qWaitForWindowActive(&editor))
            qWarning("The window is not active, so shortcuts will not work.");
    }

    Document& document() const { return editor.document(); }
    const Level& level() const { return document().level(); }

    QPoint pointOf(Cell cell) const {
        return editor.canvas().mapTo(&editor, editor.canvas().view().centreOf(cell).toPoint());
    }

    /// Presses on the first cell and moves through the others, with the button still down.
    void hold(const std::vector<Cell>& cells, Qt::MouseButton button = Qt::LeftButton) const {
        QTest::mousePress(editor.windowHandle(), button, {}, pointOf(cells.front()));
        for (const Cell cell : cells)
            QTest::mouseMove(editor.windowHandle(), pointOf(cell));
    }

    void drag(const std::vector<Cell>& cells, Qt::MouseButton button = Qt::LeftButton) const {
        hold(cells, button);
        QTest::mouseRelease(editor.windowHandle(), button, {}, pointOf(cells.back()));
    }

    void press(const QString& keys) {
        activate();
        QTest::keySequence(editor.windowHandle(), QKeySequence(keys));
    }

    /// The visible control with this accessible name.
    template <class Control> Control* control(const QString& name) const {
        Control* found = nullptr;
        const bool appeared = QTest::qWaitFor([&] {
            for (Control* candidate : editor.findChildren<Control*>())
                found = candidate->isVisible() && candidate->accessibleName() == name ? candidate : found;
            return found != nullptr;
        });
        if (!appeared)
            qFatal("No control is named %s.", qPrintable(name));
        return found;
    }

    QString textOf(const QString& label) const { return control<QLabel>(label)->text(); }

    void choose(const QString& name, const QString& item) const {
        auto* box = control<QComboBox>(name);
        const int index = box->findText(item);
        QVERIFY2(index >= 0, qPrintable(item));
        box->setCurrentIndex(index);
        emit box->activated(index);
    }

    static void type(QWidget* field, const QString& text) {
        QTest::keySequence(field, QKeySequence::SelectAll);
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    }

    /// Deals with the next modal dialog of this type, once it is open.
    template <class Dialog> void expect(const std::function<void(Dialog&)>& answer) {
        auto* timer = new QTimer(&editor);
        QObject::connect(timer, &QTimer::timeout, timer, [=] {
            QWidget* top = QApplication::activePopupWidget() != nullptr ? QApplication::activePopupWidget()
                                                                        : QApplication::activeModalWidget();
            if (auto* dialog = qobject_cast<Dialog*>(top)) {
                timer->stop();
                answer(*dialog);
            }
        });
        timer->start(5);
    }

    void expectMessage(QMessageBox::StandardButton answer) {
        expect<QMessageBox>([=, this](QMessageBox& box) {
            messages.append(box.text());
            box.button(answer)->click();
        });
    }

    void expectFileDialog(const QString& path) {
        expect<QFileDialog>([=](QDialog& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
            dialog.accept();
        });
    }

    /// The route's path, once it is current.
    navlib::Path path(int route) const {
        if (!QTest::qWaitFor([this] { return document().baker().isCurrent(); }, 20000))
            qFatal("The bake did not end.");
        return document().baker().results().answers.at(static_cast<std::size_t>(route)).path;
    }

    Editor editor;
    QStringList messages; ///< Of the message boxes that were expected.
};

} // namespace waypaint
