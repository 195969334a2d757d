// Parquet and ORC, through Apache Arrow.

#include "core/base/batches.h"
#include "core/base/json.h"
#include "core/base/problem.h"
#include "core/read/batch_builder.h"
#include "core/read/readers.h"
#include "core/read/value_text.h"
#include "core/text/hex.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#ifdef INQUEST_WITH_ARROW

#include <arrow/adapters/orc/adapter.h>
#include <arrow/array.h>
#include <arrow/compute/cast.h>
#include <arrow/extension_type.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <arrow/util/decimal.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/file_reader.h>

#include <numeric>

namespace inquest::read {
namespace {

std::string typeOfArrow(const arrow::DataType& type)
{
    using arrow::Type;
    if (arrow::is_decimal(type.id())) {
        const auto& decimal = static_cast<const arrow::DecimalType&>(type);
        return decimal.precision() <= 38 && decimal.scale() >= 0
                   ? fmt::format("decimal({},{})", decimal.precision(), decimal.scale())
                   : "";
    }
    switch (type.id()) {
    case Type::BOOL: return "boolean";
    case Type::INT8:
    case Type::UINT8:
    case Type::INT16:
    case Type::UINT16:
    case Type::INT32: return "int";
    case Type::UINT32:
    case Type::INT64: return "bigint";
    case Type::UINT64: return "decimal(20,0)";
    case Type::FLOAT: return "float";
    case Type::DOUBLE: return "double";
    case Type::DATE32:
    case Type::DATE64: return "date";
    case Type::TIMESTAMP: return "timestamp";
    case Type::DICTIONARY: return typeOfArrow(*static_cast<const arrow::DictionaryType&>(type).value_type());
    default: return "string";
    }
}

/// Arrow would print a small decimal with an exponent.
std::string scaledText(std::string digits, int scale)
{
    const std::size_t sign = digits.starts_with('-') ? 1 : 0;
    if (scale <= 0)
        return digits.append(-scale, '0');
    const auto places = static_cast<std::size_t>(scale);
    digits.insert(sign, places + 1 - std::min(places + 1, digits.size() - sign), '0');
    return digits.insert(digits.size() - places, 1, '.');
}

std::string timestampText(std::int64_t ticks, arrow::TimeUnit::type unit)
{
    constexpr std::int64_t ticksPerSecond[] = {1, 1'000, 1'000'000, 1'000'000'000};
    const std::int64_t perDay = ticksPerSecond[unit] * 86'400;
    const std::int64_t before = ticks % perDay < 0 ? 1 : 0;
    return dateText(ticks / perDay - before) + ' ' + timeText(ticks % perDay + before * perDay, ticksPerSecond[unit]);
}

template <typename Array, typename Spell>
void spellEach(const arrow::Array& array, Column& into, const Spell& spell)
{
    const auto& typed = static_cast<const Array&>(array);
    for (std::int64_t row = 0; row < array.length(); ++row)
        array.IsNull(row) ? into.appendNull() : into.appendText(spell(typed, row));
}

/// What Parquet and ORC have in common.
class ColumnarTable : public FileTable {
protected:
    ColumnarTable(const Input& input, const char* format) : FileTable(input.name)
    {
        requirePlainFile(input, "a Parquet or ORC file");
        m_decisions = {format};
    }

    void check(const arrow::Status& status) const
    {
        if (!status.ok())
            fail(fmt::format("{} cannot be read as {}: {}", name(), m_decisions.format, status.message()),
                 "If it is cut off or damaged, copy it again.");
    }
    template <typename T>
    T checked(arrow::Result<T> result) const
    {
        check(result.status());
        return std::move(result).ValueUnsafe();
    }

    void adoptSchema(const arrow::Schema& schema, std::int64_t rows)
    {
        m_rows = rows;
        for (const auto& field : schema.fields()) {
            addColumn(field->name(), typeOfArrow(*field->type()));
            if (field->type()->id() == arrow::Type::TIMESTAMP &&
                !static_cast<const arrow::TimestampType&>(*field->type()).timezone().empty())
                note("time-zone", fmt::format("The instants in {} are given in UTC.", field->name()));
        }
        if (columnCount() == 0)
            fail(fmt::format("{} has no columns.", name()));
    }

    /// `fields` ascend.
    virtual std::shared_ptr<arrow::RecordBatchReader> openBatches(const std::vector<int>& fields,
                                                                  std::int64_t rows) = 0;

private:
    std::vector<Finding> readRows(std::span<const std::size_t> wanted, const BatchTaker& take,
                                  const Progress& progress) override
    {
        std::vector<int> order(wanted.begin(), wanted.end());
        if (wanted.empty()) {
            order.resize(columnCount());
            std::iota(order.begin(), order.end(), 0);
        }
        std::vector<int> fields = order;
        std::ranges::sort(fields);
        const auto reader = openBatches(fields, static_cast<std::int64_t>(cellsPerBatch / fields.size()));
        Batch batch;
        std::int64_t done = 0;
        while (const auto records = checked(reader->Next())) {
            clearBatch(batch, order.size());
            for (std::size_t i = 0; i < order.size(); ++i) {
                const auto field = static_cast<int>(std::ranges::lower_bound(fields, order[i]) - fields.begin());
                spell(*records->column(field), batch[i]);
            }
            if (records->num_rows() > 0)
                take(batch);
            done += records->num_rows();
            progress.report(double(done) / double(std::max<std::int64_t>({m_rows, done, 1})));
        }
        return {};
    }

    void spell(const arrow::Array& array, Column& into) const
    {
        using arrow::Type;
        const auto bytes = [](const auto& typed, std::int64_t row) { return typed.GetView(row); };
        const auto real = [](const auto& typed, std::int64_t row) { return shortestText(typed.Value(row)); };
        const auto cast = [&](const auto& type) { return checked(arrow::compute::Cast(array, type)); };
        switch (array.type_id()) {
        case Type::STRING:
        case Type::BINARY: return spellEach<arrow::BinaryArray>(array, into, bytes);
        case Type::LARGE_STRING:
        case Type::LARGE_BINARY: return spellEach<arrow::LargeBinaryArray>(array, into, bytes);
        case Type::STRING_VIEW:
        case Type::BINARY_VIEW: return spellEach<arrow::BinaryViewArray>(array, into, bytes);
        case Type::FIXED_SIZE_BINARY: return spellEach<arrow::FixedSizeBinaryArray>(array, into, bytes);
        case Type::FLOAT: return spellEach<arrow::FloatArray>(array, into, real);
        case Type::DOUBLE: return spellEach<arrow::DoubleArray>(array, into, real);
        case Type::DECIMAL128: return spellDecimals<arrow::Decimal128>(array, into);
        case Type::DECIMAL256: return spellDecimals<arrow::Decimal256>(array, into);
        case Type::DECIMAL32: return spellDecimals<arrow::Decimal32>(array, into);
        case Type::DECIMAL64: return spellDecimals<arrow::Decimal64>(array, into);
        case Type::DICTIONARY:
            return spell(*cast(static_cast<const arrow::DictionaryType&>(*array.type()).value_type()), into);
        case Type::EXTENSION: return spellExtension(static_cast<const arrow::ExtensionArray&>(array), into);
        case Type::TIMESTAMP:
            return spellEach<arrow::TimestampArray>(array, into, [](const auto& typed, std::int64_t row) {
                return timestampText(typed.Value(row), static_cast<const arrow::TimestampType&>(*typed.type()).unit());
            });
        default:
            if (!arrow::is_nested(array.type_id()))
                return spell(*cast(arrow::utf8()), into);
            return spellEach<arrow::Array>(
                array, into, [&](const arrow::Array& nested, std::int64_t row) { return nestedText(nested, row); });
        }
    }

    /// JSON, with every digit of its numbers. A map is a list of its entries, since its keys need not be text.
    [[nodiscard]] std::string nestedText(const arrow::Array& array, std::int64_t row) const
    {
        if (array.IsNull(row))
            return "null";
        if (!arrow::is_nested(array.type_id())) {
            Column cell;
            spell(*array.Slice(row, 1), cell);
            const bool bare = arrow::is_numeric(array.type_id()) || arrow::is_decimal(array.type_id()) ||
                              array.type_id() == arrow::Type::BOOL;
            return bare ? std::string(cell.text(0)) : jsonText(cellToJson(cell[0]));
        }
        std::vector<std::string> items;
        if (const auto* record = dynamic_cast<const arrow::StructArray*>(&array)) {
            for (int field = 0; field < record->num_fields(); ++field)
                items.push_back(jsonText(record->type()->field(field)->name()) + ':' +
                                nestedText(*record->field(field), row));
            return fmt::format("{{{}}}", fmt::join(items, ","));
        }
        const auto value = checked(array.GetScalar(row));
        const auto* list = dynamic_cast<const arrow::BaseListScalar*>(value.get());
        if (!list)
            return jsonText(value->ToString());
        for (std::int64_t item = 0; item < list->value->length(); ++item)
            items.push_back(nestedText(*list->value, item));
        return fmt::format("[{}]", fmt::join(items, ","));
    }

    template <typename Decimal>
    static void spellDecimals(const arrow::Array& array, Column& into)
    {
        const int scale = static_cast<const arrow::DecimalType&>(*array.type()).scale();
        spellEach<arrow::FixedSizeBinaryArray>(array, into, [&](const auto& typed, std::int64_t row) {
            return scaledText(Decimal(typed.GetValue(row)).ToIntegerString(), scale);
        });
    }

    void spellExtension(const arrow::ExtensionArray& array, Column& into) const
    {
        if (array.extension_type()->extension_name() != "arrow.uuid")
            return spell(*array.storage(), into);
        spellEach<arrow::FixedSizeBinaryArray>(*array.storage(), into, [](const auto& typed, std::int64_t row) {
            std::string text = toHex(typed.GetView(row));
            for (const std::size_t dash : {8, 13, 18, 23})
                text.insert(dash, 1, '-');
            return text;
        });
    }

    std::int64_t m_rows = 0;
};

class ParquetTable : public ColumnarTable {
public:
    explicit ParquetTable(const Input& input) : ColumnarTable(input, "parquet")
    {
        parquet::ArrowReaderProperties properties;
        properties.set_arrow_extensions_enabled(true);
        properties.set_pre_buffer(false);
        // Hive and Spark write INT96, whose years outside 1677 to 2262 do not fit into nanoseconds.
        properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
        parquet::arrow::FileReaderBuilder builder;
        check(builder.Open(checked(arrow::io::ReadableFile::Open(input.path.string()))));
        m_reader = checked(builder.properties(properties)->Build());
        std::shared_ptr<arrow::Schema> schema;
        check(m_reader->GetSchema(&schema));
        adoptSchema(*schema, m_reader->parquet_reader()->metadata()->num_rows());
    }

private:
    static void appendLeaves(const parquet::arrow::SchemaField& field, std::vector<int>& leaves)
    {
        if (field.is_leaf())
            leaves.push_back(field.column_index);
        for (const parquet::arrow::SchemaField& child : field.children)
            appendLeaves(child, leaves);
    }

    std::shared_ptr<arrow::RecordBatchReader> openBatches(const std::vector<int>& fields, std::int64_t rows) override
    {
        std::vector<int> leaves;
        for (const int field : fields)
            appendLeaves(m_reader->manifest().schema_fields[field], leaves);
        std::vector<int> groups(m_reader->num_row_groups());
        std::iota(groups.begin(), groups.end(), 0);
        m_reader->set_batch_size(rows);
        return checked(m_reader->GetRecordBatchReader(groups, leaves));
    }

    std::unique_ptr<parquet::arrow::FileReader> m_reader;
};

class OrcTable : public ColumnarTable {
public:
    explicit OrcTable(const Input& input)
        : ColumnarTable(input, "orc"),
          m_reader(checked(arrow::adapters::orc::ORCFileReader::Open(
              checked(arrow::io::ReadableFile::Open(input.path.string())), arrow::default_memory_pool()))),
          m_schema(checked(m_reader->ReadSchema()))
    {
        adoptSchema(*m_schema, m_reader->NumberOfRows());
    }

private:
    std::shared_ptr<arrow::RecordBatchReader> openBatches(const std::vector<int>& fields, std::int64_t rows) override
    {
        std::vector<std::string> names(fields.size());
        std::ranges::transform(fields, names.begin(), [&](int field) { return m_schema->field(field)->name(); });
        return checked(m_reader->GetRecordBatchReader(rows, names));
    }

    std::unique_ptr<arrow::adapters::orc::ORCFileReader> m_reader;
    std::shared_ptr<arrow::Schema> m_schema;
};

} // namespace

std::unique_ptr<FileTable> openParquet(const Input& input, const ReadOptions&, const Progress&)
{
    return std::make_unique<ParquetTable>(input);
}

std::unique_ptr<FileTable> openOrc(const Input& input, const ReadOptions&, const Progress&)
{
    return std::make_unique<OrcTable>(input);
}

} // namespace inquest::read

#else

namespace inquest::read {
namespace {

[[noreturn]] void refuseWithoutArrow(const Input& input, std::string_view format)
{
    fail(fmt::format("{} is {} file, and this build of Inquest has no Apache Arrow to read it with.", input.name,
                     format),
         "For a build that has, run: micromamba create -f installer/environment.yml, micromamba activate inquest, "
         "installer/run.sh. Or export the table as CSV.");
}

} // namespace

std::unique_ptr<FileTable> openParquet(const Input& input, const ReadOptions&, const Progress&)
{
    refuseWithoutArrow(input, "a Parquet");
}

std::unique_ptr<FileTable> openOrc(const Input& input, const ReadOptions&, const Progress&)
{
    refuseWithoutArrow(input, "an ORC");
}

} // namespace inquest::read

#endif

bool inquest::readsParquet()
{
#ifdef INQUEST_WITH_ARROW
    return true;
#else
    return false;
#endif
}
