//! What a scan reads out of C#.

use super::finds;
use crate::harness::Project;

#[test]
fn strings_helpers_and_classes() {
    let code = r#"class Pool {
    const string Closed = "The pool is closed.";
    void Take(string name, int size) {
        throw new PoolException($"No slot {name} among {size,3} in {nameof(Pool)}.");
        throw new PoolException(@"C:\slots has no ""index"".");
        throw new PoolException("""
            The lease
              ran out.
            """);
        throw new PoolException(string.Format(CultureInfo.InvariantCulture, "{0} is taken.", name));
        throw new PoolException("{0} is stale.".FormatWith(name));
        var slot = Find(name) ?? throw new InvalidOperationException(Closed);
        throw new ArgumentOutOfRangeException(nameof(size), size, "A pool needs slots.");
        Stop("The reaper has gone.");

        throw new ArgumentNullException("name");
        throw new ArgumentException(nameof(name));
        Debug.Assert(size > 0, "size must be positive");
    }
    static void Stop(string message) => throw new TimeoutException(message);
}
class FullException(int size) : Exception($"All {size} slots are taken.");
class StaleException : Exception {
    public override string Message => "The slot is stale.";
}"#;
    let expected = [
        "PoolException: No slot {name} among {size,3} in Pool.",
        r#"PoolException: C:\slots has no "index"."#,
        "PoolException: The lease\n  ran out.",
        "PoolException: {0} is taken.",
        "PoolException: {0} is stale.",
        "InvalidOperationException: The pool is closed.",
        "ArgumentOutOfRangeException: A pool needs slots.",
        "TimeoutException: The reaper has gone.",
        "FullException: All {size} slots are taken.",
        "StaleException: The slot is stale.",
    ];
    finds("Pool.cs", code, &expected);
}

#[test]
fn resources_are_reached_as_properties_and_as_methods() {
    let project = Project::new();
    let resources = r#"<root>
  <data name="Closed"><value>The pool is closed.</value></data>
  <data name="NoSlot"><value>There is no slot {0}.</value></data>
  <data name="Greeting"><value>Welcome to the pool.</value></data>
</root>"#;
    project.write("lib/Texts.resx", resources);
    let code = "class Pool { void Take(int n) {
        throw new PoolException(Texts.Closed);
        throw new PoolException(Texts.NoSlot(n));
    } }";
    project.write("lib/Pool.cs", code);
    project.write("lib/Pool.Tests/Cases.cs", r#"class A { void B() { throw new Exception("in a test"); } }"#);
    project.run(&["scan", "lib", "--repo", "acme/lib"]).exits(0);
    assert_eq!(project.field("errorMessage"), ["The pool is closed.", "There is no slot {0}."]);
    assert_eq!(project.field("lineNumber"), ["2", "3"]);
}
