#pragma once

#include "core/samples/catalogue.h"

namespace inquest {

/// The friends that nobody had: an encrypted join that a closing CR LF first doubles and then empties.
Sample friendsSample();

} // namespace inquest
