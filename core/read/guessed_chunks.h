#pragma once

#include "core/base/in_order.h"
#include "core/read/input.h"
#include "core/read/limits.h"

#include <atomic>
#include <optional>

namespace inquest::read {

/// Parses on all cores a text whose rows can only be told apart by parsing it, as in JSON and XML.
///
/// `text` starts at a row, and `stream` holds what follows. `cut(text)` guesses where a late row starts, or gives 0.
/// `parse(chunk)` gives a value only if the chunk is nothing but whole rows, which proves the cut after it. `take` gets
/// those values in order with their chunks, and says whether to go on. From the first chunk that does not parse, all
/// that was read is left in `text`, for a parser that goes step by step and can say what is wrong.
template <typename Cut, typename Parse, typename Take>
void parseGuessedChunks(ByteStream& stream, std::string& text, const Cut& cut, const Parse& parse, const Take& take,
                        const Progress& progress)
{
    struct Chunk {
        std::string text;
        std::invoke_result_t<Parse, std::string_view> parsed;
    };
    std::atomic<bool> stopped = false;
    std::string unparsed;
    const auto fetch = [&](Chunk& chunk) {
        if (stopped)
            return false;
        progress.report(stream.fraction());
        chunk.text = text;
        stream.appendTo(chunk.text, chunkBytes);
        const std::size_t end = cut(chunk.text);
        text.assign(chunk.text, end);
        chunk.text.resize(end);
        return end > 0;
    };
    const auto handOver = [&](Chunk& chunk) {
        if (stopped || !chunk.parsed) {
            stopped = true;
            unparsed += chunk.text;
        } else {
            stopped = !take(*chunk.parsed, chunk.text);
        }
    };
    parallelInOrder<Chunk>(
        fetch, [&](Chunk& chunk) { chunk.parsed = parse(chunk.text); }, handOver);
    text.insert(0, unparsed);
}

} // namespace inquest::read
