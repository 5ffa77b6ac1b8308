//! Where the `$ref` of an API's description may lead.

use super::{build, listed};
use crate::harness::Project;

/// A description with a 404 of its own, and a 5xx response for each of `targets`.
fn description(targets: &[&str]) -> String {
    let responses: String =
        (500..).zip(targets).map(|(status, target)| format!(", {status}: {{$ref: '{target}'}}")).collect();
    format!(
        "openapi: 3.1.0\npaths: {{/a: {{get: {{responses: {{404: {{description: It is gone}}{responses}}}}}}}}}\n"
    )
}

#[test]
fn no_reference_leads_out_of_the_project_even_from_a_folder_around_it() {
    let around = Project::new();
    let absolute =
        around.write("theirs.yaml", "description: Not ours\n").path("theirs.yaml").display().to_string();
    let url = format!("file://{absolute}");
    let targets = [
        "../../theirs.yaml",
        &absolute,
        &url,
        "../../ours-too/a.yaml",
        "../via.yaml",
        "file.yaml",
        "up/theirs.yaml",
    ];
    around
        .write("ours/errbook.toml", "")
        .write("ours/api/api.yaml", description(&targets))
        .write("ours/via.yaml", "$ref: ../theirs.yaml\n")
        .write("ours-too/a.yaml", "description: Not ours\n");
    #[cfg(unix)]
    for (target, link) in [("theirs.yaml", "ours/api/file.yaml"), ("", "ours/api/up")] {
        std::os::unix::fs::symlink(around.path(target), around.path(link)).unwrap();
    }
    build(&around, "ours/api/api.yaml").exits(0).reports("7 references that cannot be followed");
    assert_eq!(listed(&around, &["errorMessage"]), ["It is gone"]);
}

#[cfg(unix)]
#[test]
fn a_description_that_is_a_link_does_not_open_the_folder_of_its_target() {
    let (project, other) = (Project::new(), Project::new());
    other.write("api.yaml", description(&["a.yaml"])).write("a.yaml", "description: Not ours\n");
    std::os::unix::fs::symlink(other.path("api.yaml"), project.path("api.yaml")).unwrap();
    build(&project, "api.yaml").exits(0).reports("cannot be followed (`a.yaml`)");
    assert_eq!(listed(&project, &["errorMessage"]), ["It is gone"]);
}

#[test]
fn references_in_a_circle_end_and_are_named() {
    let project = Project::new();
    let more = "loop: {$ref: '#/loop'}\nsection: {$ref: '#/section/a/b'}\n";
    project
        .write("api.yaml", description(&["a.yaml", "#/loop", "#/section/x", "deep.yaml"]) + more)
        .write("a.yaml", "$ref: b.yaml\n")
        .write("b.yaml", "$ref: a.yaml\n")
        .write("deep.yaml", "description: It is deep\nschema: {allOf: [{$ref: '#/schema'}], items: {$ref: 'deep.yaml#/schema'}}\n");
    build(&project, "api.yaml").exits(0).reports("3 references that cannot be followed");
    assert_eq!(listed(&project, &["errorMessage"]), ["It is deep", "It is gone"]);
}

#[test]
fn a_whole_section_may_stand_in_another_file() {
    let project = Project::new();
    let text = description(&["#/components/responses/Wet"]) + "components: {responses: {$ref: all.yaml}}\n";
    project.write("api.yaml", text).write("all.yaml", "Wet: {description: It is wet}\n");
    build(&project, "api.yaml").exits(0);
    assert_eq!(listed(&project, &["errorMessage", "httpStatus"]), ["It is gone | 404", "It is wet | 500"]);
}
