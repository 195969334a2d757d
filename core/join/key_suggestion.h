#pragma once

#include "core/base/rows.h"
#include "core/join/diagnosis.h"

namespace inquest {

/// The pair of columns most likely to be the key, by their names and by the values that their first rows share.
/// Its types are left to be guessed. Columns that `taken` already uses are passed over; nothing if none are left.
std::optional<KeyPair> suggestKey(RowSource& left, RowSource& right, std::span<const KeyPair> taken,
                                  const Progress& progress);

/// A column of the right table that tells apart all the rows whose key repeats.
struct FurtherKey {
    std::string right;
    std::string left; ///< The column of the same name on the left; empty where there is none.
    std::string sentence;
};

std::optional<FurtherKey> suggestFurtherKey(const Diagnosis& diagnosis, const RowSource& left, RowSource& right,
                                            const Progress& progress);

} // namespace inquest
