#pragma once

#include "core/join/trial.h"

namespace inquest {

/// The simplest chain of steps and casts that gives the intended pairs, or else comes nearest. It is never worse than
/// the join as written, and for a healthy join it only spells out the cast.
Trial recommendFix(const Diagnosis& diagnosis, const Progress& progress);

} // namespace inquest
