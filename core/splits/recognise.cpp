#include "core/splits/recognise.h"

#include <re2/re2.h>

namespace inquest::splits {
namespace {

bool startMatches(const Input& input, const RE2& expression)
{
    return RE2::PartialMatch(openText(input)->readUpTo(4096), expression);
}

} // namespace

bool looksLikeSizes(const Input& input)
{
    static const RE2 sizes(R"(^(?:[^\n,\t]*[,\t][^\n,\t]*\n)?(?:"?\w+=[^=\n][^\n]*[,\t]"?\d+"?\r?(?:\n|$)){2})",
                           RE2::Latin1);
    return startMatches(input, sizes);
}

bool looksLikePathResult(const Input& input)
{
    static const RE2 header(R"(^(?:[^\n]*[,\t])?"?\$path"?[,\t])", RE2::Latin1);
    return startMatches(input, header) || looksLikeBarePathResult(input);
}

bool looksLikeBarePathResult(const Input& input)
{
    static const RE2 row(R"(^"\w+:/[^"\n]*/\w+=[^"\n]*/[^"\n]+",(?:"[^\n]*",)?"\d+"\r?(?:\n|$))", RE2::Latin1);
    return startMatches(input, row);
}

} // namespace inquest::splits
