#pragma once

#include "core/base/finding.h"
#include "core/base/progress.h"
#include "core/cipher/recipe.h"

#include <memory>
#include <vector>

namespace inquest {

/// How often each distinct value occurs in a column, which must outlive this.
class ValueCounts {
public:
    ValueCounts(const Column& column, const Progress& progress);
    ValueCounts(ValueCounts&&) noexcept;
    ~ValueCounts();

    [[nodiscard]] std::uint64_t rowsWith(std::string_view value) const;
    [[nodiscard]] std::uint64_t distinct() const;

private:
    struct Map;
    std::unique_ptr<Map> m_map;
};

/// Up to `count` values that are not NULL, evenly spread over the column.
Column spreadSample(const Column& column, std::size_t count);

/// What can be told of an encrypted column with no key. Counts are of values that are not empty.
struct CipherShape {
    std::uint64_t values = 0;
    std::uint64_t unreadable = 0;
    std::uint64_t empties = 0; ///< Not among `values`.
    /// How most values are written, so that re-encoding their bytes gives them back.
    Recipe::Encoding encoding = Recipe::Encoding::Base64;
    Recipe::Wrap wrap;
    /// Readable, but not as `encoding` would write them on one line.
    std::uint64_t damaged = 0;

    std::size_t fewestBytes = 0;
    std::size_t mostBytes = 0;
    std::uint64_t wholeBlocks = 0;
    std::uint64_t repeats = 0; ///< Values that an earlier row has too.
    std::uint64_t salted = 0;
    std::uint64_t text = 0; ///< Values whose bytes are ordinary text, and so only encoded.
    /// The first bytes that most values share, though they differ after them: 16, 12 or none.
    std::string sharedStart;

    bool caseFolded = false;
    std::uint64_t cutShort = 0;
    std::size_t longestText = 0;

    [[nodiscard]] std::uint64_t readable() const { return values - unreadable; }
    [[nodiscard]] bool isEncoded() const { return readable() * 2 > values; }
    [[nodiscard]] bool most(std::uint64_t count) const { return count * 2 > readable(); }
};

/// A column of Base64 or hex, as the bytes that it stands for.
class EncryptedColumn {
public:
    EncryptedColumn(const Column& cells, const Progress& progress);

    [[nodiscard]] const CipherShape& shape() const { return m_shape; }
    /// NULL where the cell is NULL, empty or unreadable.
    [[nodiscard]] const Column& bytes() const { return m_bytes; }
    [[nodiscard]] std::uint64_t rowsWith(std::string_view bytes) const { return m_counts.rowsWith(bytes); }

private:
    CipherShape m_shape;
    Column m_bytes;
    ValueCounts m_counts;
};

/// What the shape tells: the likely cipher, randomisation, and information that is gone. Gravest first.
std::vector<Finding> shapeFindings(const CipherShape& shape);

} // namespace inquest
