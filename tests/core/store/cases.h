#pragma once

#include "core/base/problem.h"
#include "core/store/case_file.h"
#include "tests/support/files.h"

namespace inquest::test {

using Rows = std::vector<std::vector<OwnedCell>>;

Rows rowsOf(const Batch& batch);
Rows rowsOf(RowSource& source);

/// `rows` rows of an id and a text, the same each time.
MemoryTable numberedTable(const std::string& name, std::size_t rows);

/// The names of the files in a folder, sorted and joined by spaces.
std::string filesIn(const std::filesystem::path& folder);

/// Whether `work` fails with a message that holds `words`. Prints the message when it does not.
bool failsWith(std::string_view words, const std::function<void()>& work);

/// A source whose scan is the given function.
class ScriptedSource : public RowSource {
public:
    using Script = std::function<void(std::vector<ColumnInfo>& columns, const BatchTaker& take)>;

    explicit ScriptedSource(Script script) : m_script(std::move(script)) {}
    [[nodiscard]] std::string name() const override { return "scripted"; }
    [[nodiscard]] std::vector<ColumnInfo> columns() const override { return m_columns; }
    void scan(std::span<const std::size_t>, const BatchTaker& take, const Progress&) override
    {
        m_script(m_columns, take);
    }

private:
    Script m_script;
    std::vector<ColumnInfo> m_columns{{"id"}, {"text"}};
};

} // namespace inquest::test
