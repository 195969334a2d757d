#pragma once

#include "core/cipher/recipe.h"
#include "core/cipher/secret_key.h"
#include "tests/support/files.h"

#include <sstream>

namespace inquest::test {

struct CipherVector {
    std::string name;
    Json recipeJson;
    Recipe recipe;
    SharedKey key;
    std::string plain;
    std::string output;
    bool deterministic = true;
};

inline std::vector<CipherVector> cipherVectors()
{
    std::vector<CipherVector> vectors;
    std::istringstream lines(readBytes(dataPath("ciphers/vectors.jsonl")));
    for (std::string line; std::getline(lines, line);) {
        const Json json = Json::parse(line);
        const std::string keyText = json["key_text"].is_string() ? json["key_text"] : "";
        vectors.push_back({"line " + std::to_string(vectors.size() + 1) + ": " + json["recipe"].dump(), json["recipe"],
                           recipeFromJson(json["recipe"]),
                           keyText.empty() ? nullptr : std::make_shared<const SecretKey>(keyText), json["plaintext"],
                           json["output"], json["deterministic"]});
    }
    return vectors;
}

} // namespace inquest::test
