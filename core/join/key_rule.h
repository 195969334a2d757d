#pragma once

#include "core/join/join_spec.h"
#include "core/join/shape.h"

#include <array>
#include <bit>
#include <functional>
#include <string>
#include <vector>

namespace inquest {

/// Room for the text that a chain of steps makes.
class Scratch {
public:
    /// An empty string that `text` does not point into.
    std::string& apartFrom(std::string_view text)
    {
        const char* first = m_strings[0].data();
        const bool inFirst =
            std::less_equal<>()(first, text.data()) && std::less_equal<>()(text.data(), first + m_strings[0].size());
        m_strings[inFirst].clear();
        return m_strings[inFirst];
    }

    /// The bytes of a number, until the next call.
    template <typename Number>
    std::string_view bytesOf(Number number)
    {
        m_number = std::bit_cast<decltype(m_number)>(number);
        return {m_number.data(), m_number.size()};
    }

    std::array<char, 20> digits{};

private:
    std::array<char, 8> m_number{};
    std::array<std::string, 2> m_strings;
};

/// What one cell is compared as. Two keys are equal when their forms and bytes are.
struct Key {
    enum class Form : std::uint8_t {
        Spelled, ///< Text, or a number or date in its one shortest spelling. A clean cell is its own key.
        Packed,  ///< A long integer as `KeyColumn` holds it. Rules spell it out; `keyOfCell` packs it.
        Instant, ///< A plain instant, in the same way.
        Bits,    ///< The bits of a double.
        Foreign, ///< Text where numbers are compared, or the reverse.
        Blank,   ///< Empty text, which is no key at all unless another column of the key has something.
        Unequal, ///< Not NULL, yet equal to nothing: NaN in Trino.
        Null,
        Misfit,
        Raises,
    };

    Form form = Form::Null;
    std::string_view bytes;

    static Key spelled(std::string_view bytes) { return {Form::Spelled, bytes}; }
    [[nodiscard]] bool isPresent() const { return form <= Form::Blank; }
};

/// Gives the cells of one key column their keys.
struct KeyRule {
    Shape touches = 0; ///< A cell with none of these bits is its own key, and `keyOf` is not asked.
    std::function<Key(std::string_view cell, Shape, Scratch&)> keyOf;
    /// An integer of over 15 digits becomes the nearest double, and `keyOf` need not be asked that either.
    bool roundsLongIntegers = false;
};

/// A rule for each column of a join's key.
using KeyRules = std::vector<BySide<KeyRule>>;

} // namespace inquest
