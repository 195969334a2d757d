#pragma once

#include "core/cipher/secret_key.h"
#include "core/join/headroom.h"
#include "core/join/join_sql.h"
#include "core/join/trial.h"
#include "core/join/type_guess.h"

namespace inquest {

enum class Health { Healthy, Suspect, Unverified };

std::string_view healthId(Health health); ///< "healthy", "suspect", "unverified"

/// All that the window, the command line and the report say about a join.
struct JoinAnalysis {
    std::shared_ptr<const JoinKeys> raw; ///< The key cells before any step.
    Diagnosis diagnosis;
    Trial recommended;
    std::optional<TypeDoubt> doubt;
    std::optional<Headroom> headroom; ///< Only for a join with no fault.
    Health health = Health::Healthy;
    Verdict verdict;

    /// As written, with the guessed types filled in.
    [[nodiscard]] const JoinSpec& spec() const { return diagnosis.written.spec; }
    [[nodiscard]] JoinSql sqlOf(const JoinRun& run) const { return joinSql(withCharacters(run.spec, *raw)); }
};

/// `raw` comes from `JoinKeys::read`, and serves any engine, kind, types and steps on the same columns.
/// `secret` may be null unless a step needs it.
JoinAnalysis analyseJoin(const JoinSpec& spec, std::shared_ptr<const JoinKeys> raw, const SecretKey* secret,
                         const Progress& progress);

/// Gives each key column the type that its table declares, unless the spec has one that is not a guess.
JoinSpec withDeclaredTypes(JoinSpec spec, const RowSource& left, const RowSource& right);

/// What one engine makes of the query as written.
struct EngineAnswer {
    const Engine* engine = nullptr;
    Outcome outcome = Outcome::Ok;
    std::uint64_t wrongRows = 0; ///< Left rows whose result is not the intended one.
    std::string reason;
};

EngineAnswer askEngine(const Diagnosis& diagnosis, const Engine& engine, const Progress& progress);

} // namespace inquest
