#pragma once

#include "core/base/rows.h"
#include "core/text/reveal.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <set>

namespace inquest::report {

/// With fewer, a number is far more often a count.
inline constexpr std::size_t digitsOfAnId = 7;

/// 1234 for 1,234. Empty for anything but digits with a comma before each three.
std::string digitsOfGroupedNumber(std::string_view text);

/// Finds where some texts, such as a story's notes, quote values or parts of them. The texts' phrases are sought in
/// the values, and not the other way round, so memory does not grow with the rows.
class Quotations {
public:
    Quotations() = default;
    /// The words of `publicNames` are no secret.
    Quotations(const std::vector<std::string>& texts, const std::set<std::string>& publicNames);

    /// An encoded value, such as Base64, spells short words only by chance.
    void lookIn(std::string_view value, bool isEncoded = false);
    void lookIn(RowSource& table, const Progress& progress);

    /// The stretches of one of the texts that were found in a value. They may overlap.
    [[nodiscard]] std::vector<ByteRange> placesIn(std::string_view text) const;

private:
    /// How a phrase must stand in a value to count as a quotation. The likelier a coincidence, the stricter.
    enum class Fit { Never, WholeValue, WholeWords, Inside, InsideEvenEncoded };

    /// The start of one or more phrases.
    struct Start {
        Fit fit = Fit::Never; ///< Of the phrase that ends here.
        std::size_t sought = 0;
    };

    static Fit fitByLength(std::string_view written, std::string_view phrase);
    void seek(std::string phrase, Fit fit);
    void search(std::string_view value, bool isEncoded);
    void keep(std::string_view phrase);

    std::deque<std::string> m_phrases; ///< What the keys of `m_starts` point into.
    boost::unordered_flat_map<std::string_view, Start, std::hash<std::string_view>> m_starts;
    std::vector<bool> m_firstBytes; ///< By a hash of three bytes: whether a phrase may start with them.
    std::set<std::string, std::less<>> m_found;
    std::string m_visible, m_narrow, m_lower; ///< Scratch.
};

} // namespace inquest::report
