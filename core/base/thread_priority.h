#pragma once

namespace inquest::platform {

/// Lets the main thread go first whenever the cores are short. It holds for this thread and those that it starts.
void giveWayToMainThread();

} // namespace inquest::platform
