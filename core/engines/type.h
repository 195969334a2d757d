#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inquest {

enum class TypeKind { String, Char, Int, BigInt, Decimal, Float, Double, Date, Timestamp, Boolean };

/// A column's declared type: a label that says how an engine would hold the cells.
struct Type {
    TypeKind kind = TypeKind::String;
    int size = 0; ///< The n of char(n), or the p of decimal(p,s). A decimal of size 0 is the engine's own default.
    int scale = 0;

    [[nodiscard]] bool isText() const { return kind == TypeKind::String || kind == TypeKind::Char; }
    [[nodiscard]] bool isInteger() const { return kind == TypeKind::Int || kind == TypeKind::BigInt; }
    [[nodiscard]] bool isReal() const { return kind == TypeKind::Float || kind == TypeKind::Double; }
    [[nodiscard]] bool isNumber() const { return isInteger() || isReal() || kind == TypeKind::Decimal; }
    [[nodiscard]] bool isTemporal() const { return kind == TypeKind::Date || kind == TypeKind::Timestamp; }
    bool operator==(const Type&) const = default;
};

/// Reads "string", "char(8)", "decimal(38,0)"... and the engines' own names for them, in any case.
std::optional<Type> parseType(std::string_view name);

/// Fails with the types that there are.
Type findType(std::string_view name);

/// The portable name, which `parseType` reads back.
std::string typeName(Type type);
/// "(8)", "(38,0)" or nothing.
std::string typeArguments(Type type);

} // namespace inquest
