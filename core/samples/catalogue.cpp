#include "core/samples/catalogue.h"

#include "core/base/choice.h"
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
    return findChoice(samples(), &Sample::id, id, "a sample", "samples");
}

} // namespace inquest
