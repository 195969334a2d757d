#include "core/store/sql_functions.h"

#include "core/base/problem.h"
#include "core/cipher/encoding.h"
#include "core/cipher/recipe_runner.h"
#include "core/engines/decimal.h"
#include "core/engines/engine.h"
#include "core/text/reveal.h"
#include "core/text/steps.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <charconv>

namespace inquest {
namespace {

/// What a function does to its first argument, once the others are known.
using Converter = std::function<Cell(std::string_view text, std::string& scratch)>;
using Settings = std::vector<std::string>;

struct SqlFunction {
    std::string_view name;
    std::string_view parameters;
    std::string_view meaning;
    std::function<Converter(const Settings&, const SharedKey&)> make;
};

Value storedValue(const Engine& engine, std::string_view text, Type type, std::string& scratch)
{
    const Value value = engine.store(text, type, scratch);
    if (value.form == Value::Form::Error)
        fail(fmt::format("'{}' does not fit a {} column in {}.", marked(text.substr(0, 80)), typeName(type),
                         engine.name()));
    return value;
}

Cell resultCell(const Value& value, Type type, std::string& scratch)
{
    return value.isPresent() ? Cell(scratch = valueText(value, type)) : Cell();
}

Converter castConverter(const Settings& settings, bool nullOnFailure)
{
    const Engine& engine = findEngine(settings[0]);
    const Type from = findType(settings[1]);
    const Type to = findType(settings[2]);
    if (!engine.canCast(from, to))
        fail(fmt::format("{} refuses to cast {} to {}.", engine.name(), typeName(from), typeName(to)));
    return [&engine, from, to, nullOnFailure](std::string_view text, std::string& scratch) {
        std::string stored;
        std::string converted;
        const Value value = nullOnFailure ? engine.store(text, from, stored) : storedValue(engine, text, from, stored);
        const Value result = engine.cast(value, from, to, converted);
        if (result.form == Value::Form::Error && !nullOnFailure)
            fail(fmt::format("{} fails to cast '{}' to {}; engine_try_cast gives NULL instead.", engine.name(),
                             marked(text.substr(0, 80)), typeName(to)));
        return resultCell(result, to, scratch);
    };
}

Converter joinKeyConverter(const Settings& settings, const SharedKey& /*key*/)
{
    const Engine& engine = findEngine(settings[0]);
    const std::optional<Comparison> comparison = engine.compare({findType(settings[1])}, {findType(settings[2])});
    if (!comparison)
        fail(fmt::format("{} refuses to compare {} with {}.", engine.name(), settings[1], settings[2]));
    return [&engine, rule = *comparison](std::string_view text, std::string& scratch) {
        std::string stored;
        std::string converted;
        const Value key = engine.key(storedValue(engine, text, rule.left.type, stored), Side::Left, rule, converted);
        if (key.form == Value::Form::Error)
            fail(fmt::format("{} fails the join on '{}'.", engine.name(), marked(text.substr(0, 80))));
        return resultCell(key.form == Value::Form::Exact ? withoutTrailingZeros(key) : key, rule.comparedAs, scratch);
    };
}

Converter cipherConverter(const Settings& settings, const SharedKey& key, bool encrypts)
{
    const Json json = Json::parse(settings[0], nullptr, false);
    if (!json.is_object() || std::ranges::any_of(json, &Json::is_structured))
        fail(R"(a recipe is a JSON object of strings, such as '{"cipher": "md5"}'.)");
    const Recipe recipe = recipeFromJson(json);
    if (!encrypts && recipe.isHash())
        fail(fmt::format("{} is a hash, which cannot be decrypted.", cipherLabel(recipe)));
    const auto runner = std::make_shared<RecipeRunner>(recipe, key.get());
    if (encrypts)
        return [runner, recipe](std::string_view text, std::string& scratch) {
            const CipherResult bytes = runner->encrypt(text);
            return bytes ? Cell(encodeBytes(*bytes, recipe.encoding, recipe.wrap, scratch)) : Cell();
        };
    return [runner, recipe](std::string_view text, std::string& scratch) {
        const std::optional<std::string_view> bytes = decodeText(text, recipe.isHex(), scratch);
        const CipherResult plain = bytes ? runner->decrypt(*bytes) : tl::unexpected(CipherError::NotEncoded);
        return plain ? Cell(*plain) : Cell();
    };
}

Converter partConverter(const Settings& settings, const SharedKey& /*key*/)
{
    int part = 0;
    const char* end = settings[1].data() + settings[1].size();
    if (std::from_chars(settings[1].data(), end, part).ptr != end || part < 1)
        fail("parts count from 1.");
    return [separator = settings[0], part](std::string_view text, std::string&) {
        return takePart(text, separator, part);
    };
}

Converter phoneConverter(const Settings& settings, const SharedKey& /*key*/)
{
    return [code = settings[0]](std::string_view text, std::string& scratch) {
        return stripPhonePrefix(text, code, scratch);
    };
}

Cell emptyAsNull(std::string_view text, std::string& /*scratch*/)
{
    return text.empty() ? Cell() : text;
}

auto stepMaker(const Converter& step)
{
    return [step](const Settings& /*settings*/, const SharedKey& /*key*/) { return step; };
}

auto formMaker(std::string (*form)(std::string_view))
{
    return [form](const Settings& /*settings*/, const SharedKey& /*key*/) -> Converter {
        return [form](std::string_view text, std::string& scratch) { return Cell(scratch = form(text)); };
    };
}

const std::vector<SqlFunction>& sqlFunctions()
{
    static const std::vector<SqlFunction> functions{
        {"engine_cast", "value, engine, from, to", "The engine's CAST; fails where it would",
         [](const Settings& settings, const SharedKey&) { return castConverter(settings, false); }},
        {"engine_try_cast", "value, engine, from, to", "The engine's CAST; NULL where it would fail",
         [](const Settings& settings, const SharedKey&) { return castConverter(settings, true); }},
        {"join_key", "value, engine, type, other_type", "What the engine compares when it joins the two types",
         joinKeyConverter},
        {"reveal", "text", "With each invisible character named", formMaker(marked)},
        {"escaped", "text", "With backslash escapes for invisible characters", formMaker(escaped)},
        {"take_part", "text, separator, n", "Piece n, from 1", partConverter},
        {"strip_invisibles", "text", "Without invisible characters; spaces stay", stepMaker(stripInvisibles)},
        {"unicode_lower", "text", "Lower case, in every script", stepMaker(lowerCase)},
        {"unicode_upper", "text", "Upper case, in every script", stepMaker(upperCase)},
        {"normalise", "text", "Unicode NFC", stepMaker(normalise)},
        {"fold_width", "text", "Unicode NFKC", stepMaker(foldWidth)},
        {"repair_base64", "text", "Standard, padded Base64 on one line", stepMaker(repairBase64)},
        {"hex_to_base64", "text", "The same bytes in Base64", stepMaker(hexToBase64)},
        {"strip_phone_prefix", "text, country_code", "Without punctuation, +code or 00code", phoneConverter},
        {"strip_zeros", "text", "007 to 7", stepMaker(stripZeros)},
        {"strip_point_zero", "text", "7.0 to 7", stepMaker(stripPointZero)},
        {"iso_date", "text", "2024/1/5 to 2024-01-05", stepMaker(isoDate)},
        {"empty_is_null", "text", "NULL for the empty string", stepMaker(emptyAsNull)},
        {"encrypt", "text, recipe", "Encrypts or hashes; NULL where the recipe cannot",
         [](const Settings& settings, const SharedKey& key) { return cipherConverter(settings, key, true); }},
        {"decrypt", "text, recipe", "NULL where the value does not decrypt",
         [](const Settings& settings, const SharedKey& key) { return cipherConverter(settings, key, false); }},
    };
    return functions;
}

/// One function on one connection. It remembers its converters, since settings are nearly always constants.
struct BoundFunction {
    const SqlFunction& function;
    SharedKey key;
    std::map<Settings, Converter> converters;
    Settings settings;
    std::string argumentScratch;
    std::string resultScratch;

    Cell call(std::span<sqlite3_value*> arguments)
    {
        settings.resize(arguments.size() - 1);
        for (std::size_t i = 0; i < settings.size(); ++i) {
            const Cell setting = sqlCell(arguments[i + 1], argumentScratch);
            if (!setting)
                return std::nullopt;
            settings[i] = *setting;
        }
        auto known = converters.find(settings);
        if (known == converters.end()) {
            if (converters.size() >= 32)
                converters.clear();
            known = converters.emplace(settings, function.make(settings, key)).first;
        }
        const Cell text = sqlCell(arguments[0], argumentScratch);
        return text ? known->second(*text, resultScratch) : text;
    }
};

void callFunction(sqlite3_context* context, int count, sqlite3_value** arguments)
{
    auto& bound = *static_cast<BoundFunction*>(sqlite3_user_data(context));
    const Result<Cell> result = attempt([&] { return bound.call(std::span(arguments, count)); });
    if (!result)
        sqlite3_result_error(context, fmt::format("in {}, {}", bound.function.name, result.error().sentence()).c_str(),
                             -1);
    else if (const Cell text = *result)
        sqlite3_result_text64(context, text->empty() ? "" : text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

} // namespace

std::vector<SqlFunctionHelp> sqlFunctionHelp()
{
    std::vector<SqlFunctionHelp> help;
    for (const SqlFunction& function : sqlFunctions())
        help.push_back({std::string(function.name), std::string(function.parameters), std::string(function.meaning)});
    return help;
}

void addSqlFunctions(const sqlite::Database& database, const SharedKey& key)
{
    for (const SqlFunction& function : sqlFunctions()) {
        const int arguments = static_cast<int>(std::ranges::count(function.parameters, ',')) + 1;
        database.check(sqlite3_create_function_v2(database.handle(), std::string(function.name).c_str(), arguments,
                                                  SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY,
                                                  new BoundFunction{function, key}, callFunction, nullptr, nullptr,
                                                  [](void* bound) { delete static_cast<BoundFunction*>(bound); }));
    }
}

Cell sqlCell(sqlite3_value* value, std::string& scratch)
{
    if (sqlite3_value_type(value) != SQLITE_FLOAT)
        return sqlite::cellOf(value);
    const double real = sqlite3_value_double(value);
    scratch = sqlite::cellOf(value).value_or("");
    double printed = 0;
    std::from_chars(scratch.data(), scratch.data() + scratch.size(), printed);
    if (printed != real)
        scratch = fmt::format("{}", real);
    return scratch;
}

} // namespace inquest
