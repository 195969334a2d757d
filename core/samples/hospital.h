#pragma once

#include "core/samples/catalogue.h"

namespace inquest {

/// The count that would not hold still.
Sample hospitalSample();

} // namespace inquest
