import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Hive's own Driver behind the line protocol of shell.py. The arguments are settings, as name=value. */
public class HiveShell {
    public static void main(String[] arguments) throws IOException {
        PrintStream answers = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        System.setOut(System.err);
        HiveConf settings = new HiveConf(SessionState.class);
        for (String argument : arguments) {
            set(settings, argument);
        }
        SessionState.start(settings);
        ObjectMapper json = new ObjectMapper();
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = questions.readLine()) != null; ) {
            String sql = json.readValue(line, String.class);
            if (sql.startsWith("SET ")) {
                set(settings, sql.substring(4));
                answers.println("{\"rows\": []}");
                continue;
            }
            Driver driver = new Driver(settings);
            answers.println(json.writeValueAsString(answer(driver, sql)));
            driver.close();
            driver.destroy();
        }
        System.exit(0);
    }

    private static void set(HiveConf settings, String assignment) {
        String[] setting = assignment.split("=", 2);
        settings.set(setting[0], setting[1]);
    }

    private static Map<String, Object> answer(Driver driver, String sql) {
        try {
            CommandProcessorResponse response = driver.run(sql);
            if (response.getResponseCode() != 0) {
                return Collections.singletonMap("error", response.getErrorMessage());
            }
            List<String[]> rows = new ArrayList<>();
            for (List<String> lines = new ArrayList<>(); driver.getResults(lines); lines.clear()) {
                for (String line : lines) {
                    String[] cells = line.split("\t", -1);
                    for (int i = 0; i < cells.length; i++) {
                        cells[i] = cells[i].equals("NULL") ? null : cells[i];
                    }
                    rows.add(cells);
                }
            }
            return Collections.singletonMap("rows", rows);
        } catch (Exception error) {
            return Collections.singletonMap("error", error.toString());
        }
    }
}
