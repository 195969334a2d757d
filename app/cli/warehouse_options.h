#pragma once

#include "app/cli/command.h"
#include "core/warehouse/server.h"
#include "core/warehouse/source_join.h"

namespace inquest::cli {

std::vector<Parameter> withServerOptions(std::vector<Parameter> parameters);
warehouse::Server serverFromArguments(const Arguments& arguments);

/// LEFT, RIGHT, and the join: that of a case, or one given by its columns.
std::vector<Parameter> withSourceJoinOptions(std::vector<Parameter> parameters);
/// The types of keys that come from --on are left as guesses.
warehouse::SourceJoin sourceJoinFromArguments(const Arguments& arguments);

} // namespace inquest::cli
