find_package(Threads REQUIRED)

# Free of Qt, which ThreadSanitizer cannot see into.
waypaint_library(scheduler LEVEL 1 LINKS Threads::Threads)
