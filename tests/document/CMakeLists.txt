waypaint_tests(document LINKS waypaint_document PCH <future> <QUndoStack>)
