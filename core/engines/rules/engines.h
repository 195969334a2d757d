#pragma once

#include "core/engines/engine.h"

namespace inquest {

const Engine& hiveEngine();
const Engine& spark3Engine();
const Engine& spark4Engine();
const Engine& trinoEngine();
const Engine& mysqlEngine();
const Engine& postgresqlEngine();
const Engine& sqliteEngine();
const Engine& duckdbEngine();

} // namespace inquest
