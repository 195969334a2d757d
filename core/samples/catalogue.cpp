#include "core/samples/catalogue.h"

#include "core/base/problem.h"
#include "core/base/words.h"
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
    std::vector<std::string> ids;
    for (const Sample& sample : samples()) {
        if (sample.id == id)
            return sample;
        ids.push_back(sample.id);
    }
    fail("There is no sample named " + std::string(id) + '.', "The samples are " + listed(ids) + '.');
}

} // namespace inquest
