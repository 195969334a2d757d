#pragma once

#include <zip.h>

#include <string>

namespace inquest::test {

/// Cell styles 1 to 3 are a date, a timestamp and a number of days.
inline const char* const usualStyles =
    R"(<numFmt numFmtId="164" formatCode="yyyy\-mm\-dd hh:mm"/>)"
    R"(<numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/><cellStyleXfs><xf/></cellStyleXfs>)"
    R"(<cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>)";
inline const char* const usualTexts = "<si><r><t>i</t></r><r><t>d</t></r><rPh><t>hint</t></rPh></si>"
                                      "<si><t>a_x000D__x005F_x000D_</t></si>";

/// An xlsx file with these rows in the sheet Stays, and the first shared text alone in the sheet Notes.
inline std::string workbook(const std::string& rows, const std::string& styles = usualStyles,
                            const std::string& texts = usualTexts)
{
    const std::pair<const char*, std::string> parts[] = {
        {"_rels/.rels", R"(<R><Relationship Id="1" Type="x/officeDocument" Target="xl/workbook.xml"/></R>)"},
        {"xl/_rels/workbook.xml.rels",
         R"(<R><Relationship Id="1" Target="/xl/one.xml"/><Relationship Id="2" Target="two.xml"/>)"
         R"(<Relationship Id="3" Type="x/styles" Target="s.xml"/>)"
         R"(<Relationship Id="4" Type="x/sharedStrings" Target="t.xml"/></R>)"},
        {"xl/workbook.xml", R"(<w><sheet name="Stays" r:id="1"/><x:sheet name="Notes" r:id="2"/></w>)"},
        {"xl/s.xml", "<s>" + styles + "</s>"},
        {"xl/t.xml", "<sst>" + texts + "</sst>"},
        {"xl/one.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"},
        {"xl/two.xml", R"(<worksheet><row><c t="s"><v>0</v></c></row></worksheet>)"},
    };
    zip_source_t* memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(memory);
    zip_t* zip = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
    for (const auto& [name, text] : parts) {
        const zip_int64_t index = zip_file_add(zip, name, zip_source_buffer(zip, text.data(), text.size(), 0), 0);
        zip_set_file_compression(zip, index, ZIP_CM_STORE, 0);
    }
    zip_close(zip);
    zip_stat_t written{};
    zip_source_stat(memory, &written);
    std::string bytes(written.size, '\0');
    zip_source_open(memory);
    zip_source_read(memory, bytes.data(), bytes.size());
    zip_source_free(memory);
    return bytes;
}

} // namespace inquest::test
