#pragma once

#include "core/base/problem.h"
#include "core/base/words.h"

#include <fmt/format.h>

#include <functional>
#include <vector>

namespace inquest {

/// The one of `choices` that has the id, in any ASCII case. Otherwise: "'x' is not a fix. The fixes are a, b and c."
template <typename Choices, typename IdOf>
const auto& findChoice(const Choices& choices, IdOf idOf, std::string_view id, std::string_view one,
                       std::string_view many)
{
    std::vector<std::string> ids;
    for (const auto& choice : choices) {
        if (equalIgnoringCase(ids.emplace_back(std::invoke(idOf, choice)), id))
            return choice;
    }
    fail(fmt::format("'{}' is not {}.", id, one), fmt::format("The {} are {}.", many, listed(ids)));
}

} // namespace inquest
