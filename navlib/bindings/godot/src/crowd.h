#pragma once

namespace addon {

void describeCrowd();

} // namespace addon
