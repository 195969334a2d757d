#pragma once

class QComboBox;
class QString;

namespace inquest::ui {

/// Named "engine". Each entry's data is an engine's id.
QComboBox* newEngineCombo(const QString& accessibleName);
/// Named "kind", in the order of `allJoinKinds`.
QComboBox* newKindCombo();

} // namespace inquest::ui
