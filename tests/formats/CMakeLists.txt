waypaint_tests(formats LINKS waypaint_formats PCH <QDir> <QImage> <QPainterPath> <navlib/world.h>)
