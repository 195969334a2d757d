#include "core/cipher/encrypted_column.h"

#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/cipher/encoders.h"
#include "core/cipher/encoding.h"
#include "core/cipher/key_derivation.h"
#include "core/cipher/scan_verdict.h"
#include "core/text/invisible.h"
#include "core/text/steps.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/format.h>

namespace inquest {

struct ValueCounts::Map {
    boost::unordered_flat_map<std::string_view, std::uint64_t, std::hash<std::string_view>> rows;
};

ValueCounts::ValueCounts(const Column& column, const Progress& progress) : m_map(std::make_unique<Map>())
{
    m_map->rows.reserve(column.size());
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (row % rowsPerRange == 0)
            progress.check();
        if (!column.isNull(row))
            ++m_map->rows[column.text(row)];
    }
}

ValueCounts::ValueCounts(ValueCounts&&) noexcept = default;
ValueCounts::~ValueCounts() = default;

std::uint64_t ValueCounts::rowsWith(std::string_view value) const
{
    const auto found = m_map->rows.find(value);
    return found == m_map->rows.end() ? 0 : found->second;
}

std::uint64_t ValueCounts::distinct() const
{
    return m_map->rows.size();
}

Column spreadSample(const Column& column, std::size_t count)
{
    constexpr std::size_t mostBytes = std::size_t{8} << 20;
    std::size_t present = 0;
    for (std::size_t row = 0; row < column.size(); ++row)
        present += column.isNull(row) ? 0 : 1;
    Column sample;
    for (std::size_t row = 0, seen = 0; row < column.size() && sample.bytes().size() < mostBytes; ++row) {
        if (!column.isNull(row) && seen++ * count >= sample.size() * present)
            sample.appendText(column.text(row));
    }
    return sample;
}

namespace {

constexpr std::size_t voteRows = 2000;

/// Nearly all hex is Base64 too, so hex wins where it fits most values.
bool isMostlyHex(const Column& sample)
{
    std::size_t values = 0;
    std::size_t hex = 0;
    std::string scratch;
    for (std::size_t row = 0; row < sample.size(); ++row) {
        const std::optional<std::string_view> bytes = decodeText(sample.text(row), true, scratch);
        values += !bytes || !bytes->empty() ? 1 : 0;
        hex += bytes && !bytes->empty() ? 1 : 0;
    }
    return hex * 2 > values;
}

/// The encoding and wrap that write most values exactly, or else the most but for what stands around them.
void voteOnEncoding(const Column& sample, bool hex, CipherShape& shape)
{
    using enum Recipe::Encoding;
    std::string decoded;
    std::string encoded;
    const auto votesFor = [&](Recipe::Encoding encoding, const Recipe::Wrap& wrap) {
        std::size_t exact = 0;
        std::size_t nearly = 0;
        std::size_t length = 0;
        for (std::size_t row = 0; row < sample.size(); ++row) {
            const std::string_view value = sample.text(row);
            const std::optional<std::string_view> bytes = decodeText(value, hex, decoded);
            const std::string_view written = bytes ? encodeBytes(*bytes, encoding, wrap, encoded) : "";
            const std::size_t found = written.empty() ? std::string_view::npos : value.find(written);
            const std::string_view rest = found == std::string_view::npos ? "" : value.substr(found + written.size());
            if (found != std::string_view::npos && !rest.starts_with('=') && !rest.starts_with("%3")) {
                exact += written == value ? 1 : 0;
                ++nearly;
                length += written.size();
            }
        }
        return std::array{exact * 2 > sample.size() ? exact : 0, nearly, length};
    };
    shape.encoding = hex ? HexLower : Base64;
    std::array<std::size_t, 3> best{};
    for (const Recipe::Encoding encoding :
         hex ? std::vector{HexLower, HexUpper} : std::vector{Base64, Base64Url, Base64NoPad, Base64UrlNoPad}) {
        for (const Recipe::Wrap& wrap : hex ? std::vector<Recipe::Wrap>(1) : knownWraps()) {
            if (const auto votes = votesFor(encoding, wrap); votes > best) {
                best = votes;
                shape.encoding = encoding;
                shape.wrap = wrap;
            }
        }
    }
}

bool isOrdinaryText(std::string_view bytes)
{
    for (auto next = nextInvisible(bytes); next; next = nextInvisible(bytes, next->end())) {
        if (isInvalidByte(next->code) || (next->code < ' ' && (next->code < '\t' || next->code > '\r')))
            return false;
    }
    return true;
}

void countBytes(std::string_view bytes, CipherShape& shape)
{
    shape.fewestBytes = shape.mostBytes == 0 ? bytes.size() : std::min(shape.fewestBytes, bytes.size());
    shape.mostBytes = std::max(shape.mostBytes, bytes.size());
    shape.wholeBlocks += bytes.size() % cipherBlockBytes == 0 ? 1 : 0;
    shape.salted += bytes.starts_with("Salted__") ? 1 : 0;
    shape.text += isOrdinaryText(bytes) ? 1 : 0;
}

Column decodeColumn(const Column& cells, CipherShape& shape, const Progress& progress)
{
    const Column sample = spreadSample(cells, voteRows);
    const bool hex = isMostlyHex(sample);
    voteOnEncoding(sample, hex, shape);

    Column column;
    std::string decoded;
    std::string encoded;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (row % rowsPerRange == 0)
            progress.report(static_cast<double>(row) / static_cast<double>(cells.size()));
        const std::string_view value = cells.text(row);
        const std::optional<std::string_view> bytes = decodeText(value, hex, decoded);
        const bool empty = bytes && bytes->empty();
        column.append(empty ? Cell() : bytes);
        (empty ? shape.empties : shape.values) += cells.isNull(row) ? 0 : 1;
        shape.unreadable += bytes ? 0 : 1;
        if (bytes && !empty) {
            countBytes(*bytes, shape);
            shape.damaged += encodeBytes(*bytes, shape.encoding, {}, encoded) == value ? 0 : 1;
        }
    }
    return column;
}

std::string sharedStart(const Column& bytes)
{
    const Column sample = spreadSample(bytes, 64);
    for (const std::size_t size : {cipherBlockBytes, std::size_t{12}}) {
        const std::string_view model = sample.size() == 0 ? "" : sample.text(sample.size() / 2);
        std::size_t sharing = 0;
        bool differsLater = false;
        for (std::size_t row = 0; model.size() > size && row < sample.size(); ++row) {
            const bool shares = sample.text(row).starts_with(model.substr(0, size));
            sharing += shares ? 1 : 0;
            differsLater = differsLater || (shares && sample.text(row) != model);
        }
        if (differsLater && sharing * 2 > sample.size())
            return std::string(model.substr(0, size));
    }
    return {};
}

/// Folded case, and lengths that pile up at a limit where no cipher ends.
void findLosses(const Column& cells, const Column& bytes, CipherShape& shape, const Progress& progress)
{
    const bool hex = Recipe{.encoding = shape.encoding}.isHex();
    std::uint64_t oneCase = 0;
    std::uint64_t atLimit = 0;
    std::uint64_t unevenAtLimit = 0;
    std::uint64_t uneven = 0;
    std::string scratch;
    std::string folded;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (row % rowsPerRange == 0)
            progress.check();
        const std::string_view text = stripInvisibles(cells.text(row), scratch);
        if (!hex && text.size() >= 24 && isStrictBase64(text) && text.ends_with('='))
            oneCase +=
                lowerCase(text, folded).data() == text.data() || upperCase(text, folded).data() == text.data() ? 1 : 0;
        if (text.empty() || !isStrictBase64(text.substr(0, text.size() / 4 * 4)))
            continue;
        const std::size_t size = bytes.text(row).size();
        const bool whole = text.ends_with('=') || (size > 0 && (size % cipherBlockBytes == 0 || size == 20));
        if (text.size() > shape.longestText)
            atLimit = unevenAtLimit = 0;
        shape.longestText = std::max(shape.longestText, text.size());
        uneven += whole ? 0 : 1;
        atLimit += text.size() == shape.longestText ? 1 : 0;
        unevenAtLimit += text.size() == shape.longestText && !whole ? 1 : 0;
    }
    shape.caseFolded = oneCase * 2 > shape.values;
    // GCM values of one length look the same, but have at least a tag and a byte, and are never unreadable.
    const bool couldBeGcm = shape.wholeBlocks == 0 && shape.unreadable == 0 && shape.fewestBytes > cipherBlockBytes;
    if (uneven > 0 && uneven == unevenAtLimit && uneven == atLimit && !shape.most(shape.text) && !couldBeGcm &&
        shape.longestText >= 16)
        shape.cutShort = uneven;
}

std::string likelyCipher(const CipherShape& shape)
{
    if (shape.most(shape.text))
        return "The bytes are ordinary text, so the values are only encoded, not encrypted.";
    const std::size_t only = shape.fewestBytes == shape.mostBytes ? shape.mostBytes : 0;
    if (only == 16)
        return "One block is what AES or SM4 makes of a text of up to 15 bytes; MD5 is as long.";
    if (only == 20)
        return "That is the length of SHA-1.";
    if (only == 32)
        return "That is SHA-256, SM3 or HMAC-SHA-256; or two blocks of AES or SM4, of which the first may be an IV. "
               "With a random IV the values can never join on equality.";
    if (only == 64)
        return "That is SHA-512, or four blocks of AES or SM4.";
    if (shape.wholeBlocks * 10 >= shape.readable() * 9)
        return "They are whole blocks of 16 bytes, as from AES or SM4 in ECB or CBC.";
    return "They are not whole blocks, as from AES-GCM: the text's length, a tag of 16 bytes and often an IV of 12.";
}

} // namespace

EncryptedColumn::EncryptedColumn(const Column& cells, const Progress& progress)
    : m_bytes(decodeColumn(cells, m_shape, progress.part(0, 0.6))), m_counts(m_bytes, progress)
{
    m_shape.repeats = m_shape.readable() - m_counts.distinct();
    m_shape.sharedStart = sharedStart(m_bytes);
    findLosses(cells, m_bytes, m_shape, progress);
}

std::vector<Finding> shapeFindings(const CipherShape& shape)
{
    const char* const again = "No key brings it back: the values have to be produced again.";
    if (shape.caseFolded) {
        return {{"information-lost", Severity::Fault, shape.values,
                 "Information is gone: the Base64 has been changed to one letter case.", again}};
    }
    std::vector<Finding> findings;
    if (shape.cutShort > 0) {
        findings.push_back({"information-lost", Severity::Fault, shape.cutShort,
                            fmt::format("Information is gone: {} cut off at {} characters, inside a cipher block.",
                                        counted(shape.cutShort, "value is", "values are"), shape.longestText),
                            std::string("The column that held them was probably too narrow. ") + again});
    }
    if (!shape.isEncoded() || shape.cutShort == shape.values)
        return findings;

    const char* const never = "The same text gives another value each time, so it can never join on equality. Decrypt "
                              "it, or have it produced with a deterministic recipe or a keyed hash.";
    const bool roomForIv = shape.fewestBytes >= (shape.most(shape.wholeBlocks) ? 32 : 28);
    const bool likeHash = shape.fewestBytes == shape.mostBytes && (shape.mostBytes == 32 || shape.mostBytes == 64);
    if (shape.most(shape.salted)) {
        findings.push_back({"randomised-encryption", Severity::Fault, shape.salted,
                            "The values start with Salted__: each was encrypted with a random salt.", never});
    } else if (roomForIv && !likeHash && shape.repeats == 0 && shape.sharedStart.empty() && !shape.most(shape.text)) {
        findings.push_back({"randomised-encryption", Severity::Possible, shape.readable(),
                            "No value repeats and each has room for an IV, so the encryption may be randomised.",
                            never});
    }
    const std::string sizes = shape.fewestBytes == shape.mostBytes
                                  ? counted(shape.mostBytes, "byte")
                                  : fmt::format("{} to {} bytes", grouped(shape.fewestBytes), grouped(shape.mostBytes));
    findings.push_back({"cipher-shape", Severity::Note, shape.readable(),
                        fmt::format("The values are {}, written as {}.", sizes,
                                    recipeLabel({.cipher = Recipe::Cipher::None, .encoding = shape.encoding})),
                        likelyCipher(shape) + (shape.repeats > 0 && !shape.most(shape.text)
                                                   ? " Values repeat, so the recipe is probably deterministic."
                                                   : "")});
    sortByGravity(findings);
    return findings;
}

} // namespace inquest
