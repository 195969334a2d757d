#pragma once

#include "core/samples/catalogue.h"

namespace inquest {

/// The first incident: a Hive anti join of a string id with a bigint one.
Sample questionnairesSample();

} // namespace inquest
