#pragma once

// What the two halves of Workspace share.

#include "core/cipher/secret_key.h"
#include "core/read/open.h"
#include "core/store/case_file.h"
#include "core/store/story.h"

#include <map>

namespace inquest::ui {

/// The case that a queued change is meant for. Only the queue's tasks touch it, so that a change follows its case
/// through "Save as", and never lands in the next one.
struct OpenCase {
    std::shared_ptr<CaseFile> file;
    bool worthKeeping = false; ///< Not so while it is empty, or a sample as it was made.
    SharedKey key;             ///< A sample's, until the case is shown.
};

/// The GUI thread's copy of what the case holds.
struct CaseState {
    std::shared_ptr<const CaseFile> file;
    std::vector<TableInfo> tables;
    std::vector<EvidenceInfo> evidence;
    Json settings = Json::object();
    Story story;
    bool named = false;
    std::map<std::int64_t, std::pair<Input, ReadOptions>> sources; ///< Of the tables loaded so far, by revision.
};

/// All but the settings and the story, which the GUI thread may have changed since.
CaseState contentsOf(const OpenCase& open);

} // namespace inquest::ui
