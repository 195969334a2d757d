#pragma once

#include "core/splits/scene.h"
#include "core/store/join_state.h"
#include "core/store/story.h"

namespace inquest {

/// Works out figures by name, keeping the last analysis for the next one. A figure is a count or a word of the
/// product's own.
class FigureValues {
public:
    FigureValues(const CaseFile& file, SharedKey key, Progress progress);

    /// A page's figure comes from the view of step `index`; or else from the next step that shows that page; or else
    /// from the last one that did. Fails if it cannot be known.
    std::string of(const std::string& name, const Story& story, std::size_t index);

private:
    std::string ofBytes(std::string_view name, const Json& view);
    std::string ofJoin(std::string_view name, const Json& view);
    std::string ofSplits(std::string_view name, const Json& view);
    std::string ofQuery(const std::string& sql);

    const CaseFile& m_file;
    SharedKey m_key;
    Progress m_progress;
    JoinState m_join;
    splits::Scene m_scene;
    std::map<std::string, std::string> m_known; ///< By name and view.
};

} // namespace inquest
