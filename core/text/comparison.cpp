#include "core/text/comparison.h"

#include "core/base/words.h"
#include "core/text/utf8.h"

#include <fmt/format.h>

namespace inquest {

ValueComparison compareValues(Cell first, Cell second)
{
    if (!first && !second)
        return {.same = true, .sentence = "Both are NULL, and NULL equals nothing in a join."};
    if (!first || !second)
        return {.sentence = fmt::format("Only the {} is NULL.", first ? "second" : "first")};
    const std::optional<std::size_t> offset = firstDifference(*first, *second);
    if (!offset)
        return {.same = true, .sentence = fmt::format("They are the same: {}.", counted(first->size(), "byte"))};

    const auto markIn = [at = *offset](std::string_view value) {
        return at < value.size() ? ByteRange{at, at + decodeUtf8(value, at).size} : ByteRange{};
    };
    const bool firstEnds = *offset == first->size();
    const std::string_view where = firstEnds                   ? ", where the first has ended"
                                   : *offset == second->size() ? ", where the second has ended"
                                                               : "";
    const std::string sizes =
        first->size() == second->size()
            ? "Both have " + counted(first->size(), "byte")
            : fmt::format("They have {} and {} bytes", grouped(first->size()), grouped(second->size()));
    return {.marks = {markIn(*first), markIn(*second)},
            .sentence = fmt::format("They first differ at character {}{}. {}.",
                                    grouped(characterCount(first->substr(0, *offset)) + 1), where, sizes)};
}

} // namespace inquest
