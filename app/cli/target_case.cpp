#include "app/cli/target_case.h"

#include "core/base/problem.h"

namespace inquest::cli {

void changeCase(const std::filesystem::path& path, const std::function<void(CaseFile&)>& change)
{
    const auto created = attempt([&] { CaseFile::create(path, CaseFile::Access::Once); });
    if (!created && !exists(path))
        throw Failure(created.error());
    auto file = CaseFile::open(path, CaseFile::Access::Once);
    try {
        change(*file);
    } catch (...) {
        if (created && file->tables().empty()) {
            file.reset();
            removeCaseFile(path);
        }
        throw;
    }
}

} // namespace inquest::cli
