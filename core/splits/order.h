#pragma once

#include "core/splits/analysis.h"

namespace inquest::splits {

struct Access {
    std::uint32_t load = 0;
    bool isRead = false;
};

struct InferredOrder {
    std::vector<std::vector<Access>> confs; ///< For each JobConf, its writes and reads in order.
    bool fitsEvidence = true;
};

/// An order in which each read comes right after the write that it returned, and each call falls inside its interval.
/// Others may fit as well.
InferredOrder inferOrder(const Query& query, const std::vector<LoadFacts>& facts);

} // namespace inquest::splits
