#include "tests/core/join/joins.h"

#include "core/join/partners.h"

namespace inquest::test {

JoinSpec specFor(const std::vector<TestKey>& keys, std::string engine, JoinKind kind)
{
    JoinSpec spec{.tables = {"l", "r"}, .engine = std::move(engine), .kind = kind};
    const auto side = [&](const std::string& type) {
        return KeySide{fmt::format("k{}", spec.keys.size()), type.empty() ? Type() : findType(type), type.empty()};
    };
    for (const TestKey& key : keys)
        spec.keys.push_back({side(key.leftType), side(key.rightType)});
    return spec;
}

std::shared_ptr<const JoinKeys> keysFor(const std::vector<TestKey>& keys)
{
    const auto source = [](const Cells& cells) {
        Column column;
        for (const OwnedCell& cell : cells)
            column.append(cell);
        return JoinKeys::Source{std::make_shared<KeyColumn>(column, Progress())};
    };
    std::vector<BySide<JoinKeys::Source>> sources;
    sources.reserve(keys.size());
    for (const TestKey& key : keys)
        sources.push_back({source(key.left), source(key.right)});
    return std::make_shared<JoinKeys>(std::move(sources));
}

JoinAnalysis analyse(const TestKey& key, std::string engine, JoinKind kind)
{
    return analyseJoin(specFor({key}, std::move(engine), kind), keysFor({key}), nullptr, {});
}

Pairs pairsOf(const Matching& matching)
{
    const Partners partners(matching);
    Pairs pairs;
    for (std::size_t row = 0; row < matching.leftRows(); ++row) {
        for (const Row partner : partners.of(row))
            pairs.emplace(row, partner - matching.leftRows());
    }
    return pairs;
}

std::string findingsOf(const JoinAnalysis& analysis)
{
    std::string text;
    for (const Finding& finding : analysis.diagnosis.findings)
        text += fmt::format("{}{}:{}:{}", text.empty() ? "" : " ", finding.cause, severityName(finding.severity),
                            finding.rows);
    return text;
}

} // namespace inquest::test
