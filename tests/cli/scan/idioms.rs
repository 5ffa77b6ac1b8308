//! What a scan reads out of each language.

mod c;
mod cpp;
mod csharp;
mod kotlin;
mod php;
mod ruby;

use crate::harness::Project;

/// Asserts that `code` gives just the records `expected`, each as `Class: message` or as `message`.
#[track_caller]
pub fn finds(file: &str, code: &str, expected: &[&str]) {
    let project = Project::new();
    project.write(&format!("lib/{file}"), code);
    assert_eq!(project.run(&["scan", "lib", "--repo", "acme/lib"]).exits(0).stderr, "");
    let found = project.field("errorClass").into_iter().zip(project.field("errorMessage"));
    let found =
        found.map(|(class, message)| if class == "null" { message } else { format!("{class}: {message}") });
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

/// Asserts that `code` gives just the records `expected`, each as its code and its message.
#[track_caller]
fn finds_with_codes(file: &str, code: &str, expected: &[(&str, &str)]) {
    let project = Project::new();
    project.write(&format!("lib/{file}"), code);
    assert_eq!(project.run(&["scan", "lib", "--repo", "acme/lib"]).exits(0).stderr, "");
    let (codes, messages) = (project.field("errorCode"), project.field("errorMessage"));
    let found = codes.iter().zip(&messages).map(|(code, message)| (code.as_str(), message.as_str()));
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn java() {
    let code = r#"class Pool {
        void take(String name, String message) {
            throw new IllegalStateException(
                "the pool kept losing its claim; retried the maximum "
                    + "number of times");
            throw new LockException(e, "Failed to renew lock: %d", lockId);
            throw new IllegalStateException(
                    String.format(
                            "slot[%s] is closed, phase: [%s]", id, phase.get()));
            throw new java.io.IOException("No slot " + (index + 1) + base + " in \"" + name + '"', cause);
            throw new Failure(String.format(Locale.ROOT, "took %.2f s", time));
            throw new Failure("caf\u00e9\t\ud83d\ude00 %s".formatted(x));
            throw new Failure("""
                first line
                  second \
                line\s""");
            throw new ApiException("E_FULL", "The pool is full");
            throw Errors.invalid("no such option");
            slot.orElseThrow(() -> new NoSuchElementException("no free slot"));
            checkArgument(size > 0, "size must be positive: %s", size);
            throw new Failure(CLOSED);
            throw new Failure(hard ? "killed at once" : "stopped in time");

            // throw new Failure("in a comment");
            String sample = "throw new Failure(\"in a string\")";
            throw new Failure(message);
            throw new Failure(name + ": " + e.getMessage());
            throw new Failure(bundle.getString("pool.closed"));
            throw new MissingResourceException(message, type, "key");
            requireNonNull(name, "name");
        }
        static final String CLOSED = "the pool is closed";
    }"#;
    finds(
        "Pool.java",
        code,
        &[
            "IllegalStateException: the pool kept losing its claim; retried the maximum number of times",
            "LockException: Failed to renew lock: %d",
            "IllegalStateException: slot[%s] is closed, phase: [%s]",
            "IOException: No slot {}{base} in \"{name}\"",
            "Failure: took %.2f s",
            "Failure: café\t😀 %s",
            "Failure: first line\n  second line ",
            "ApiException: The pool is full",
            "no such option",
            "NoSuchElementException: no free slot",
            "IllegalArgumentException: size must be positive: %s",
            "Failure: the pool is closed",
            "Failure: killed at once",
            "Failure: stopped in time",
        ],
    );
}

#[test]
fn python() {
    let code = r#"
def take(name, text):
    """Example: raise ValueError("in a docstring")"""
    raise ValueError("split over "  # a comment
                     'two lines')
    raise errors.PoolError(f"no slot {name!r} in {self.pools[0]} " f"after {n:.1f} s") from None
    raise TypeError("expected %s, got %r" % (a, b))
    raise KeyError("unknown key {0}".format(key))
    raise OSError(2, "cannot open " + str(path))
    raise ValueError(r"must match \d+\n" "\x41\u00e9\d")
    raise HTTPException(status_code=404, detail="Missing")
    raise ValidationError(_("Enter a %(kind)s.") % {"kind": kind}, code="invalid")
    raise UsageError(ngettext("one slot is busy", "some {n} slots are busy", n).format(n=n))
    module.fail_json(changed=False, msg="could not log in")
    assert size > 0, "size must be positive"
    msg = f"bad size {size}"
    if strict:
        msg += " in strict mode"
    raise ValueError(msg)
    raise ValueError(f"one of {a if a else {1: 2}[1] or b,} is wrong")

    # raise ValueError("in a comment")
    raise ValueError(text)
    raise ValueError(f"{name}: {text}")
    raise ValidationError(self.messages["size"], code="invalid")

def other(msg):
    raise ValueError(msg)

def arms(what):
    if a:
        what = "only in the other arm"
    else:
        raise ValueError(what)

def branches():
    if a:
        why = "the first reason"
    elif b:
        why = compute()
    else:
        why = "the last reason"
    raise ValueError(why)
"#;
    finds(
        "pool.py",
        code,
        &[
            "ValueError: split over two lines",
            "PoolError: no slot {name!r} in {self.pools[0]} after {n:.1f} s",
            "TypeError: expected %s, got %r",
            "KeyError: unknown key {0}",
            "OSError: cannot open {str(path)}",
            r"ValueError: must match \d+\nAé\d",
            "HTTPException: Missing",
            "ValidationError: Enter a %(kind)s.",
            "UsageError: one slot is busy",
            "UsageError: some {n} slots are busy",
            "could not log in",
            "AssertionError: size must be positive",
            "ValueError: bad size {size}{}",
            "ValueError: one of {} is wrong",
            "ValueError: the first reason",
            "ValueError: the last reason",
        ],
    );
}

#[test]
fn go() {
    let code = r#"package pool

var ErrClosed = errors.New("pool: closed")

func (e *SlotError) Error() string { return "no slot " + e.name }

func (s Slot) String() string { return "not an error" }

func take() error {
    return fmt.Errorf("open %q: "+
        "%w", name, err)
    return errors.New(`a raw \n string`)
    return errors.Wrapf(err, "read slot %d", n)
    return status.Error(codes.NotFound, "no such pool")
    return &ParseError{Line: 3, Msg: "unexpected end"}
    panic(fmt.Sprintf("negative size %d", n))
    panic("unreachable")

    // return errors.New("in a comment")
    log.Errorf("only logged")
    return fmt.Errorf("%s: %w", op, err)
    panic(err)
}
"#;
    finds(
        "pool.go",
        code,
        &[
            "ErrClosed: pool: closed",
            "SlotError: no slot {e.name}",
            "open %q: %w",
            r"a raw \n string",
            "read slot %d",
            "no such pool",
            "ParseError: unexpected end",
            "negative size %d",
            "unreachable",
        ],
    );
}

#[test]
fn rust() {
    let code = r##"
#[derive(thiserror::Error)]
enum PoolError {
    /// Never `#[error("in a doc comment")]`.
    #[error("no slot {name:?} in {0}")]
    NoSlot,
    #[error(transparent)]
    Io(io::Error),
    #[error("{0}")]
    Other(String),
}

#[error("the pool is closed")]
#[non_exhaustive]
struct Closed;

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "size {} is too large", self.0)?;
        write!(f, " for this pool")
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "not an error") }
}

fn take() {
    panic!("split over \
            two lines: {}", n);
    anyhow::bail!(r#"a "raw" \n string"#);
    ensure!(name == "some name", "wrong name \u{e9}");
    slots.pop()
        .expect("a slot is free");
    read(path).with_context(|| format!("cannot read {path}"))?;
    return Err(io::Error::new(ErrorKind::Other, "short read"));
    return Err(Error::Parse("unexpected end".into()));
    println!("{}", name.expect("inside a macro"));
    // panic!("in a comment");
    panic!("{}", why);
}

#[cfg(test)]
#[allow(unused)]
mod tests {
    fn helper() { panic!("in a test module"); }
}

#[tokio::test]
async fn works() { panic!("in a test"); }

#[cfg(not(test))]
fn real() { unreachable!("after the tests"); }
"##;
    finds(
        "pool.rs",
        code,
        &[
            "PoolError: no slot {name:?} in {0}",
            "Closed: the pool is closed",
            "SizeError: size {self.0} is too large",
            "split over two lines: {n}",
            r#"a "raw" \n string"#,
            "wrong name é",
            "a slot is free",
            "cannot read {path}",
            "io::Error: short read",
            "Error::Parse: unexpected end",
            "inside a macro",
            "after the tests",
        ],
    );
}

#[test]
fn javascript_and_typescript() {
    let code = r#"
class SlotError extends Error {
  constructor(name) { super(`no slot ${name}`); }
}
function take() {
  throw new TypeError(`expected ${kinds.join(", ")}, got ${typeof x}`);
  throw new errors.PoolError('it\'s ' + state + " now");
  throw new HttpError(404, "Not found");
  throw new ApiError({ code: "FULL", message: "The pool is full" });
  throw Error(util.format("bad size %d", n));
  throw "a bare string";
  reject(new Error("timed out"));
  /* throw new Error("in a comment"); */
  throw new Error(`${a}: ${b}`);
  throw error;
}
const text = "not the parameter";
function fail(text) { throw new Error(text); }
"#;
    let expected = [
        "SlotError: no slot ${name}",
        r#"TypeError: expected ${kinds.join(", ")}, got ${typeof x}"#,
        "PoolError: it's {state} now",
        "HttpError: Not found",
        "ApiError: The pool is full",
        "Error: bad size %d",
        "a bare string",
        "Error: timed out",
    ];
    finds("pool.mjs", code, &expected);
    finds("pool.ts", &format!("{code}const size = <T,>(n: T): number => <number>n;"), &expected);
    finds("pool.tsx", &format!("{code}const view = (n: number) => <b>{{n}}</b>;"), &expected);
}

#[test]
fn typescript_constants_classes_and_helpers_are_read() {
    let code = r#"
const CLOSED = "the pool is closed" as const;
abstract class PoolError extends Error { constructor() { super("the pool failed"); } }
function take(message: string) {
  throw new Error(CLOSED!);
  throw new Error(["first line", name, "last line"].join("\n"));
  throw new Error(chalk.red.bold(`no slot ${name}`.trim()));
  throw new ApiError({ code: "FULL", "message": "the pool is full" });
  throw new ApiError({ code: "FULL", message });
  throw { name: "Abort", message: "taking was aborted" };
  next(createError(404, "no such pool"));
  done(TypeError("not a slot"));
  die("size must be positive");
  assert.ok(size, "size is missing");
  return Promise.reject("timed out");
  logError("only logged");
}
function give() {
  const message = "the slot is foreign";
  throw new ApiError({ code: "FOREIGN", message });
}
"#;
    let expected = [
        "PoolError: the pool failed",
        "Error: the pool is closed",
        "Error: first line\n{name}\nlast line",
        "Error: no slot ${name}",
        "ApiError: the pool is full",
        "taking was aborted",
        "no such pool",
        "TypeError: not a slot",
        "size must be positive",
        "size is missing",
        "timed out",
        "ApiError: the slot is foreign",
    ];
    finds("pool.ts", code, &expected);
}

#[test]
fn a_library_s_own_error_classes_and_helpers_are_read() {
    let java = r#"class SlotException extends RuntimeException {
        SlotException(String name) { super("no slot " + name); }
        void take() {
            throw new BadArgs("too many slots").showUsage(true);
            ValidationException.check(size > 0, "bad size %s", size);
        }
    }
    class Slot extends Base { Slot() { super("not an error"); } }"#;
    finds(
        "A.java",
        java,
        &["SlotException: no slot {name}", "BadArgs: too many slots", "ValidationException: bad size %s"],
    );

    let python = r#"
class SlotError(KeyError):
    def __init__(self, name):
        super().__init__(f"no slot {name}")
class Slot(Base):
    def __init__(self):
        super().__init__("not an error")
raise Refusal(" ".join(["the pool", "is closed"])).with_traceback(trace)
sys.exit("cannot go on")
"#;
    finds("a.py", python, &["SlotError: no slot {name}", "Refusal: the pool is closed", "cannot go on"]);

    let go = r#"package a
func take() error {
    log.Fatalf("cannot listen on %s", port)
    log.Errorf("only logged")
    return p.errorf("unexpected %q", token)
    return FormatError("bad header")
}"#;
    finds("a.go", go, &["cannot listen on %s", "unexpected %q", "bad header"]);

    let rust = r#"fn take() {
        assert_eq!(name, "some name", "the names differ");
        error!("only logged");
        return Err(parse_err!("unexpected {}", token));
    }"#;
    finds("a.rs", rust, &["the names differ", "unexpected {token}"]);
}

#[test]
fn deep_nesting_and_long_chains_are_read() {
    let (open, close) = ("(".repeat(5000), ")".repeat(5000));
    let code = format!("f({open}1{close});\nthrow new Error('long '{} + ' chain');", " + x".repeat(5000));
    let code = code.replace("((((((((", "((((((((\n").replace("+ x + x", "+ x\n + x");
    finds("deep.js", &code, &["Error: long {} chain"]);
}

#[test]
fn variables_that_name_each_other_end() {
    finds(
        "loop.js",
        "const a = b, b = a;\nthrow new Error(a);\nthrow new Error('the end');",
        &["Error: the end"],
    );
}
