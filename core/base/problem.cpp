#include "core/base/problem.h"

namespace inquest {

void fail(std::string what, std::string remedy)
{
    throw Failure({std::move(what), std::move(remedy)});
}

} // namespace inquest
