#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace inquest::cli {

enum class Exit { Healthy = 0, NotHealthy = 1, BadInput = 2 };

struct Parameter {
    enum class Use { Flag, Optional, Required, Repeated };

    std::string name; ///< "--engine", or "LEFT" for a positional one.
    Use use = Use::Optional;
    std::string help;
};

/// What the user gave, by parameter name. Every command has "--json".
struct Arguments {
    std::map<std::string, std::vector<std::string>> values;

    [[nodiscard]] bool has(const std::string& name) const { return !all(name).empty(); }
    [[nodiscard]] const std::vector<std::string>& all(const std::string& name) const { return values.at(name); }
    [[nodiscard]] const std::string& required(const std::string& name) const { return all(name).at(0); }
    [[nodiscard]] std::optional<std::string> optional(const std::string& name) const
    {
        return has(name) ? std::optional(required(name)) : std::nullopt;
    }
};

struct Command {
    std::string name; ///< "join", or two words: "cipher encrypt".
    std::string summary;
    std::vector<Parameter> parameters;
    std::function<Exit(const Arguments&)> run; ///< A Failure ends up on standard error, with Exit::BadInput.
};

inline std::map<std::string, Command>& commands()
{
    static std::map<std::string, Command> byName;
    return byName;
}

/// A constant of this type beside a command's code adds the command to the program.
struct Registration {
    explicit Registration(const Command& command) { commands().emplace(command.name, command); }
};

} // namespace inquest::cli
