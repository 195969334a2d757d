#pragma once

#include "core/join/diagnosis.h"

namespace inquest {

/// Finds each unmatched key's near twin on the other side and notes what differs in `causes`. `same` joins the keys
/// that need no repair. Returns the repairs that would bring twins together without merging keys that are distinct.
Repairs findTwins(const Diagnosis& diagnosis, const Matching& same, RowCauses& causes, const Progress& progress);

/// Whether no two rows of this side are in one class.
bool isUnique(const Matching& matching, Side side);

} // namespace inquest
