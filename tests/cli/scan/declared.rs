//! An error that is declared in one place leads with a place that raises it.

use super::project::scanned;

/// Asserts that `files` give just the records `expected`, each as `file:line [code] message | function | condition`.
#[track_caller]
fn leads(files: &[(&str, &str)], expected: &[&str]) {
    let line = |record: serde_json::Value| {
        let code = record["errorCode"].as_str().map(|code| format!("[{code}] ")).unwrap_or_default();
        let [file, message, function, condition] = ["filePath", "errorMessage", "function", "condition"]
            .map(|key| record[key].as_str().unwrap_or("-"));
        format!("{file}:{} {code}{message} | {function} | {condition}", record["lineNumber"])
    };
    assert_eq!(scanned(files).front_matters().into_iter().map(line).collect::<Vec<_>>(), expected);
}

#[test]
fn a_class_from_a_factory_has_its_throw_site_and_status_and_takes_only_values() {
    let errors = "const all = {
          ERR_BUSY: makeError('ERR_BUSY', 'The pool is busy', 503),
          ERR_SLOT: makeError('ERR_SLOT', 'No slot %s in %s', 404),
          ERR_SPARE: makeError('ERR_SPARE', 'The spare pool is gone')
        }
        module.exports = all";
    let pool = "const { ERR_BUSY, ERR_SLOT } = require('./errors')
        function take(name, done) {
          if (busy) done(new ERR_BUSY())
          if (!name) throw new ERR_SLOT(name, 'reserve')
        }";
    let files = [("errors.js", errors), ("pool.js", pool)];
    let expected = [
        "errors.js:4 [ERR_SPARE] The spare pool is gone | - | -",
        "pool.js:3 [ERR_BUSY] The pool is busy | take | busy",
        "pool.js:4 [ERR_SLOT] No slot %s in %s | take | !name",
    ];
    leads(&files, &expected);
    let project = scanned(&files);
    assert_eq!(project.field("httpStatus"), ["null", "503", "404"]);
    assert_eq!(project.field("locations")[1], r#"[{"filePath":"errors.js","lineNumber":2}]"#);
}

#[test]
fn a_variant_is_raised_where_it_is_made_and_not_where_it_is_tested_or_another_s() {
    let code = r#"#[derive(Debug, Error)]
pub enum Error {
    #[error("slot {name} is taken")]
    Taken { name: String },
    #[error("the pool is closed")]
    Closed,
    #[error("the pool is dry")]
    Dry,
}
fn take(name: String) -> Result<()> {
    if has(&name) {
        return Err(Error::Taken { name });
    }
    slots().ok_or(Error::Closed)
}
fn other(result: Result<()>) -> Result<()> {
    let is_dry = matches!(result, Err(Error::Dry));
    Err(well::Error::Dry)
}"#;
    let expected = [
        "pool.rs:7 the pool is dry | - | -",
        "pool.rs:12 slot {name} is taken | pool::take | has(&name)",
        "pool.rs:14 the pool is closed | pool::take | slots().is_none()",
    ];
    leads(&[("pool.rs", code)], &expected);
}

#[test]
fn a_template_that_is_always_given_a_text_leads_with_such_a_place() {
    let code = r#"enum Error { #[error("bad name: {reason}")] Name { reason: String } }
        fn check(name: &str) -> Result<()> {
            Err(Error::Name { reason: "it is too long".into() })
        }"#;
    leads(
        &[("a.rs", code)],
        &["a.rs:3 bad name: {reason} | a::check | -", "a.rs:3 it is too long | a::check | -"],
    );
}

#[test]
fn an_arm_gives_its_variant_a_text_and_the_enum_its_code() {
    let code = r#"#[strum(serialize_all = "snake_case")]
pub enum ErrorType { TooLong, Empty }
impl ErrorType {
    fn template(&self) -> &str {
        match self {
            Self::TooLong => "Names have ten letters",
            Self::Empty => "Name required",
        }
    }
}
fn check(name: &str) -> Result<()> {
    if name.len() > 10 { Err(ErrorType::TooLong) } else { Ok(()) }
}"#;
    let expected = [
        "name.rs:7 [empty] Name required | - | -",
        "name.rs:12 [too_long] Names have ten letters | name::check | name.len() > 10",
    ];
    leads(&[("name.rs", code)], &expected);
}

#[test]
fn a_sentinel_and_a_code_are_raised_where_they_are_returned() {
    let go = "package pool\nvar ErrShut = errors.New(\"pool is shut\")\nfunc Take() error {\nif shut {\nreturn ErrShut\n}\nreturn nil\n}";
    leads(&[("a.go", go)], &["a.go:5 pool is shut | pool.Take | shut"]);
    let c = "const char *pool_strerror(int n) { switch (n) { case POOL_DRY: return \"No water left\"; } }
        int take(int level) { if (level < 1) return POOL_DRY; return 0; }";
    leads(&[("a.c", c)], &["a.c:2 [POOL_DRY] No water left | take | level < 1"]);
    let c = "const char *pool_strerror(int n) { switch (n) {
          case POOL_DRY: return \"No water left\";
          case POOL_HOT: return \"The water boils\"; } }
        int take(int level) { if (level < 1) return POOL_DRY; return 0; }
        void tell(int n) { report_error(pool_strerror(n)); }";
    assert_eq!(scanned(&[("a.c", c)]).field("lineNumber"), ["3", "4"]);
}

#[test]
fn a_class_with_a_fixed_text_is_raised_only_where_that_text_is_shown() {
    let java = "class ShutException extends Exception {
          ShutException() { super(\"The pool is shut\"); }
          ShutException(String message) { super(message); }
        }
        class Pool {
          void take() { if (shut) throw new ShutException(); }
          void give(Reason why) { if (full) throw new ShutException(why.name()); }
        }";
    leads(&[("A.java", java)], &["A.java:6 The pool is shut | Pool.take | shut"]);
    assert_eq!(
        scanned(&[("A.java", java)]).field("locations"),
        [r#"[{"filePath":"A.java","lineNumber":2}]"#]
    );
    let python = "class Shut(Exception):\n    def __str__(self):\n        return 'The pool is shut'\n\
        def take():\n    if shut:\n        raise Shut\n";
    leads(&[("a.py", python)], &["a.py:6 The pool is shut | a.take | shut"]);
}

#[test]
fn the_most_used_function_leads_with_the_outer_test_where_the_inner_only_narrows_it() {
    let store = "function load(name) {
          if (!has(name)) {
            if (strict) throw new Error('No such shelf');
          }
        }
        function rename(name) { if (!has(name)) throw new Error('No such shelf'); }";
    let files = [("store.js", store), ("view.js", "load('a'); rename('a');"), ("edit.js", "load('b');")];
    leads(&files, &["store.js:3 No such shelf | load | !has(name) && strict"]);
}

#[test]
fn a_few_letters_are_a_code_and_a_plain_word_is_none() {
    let code = "raise PoolError('The pool is shut', code='pwsh')\nraise PoolError('The pool is dry', code='null')\n\
        raise HTTPException(status_code=409, detail='The slot is taken')\n";
    let project = scanned(&[("a.py", code)]);
    assert_eq!(project.field("errorCode"), ["pwsh", "null", "null"]);
    assert!(project.front_matters()[1].get("errorCode").is_none());
    assert_eq!(project.field("httpStatus"), ["null", "null", "409"]);
}

#[test]
fn a_swift_case_is_raised_where_it_is_thrown() {
    let code = r#"enum PoolError: Error {
    case closed, full(Int)
    var description: String {
        switch self {
        case .closed: return "The pool is closed"
        case let .full(size): return "The pool holds \(size) slots"
        }
    }
}
func take() throws {
    if isShut { throw PoolError.closed }
    if size > 9 { throw PoolError.full(size) }
}"#;
    let expected = [
        "Pool.swift:11 The pool is closed | take | isShut",
        r"Pool.swift:12 The pool holds \(size) slots | take | size > 9",
    ];
    leads(&[("Pool.swift", code)], &expected);
}

#[test]
fn what_a_helper_hands_to_a_declared_template_is_only_a_value() {
    let code = "const ERR_STARTED = makeError('ERR_STARTED', 'The pool has started. %s')
        function throwIfStarted(msg) { if (started) throw new ERR_STARTED(msg) }
        function grow() { throwIfStarted('Cannot call grow now') }";
    leads(&[("a.js", code)], &["a.js:2 [ERR_STARTED] The pool has started. %s | throwIfStarted | started"]);
}

#[test]
fn a_class_s_code_that_no_message_has_stands_for_itself() {
    let code = "class DriverError(Exception):\n    code = 'd7x1'\nclass ShutError(Exception):\n    code = 's4q2'\n\
        class FormError(Exception):\n    code = 'invalid'\nraise ShutError('the pool is shut')\n";
    leads(&[("a.py", code)], &["a.py:2 [d7x1] d7x1 | - | -", "a.py:7 [s4q2] the pool is shut | - | -"]);
}

#[test]
fn a_record_at_a_declaration_moves_to_the_first_place_that_raises_it() {
    let errors = "const ERR_BUSY = makeError('ERR_BUSY', 'The pool is busy', 503)\n";
    let project = crate::harness::Project::with_library(&[("errors.js", errors)]);
    project.scan();
    let record = "records/acme/lib/err-busy.md";
    project.write(record, project.read(record).replace("httpStatus = 503\n", ""));
    project.commit(&[("pool.js", "function take() {\n  if (busy) throw new ERR_BUSY()\n}\n")]);
    project.sync().prints("1 moved");
    let fields =
        ["filePath", "function", "condition", "httpStatus"].map(|name| project.field(name).remove(0));
    assert_eq!(fields, ["pool.js", "take", "busy", "503"]);
    project.sync().prints("1 unchanged");

    project.commit(&[("errors.js", &errors.replace("503", "429"))]);
    project.sync();
    assert_eq!(project.field("httpStatus"), ["429"]);
    project.write(record, project.read(record).replace("httpStatus = 429", "httpStatus = 423"));
    project.sync();
    assert_eq!(project.field("httpStatus"), ["423"]);
}

#[test]
fn a_table_of_texts_raises_nothing_and_an_assigned_code_does() {
    let code = "const char *pool_strerror(int code) {\n  switch (code) {\n  case POOL_FULL: return \"the pool is full\";\n  \
        case POOL_DRY: return \"the pool is dry\";\n  }\n}\nint take() {\n  if (size > 9)\n    result = POOL_FULL;\n  return result;\n}\n";
    let expected =
        ["a.c:4 [POOL_DRY] the pool is dry | - | -", "a.c:9 [POOL_FULL] the pool is full | take | size > 9"];
    leads(&[("a.c", code)], &expected);
}

#[test]
fn a_function_that_copies_out_the_text_of_a_code_raises_nothing() {
    let code = "static const char *get_socket_error(int err, char *buf) {\n  const char *p;\n  switch (err) {\n  \
        case 1: p = \"Socket is not connected\"; break;\n  }\n  snprintf(buf, 80, \"Unknown error %d\", err);\n  return p;\n}\n";
    let functions = scanned(&[("a.c", code)]).field("function");
    assert!(!functions.is_empty() && functions.iter().all(|function| function == "null"), "{functions:?}");
}

#[test]
fn a_variant_is_not_raised_where_it_is_compared_or_holds_another_value() {
    let code = r#"impl Display for PoolError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            PoolError::Full(size) => write!(f, "the pool is full"),
            PoolError::Server(Kind::Busy) => write!(f, "the server is busy"),
        }
    }
}
fn take(error: PoolError) -> Result<()> {
    if error == PoolError::Full(0) { wait(); }
    Err(PoolError::Server(kind))
}"#;
    leads(
        &[("pool.rs", code)],
        &["pool.rs:4 the pool is full | - | -", "pool.rs:5 the server is busy | - | -"],
    );
}

#[test]
fn a_class_s_template_is_the_message_of_its_code() {
    let code = "class PortError(Exception):\n    code = 'url.port'\n    msg_template = 'the port is above {limit}'\n";
    leads(&[("a.py", code)], &["a.py:3 [url.port] the port is above {limit} | - | -"]);
}

#[test]
fn a_constant_of_the_errors_own_class_is_its_code_where_the_parameter_says_so() {
    let code = "class PoolError extends Error { constructor(message, code, level) { super(message) } }
        function take() {
          if (busy) throw new PoolError('The pool is busy', PoolError.EBUSY)
          if (dry) throw new PoolError('The pool is dry', null, PoolError.FATAL)
        }";
    let expected = ["a.js:3 [EBUSY] The pool is busy | take | busy", "a.js:4 The pool is dry | take | dry"];
    leads(&[("a.js", code)], &expected);
}
