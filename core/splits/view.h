#pragma once

#include "core/base/json.h"
#include "core/splits/loader.h"

#include <optional>

namespace inquest::splits {

/// All the state of the Splits page. It is saved in cases and in story steps.
struct View {
    enum class Tab { Recorded, WhatIf };
    Tab tab = Tab::Recorded;

    // Recorded: a log or trace among the case's evidence files, or else `$path` results among its tables.
    std::string evidence;
    std::vector<std::string> pathTables;
    std::string patterns;
    /// Unset: whichever table names the evidence's partitions. Empty: none.
    std::optional<std::string> rowsTable;
    std::string query; ///< Empty for the most telling one.
    bool compare = false;

    // What if
    Scenario scenario{.threads = 3, .rows = {700, 120, 45}};
    std::vector<std::uint64_t> seen;
    std::optional<Schedule> schedule; ///< Unset for the simplest that shows the fault.

    std::optional<std::size_t> playhead; ///< Unset at the end.
    double from = 0;                     ///< The part of the timeline in view; all of it when these are equal.
    double to = 0;

    bool operator==(const View&) const = default;
};

Json viewToJson(const View& view);
/// What the object lacks keeps its default. Fails if it is not a view.
View viewFromJson(const Json& json);

} // namespace inquest::splits
