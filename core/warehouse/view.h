#pragma once

#include "core/warehouse/pull.h"

namespace inquest::warehouse {

/// What a case saves of the Warehouse page. The server is not part of it, so a case cannot point anybody at one.
struct View {
    std::optional<Question> question = Question::Audit; ///< Nothing for the `$path` count.
    BySide<std::string> tables;                         ///< Empty where the case has the real name.
    BySide<std::string> keyColumns;                     ///< Likewise; with commas between them.
    BySide<std::string> filters;
    std::string engine;           ///< Empty for that of the case's join,
    std::optional<JoinKind> kind; ///< and likewise.
    bool onTrino = false;
    bool checksFix = false;
    bool isPrepared = false;
    std::uint32_t oneIn = SourceJoin().oneIn;
    PathRuns paths;

    bool operator==(const View&) const = default;
};

Json viewToJson(const View& view);
/// What the object lacks keeps its default.
View viewFromJson(const Json& json);

/// The case's join with what the view says of it. Where the case has none, the view's key columns make one.
SourceJoin withView(SourceJoin join, const View& view);

} // namespace inquest::warehouse
