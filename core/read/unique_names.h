#pragma once

#include <set>
#include <string>

namespace inquest {

/// Hands out column names that SQL can tell apart: id, then ID_2, then id_3.
class UniqueNames {
public:
    std::string add(const std::string& name);

private:
    std::set<std::string> m_folded;
};

} // namespace inquest
