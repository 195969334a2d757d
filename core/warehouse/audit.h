#pragma once

#include "core/base/finding.h"
#include "core/warehouse/script.h"
#include "core/warehouse/server.h"

namespace inquest::warehouse {

struct AuditCount {
    std::string id;    ///< The column of the audit's result: "false_matches".
    std::string title; ///< "False matches"
    std::uint64_t count = 0;
    bool isTrouble = false;
};

struct Audit {
    std::vector<AuditCount> counts;
    Verdict verdict; ///< Good only where nothing is wrong and the script has no caveat.
};

/// The script to send. Fails where it would need a key, which never leaves this machine.
Script liveScript(const SourceJoin& join, Question question);

/// `join` comes from `withColumns`.
Audit runAudit(const Server& server, const SourceJoin& join, const Progress& progress);

} // namespace inquest::warehouse
