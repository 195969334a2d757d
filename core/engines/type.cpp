#include "core/engines/type.h"

#include "core/base/problem.h"
#include "core/engines/grammar/numbers.h"

#include <fmt/format.h>

#include <vector>

namespace inquest {
namespace {

/// A name such as "timestamp(6) with time zone", as its words and the numbers in its brackets.
struct TypeSpelling {
    std::string words;
    std::vector<int> numbers;
    bool isUnsigned = false;
};

std::optional<TypeSpelling> splitTypeName(std::string_view name)
{
    TypeSpelling spelling;
    Scanner scanner(name);
    while (scanner.takeWhile(isAsciiSpace), !scanner.atEnd()) {
        if (spelling.numbers.empty() && scanner.take('(')) {
            do {
                scanner.takeWhile(isAsciiSpace);
                if (!scanner.takeNumber(spelling.numbers.emplace_back(), 1, 10))
                    return std::nullopt;
                scanner.takeWhile(isAsciiSpace);
            } while (scanner.take(','));
            if (!scanner.take(')') || spelling.numbers.size() > 2)
                return std::nullopt;
            continue;
        }
        const std::string_view word =
            scanner.takeWhile([](char c) { return isAsciiLetter(c) || isAsciiDigit(c) || c == '_'; });
        if (word.empty())
            return std::nullopt;
        if (isOneOf(word, {"unsigned", "zerofill"}))
            spelling.isUnsigned = true;
        else if (!isOneOf(word, {"signed"}))
            spelling.words.append(spelling.words.empty() ? "" : " ").append(word);
    }
    return spelling;
}

std::optional<Type> integerType(const TypeSpelling& spelling)
{
    const auto is = [&](Words words) { return isOneOf(spelling.words, words); };
    constexpr Type unsignedBigInt{TypeKind::Decimal, 20};
    if (is({"tinyint", "smallint", "mediumint", "int1", "int2", "int16", "byte", "short", "utinyint", "usmallint",
            "smallserial"}))
        return Type{TypeKind::Int};
    if (is({"int", "integer", "int4", "int32", "serial"}))
        return Type{spelling.isUnsigned ? TypeKind::BigInt : TypeKind::Int};
    if (is({"bigint", "int8", "int64", "long", "bigserial", "uinteger"}))
        return spelling.isUnsigned ? unsignedBigInt : Type{TypeKind::BigInt};
    return is({"ubigint"}) ? std::optional(unsignedBigInt) : std::nullopt;
}

} // namespace

std::optional<Type> parseType(std::string_view name)
{
    const std::optional<TypeSpelling> spelling = splitTypeName(name);
    if (!spelling)
        return std::nullopt;
    const auto is = [&](Words words) { return isOneOf(spelling->words, words); };
    const std::vector<int>& numbers = spelling->numbers;

    if (is({"string", "text", "varchar", "character varying", "nvarchar", "tinytext", "mediumtext", "longtext",
            "clob"}))
        return Type{};
    if (is({"char", "character", "nchar", "bpchar"})) {
        const int size = numbers.empty() ? 1 : numbers[0];
        if (numbers.empty() && is({"bpchar"}))
            return Type{};
        return size >= 1 && size <= 65'536 && numbers.size() < 2 ? std::optional(Type{TypeKind::Char, size})
                                                                 : std::nullopt;
    }
    if (is({"decimal", "numeric", "dec"})) {
        const Type type{TypeKind::Decimal, numbers.empty() ? 0 : numbers[0], numbers.size() < 2 ? 0 : numbers[1]};
        const bool fits =
            numbers.empty() || (type.size >= 1 && type.size <= maxDecimalDigits && type.scale <= type.size);
        return fits ? std::optional(type) : std::nullopt;
    }
    if (is({"float", "real", "float4"}))
        return Type{numbers.size() == 1 && numbers[0] > 24 ? TypeKind::Double : TypeKind::Float};
    if (is({"double", "double precision", "float8"}))
        return Type{TypeKind::Double};
    if (is({"date"}))
        return Type{TypeKind::Date};
    if (is({"timestamp", "datetime", "timestamp without time zone", "timestamp with time zone", "timestamptz",
            "timestamp_ntz", "timestamp_ltz"}))
        return Type{TypeKind::Timestamp};
    if (is({"boolean", "bool"}))
        return Type{TypeKind::Boolean};
    return integerType(*spelling);
}

Type findType(std::string_view name)
{
    if (const std::optional<Type> type = parseType(name))
        return *type;
    fail(fmt::format("'{}' is not a type that Inquest knows.", name),
         "The types are string, char(n), int, bigint, decimal(p,s) with p up to 38, float, double, date, timestamp "
         "and boolean.");
}

std::string typeName(Type type)
{
    constexpr std::array names{"string", "char",   "int",  "bigint",    "decimal",
                               "float",  "double", "date", "timestamp", "boolean"};
    return names[static_cast<std::size_t>(type.kind)] + typeArguments(type);
}

std::string typeArguments(Type type)
{
    if (type.size == 0)
        return {};
    return type.kind == TypeKind::Char ? fmt::format("({})", type.size) : fmt::format("({},{})", type.size, type.scale);
}

} // namespace inquest
