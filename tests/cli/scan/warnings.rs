//! What users paste though nothing throws it: warnings, lines of a log, and texts behind a wrapper or a key.

use super::idioms::finds;
use super::project::scanned;

/// Asserts that `code` gives just the records `expected`, each as `severity: message` or as `message`.
#[track_caller]
fn reports(file: &str, code: &str, expected: &[&str]) {
    let project = scanned(&[(file, code)]);
    let found = project.field("severity").into_iter().zip(project.field("errorMessage"));
    let found = found.map(|(level, text)| if level == "null" { text } else { format!("{level}: {text}") });
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn warnings_and_deprecations_have_their_severity() {
    let code = "def take():
    warnings.warn('take() will go in version 3', DeprecationWarning)
    warnings.filterwarnings('ignore', 'the pool is nearly full')
    log.warning('The pool holds %d idle slots', count)
    log.info('The pool holds no idle slots')
";
    reports("a.py", code, &["warning: take() will go in version 3", "warning: The pool holds %d idle slots"]);
    assert_eq!(scanned(&[("a.py", code)]).field("errorClass"), ["DeprecationWarning", "null"]);
    let code = "<?php trigger_error('Pools go in version 3', E_USER_DEPRECATED);";
    reports("a.php", code, &["warning: Pools go in version 3"]);
    let code = "void f() { say(LOG_WARNING, \"The pool is nearly full\"); show(ICON_WARNING, \"Empty the pool now\"); }";
    reports("a.c", code, &["warning: The pool is nearly full"]);
}

#[test]
fn a_function_that_warns_on_the_side_makes_no_warnings_of_its_callers() {
    let code = "function say(loud, message) { if (loud) console.warn(message); else console.log(message); }
        function start() { say(false, 'The pool is open now'); }";
    reports("a.js", code, &[]);
}

#[test]
fn a_line_counts_at_error_level_and_below_it_only_as_a_failure_in_a_handler_or_before_a_retry() {
    let code = "def watch(pool):
    logger.critical('The pump has stopped')
    logger.error('The filter needs cleaning')
    logger.info('Cannot reach the pump, retrying')
    logger.info('Cannot be sure of the level yet')
    try:
        pool.fill()
    except OSError:
        logger.info('Could not fill the pool')
        logger.info('Using the spare tank')
        logger.debug('Failed to open the valve')
        log('Unable to close the valve')
";
    let expected = [
        "The pump has stopped",
        "The filter needs cleaning",
        "warning: Cannot reach the pump, retrying",
        "warning: Could not fill the pool",
        "Unable to close the valve",
    ];
    reports("a.py", code, &expected);
}

#[test]
fn a_text_that_is_also_thrown_is_no_warning() {
    let code = "def take():\n    raise OSError('The pool is dry')\ndef peek():\n    if dry:\n        log.warn('The pool is dry')\n";
    reports("a.py", code, &["The pool is dry"]);
}

#[test]
fn a_class_may_be_in_a_variable() {
    let code = "<?php class PoolException extends Exception {
        static function of($kind) { return new $kind('The pool went dry'); } }
        class Label { static function of($kind) { return new $kind('The pool is blue'); } }";
    finds("a.php", code, &["The pool went dry"]);
}

#[test]
fn a_checker_s_finding_is_looked_up_in_its_table() {
    let code = "export default rule({
        meta: { messages: { wide: 'Lines stay under {{max}} columns.', wrap: 'Wrap this long line.' } },
        create(context) { context.report({ node, messageId: 'wide', suggest: [{ messageId: 'wrap' }] }); } });";
    finds("a.js", code, &["Lines stay under {{max}} columns."]);
}

#[test]
fn styling_and_gettext_give_their_text() {
    let code = "DRY = style('\\nThe pool {0} is dry.', fg='red')
def take(ctx):
    ctx.fail(DRY.format(name))
    raise ValueError(colored('The pool {0} is shut', 'red'))
    raise ValueError(pgettext('pool menu', 'The pool is full'))
    raise ValueError(dnpgettext('app', 'pool menu', 'One slot leaks', 'Many slots leak', n))
";
    let expected = [
        "\nThe pool {0} is dry.",
        "ValueError: The pool {0} is shut",
        "ValueError: The pool is full",
        "ValueError: Many slots leak",
        "ValueError: One slot leaks",
    ];
    finds("a.py", code, &expected);
}

#[test]
fn the_keys_of_a_plural_lead_to_its_texts_and_a_fuzzy_text_is_none() {
    let texts = "msgid \"leak\"\nmsgid_plural \"leaks\"\nmsgstr[0] \"One slot leaks\"\nmsgstr[1] \"%d slots leak\"\n\n\
        #, fuzzy\nmsgid \"error.dry\"\nmsgstr \"Cannot fill the pool\"\n";
    let project =
        scanned(&[("en/app.po", texts), ("a.py", "raise ValueError(ngettext('leak', 'leaks', n))")]);
    let mut messages = project.field("errorMessage");
    messages.sort();
    assert_eq!(messages, ["%d slots leak", "One slot leaks"]);
}

#[test]
fn a_macro_s_call_may_stand_between_strings() {
    finds(
        "a.c",
        r#"void f() { perror("at most " SPELL(LIMIT) " slots fit"); }"#,
        &["at most {LIMIT} slots fit: %s"],
    );
}
