#include "core/engines/grammar/mysql_collation.h"

#include "core/base/problem.h"
#include "core/text/steps.h"
#include "core/text/utf8.h"

#include <unicode/uchar.h>
#include <unicode/ucoleitr.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

namespace inquest {
namespace {

/// The first-level weights of single characters, from ICU's root collation. MySQL weighs each character on its own.
class PrimaryWeights {
public:
    PrimaryWeights()
    {
        if (U_FAILURE(m_status))
            fail("ICU's collation data is missing.", "Install ICU again.");
    }

    std::u32string of(char32_t code)
    {
        std::array<UChar, 2> units{};
        int length = 0;
        U16_APPEND_UNSAFE(units, length, code);
        ucol_setText(m_elements.get(), units.data(), length, &m_status);
        std::u32string weights;
        for (int element = 0; (element = ucol_next(m_elements.get(), &m_status)) != UCOL_NULLORDER;) {
            const auto half = static_cast<char32_t>(ucol_primaryOrder(element));
            // A weight of more than 16 bits comes in two elements, of which the second is marked.
            if ((element & 0xC0) == 0xC0 && !weights.empty())
                weights.back() |= half;
            else if (half != 0)
                weights.push_back(half << 16);
        }
        return weights;
    }

private:
    UErrorCode m_status = U_ZERO_ERROR;
    std::unique_ptr<UCollator, decltype(&ucol_close)> m_collator{ucol_open("", &m_status), &ucol_close};
    std::unique_ptr<UCollationElements, decltype(&ucol_closeElements)> m_elements{
        ucol_openElements(m_collator.get(), nullptr, 0, &m_status), &ucol_closeElements};
};

/// MySQL's tables are those of Unicode 9. To it, every later character equals only itself.
bool isInUnicode9(char32_t code)
{
    UVersionInfo age{};
    u_charAge(static_cast<UChar32>(code), age);
    return age[0] != 0 && age[0] <= 9 && !U16_IS_SURROGATE(code);
}

/// What each character is replaced by: for each of its weights, the first character that has that weight alone.
class CollationSpellings {
public:
    CollationSpellings()
    {
        PrimaryWeights primaries;
        std::vector<std::pair<char32_t, std::u32string>> weighed;
        for (char32_t code = 0; code < limit; code = code == 0x2FFFF ? 0xE0000 : code + 1) {
            if (isInUnicode9(code))
                weighed.emplace_back(code, primaries.of(code));
        }
        std::unordered_map<char32_t, char32_t> speller;
        for (const bool preferred : {true, false}) {
            for (const auto& [code, weights] : weighed) {
                if (weights.size() == 1 && isPlainForm(code) == preferred)
                    speller.try_emplace(weights[0], code);
            }
        }
        for (const auto& [code, weights] : weighed) {
            std::string spelling;
            for (const char32_t weight : weights) {
                const auto found = speller.find(weight);
                spelling += found == speller.end() ? '\xFF' + std::to_string(weight) + '\xFF' : encoded(found->second);
            }
            if (spelling != encoded(code)) {
                m_places[code] = static_cast<std::uint16_t>(m_spellings.size());
                m_spellings.push_back(std::move(spelling));
            }
        }
    }

    /// Null where the character stands for itself.
    [[nodiscard]] const std::string* find(char32_t code) const
    {
        return code < limit && m_places[code] != 0 ? &m_spellings[m_places[code]] : nullptr;
    }

private:
    static constexpr char32_t limit = 0xE0200;

    static bool isPlainForm(char32_t code)
    {
        const auto character = static_cast<UChar32>(code);
        return !u_isupper(character) && u_charType(character) != U_OTHER_SYMBOL &&
               u_getIntPropertyValue(character, UCHAR_DECOMPOSITION_TYPE) == U_DT_NONE;
    }
    static std::string encoded(char32_t code)
    {
        std::string bytes;
        appendUtf8(bytes, code);
        return bytes;
    }

    std::vector<std::uint16_t> m_places = std::vector<std::uint16_t>(limit);
    std::vector<std::string> m_spellings{""};
};

} // namespace

std::string_view mysqlCollationKey(std::string_view text, std::string& scratch)
{
    if (allBytesWithin(text, ' ', '~'))
        return lowerCase(text, scratch);

    static const CollationSpellings spellings;
    scratch.clear();
    for (std::size_t offset = 0; offset < text.size();) {
        const Decoded next = decodeUtf8(text, offset);
        const std::string* spelling = spellings.find(next.code);
        scratch += spelling ? *spelling : text.substr(offset, next.size);
        offset += next.size;
    }
    return scratch;
}

} // namespace inquest
