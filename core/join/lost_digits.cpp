#include "core/join/lost_digits.h"

#include "core/base/parallel.h"
#include "core/join/bit_set.h"
#include "core/join/spellings.h"
#include "core/text/utf8.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/format.h>

#include <charconv>
#include <set>

namespace inquest {
namespace {

constexpr std::size_t spreadsheetDigits = 15;
constexpr std::size_t rowsSampledForLoss = 4096;

/// One way for the keys of one side to lose their ends.
struct Loss {
    Cause cause;
    /// What is left of a key that has suffered it; nothing for any other.
    std::function<Cell(std::string_view, std::string&)> remains;
    /// What would be left of a whole key; nothing for one that would not change.
    std::function<Cell(std::string_view, std::string&)> wouldRemain;
    /// A shorter key has not suffered it, and only a longer one could.
    std::size_t leastBytes = 0;
};

bool isLongInteger(std::string_view cell, std::size_t least)
{
    return cell.size() >= least && cell[0] != '0' && allBytesWithin(cell, '0', '9');
}

std::optional<WrittenNumber> inScientificNotation(std::string_view cell)
{
    std::optional<WrittenNumber> number = cell.find_first_of(".+") < cell.size() ? writtenNumber(cell) : std::nullopt;
    return number && number->hasExponent && number->exponent >= 0 ? number : std::nullopt;
}

/// Past 15 digits the writer was a double, and not a spreadsheet that rounds for display.
Cell roundedTo(std::size_t digits, std::string_view cell, std::string& scratch)
{
    double value = 0;
    std::from_chars(cell.begin(), cell.end(), value);
    // A spreadsheet rounds a half up, and printing rounds it to even.
    if (digits <= spreadsheetDigits)
        value = std::nextafter(value, 2 * value);
    fmt::format_to(std::back_inserter(scratch), "{:.{}e}", value, digits > spreadsheetDigits ? 16 : digits - 1);
    return scratch;
}

/// Calls `visit` with some rows of every shape that has these bits.
template <typename Visit>
void forSomeCells(const KeyColumn& column, Shape bits, Visit visit)
{
    std::size_t seen = 0;
    KeyColumn::Digits room;
    for (const KeyColumn::Group& group : column.groups()) {
        if ((group.shape & bits) != 0)
            visit(column.text(group.firstRow, room));
    }
    const std::size_t wanted = std::min(column.count(bits), rowsSampledForLoss);
    for (std::size_t row = 0; seen < wanted; ++row) {
        if ((column.shape(row) & bits) != 0) {
            visit(column.text(row, room));
            ++seen;
        }
    }
}

std::optional<Loss> scientificLoss(const KeyColumn& damaged)
{
    std::size_t digits = 0;
    forSomeCells(damaged, shape::Numeral, [&](std::string_view cell) {
        digits = std::max(digits, inScientificNotation(cell).value_or(WrittenNumber()).digits.size());
    });
    if (digits == 0)
        return std::nullopt;
    const auto remains = [digits](std::string_view cell, std::string& scratch) {
        return inScientificNotation(cell) ? roundedTo(digits, cell, scratch) : Cell();
    };
    const auto wouldRemain = [digits](std::string_view cell, std::string& scratch) {
        return isLongInteger(cell, std::clamp<std::size_t>(digits, 7, 15)) ? roundedTo(digits, cell, scratch) : Cell();
    };
    return Loss{Cause::ScientificNotation, remains, wouldRemain};
}

bool endsAsSpreadsheet(std::string_view cell)
{
    return isLongInteger(cell, spreadsheetDigits + 1) && cell.find_last_not_of('0') < spreadsheetDigits;
}

double shareEndingAsSpreadsheet(const KeyColumn& column)
{
    double all = 0;
    double zeroed = 0;
    std::set<std::string> roundBeginnings;
    std::set<std::string> intactBeginnings;
    KeyColumn::Digits room;
    for (std::size_t row = 0; row < column.size(); row += column.size() / rowsSampledForLoss | 1) {
        const std::string_view cell = column.text(row, room);
        if (!isLongInteger(cell, spreadsheetDigits + 1))
            continue;
        ++all;
        zeroed += endsAsSpreadsheet(cell);
        (endsAsSpreadsheet(cell) ? roundBeginnings : intactBeginnings).emplace(cell.substr(0, spreadsheetDigits));
    }
    // Ids that are counted up pass through a round number once, among intact neighbours.
    for (const std::string& beginning : roundBeginnings)
        zeroed -= static_cast<double>(intactBeginnings.count(beginning));
    return all > 0 ? zeroed / all : 0;
}

std::optional<Loss> spreadsheetLoss(const KeyColumn& damaged, const KeyColumn& whole)
{
    // One in ten 16-digit ids ends in 0 anyway, so there must be far more of them than on the other side.
    const double share = shareEndingAsSpreadsheet(damaged);
    if (share < 0.02 || share < 2 * shareEndingAsSpreadsheet(whole) + (damaged.mostCharacters() < 18 ? 0.4 : 0))
        return std::nullopt;
    const auto wouldRemain = [](std::string_view cell, std::string& scratch) {
        if (!isLongInteger(cell, spreadsheetDigits + 1) || endsAsSpreadsheet(cell))
            return Cell();
        return Cell(scratch.assign(cell.substr(0, spreadsheetDigits)).append(cell.size() - spreadsheetDigits, '0'));
    };
    const auto remains = [](std::string_view cell, std::string&) { return endsAsSpreadsheet(cell) ? cell : Cell(); };
    return Loss{Cause::Spreadsheet15Digits, remains, wouldRemain};
}

std::optional<Loss> truncationLoss(const KeyColumn& damaged, const KeyColumn& whole)
{
    const std::size_t width = damaged.mostCharacters();
    if (width < 4 || width >= whole.mostCharacters())
        return std::nullopt;
    const auto remains = [width](std::string_view cell, std::string&) {
        return cell.size() >= width && characterCount(cell) == width ? cell : Cell();
    };
    const auto wouldRemain = [width](std::string_view cell, std::string&) {
        const std::string_view kept = firstCharacters(cell, width);
        return kept.size() < cell.size() ? kept : Cell();
    };
    return Loss{Cause::TruncatedKey, remains, wouldRemain, width};
}

/// The unmatched rows, matched by what the loss leaves of their keys.
struct Remains {
    std::vector<Row> rows;
    SharedMatching matching;
};

struct SuspectedLoss {
    std::size_t key;
    Side side;
    Loss loss;

    [[nodiscard]] const auto& remainsOn(Side own) const { return own == side ? loss.remains : loss.wouldRemain; }
};

std::vector<SuspectedLoss> suspectedLosses(const Diagnosis& diagnosis)
{
    std::vector<SuspectedLoss> losses;
    for (std::size_t key = 0; key < diagnosis.meanings.size(); ++key) {
        const KeyMeaning::Domain domain = diagnosis.meanings[key].domain();
        for (const Side side : bothSides) {
            const KeyColumn& damaged = diagnosis.keys->column(key, side);
            const KeyColumn& whole = diagnosis.keys->column(key, opposite(side));
            if (domain != KeyMeaning::Domain::Text && domain != KeyMeaning::Domain::Number)
                continue;
            for (std::optional<Loss> loss :
                 {scientificLoss(damaged), spreadsheetLoss(damaged, whole),
                  diagnosis.meanings[key].type(side).isText() ? truncationLoss(damaged, whole) : std::nullopt}) {
                if (loss)
                    losses.push_back({key, side, std::move(*loss)});
            }
        }
    }
    return losses;
}

/// Calls `visit(row, remains)` for the unmatched rows of one side that the loss bears on, a range to a thread.
template <typename Visit>
void forEachRemains(const Diagnosis& diagnosis, const SuspectedLoss& suspect, Side side, const Progress& progress,
                    Visit visit)
{
    const KeyColumn& column = diagnosis.keys->column(suspect.key, side);
    const Row firstRow = diagnosis.keys->firstRow(side);
    const std::size_t leastBytes = suspect.loss.leastBytes + (side != suspect.side);
    parallelRanges(column.size(), [&](std::size_t begin, std::size_t end) {
        progress.check();
        std::string scratch;
        KeyColumn::Digits room;
        for (std::size_t row = begin; row < end; ++row) {
            const bool mayBeLong =
                (column.shape(row) & KeyColumn::packedShape) != 0 || column.held(row).size() >= leastBytes;
            if (!mayBeLong || diagnosis.intended.matching->isMatched(firstRow + row))
                continue;
            scratch.clear();
            if (const Cell remains = suspect.remainsOn(side)(column.text(row, room), scratch))
                visit(firstRow + row, *remains);
        }
    });
}

Remains matchRemains(const Diagnosis& diagnosis, const SuspectedLoss& suspect, const Progress& progress)
{
    const JoinKeys& keys = *diagnosis.keys;
    Remains remains;
    // The damaged side first: most joins have no such row, and the other side is then never read.
    for (const Side side : {suspect.side, opposite(suspect.side)}) {
        std::vector<std::vector<Row>> found(rangeCount(keys.rows(side)));
        forEachRemains(diagnosis, suspect, side, progress,
                       [&](Row row, std::string_view) { found[keys.tableRow(row) / rowsPerRange].push_back(row); });
        for (const std::vector<Row>& range : found)
            remains.rows.insert(remains.rows.end(), range.begin(), range.end());
        if (remains.rows.empty())
            return remains;
    }
    std::rotate(remains.rows.begin(), std::ranges::is_sorted_until(remains.rows), remains.rows.end());

    KeyRules rules = meaningRules(diagnosis.meanings, diagnosis.repairs);
    for (const Side side : bothSides) {
        rules[suspect.key][side] = {shape::Any,
                                    [remainsOf = suspect.remainsOn(side)](std::string_view cell, Shape, Scratch& own) {
                                        return Key::spelled(*remainsOf(cell, own.apartFrom(cell)));
                                    }};
    }
    remains.matching = keys.subset(remains.rows)->match(rules, progress.silent());
    return remains;
}

/// Whether a sample of the keys that may have been cut shows already that most have no original.
bool isPlainlyNotCut(const Diagnosis& diagnosis, const SuspectedLoss& suspect, const Progress& progress)
{
    constexpr std::size_t fewestTelling = 64;
    const JoinKeys& keys = *diagnosis.keys;
    std::vector<std::string> sampled;
    std::string scratch;
    KeyColumn::Digits room;
    for (std::size_t row = 0; row < keys.rows(suspect.side); row += keys.rows(suspect.side) / rowsSampledForLoss | 1) {
        const Row joinRow = keys.firstRow(suspect.side) + row;
        const Cell cut = suspect.loss.remains(keys.text(suspect.key, joinRow, room), scratch);
        if (cut && !diagnosis.intended.matching->isMatched(joinRow))
            sampled.emplace_back(*cut);
    }
    if (sampled.size() < fewestTelling)
        return false;

    boost::unordered_flat_map<std::string_view, std::size_t> placeOf;
    for (const std::string& cut : sampled)
        placeOf.emplace(cut, placeOf.size());
    BitSet explained(placeOf.size());
    forEachRemains(diagnosis, suspect, opposite(suspect.side), progress, [&](Row, std::string_view cut) {
        if (const auto found = placeOf.find(cut); found != placeOf.end())
            explained.add(found->second);
    });
    const std::size_t withOriginal =
        std::ranges::count_if(sampled, [&](const std::string& cut) { return explained.has(placeOf.at(cut)); });
    return withOriginal * 2 < sampled.size();
}

/// Short keys begin longer ones by chance, above all where ids are counted up. Cut keys nearly all have an original,
/// and no more originals than there are cut keys.
std::optional<Severity> rateTruncation(std::size_t width, std::size_t suspects, std::size_t explained,
                                       std::size_t originals)
{
    if (explained * 5 < suspects * 4 || originals > explained * 3 || (explained < 2 && width < 8))
        return std::nullopt;
    return width >= 8 && explained >= 2 ? Severity::Fault : Severity::Possible;
}

} // namespace

void findLostDigits(const Diagnosis& diagnosis, RowCauses& causes, const Progress& progress)
{
    const JoinKeys& keys = *diagnosis.keys;
    for (const SuspectedLoss& suspect : suspectedLosses(diagnosis)) {
        if (suspect.loss.cause == Cause::TruncatedKey && isPlainlyNotCut(diagnosis, suspect, progress))
            continue;
        const Remains remains = matchRemains(diagnosis, suspect, progress);
        if (!remains.matching || remains.matching->pairs() == 0)
            continue;
        const Matching& matching = *remains.matching;
        BySide<std::size_t> rows;
        BySide<std::size_t> matched;
        std::vector<Row> rightRowOf(matching.leftRows());
        for (std::size_t index = matching.size(); index-- > 0;) {
            const Side side = keys.sideOf(remains.rows[index]);
            ++rows[side];
            matched[side] += matching.isMatched(index);
            if (side == Side::Right && matching.isMatched(index))
                rightRowOf[matching.label(index)] = remains.rows[index];
        }

        const Side side = suspect.side;
        const std::optional<Severity> severity =
            suspect.loss.cause == Cause::TruncatedKey
                ? rateTruncation(keys.column(suspect.key, side).mostCharacters(), rows[side], matched[side],
                                 matched[opposite(side)])
                : Severity::Fault;
        if (!severity)
            continue;
        causes.rate(only(suspect.loss.cause), *severity);
        for (std::size_t index = 0; index < matching.size(); ++index) {
            const Label label = matching.label(index);
            if (matching.isMatched(index))
                causes.add(remains.rows[index], only(suspect.loss.cause), rightRowOf[label]);
        }
    }
}

std::vector<Candidate> candidatesFor(const Diagnosis& diagnosis, Row row, std::size_t most, const Progress& progress)
{
    std::vector<Candidate> candidates;
    if ((diagnosis.causes->of(row) & lostForGood) == 0)
        return candidates;
    for (const SuspectedLoss& suspect : suspectedLosses(diagnosis)) {
        if ((diagnosis.causes->of(row) & only(suspect.loss.cause)) == 0)
            continue;
        const Remains remains = matchRemains(diagnosis, suspect, progress);
        const auto own = std::ranges::find(remains.rows, row);
        for (std::size_t index = 0; own != remains.rows.end() && index < remains.rows.size(); ++index) {
            const Row other = remains.rows[index];
            if (candidates.size() < most && remains.matching->joins(index, own - remains.rows.begin()) &&
                diagnosis.keys->sideOf(other) != diagnosis.keys->sideOf(row))
                candidates.push_back({suspect.key, other});
        }
    }
    return candidates;
}

} // namespace inquest
