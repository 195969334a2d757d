#pragma once

#include "core/engines/engine.h"

#include <array>

namespace inquest {

/// How one engine spells things. In a pattern, {0} is the operand; an empty pattern means that there is no way.
struct Dialect {
    /// In the order of TypeKind, without their sizes.
    using TypeNames = std::array<std::string_view, 10>;
    /// How a literal holds a character that cannot be seen.
    enum class Escapes { Java, Hex, Function };

    TypeNames types;
    TypeNames castTypes;           ///< Only where CAST differs from CREATE TABLE.
    std::string_view tableOptions; ///< After the columns of a table that must hold any text.
    char nameQuote = '"';
    bool foldsNames = false; ///< A name with a capital must be quoted.

    Escapes escapes = Escapes::Function;
    std::string_view character = "chr({0})";
    std::string_view textFromHex;
    std::string_view concatenation = "({0} || {1})";

    std::string_view regexReplace = "regexp_replace({0}, {1}, {2})"; ///< Every match of {1}, by {2}.
    std::string_view regexMatches;
    std::string_view regexEnd = "\\z";
    char groupMark = '$';
    bool regexHasBracedHex = true; ///< \x{200B}, and not \u200B.

    /// {1} is the separator, {2} the same as a regular expression, {3} the part's number and {4} that less one.
    std::string_view takePart;
    std::string_view takeFirstPart; ///< Only where it differs.
    std::string_view trim = "trim({0})";
    std::string_view normalise;
    std::string_view foldWidth;
    std::string_view emptyIsNull = "nullif({0}, '')";
    std::string_view asBytes = "{0}";
    /// For a dialect without regular expressions.
    std::string_view stripZeros;
    std::string_view stripPointZero;
    std::string_view isoDate;
    std::string_view stripPrefix; ///< Removes {1} or else {2} from the start.

    std::string_view tryCast = "CAST({0} AS {1})";
    std::string_view guardedCast; ///< For text only, where there is no `tryCast`.

    /// Between text and bytes.
    std::string_view utf8Bytes = "{0}";
    std::string_view gbkBytes;
    std::string_view toHex; ///< In lower case.
    std::string_view fromHex;
    std::string_view toBase64; ///< On one line.
    std::string_view fromBase64;

    /// From bytes to hex in lower case; {1} is the key's bytes.
    std::string_view md5 = "md5({0})";
    std::string_view sha1;
    std::string_view sha256;
    std::string_view sha512;
    std::string_view hmacSha256;
    /// From bytes to bytes, with PKCS#7 padding; {1} is the key's bytes and {2} the IV's.
    std::string_view aesEcb;
    std::string_view aesCbc;
    bool aesFoldsKey = false; ///< Any key becomes one of 128 bits.
};

/// The half of an engine that writes SQL.
class DialectEngine : public Engine {
public:
    explicit DialectEngine(const Dialect& dialect) : m_dialect(dialect) {}

    [[nodiscard]] const Dialect& dialect() const { return m_dialect; }
    [[nodiscard]] std::string sqlType(Type type) const override;
    [[nodiscard]] std::string sqlName(std::string_view name) const override;
    [[nodiscard]] std::string sqlLiteral(std::optional<std::string_view> cell, Type type) const override;
    [[nodiscard]] std::optional<std::string> sqlStep(const Step& step, const std::string& operand,
                                                     Type from) const override;

private:
    [[nodiscard]] std::string castType(Type type) const;
    [[nodiscard]] std::optional<std::string> sqlCast(const Step& step, const std::string& operand, Type from) const;

    Dialect m_dialect;
};

} // namespace inquest
