#pragma once

#include "core/base/problem.h"
#include "core/read/open.h"

namespace inquest {

inline constexpr std::size_t previewRows = 200;

/// What a load with some options would give.
struct Preview {
    std::unique_ptr<FileTable> table; ///< For its decisions, parts and columns. Null if it could not be opened.
    std::vector<std::vector<OwnedCell>> firstRows; ///< Long cells and very wide tables give fewer than `previewRows`.
    std::vector<Finding> notices;
    std::optional<std::uint64_t> rows; ///< Known once all were read.
    std::optional<Problem> problem;    ///< Why a load would fail. The rows before that place are still given.
    Verdict verdict;
};

enum class PreviewExtent { FirstRows, AllRows };

Preview previewTable(const Input& input, const ReadOptions& options, PreviewExtent extent,
                     const Progress& progress = {});

struct EncodingChoice {
    std::string name;
    std::string_view use; ///< Who writes it; empty for a rare one.
};

/// The usual ones first, and then the others that ICU converts and that have a MIME name.
std::vector<EncodingChoice> encodingChoices();

} // namespace inquest
