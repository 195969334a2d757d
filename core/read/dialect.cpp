#include "core/read/dialect.h"

#include "core/base/problem.h"
#include "core/read/limits.h"

#include <re2/re2.h>

namespace inquest::read {
namespace {

/// The first rows as one dialect splits them, and what their quoting and line ends show.
struct Trial {
    std::vector<SampleRow> rows;
    std::size_t brokenQuotes = 0;
    bool doubledQuotes = false;
    bool escapedQuotes = false;
    bool quotedSeparators = false;
    bool firstRowQuoted = false;
    bool quotedNames = false;
    bool bareLineFeeds = false;
    bool spellsNull = false;
    int carriageReturns = 2; ///< The fewest that a line ends in.

    void observe(std::string_view field, const Dialect& dialect)
    {
        const auto holds = [&](auto part) { return field.find(part) != std::string_view::npos; };
        spellsNull = spellsNull || field == "\\N" || field == "NULL";
        if (!field.starts_with('"')) {
            bareLineFeeds = bareLineFeeds || holds('\n');
        } else if (!isWellQuoted(field, false)) {
            ++brokenQuotes;
            escapedQuotes = escapedQuotes || holds("\\\"");
        } else {
            field = field.substr(1, field.size() - 2);
            doubledQuotes = doubledQuotes || holds('"');
            quotedSeparators = quotedSeparators || holds(dialect.delimiter) || holds('\n');
        }
    }
};

bool quotesAllText(const Records& records)
{
    bool quoted = false;
    for (std::size_t column = 0; column < records.width(0); ++column) {
        const std::string_view field = records.field(0, column);
        if (isWellQuoted(field, true))
            quoted = true;
        else if (!field.empty() && field != "\\N" && !looksLikeValue(field))
            return false;
    }
    return quoted;
}

/// Whether the first row puts quotes around a number and no other does, which marks the number as a name.
bool quotesOnlyNames(const Records& records)
{
    const auto quotesNumber = [&](std::size_t row) {
        for (std::size_t column = 0; column < records.width(row); ++column) {
            const std::string_view field = records.field(row, column);
            if (isWellQuoted(field, false) && field.find(',') == std::string_view::npos &&
                looksLikeValue(field.substr(1, field.size() - 2)))
                return true;
        }
        return false;
    };
    std::size_t row = 0;
    while (row < std::min(records.rows(), sampleRowCount) && quotesNumber(row) == (row == 0))
        ++row;
    return row == std::min(records.rows(), sampleRowCount);
}

Trial tryDialect(const Input& input, const ReadOptions& options, const Dialect& dialect)
{
    Trial trial;
    RecordReader reader(openText(input, options.encoding), dialect, input.name);
    Records records;
    const std::size_t wanted = sampleRowCount + options.titleRows.value_or(0);
    std::size_t bytes = 0;
    // An error ends the sample. If it is real, the scan meets it again.
    while (trial.rows.size() < wanted && bytes < maxCellBytes &&
           attempt([&] { return reader.next(records); }).value_or(false)) {
        records.split();
        if (trial.rows.empty()) {
            trial.firstRowQuoted = quotesAllText(records);
            trial.quotedNames = quotesOnlyNames(records);
        }
        for (std::size_t row = 0; row < records.rows() && trial.rows.size() < wanted; ++row) {
            SampleRow& cells = trial.rows.emplace_back();
            for (std::size_t column = 0; column < std::min(records.width(row), maxColumns + 1); ++column) {
                const std::string_view field = records.field(row, column);
                trial.observe(field, dialect);
                cells.emplace_back(records.decode(field));
                bytes += field.size();
            }
            if (records.carriageReturns(row) >= 0)
                trial.carriageReturns = std::min(trial.carriageReturns, records.carriageReturns(row));
        }
    }
    return trial;
}

/// How well a delimiter explains the rows: the share that are as wide as the first, then that width.
std::pair<double, std::size_t> scoreDelimiter(const Trial& trial, const ReadOptions& options)
{
    const std::size_t first = findLayout(trial.rows, {.titleRows = options.titleRows}, true).titleRows;
    if (first >= trial.rows.size() || trial.rows[first].size() < 2)
        return {};
    const std::size_t width = trial.rows[first].size();
    double rows = 0;
    double fitting = trial.escapedQuotes ? 0 : -0.25 * double(trial.brokenQuotes) / double(width);
    for (const SampleRow& row : std::span(trial.rows).subspan(first)) {
        rows += row.size() > 1 || row[0] ? 1 : 0;
        fitting += row.size() == width ? 1 : row.size() > 1 ? 0.5 : 0;
    }
    return {fitting / rows, width};
}

/// One column of numbers such as 12,5, as a spreadsheet that separates with semicolons writes it.
bool isDecimalCommaColumn(const Trial& commas)
{
    const auto isNumber = [](const SampleRow& row) {
        return row.size() == 1 || (row.size() == 2 && row[0] && looksLikeValue(*row[0]) && row[1] &&
                                   row[1]->find_first_not_of("0123456789E+") == std::string::npos);
    };
    const auto split = std::ranges::count_if(commas.rows, [](const SampleRow& row) { return row.size() == 2; });
    return !commas.rows.empty() && commas.rows[0].size() == 1 && split * 2 >= std::ssize(commas.rows) &&
           std::ranges::all_of(commas.rows, isNumber);
}

char chooseDelimiter(const Input& input, const ReadOptions& options, std::string_view start, char newline)
{
    if (options.delimiter)
        return *options.delimiter;
    if (start.size() > 5 && start.starts_with("sep=") && (start[5] == '\r' || start[5] == '\n'))
        return start[4];
    if (options.format == "tsv" || options.format == "mysql-batch")
        return '\t';
    const bool tabsUsual = options.format == "psql" || options.format == "mysql-outfile" ||
                           (options.format.empty() && input.name.find(".tsv") != std::string::npos);
    const char usual = options.format == "hive" ? '\x01' : tabsUsual ? '\t' : ',';

    char best = usual;
    std::pair<double, std::size_t> bestScore;
    for (const char candidate : {'\x01', '\t', ';', ',', '|'}) {
        if (start.find(candidate) == std::string_view::npos || (candidate == '\x01' && startsWithQuotedRow(start)))
            continue;
        const Trial trial =
            tryDialect(input, options, {.delimiter = candidate, .newline = newline, .quotes = candidate != '\x01'});
        const auto score = scoreDelimiter(trial, options);
        // Text is full of commas, but seldom holds a control character on every line.
        if (candidate < ' ' && score.first > 0.7 && (candidate == '\x01' || score.first == 1))
            return candidate;
        if (score > bestScore && (candidate == usual || score.first > 0.5)) {
            best = candidate;
            bestScore = score;
        }
        if (candidate == ',' && bestScore.first == 0 && isDecimalCommaColumn(trial))
            best = ';';
    }
    return best;
}

/// Whether the backslashes and NULL marks of a whole text fit each tool.
struct ToolSurvey {
    char delimiter;
    bool fitsBatch = delimiter == '\t';
    bool fitsOutfile = true;
    bool fitsPsql = true;
    bool showsBackslashN = false;
    bool showsNullWord = false;

    /// False once no tool fits.
    bool add(std::string_view lines)
    {
        for (std::size_t at = lines.find('\\'); at != std::string_view::npos; at = lines.find('\\', at + 2)) {
            const char letter = at + 1 < lines.size() ? lines[at + 1] : 'x';
            const auto among = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
            const bool mark = letter == 'N' && isWholeField(lines, at, 2);
            showsBackslashN = showsBackslashN || mark;
            fitsOutfile = fitsOutfile && (mark || letter == delimiter || among("\\0\n\r\""));
            fitsPsql = fitsPsql && (mark || (letter == delimiter && letter != '\t') || among("\\bfnrtv"));
            fitsBatch = fitsBatch && among("\\0nt");
        }
        for (std::size_t at = 0; fitsBatch && !showsNullWord; at += 4) {
            if ((at = lines.find("NULL", at)) == std::string_view::npos)
                break;
            showsNullWord = isWholeField(lines, at, 4);
        }
        return fitsOutfile || fitsPsql || fitsBatch;
    }

    [[nodiscard]] bool isWholeField(std::string_view lines, std::size_t at, std::size_t size) const
    {
        const auto separates = [&](char c) { return c == delimiter || c == '\n'; };
        return (at == 0 || separates(lines[at - 1])) &&
               (at + size == lines.size() || separates(lines[at + size]) || lines[at + size] == '\r');
    }
};

std::string chooseFormat(std::span<const Input> inputs, const ReadOptions& options, const Dialect& dialect,
                         const Trial& plain, const Progress& progress)
{
    if (dialect.delimiter == '\x01')
        return "hive";
    const bool tabs = dialect.delimiter == '\t';
    const char* standard = tabs ? "tsv" : "csv";
    const bool header = findLayout(plain.rows, options, true).header;
    // The tools write tabs unless told otherwise, and then no header.
    const bool toolPossible = tabs || !header || plain.escapedQuotes || (plain.firstRowQuoted && plain.spellsNull);
    if (!toolPossible || dialect.newline != '\n' || (plain.doubledQuotes && !plain.escapedQuotes))
        return standard;

    ToolSurvey survey{dialect.delimiter};
    for (const Input& input : inputs)
        forEachBlock(
            *openText(input, options.encoding), [&](std::string_view lines) { return survey.add(lines); },
            progress.silent());
    const bool usesQuotes = plain.firstRowQuoted || plain.quotedSeparators;
    if (survey.showsBackslashN && survey.fitsOutfile && (!tabs || !plain.quotedSeparators || plain.firstRowQuoted))
        return "mysql-outfile";
    if (survey.showsBackslashN && survey.fitsPsql && !usesQuotes)
        return "psql";
    if (survey.showsNullWord && survey.fitsBatch && !usesQuotes)
        return "mysql-batch";
    return standard;
}

Dialect dialectOf(std::string_view format, Dialect dialect, const Trial& plain)
{
    const bool standard = format == "csv" || format == "tsv";
    const bool outfile = format == "mysql-outfile";
    const bool enclosed = plain.firstRowQuoted || (dialect.delimiter != '\t' && plain.quotedSeparators);
    dialect.quotes = standard || (outfile && enclosed);
    dialect.backslashes = outfile || format == "psql" || format == "mysql-batch";
    dialect.nullMark = standard || format == "unquoted" ? "" : format == "mysql-batch" ? "NULL" : "\\N";
    // Where a CR in a cell is written bare, it belongs to the line end only if every line has it.
    const int everywhere = plain.rows.size() > 1 ? plain.carriageReturns : std::min(plain.carriageReturns, 1);
    dialect.carriageReturns = standard || format == "psql" ? std::max(everywhere, 1) : std::min(everywhere, 1);
    return dialect;
}

} // namespace

bool startsWithQuotedRow(std::string_view text)
{
    static const RE2 row(R"(("([^"]|"")*"[,;\t|])*"([^"]|"")*"\r?\n)", RE2::Latin1);
    return row.Match(text, 0, text.size(), RE2::ANCHOR_START, nullptr, 0);
}

DelimitedPlan planDelimited(std::span<const Input> inputs, const ReadOptions& options, const Progress& progress)
{
    const Input& input = inputs.front();
    const std::string start = openText(input, options.encoding)->readUpTo(std::size_t{64} << 10);
    Dialect dialect;
    if (std::ranges::count(start, '\r') > std::ranges::count(start, '\n') && !startsWithQuotedRow(start)) {
        const Trial trial =
            tryDialect(input, options, {.delimiter = chooseDelimiter(input, options, start, '\r'), .newline = '\r'});
        dialect.newline = trial.bareLineFeeds ? '\n' : '\r';
    }
    dialect.delimiter = chooseDelimiter(input, options, start, dialect.newline);
    dialect.quotes = dialect.delimiter != '\x01';
    const Trial plain = tryDialect(input, options, dialect);

    DelimitedPlan plan;
    plan.format = options.format.empty() ? chooseFormat(inputs, options, dialect, plain, progress) : options.format;
    plan.dialect = dialectOf(plan.format, dialect, plain);
    plan.sample = tryDialect(input, options, plan.dialect).rows;
    plan.spellsNull = plan.dialect.nullMark.empty() && plain.spellsNull;
    ReadOptions given = options;
    if (!given.titleRows && start.starts_with(std::string("sep=") + dialect.delimiter))
        given.titleRows = 1;
    if (!given.header && plain.quotedNames && plan.dialect.nullMark.empty())
        given.header = true;
    plan.layout = findLayout(plan.sample, given, plan.dialect.nullMark != "\\N");
    return plan;
}

} // namespace inquest::read
