//! What a scan reads out of Ruby.

use super::finds;
use crate::harness::Project;

#[test]
fn raises_heredocs_and_classes() {
    let code = r#"class Full < StandardError
  def initialize(size)
    super("all #{size} slots are taken")
  end
end

class Stale < StandardError
  def message
    "the slot is stale"
  end
end

class Pool
  STATUS_CODES = { 200 => "OK", 404 => "Not Found" }.freeze
  CLOSED = 'the pool isn\'t open\n'.freeze

  def take(name)
    raise ArgumentError, "no slot #{name}" unless name
    raise Lease::Gone.new("the lease " \
                          "ran out")
    raise Timeout, <<~TEXT.strip
      waited for #{name}
        in vain
    TEXT
    raise CLOSED
    fail Timeout, %(slot "%s" is odd) % [name]
    raise Timeout, torn_message
    stop!("the reaper has gone")

    warn "cannot reuse #{name}"
    raise Full.new(3)
  end

  def torn_message
    "the table is torn"
  end

  def stop!(message)
    raise IOError, message
  end
end
"#;
    let expected = [
        "Stale: the slot is stale",
        "ArgumentError: no slot #{name}",
        "Gone: the lease ran out",
        "Timeout: waited for #{name}\n  in vain",
        r"the pool isn't open\n",
        "Timeout: slot \"%s\" is odd",
        "Timeout: the table is torn",
        "IOError: the reaper has gone",
        "cannot reuse #{name}",
        "Full: all #{size} slots are taken",
    ];
    finds("pool.rb", code, &expected);
}

#[test]
fn the_english_locale_is_a_bundle() {
    let project = Project::new();
    let locale = "en:
  days: [first day, last day]
  pool:
    closed: The pool is closed.
    title: Your pool
    errors:
      full:
        message: Cannot take more than %{size} slots.
        resolution: Do not take so many.
";
    project.write("lib/config/locales/en.yml", locale);
    project.write("lib/config/locales/de.yml", "de:\n  errors:\n    full: Error im Pool\n");
    project.write("lib/lib/pool.rb", "raise IOError, I18n.t('pool.closed')\n");
    project.write("lib/spec/pool_spec.rb", "raise 'in a test'\n");
    project.run(&["scan", "lib", "--repo", "acme/lib"]).exits(0);
    assert_eq!(
        project.field("errorMessage"),
        ["Cannot take more than %{size} slots.", "The pool is closed."]
    );
    assert_eq!(project.field("lineNumber"), ["8", "1"]);
}
