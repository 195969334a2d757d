#pragma once

#include "core/engines/sql/dialect.h"

#include <initializer_list>
#include <set>

namespace inquest {

/// An expression, or nothing where the dialect lacks a piece of it.
using Sql = std::optional<std::string>;

/// Nothing where the pattern is empty or an argument is missing.
Sql fillPattern(std::string_view pattern, std::initializer_list<Sql> arguments);

/// Any bytes, as an expression that shows no invisible character.
std::string textLiteral(const Dialect& dialect, std::string_view text);

/// The members of a character class, without its brackets.
std::string regexClass(const Dialect& dialect, const std::set<char32_t>& codes);
std::string wholeText(const Dialect& dialect, std::string_view regex);
Sql regexMatches(const Dialect& dialect, const Sql& operand, std::string_view regex);

/// `replacement` names groups as $1.
Sql regexReplace(const Dialect& dialect, const Sql& operand, std::string_view regex, std::string replacement);

/// Any step but Encrypt and the casts.
Sql textStepSql(const Dialect& dialect, const Step& step, const std::string& operand);

/// The key stands in it as '<key>'.
Sql recipeSql(const Dialect& dialect, const Recipe& recipe, const std::string& operand);

} // namespace inquest
