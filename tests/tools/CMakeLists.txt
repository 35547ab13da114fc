waypaint_tests(tools LINKS waypaint_tools PCH <future> <QUndoStack>)
