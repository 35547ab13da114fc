waypaint_tests(analysis LINKS waypaint_analysis PCH <navlib/navlib.h>)
