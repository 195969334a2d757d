#pragma once

#include "core/join/join_keys.h"

namespace inquest {

/// A key column after its steps, in the engine's dialect. `name` is the column as the query refers to it.
/// A step that the dialect cannot express is left out and added to `unspelled`.
std::string keyExpression(const Engine& engine, const KeySide& side, std::string name, std::vector<Step>& unspelled);

struct JoinSql {
    std::string query;     ///< The tables are `l` and `r` in it.
    std::string condition; ///< What stands after ON.
    std::string caveat;    ///< Names the steps that the dialect cannot express; empty when there are none.
};

JoinSql joinSql(const JoinSpec& spec);

/// Tells each "strip invisibles" which characters these rows hold, for dialects that have to list them.
JoinSpec withCharacters(JoinSpec spec, const JoinKeys& raw);

} // namespace inquest
