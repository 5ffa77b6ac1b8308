//! Catalogues in reStructuredText.

use crate::catalogues::{CODE_AND_MESSAGE, build, listed, read};
use crate::harness::Project;

#[test]
fn a_code_stands_in_the_heading_in_brackets_after_it_or_in_its_label() {
    let sections = [
        "E1: No <x> left\n---------------\n\nA.\n\nE2: It is shut\n--------------\n\nB.\n",
        "No <x> left [E1]\n~~~~\n\nA.\n\nIt is shut (E2)\n~~~~\n\nB.\n",
        ".. _error_E1:\n\nNo <x> left\n-----------\n\nA.\n\n.. _error-E2:\n\nIt is shut\n----------\n\nB.\n",
    ];
    for text in sections {
        let text = format!(":orphan:\n\n.. _errors:\n\n======\nErrors\n======\n\n.. contents::\n\n{text}");
        let project = read("a.rst", &text, "a reStructuredText file with a heading for each");
        let fields = ["errorCode", "errorMessage", "documentation"];
        assert_eq!(listed(&project, &fields), ["E1 | No <x> left | A.", "E2 | It is shut | B."], "{text}");
    }
}

#[test]
fn the_cells_of_every_kind_of_table_may_wrap() {
    let tables = [
        "+------+------------+\n| Code | Message    |\n+======+============+\n| E1   | no room    |\n|      | is left    |\n\
         +------+------------+\n| E2   | ``a|b`` 漢 |\n+------+------------+\n",
        "==== =======\nCode Message\n==== =======\nOf the disk\n------------\nE1   no room\n     is left\n\nE2   ``a|b`` 漢\n==== =======\n",
        ".. list-table:: All\n   :header-rows: 1\n\n   * - Code\n     - Message\n   * - E1\n     - no room\n       is left\n\
         \x20  * - E2\n     - ``a|b`` 漢\n",
        ".. csv-table::\n   :header: \"Code\", \"Message\"\n\n   E1, \"no room\n   is left\"\n   \"E2\", \"``a|b`` 漢\"\n",
    ];
    for text in tables {
        let project = read("a.rst", text, "a reStructuredText table");
        assert_eq!(listed(&project, CODE_AND_MESSAGE), ["E1 | no room is left", "E2 | a|b 漢"], "{text}");
    }
}

#[test]
fn blocks_links_and_roles_read_as_in_sphinx() {
    let text = "E1: full\n========\n\nCall :meth:`~pool.Pool.drain` on 2 * 3 <b> rows, as `the guide`_ and\n:ref:`shut` say::\n\n\
        \tpool.drain(*all)\n\n.. note:: Mind\n   the |thing|.\n\n.. code-block:: sql\n   :linenos:\n\n   SELECT 1\n\n\
        #. One\n\n   - Inner\n#. Two\n\n.. fancy:: Odd\n   :size: 3\n\n   Its text.\n\n.. a private remark\n   in two lines\n\n\
        .. include:: more.rst\n\n.. _shut:\n\nE2: shut\n========\n\n.. _the guide: https://acme.example/guide\n\
        .. |thing| replace:: *gap*\n";
    let page = read("a.rst", text, "`more.rst`").page("acme/lib/e1/");
    let shown = page.text("main");
    for part in
        ["Call drain() on 2 * 3 <b> rows, as the guide and E2: shut say:", "Mind the gap.", "Its text."]
    {
        assert!(shown.contains(part), "{part} in {shown}");
    }
    assert!(!["private", "linenos", "size", "::"].iter().any(|part| shown.contains(part)), "{shown}");
    let code = page.texts("main pre").join("|");
    assert!(code.contains("pool.drain(*all)") && code.contains("SELECT 1"), "{code}");
    assert_eq!(page.text("main ol ul li"), "Inner");
    let links = page.attributes("main p a", "href").join(" ");
    assert!(links.contains("https://acme.example/guide ../e2/index.html"), "{links}");
}

#[test]
fn a_problem_names_the_line_of_the_source() {
    let text =
        "E1: a\n=====\n\nOne\ntwo\nthree\nfour.\n\n.. _two:\n\nE2: b\n=====\n\nSee `it <nowhere.html>`_.\n";
    read("a.rst", text, "a.rst:11");
}

#[test]
fn a_folder_has_a_file_for_each_error_and_a_file_a_description_for_each() {
    let project = Project::new();
    project.write("errors/E1.rst", ".. _e1:\n\nE1: Full\n========\n\nFix\n---\n\nWait.\n");
    build(&project, "errors").exits(0).reports("a folder of reStructuredText files named by code");
    assert_eq!(listed(&project, &["errorCode", "title", "solutions"]), [r#"E1 | Full | ["Wait."]"#]);
    let text = "API\n===\n\n.. exception:: FullError(size)\n\n   No room.\n\n.. py:exception:: ShutError\n\n   Shut.\n";
    let fields = ["errorCode", "documentation"];
    assert_eq!(
        listed(&read("a.rst", text, "2 errors"), &fields),
        ["FullError | No room.", "ShutError | Shut."]
    );
}
