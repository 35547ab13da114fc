#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace waypaint::cli {

/// Runs the command line and gives its exit status. `arguments` are UTF-8, without the program's name.
int run(std::vector<std::string> arguments, std::ostream& out, std::ostream& err);

} // namespace waypaint::cli
