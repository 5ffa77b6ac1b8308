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
    let go = "package pooltest\nfunc Start(t *testing.T) { panic(\"no test pool\") }";
    let project = scanned(&[
        ("tools/bump.py", "raise ValueError('no version')"),
        ("tools/convert.c", &c("image")),
        ("perf/latency.c", &c("socket")),
        ("external/zip/zip.c", &c("archive")),
        ("src/pool-bench.c", &c("timer")),
        ("src/tools/lint.py", "raise ValueError('no rule')"),
        ("pooltest/server.go", go),
    ]);
    assert_eq!(project.source_files(), ["src/tools/lint.py", "tools/convert.c"]);
}
