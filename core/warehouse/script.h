#pragma once

#include "core/warehouse/source_join.h"

namespace inquest::warehouse {

enum class Question {
    Audit,    ///< One row of counts.
    Backfill, ///< The left rows whose result is wrong, then the right rows that they are or should be joined to.
    Sample,   ///< One part of each table, which keeps the keys together that collide or are near twins.
    Guard,    ///< The left keys whose result is wrong: no rows while the join is right.
};

inline constexpr std::array allQuestions{Question::Audit, Question::Backfill, Question::Sample, Question::Guard};

std::string_view questionId(Question question); ///< "backfill"
Question findQuestion(std::string_view id);     ///< Fails with the ids that there are.

struct Statement {
    std::string title;
    std::string sql;
    std::vector<ColumnInfo> columns; ///< Of whole rows, where the catalogue has given them.
};

struct Script {
    std::vector<Statement> statements;
    std::vector<std::string> caveats; ///< Where the counts can differ from what the engine does.
    bool raises = false;              ///< A key that does not convert fails the real query.

    /// With the titles and caveats as comments.
    [[nodiscard]] std::string text() const;
};

inline constexpr std::uint32_t maxSampleParts = 100'000'000;

/// Each statement is one SELECT, which counts by grouping and never builds the pairs.
Script writeScript(const SourceJoin& join, Question question);

} // namespace inquest::warehouse
