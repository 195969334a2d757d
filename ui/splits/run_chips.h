#pragma once

#include "core/splits/scene.h"
#include "ui/widgets/chips.h"

namespace inquest::ui {

/// A chip for each run near the `current` one, with its index as id, and chips that leap further. None for a lone run.
std::vector<ChipInfo> runChips(std::span<const splits::Outcome> runs, std::size_t current);

/// The run that one of those chips leads to.
std::size_t runOfChip(const std::string& id, std::span<const splits::Outcome> runs, std::size_t current);

} // namespace inquest::ui
