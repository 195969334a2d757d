#include "core/read/unique_names.h"

namespace inquest {

std::string UniqueNames::add(const std::string& name)
{
    std::string folded = name;
    for (char& c : folded)
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    std::string suffix;
    for (int copy = 2; !m_folded.insert(folded + suffix).second; ++copy)
        suffix = '_' + std::to_string(copy);
    return name + suffix;
}

} // namespace inquest
