#include "core/samples/catalogue.h"

#include "core/base/problem.h"
#include "core/samples/friends.h"
#include "core/samples/hospital.h"
#include "core/samples/questionnaires.h"

namespace inquest {

const std::vector<Sample>& samples()
{
    static const std::vector<Sample> all{
        questionnairesSample(),
        friendsSample(),
        hospitalSample(),
    };
    return all;
}

const Sample& findSample(std::string_view id)
{
    const auto found = std::ranges::find(samples(), id, &Sample::id);
    if (found == samples().end())
        fail("There is no sample named " + std::string(id) + '.');
    return *found;
}

} // namespace inquest
