#pragma once

#include "core/join/join_spec.h"
#include "core/join/shape.h"

#include <array>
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

private:
    std::array<std::string, 2> m_strings;
};

/// What one cell is compared as. Two keys are equal when their forms and bytes are.
struct Key {
    enum class Form : std::uint8_t {
        Spelled, ///< Text, or a number or date in its one shortest spelling. A clean cell is its own key.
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
    std::function<Key(std::string_view cell, Scratch&)> keyOf;
};

/// A rule for each column of a join's key.
using KeyRules = std::vector<BySide<KeyRule>>;

} // namespace inquest
