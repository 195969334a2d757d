#pragma once

#include "core/samples/catalogue.h"

namespace inquest {

/// The lessons of resources/lessons, in the order of the Start page. Each is an ordinary case with a story.
const std::vector<Sample>& lessons();

} // namespace inquest
