#include "core/base/batches.h"

#include "core/base/pipeline.h"

namespace inquest {

void clearBatch(Batch& batch, std::size_t width)
{
    batch.resize(width);
    for (Column& column : batch)
        column.clear();
}

void copyBatch(const Batch& from, Batch& into)
{
    clearBatch(into, from.size());
    for (std::size_t column = 0; column < from.size(); ++column)
        into[column].appendAll(from[column]);
}

void scanAhead(RowSource& source, const BatchTaker& take, const Progress& progress)
{
    Pipeline<Batch> batches([](Batch&) {}, take);
    const auto send = [&](const Batch& batch) {
        copyBatch(batch, batches.next());
        batches.send();
    };
    batches.run([&] { source.scan({}, send, progress); });
}

} // namespace inquest
