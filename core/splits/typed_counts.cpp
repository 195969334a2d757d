#include "core/splits/typed_counts.h"

#include "core/base/problem.h"
#include "core/splits/partitions.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace inquest::splits {
namespace {

std::vector<std::string_view> wordsOf(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(separators); at != text.npos;
         at = text.find_first_not_of(separators, at + words.back().size()))
        words.push_back(text.substr(at, text.find_first_of(separators, at) - at));
    return words;
}

} // namespace

std::vector<std::uint64_t> parseNumbers(std::string_view text, std::string_view what)
{
    const std::vector<std::string_view> words = wordsOf(text, "; \t\r\n");
    const bool spacedOut = words.size() > 1;
    std::vector<std::uint64_t> numbers;
    for (const std::string_view word : words) {
        if (const auto whole = parseCount(word.substr(0, word.find_last_not_of(',') + 1)); whole && spacedOut) {
            numbers.push_back(*whole);
            continue;
        }
        for (const std::string_view digits : wordsOf(word, ",")) {
            const char* const last = digits.data() + digits.size();
            const auto [end, error] = std::from_chars(digits.data(), last, numbers.emplace_back());
            // "4,085" must not pass for 4 and 85.
            const bool afterThousandsMark = digits.size() == 3 && digits[0] == '0';
            if (error != std::errc() || end != last || afterThousandsMark)
                fail(fmt::format("In {}, \"{}\" is not a whole number.", what, digits),
                     "Write 4085,120,45, or put spaces between the numbers: 4,085 120 45.");
        }
    }
    return numbers;
}

std::vector<std::uint64_t> parseSeenCounts(std::string_view text, std::string_view what, const Scenario& scenario)
{
    const std::optional<std::uint64_t> one = parseCount(text);
    if (one && *one / scenario.rows.size() <= std::ranges::max(scenario.rows))
        return {*one};
    return parseNumbers(text, what);
}

} // namespace inquest::splits
