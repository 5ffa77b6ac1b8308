//! Texts that look like messages and are none, and words that a helper only seems to add.

use super::idioms::finds;
use super::project::scanned;

#[test]
fn a_help_text_a_script_and_a_description_are_no_errors() {
    let code = r#"package cli
const installDesc = "Installs a plugin that is not there yet."
const usageMessage = `Updates the charts.

It fails if one is missing.`
const hookTemplate = "(function(){if(!ready)throw Error('not ready');})()"
const busyMessage = `The store cannot be opened.

Close the other program.`
func run() { show(installDesc, usageMessage, hookTemplate, busyMessage) }
"#;
    finds("a.go", code, &["The store cannot be opened.\n\nClose the other program."]);
}

#[test]
fn a_table_of_names_is_no_table_of_errors_for_the_words_in_one_row() {
    let code = r#"const char *topics[] = {"labour law", "armed conflict", "civil war", "road traffic", "folk music"};
        void f() { _Pragma("clang diagnostic ignored \"-Wcast\""); }
        int save(File *file) {
            int error = write_line(file, "Saved by the pool");
            error_text = _("The pool holds one slot");
        }"#;
    finds("a.c", code, &["The pool holds one slot"]);
}

#[test]
fn a_label_in_a_bundle_is_no_error() {
    let bundle = "ErrorClass=Error Class\nerror.read=Error reading {0}\n";
    assert_eq!(scanned(&[("messages.properties", bundle)]).field("errorMessage"), ["Error reading {0}"]);
}

#[test]
fn a_word_is_no_message_where_the_constructor_takes_something_else() {
    let code = "class CastError extends Error { constructor(type) { super(describe(type)); } }
        class PoolError extends Error { constructor(message) { super(message); } }
        function cast() { throw new CastError('date'); }
        function take() { throw new PoolError('closed'); }";
    finds("a.js", code, &["PoolError: closed"]);
    let code = "class NeedsArgumentError < StandardError\n  def initialize(query_method)\n  end\nend\n\
        def all\n  raise NeedsArgumentError, :all\nend\ndef take\n  raise IOError, 'closed'\nend\n";
    finds("a.rb", code, &["IOError: closed"]);
}

#[test]
fn a_statement_that_an_error_quotes_is_not_its_message() {
    let code = "function query(sql) { throw new QueryError(sql); }
        function undo() { query('ROLLBACK TO SAVEPOINT before_the_change'); }";
    finds("a.js", code, &[]);
}

#[test]
fn a_helper_s_words_go_around_a_message_only_if_they_surely_do() {
    let code = "function stop(error) {
            if (DEV) { const text = TEXTS[error] ?? error; throw new Error(`[pool] ${text.full}${expand(text, 1)}`); }
            throw new Error(`minified error number ${error}`);
        }
        function take() { stop('the pool has no free slot'); }";
    let messages = scanned(&[("a.js", code)]).field("errorMessage");
    assert!(messages.contains(&"the pool has no free slot".to_owned()), "{messages:?}");

    let code =
        "function checkReason(reason) { throw new Error(`the reason is too long: ${byteLength(reason)}`); }
        function close() { checkReason('the peer went away'); }";
    finds("a.js", code, &["Error: the reason is too long: ${byteLength(reason)}"]);

    let elsewhere = "def fail(message):\n    raise JobError('job stopped: ' + message)\n";
    let user = "class Port(Param):\n    def convert(self):\n        self.fail('expected a number')\n";
    let messages = scanned(&[("jobs/run.py", elsewhere), ("cli/port.py", user)]).field("errorMessage");
    assert_eq!(messages, ["expected a number", "job stopped: {message}"]);
}

#[test]
fn scripts_benchmarks_and_helpers_of_tests_are_skipped_and_shipped_programs_are_not() {
    let c = |name: &str| format!("void f() {{ perror(\"cannot open the {name}\"); }}");
    let go = "package pool\nfunc Start(t *testing.T) { panic(\"no test pool\") }";
    let project = scanned(&[
        ("tools/bump.py", "raise ValueError('no version')"),
        ("tools/convert.c", &c("image")),
        ("perf/latency.c", &c("socket")),
        ("external/zip/zip.c", &c("archive")),
        ("src/pool-bench.c", &c("timer")),
        ("src/tools/lint.py", "raise ValueError('no rule')"),
        ("pool/server.go", go),
        ("pooltest/clock.go", "package pooltest\nfunc f() { panic(\"no clock\") }"),
        ("latest/check.go", "package latest\nfunc f() { panic(\"no release\") }"),
        ("make.go", "//go:build ignore\n\npackage main\nfunc f() { panic(\"no compiler\") }"),
        ("src/Pool.Tests.Unit/Clock.cs", "class C { void F() { throw new Exception(\"no time\"); } }"),
        ("doctests/query.py", "raise ValueError('no index')"),
        ("sample/echo.c", &c("port")),
        ("src/pool_checks.cpp", &format!("#include <gtest/gtest.h>\n{}", c("pool"))),
        (
            "src/PoolTest.php",
            "<?php\nclass PoolTest extends TestCase { function f() { die('no test pool'); } }",
        ),
        ("tools/build/release.c", &c("tag")),
    ]);
    assert_eq!(project.source_files(), ["latest/check.go", "src/tools/lint.py", "tools/convert.c"]);
}

#[test]
fn a_buffer_that_is_overwritten_or_left_behind_gives_no_further_message() {
    let code = r#"int open_pool(char **cause) {
        if (connect() < 0) {
            xasprintf(cause, "failed to connect: %s", reason());
            goto done;
        }
        if (full()) {
            xasprintf(cause, "too many slots");
            return -1;
        }
        if (lock() < 0) {
            xasprintf(cause, "failed to lock");
            goto done;
        }
    done:
        return -1;
    }"#;
    let project = scanned(&[("a.c", code)]);
    assert_eq!(project.field("errorMessage"), ["failed to connect: %s", "too many slots", "failed to lock"]);
    assert_eq!(project.field("lineNumber"), ["3", "7", "11"]);

    let code = "function take(slot) {\n let text = 'the slot is taken';\n if (slot.old) { text = 'a new one is made'; return text; }\n throw new Error(text); }";
    finds("a.js", code, &["Error: the slot is taken"]);
}

#[test]
fn a_value_that_a_helper_quotes_or_only_carries_is_no_message() {
    let code = "function add(format) { if (open) throw new Error(`dangling sign in '${format}'`); }
        function write() { add('return the new value'); }";
    finds("a.js", code, &["Error: dangling sign in '${format}'"]);
    let code = "function throwWith(reason, timing) { note(timing); throw reason; }
        function run(signal) { throwWith(signal.reason, 'before the query runs'); }";
    finds("a.js", code, &[]);
    let code = "function check(raw) { const header = cast(raw, 'protected header'); throw new EarlyError(header, 'the token is early'); }";
    finds("a.js", code, &["EarlyError: the token is early"]);
}

#[test]
fn a_list_of_titles_gives_no_errors_and_a_console_s_tag_is_no_part_of_one() {
    let code = r#"const char *client_errors[] = {"Method Not Allowed", "Precondition Failed", "Request Too Large"};"#;
    finds("a.c", code, &[]);
    let code =
        "<?php function run($io) { $io->writeError('<error>The lock file is too old.</error>'); return 1; }";
    finds("a.php", code, &["The lock file is too old."]);
    let code = "<?php throw new Exception('<error>Cannot run <info>pool add</info> on <path> with <fg=red>--force</>.</error>');";
    finds("a.php", code, &["Exception: Cannot run pool add on <path> with --force."]);
}

#[test]
fn a_class_that_translates_a_bundle_is_skipped() {
    let class = |text: &str| format!("class A {{ void f() {{ throw new IOException(\"{text}\"); }} }}");
    let project = scanned(&[
        ("Texts_de.java", &class("kein Platz")),
        ("resources/Texts_kab_DZ.java", &class("ulac amkan")),
        ("resources/Texts_en.java", &class("no room")),
        ("Cipher_aes.java", &class("no key")),
    ]);
    assert_eq!(project.field("errorMessage"), ["no key", "no room"]);
}

#[test]
fn two_texts_of_one_line_may_differ_only_in_an_operator() {
    let code = "function f(y) { throw new Error(y ? 'The size must be > 0' : 'The size must be < 0'); }";
    finds("a.js", code, &["Error: The size must be < 0", "Error: The size must be > 0"]);
}

#[test]
fn a_return_that_may_throw_does_not_hide_the_text_before_it() {
    let code = r#"def close(pool):
    msg = "The pool is closed for good"
    try:
        msg = "The pool could not be drained"
        return drain(pool)
    except OSError:
        pass
    raise RuntimeError(msg)
"#;
    finds(
        "a.py",
        code,
        &["RuntimeError: The pool could not be drained", "RuntimeError: The pool is closed for good"],
    );
}

#[test]
fn a_statement_is_no_message_whatever_words_it_has_and_a_sentence_about_one_is() {
    let code = "function run(sql) { throw new QueryError(sql); }
        function a() { run('select error from jobs where not done'); }
        function b() { run('CREATE TABLE IF NOT EXISTS failed_jobs (error TEXT)'); }
        function c() { run('DELETE FROM a view is not supported'); }";
    finds("a.js", code, &["QueryError: DELETE FROM a view is not supported"]);
}

#[test]
fn the_description_of_a_setting_or_a_column_is_no_error() {
    let code = r#"class Columns {
        static final Option ON_ERROR = key("on_error").withDescription("Whether to fail on a bad row");
        static final Field ERROR = optional(1, "error", Types.StringType.get(), "Why the job failed");
        static final String ERROR_TEXT = "The job failed for good";
        void stop() { show(ERROR_TEXT); }
    }"#;
    finds("A.java", code, &["The job failed for good"]);
}

#[test]
fn a_logger_s_prefix_and_a_text_that_is_compared_are_no_errors() {
    let code = r#"void report(const char *text) { fprintf(stderr, "pool: error: "); exit(1); }
        int look(char *path) {
            if (strcmp(path, "not a file") == 0) { return -1; }
            if (same(path, "not a folder")) { return -1; }
            fprintf(stderr, "parse error: %s", path);
            return -1;
        }"#;
    finds("a.c", code, &["parse error: %s"]);
}

#[test]
fn a_version_and_a_choice_of_words_are_placeholders() {
    let code = "VERSION = '2.1.0'\ndef f(n):\n    raise OSError(f'pool {VERSION} lost {n} slot{\"\" if n == 1 else \"s\"}')\n";
    finds("a.py", code, &["OSError: pool {VERSION} lost {n} slot{}"]);
}

#[test]
fn a_test_that_only_shares_some_words_does_not_provoke_an_error() {
    let code = "def take():\n    raise OSError('The spare pool has been emptied by the night shift')\n";
    let other = "def test_bin(self):\n    self.assertTrue(empty(bin), bin + ' has been emptied')\n";
    assert_eq!(scanned(&[("a.py", code), ("tests/test_bin.py", other)]).field("provokedBy"), ["null"]);
}

#[test]
fn a_page_shortens_a_stored_choice_of_words() {
    let project = crate::harness::Project::new();
    let record = "+++\nrepo = 'acme/lib'\nslug = 'lost'\nerrorMessage = 'lost {n} slot{\"\" if n == 1 else \"s\"}'\n+++\n";
    project.write("records/lost.md", record);
    let page = project.build().read("site/acme/lib/lost/index.html");
    assert!(page.contains("lost <var>{n}</var> slot<var>{…}</var>"), "{page}");
    assert!(!page.split("<body").next().unwrap().contains(" else "), "{page}");
}

#[test]
fn a_list_of_what_the_code_looks_for_is_no_error() {
    let code = "FAILURE_PHRASES = ['cannot open', 'is not there']\nRETRYABLE_ERRORS = ('connection refused', 'broken pipe failure')\n\
        ERROR_TERMS = 'bad cannot denied failed fatal illegal invalid lost missing refused unknown wrong'\n\
        ERRORS = ['the pump is not there', 'cannot open the valve']\n";
    super::project::finds(&[("a.py", code)], &["a.py: cannot open the valve", "a.py: the pump is not there"]);
}

#[test]
fn a_function_that_only_tests_or_runs_its_argument_raises_no_message() {
    let c = "#define DEBUGASSERT(x) assert(x)\n\
        void note(const char *format) { DEBUGASSERT(!strchr(format, 10)); assert(format); show(format); }\n\
        void f() { note(\"the pump is running now\"); }\n";
    let python = "def run(statement):\n    raise DriverError(statement)\nrun('grant all rights to ann')\n";
    super::project::finds(&[("a.c", c), ("b.py", python)], &[]);
}

#[test]
fn a_heading_beside_a_message_and_a_name_for_success_are_no_errors() {
    let js =
        "send({ error: 'Bad Request', message: 'the path is not valid' })\nthrow new Error('ERROR_SUCCESS')";
    super::project::finds(&[("a.js", js)], &["a.js: the path is not valid"]);
}

#[test]
fn a_script_s_level_commands_and_other_branches_are_told_apart() {
    let code = r#"f() {
  log 'error' "The tank $name holds no water"
  log 'debug' "Failed to read the gauge"
  return 1
}
g() {
  echo -n "$line" || log_exception "echo -n \"$line\" to the tank"
  if [ -n "$debug" ]; then
    echo "Here is a shell to look around in" >&2
  else
    exit 1
  fi
}
"#;
    super::project::finds(&[("pump.sh", code)], &["pump.sh: The tank $name holds no water"]);
}

#[test]
fn what_only_goes_with_a_message_is_none() {
    let c = "int f() { return set_error(parser, \"while reading a key\", at, \"found a tab there\"); }";
    let python = "def f(status):\n    error_type = kinds.get(status, 'Invalid status code')\n";
    let files = [
        ("a.c", c),
        ("b.py", python),
        ("c.js", "e.rune_invalid_arguments(node, 'exactly one argument')"),
        ("pump/tool/serve.dart", "void main() { throw 'the browser did not start'; }"),
    ];
    super::project::finds(&files, &["a.c: found a tab there"]);
}

#[test]
fn a_failure_that_is_printed_in_several_lines_is_one_error() {
    let code = "if [ -d tank ]; then\n  echo 'The tank already exists' >&2\n  echo 'An old one must not be used' >&2\n  \
        echo 'Remove it and try again' >&2\n  exit 1\nfi\n";
    let rust = "fn f() -> Result<()> { Err(PumpError::invalid_type(found, &\"tuple variant\")) }";
    super::project::finds(&[("a.sh", code), ("b.rs", rust)], &["a.sh: The tank already exists"]);
}

#[test]
fn what_a_helper_sends_or_asks_is_no_error() {
    let code = r#"int send_line(int fd, const char *fmt) {
            if (write(fd, fmt) < 0) { return -1; }
            return 0;
        }
        void greet(int fd) { send_line(fd, "Server: the pool of slots\r\n"); CHECK(begin(fd, "the first query")); }"#;
    finds("a.c", code, &[]);
    let code = "function promptText(message) { if (!terminal) throw new NoTerminal(message); }
        function start() {
            promptText('Enter the name of the pool');
            inquire({ message: 'No slot is free. Wait for one?', default: false });
            report({ message: 'No slot is free' });
        }";
    finds("a.js", code, &["No slot is free"]);
}

#[test]
fn a_helper_s_template_goes_around_its_message_and_a_quoted_value_is_none() {
    let code = r#"package a
func dieIf(err error, msg string) { log.Fatalf("pool: %s: %s", msg, err) }
func failIf(err error, tool string) { log.Fatalf("cannot run \"%s\"", tool) }
func run() {
    dieIf(err, "open the store")
    failIf(err, "keytool -list")
}"#;
    let messages = scanned(&[("a.go", code)]).field("errorMessage");
    assert!(messages.contains(&"pool: open the store: %s".to_owned()), "{messages:?}");
    assert!(!messages.iter().any(|message| message.contains("keytool")), "{messages:?}");
    let code = "function close(reason) { if (!open) fatal('bad state: %s', reason); }
        function idle() { close('the peer is not there'); }";
    assert!(scanned(&[("a.js", code)]).field("errorMessage").contains(&"the peer is not there".to_owned()));
    let script = "die() { printf 'pool: %s\\n' \"$1\" >&2; exit 1; }\ndie 'no slot is free'\n";
    finds("pool.sh", script, &["pool: no slot is free"]);
}

#[test]
fn a_text_that_only_frames_its_values_is_no_error() {
    let code = r#"class PoolError(Exception):
    def __str__(self):
        return f"PoolError: {self.text}"
class SlotError(Exception):
    def __str__(self):
        return "code=%r, text=%r" % (self.code, self.text)
def take(size, text, place):
    raise ValueError(f"{text} at {place}")
    raise ValueError("Option '")
    raise ValueError("size")
    raise ValueError("closed")
"#;
    finds("a.py", code, &["ValueError: closed"]);
    let code = r#"fn f() { Err(Error::Parse("the header", e)); Err(Error::Parse("bad header", e)); }"#;
    finds("a.rs", code, &["Error::Parse: bad header"]);
}

#[test]
fn advice_after_a_failure_is_no_error_and_a_warning_says_that_it_is_one() {
    let code = "function stop(code) {
            if (code === 2) {
                log.error('the process failed');
                log.error('');
                log.error('add this to your command');
            }
            showError('Try --help to see the options');
            process.stderr.write('WARNING: cannot keep a log');
        }";
    let project = scanned(&[("a.js", code)]);
    assert_eq!(project.field("errorMessage"), ["the process failed", "WARNING: cannot keep a log"]);
    assert_eq!(project.field("severity"), ["null", "warning"]);
}

#[test]
fn the_names_of_statuses_and_news_of_success_are_no_errors() {
    let code = r#"enum Status { MOVED(301, "Moved Permanently"), GONE(404, "Not Found"), FULL(507, "No slot is free"); }
        class Pool {
            static final String FRESH_MESSAGE = "You are already up-to-date.";
            static final String USE_FORMAT = "%d used out of %d";
            void take() { throw new PoolException(Status.FULL); }
        }"#;
    assert_eq!(scanned(&[("Pool.java", code)]).field("errorMessage"), ["No slot is free"]);
}

#[test]
fn a_translation_into_a_rare_language_is_skipped() {
    let texts = |text: &str| format!("<?php\n$LANG['pool_error'] = '{text}';\n");
    let files = [
        ("language/pool.lang-mg.php", &*texts("Feno ny dobo")),
        ("view.phtml", "<?php\nthrow new Exception('no slot is free');\n"),
    ];
    assert_eq!(scanned(&files).field("errorMessage"), ["no slot is free"]);
}

#[test]
fn what_is_only_printed_for_debugging_is_no_error() {
    let code = r#"macro_rules! jar_err { ($($text:tt)+) => { tracing::debug!("jar: {}", format_args!($($text)+)) }; }
        fn open() { jar_err!("the lid is not there"); panic!("the jar is broken"); }"#;
    finds("a.rs", code, &["the jar is broken"]);
    let code = r#"#define LOG(...) do {} while (0)
        void jar_error(int level, const char *message) { fprintf(stderr, message); exit(1); }
        int open(void) {
            JAR_DBG(jar_error(JAR_FATAL, "Reading the label"));
            jar_error(JAR_DEBUG, "The label is in Latin");
            jar_error(JAR_FATAL, "The label is torn");
            LOG("cannot turn the lid");
            return -1;
        }"#;
    finds("a.c", code, &["The label is torn"]);
}

#[test]
fn a_frame_a_name_and_a_usage_are_no_errors() {
    let code = r#"package jar
type Error struct{ text string }
func (e *Error) Error() string { return "jar: " + e.text }
func (l *logger) Errorf(format string) { log.Fatal("ERROR JAR " + format) }
func open() { log.Fatal("usage: jar FILE"); panic("turnLid"); panic("NotFound") }"#;
    finds("a.go", code, &["NotFound"]);
}

#[test]
fn a_description_that_display_does_not_print_is_no_error() {
    let described = r#"impl Error for JarError { fn description(&self) -> &str {
        match self { Self::Stuck(_) => "stuck lid", Self::Torn => "the label is torn" } } }"#;
    finds("a.rs", described, &["JarError: stuck lid", "JarError: the label is torn"]);
    let shown = r#"impl Display for JarError { fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "cannot open the jar") } }"#;
    finds("a.rs", &[described, shown].join("\n"), &["JarError: cannot open the jar"]);
    let shown = shown.replace("write!", "self.description().fmt(f)?; write!");
    assert_eq!(scanned(&[("a.rs", &[described, &shown].join("\n"))]).field("errorMessage").len(), 3);
}

#[test]
fn the_descriptions_of_values_are_no_errors() {
    let code = r#"class Jar { String getLidDescription() { return lid == 0 ? "No lid" : "Screw top"; } }"#;
    finds("Jar.java", code, &[]);
}

#[test]
fn help_and_progress_on_the_error_stream_are_no_errors() {
    let code = r#"int main() {
        if (help) { fprintf(stderr, "jar: seals jars\nusage: jar [options]\n  -f    do not ask\n"); exit(1); }
        jar_log("%s", "Waiting for the next jar");
        if (!next()) return 1;
        if (bad) { fprintf(stderr, "unknown option\nusage: jar [options]\n"); exit(1); } }"#;
    finds("a.c", code, &["unknown option\nusage: jar [options]\n"]);
    finds(
        "a.php",
        "<?php fwrite(STDERR, 'Sealing all the jars'); fwrite(STDERR, 'Cannot seal it');",
        &["Cannot seal it"],
    );
    finds(
        "a.rb",
        "warn('the lid looks fine') if $DEBUG\nwarn('the lid looks loose') if old",
        &["the lid looks loose"],
    );
}

#[test]
fn a_message_that_only_an_annotation_reads_is_no_error() {
    let code = r#"class Jar {
        const string TrimMessage = "Sealing is not compatible with trimming.";
        const string StuckMessage = "The lid cannot be turned.";
        [RequiresUnreferencedCode(TrimMessage)]
        void Seal() { Show(StuckMessage); } }"#;
    finds("a.cs", code, &["The lid cannot be turned."]);
}

#[test]
fn a_macro_that_stands_for_nothing_reports_nothing() {
    let code = r#"#ifdef DEBUG
        #define JAR_ERR(...) fprintf(stderr, __VA_ARGS__)
        #else
        #define JAR_ERR(...)
        #endif
        #define JAR_FAIL(text) report(text)
        int open(void) {
            JAR_ERR("cannot turn the lid");
            JAR_LOG(debug, "cannot read the label");
            JAR_FAIL("the jar is broken");
            return -1;
        }"#;
    finds("a.c", code, &["the jar is broken"]);
}

#[test]
fn a_stand_in_for_a_reason_and_the_names_of_statuses_are_no_errors() {
    let code = r#"<?php class Response {
        const PHRASES = [200 => 'OK', 404 => 'Not Found', 416 => 'Requested range not satisfiable'];
        function open($status) {
            $this->reason = self::PHRASES[$status];
            $errorMessage = 'Unknown error';
        } }"#;
    finds("a.php", code, &[]);
}

#[test]
fn a_row_that_no_code_reads_is_no_error_where_the_others_are_read_by_name() {
    let table =
        "const errors = { STUCK: 'The lid is stuck', TORN: 'The label is torn', EMPTY: 'The jar is empty',
        OLD: 'The seal is too old' };\n";
    let by_name = "function f() { throw new Error(a ? errors.STUCK : b ? errors.TORN : errors.EMPTY); }";
    let rows = |code: &str| scanned(&[("a.js", &format!("{table}{code}"))]).field("errorMessage").len();
    assert_eq!((rows(by_name), rows("module.exports = errors;")), (3, 4));

    let bundle =
        "error.stuck=Cannot turn the lid\nerror.torn=Cannot read the label\nerror.old=Cannot keep the seal\n";
    let rows = |more: &str| {
        let code = format!(
            r#"class A {{ void f() {{ throw new Fault(Texts.get("error.stuck")); }}
                void g() {{ throw new Fault(Texts.get("error.torn")); }} {more} }}"#
        );
        scanned(&[("A.java", &code), ("messages.properties", bundle)]).field("errorMessage").len()
    };
    assert_eq!((rows(""), rows(r#"String of(String key) { return Texts.get("error." + key); }"#)), (2, 3));
}

#[test]
fn the_name_of_an_error_s_class_is_no_message() {
    finds(
        "a.js",
        "class JarError extends Error { constructor(text) { super(text); this.name = 'Jar Error'; } }",
        &[],
    );
}
