#include "app/cli/options.h"
#include "app/cli/read_options.h"
#include "app/cli/terminal.h"
#include "core/base/problem.h"
#include "core/base/words.h"
#include "core/cipher/column_cipher.h"
#include "core/join/encrypted_identify.h"
#include "core/join/steps.h"
#include "core/store/table_argument.h"

#include <fmt/format.h>

namespace inquest::cli {
namespace {

Column readOneColumn(const Arguments& arguments, const std::string& table, std::string_view column)
{
    const std::unique_ptr<RowSource> source = openTableArgument(arguments.required(table), readOptions(arguments));
    return std::move(readColumns(*source, std::array{findColumn(*source, column)}, {}).front());
}

Recipe recipeOf(const Arguments& arguments)
{
    const Json json = Json::parse(arguments.required("--recipe"), nullptr, false);
    if (json.is_discarded())
        fail("The recipe is not valid JSON.",
             R"(It looks like {"cipher":"aes-128","mode":"ecb","encoding":"base64"}.)");
    return recipeFromJson(json);
}

void printCipherJson(const CipherColumn& result)
{
    Json values = Json::array();
    for (std::size_t row = 0; row < result.values.size(); ++row)
        values.push_back(cellToJson(result.values[row]));
    Json errors = Json::array();
    for (const RowError& error : result.errors)
        errors.push_back({{"row", error.row}, {"message", cipherErrorText(error.error)}});
    printJson({{"results", std::move(values)}, {"errors", std::move(errors)}});
}

void printCipherLines(const CipherColumn& result)
{
    auto error = result.errors.begin();
    for (std::size_t row = 0; row < result.values.size(); ++row) {
        if (error != result.errors.end() && error->row == row)
            printLine(fmt::format("(row {}) {}", grouped(row + 1), cipherErrorText(error++->error)));
        else
            printLine(shown(result.values[row]));
    }
    if (!result.errors.empty())
        printError(fmt::format("{} of {} gave no result.", grouped(result.errors.size()),
                               counted(result.values.size(), "row")));
}

template <auto transform>
Exit runCipher(const Arguments& arguments)
{
    const Recipe recipe = recipeOf(arguments);
    const SharedKey key = keyOption(arguments);
    if (recipe.needsKey() && !key)
        fail(fmt::format("{} needs a key.", cipherLabel(recipe)),
             "Put its text in a file, and name that with --key-file.");
    const CipherColumn result =
        transform(readOneColumn(arguments, "TABLE", arguments.required("--column")), recipe, key.get(), {});
    arguments.has("--json") ? printCipherJson(result) : printCipherLines(result);
    return result.errors.empty() ? Exit::Healthy : Exit::NotHealthy;
}

void printIdentification(const Identification& found)
{
    printVerdict(found.verdict);
    if (!found.findings.empty())
        printLine();
    printFindings(found.findings);
    if (const std::optional<Recipe> recipe = found.recipe ? found.recipe : found.decrypting) {
        printHeading(found.recipe ? "Recipe" : "Recipe for cipher decrypt");
        printBlock(jsonText(recipeToJson(*recipe)));
    }
    if (found.matches == 0)
        return;
    printHeading("Key steps");
    printLine("  plain:     " + stepsInWords(found.plainSteps));
    printLine("  encrypted: " + stepsInWords(found.encryptedSteps));
}

Exit runIdentify(const Arguments& arguments)
{
    const auto [plainColumn, encryptedColumn] = columnPair(arguments.required("--on"));
    const std::string iv = ivFromHex(arguments.optional("--iv").value_or(""));
    const SharedKey key = keyOption(arguments);
    const Column plain = readOneColumn(arguments, "PLAIN", plainColumn);
    const Column encrypted = readOneColumn(arguments, "ENCRYPTED", encryptedColumn);
    const Identification found = identifyCipher(&plain, encrypted, key.get(), iv, {}, {});

    const auto orNull = [](const std::optional<Recipe>& recipe) { return recipe ? recipeToJson(*recipe) : Json(); };
    if (arguments.has("--json")) {
        printJson({{"recipe", orNull(found.recipe)},
                   {"matches", found.matches},
                   {"plain_steps", stepsToJson(found.plainSteps)},
                   {"encrypted_steps", stepsToJson(found.encryptedSteps)},
                   {"decrypts_with", orNull(found.decrypting)},
                   {"randomised", found.randomised},
                   {"summary", found.verdict.headline},
                   {"explanation", found.verdict.explanation},
                   {"findings", findingsToJson(found.findings)}});
    } else {
        printIdentification(found);
    }
    return found.matches > 0 ? Exit::Healthy : Exit::NotHealthy;
}

std::vector<Parameter> cipherParameters()
{
    return withReadOptions({{"TABLE", Parameter::Use::Required, "A file, or CASE:TABLE"},
                            {"--column", Parameter::Use::Required, "The column"},
                            {"--recipe", Parameter::Use::Required,
                             "JSON with any of cipher, mode, padding, key_derivation, iv, encoding, wrap and charset; "
                             "{} is AES-128 ECB to Base64"},
                            keyFileParameter(" as text")});
}

const Registration encryptCommand({"cipher encrypt", "Encrypt or hash a column, one value a line", cipherParameters(),
                                   runCipher<encryptColumn>});
const Registration decryptCommand({"cipher decrypt", "Decrypt a column, and print its plain text", cipherParameters(),
                                   runCipher<decryptColumn>});
const Registration identifyCommand(
    {"cipher identify", "Find the recipe that turns a plain column into an encrypted one",
     withReadOptions({{"PLAIN", Parameter::Use::Required, "The table with the plain column: a file, or CASE:TABLE"},
                      {"ENCRYPTED", Parameter::Use::Required, "The table with the encrypted column"},
                      {"--on", Parameter::Use::Required, "The plain and the encrypted column, as PCOL=ECOL"},
                      keyFileParameter(" as text"),
                      {"--iv", Parameter::Use::Optional, "A fixed IV, in hex"}}),
     runIdentify});

} // namespace
} // namespace inquest::cli
