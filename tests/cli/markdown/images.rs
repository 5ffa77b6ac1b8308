//! Images are copied under hashed names, and only from within the project.

use super::{file, findings};
use crate::harness::Project;

/// The header of a PNG of 40 by 20 pixels.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x28\0\0\0\x14\x08\x02\0\0\0";

fn svg(content: &str) -> String {
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 30 10\">{content}</svg>")
}

fn copies(project: &Project, site: &str) -> Vec<String> {
    project.files(&format!("{site}/assets")).into_keys().filter(|name| name.starts_with("image.")).collect()
}

#[test]
fn an_image_is_copied_once_with_its_size_and_goes_when_it_is_unused() {
    let project = Project::new();
    let body = "![One](<a b.png> \"Tip\") ![Two](/img/c.png) <img src=\"a%20b.png\" width=\"20\" alt=Three> [![Four](d.svg)](a%20b.png)";
    project
        .write("records/a b.png", PNG)
        .write("static/img/c.png", PNG)
        .write("records/d.svg", svg("<use href=\"#a\"/>"));
    project
        .write("errbook.toml", "static_dir = \"static\"")
        .write("records/a.md", file("a", "", body))
        .run(&["--strict"])
        .exits(0);
    let page = project.page("acme/lib/a/");
    let of = |name| page.attributes("main img", name);
    assert_eq!(
        [of("alt"), of("width"), of("height")],
        [["One", "Two", "Three", "Four"], ["40", "40", "20", "30"], ["20", "20", "10", "10"]]
    );
    assert_eq!(of("loading"), ["lazy"; 4]);
    assert_eq!(page.attributes("main a:has(img)", "href"), of("src")[..1]);
    assert_eq!(std::fs::read(project.path("site/acme/lib/a").join(&of("src")[0])).unwrap(), PNG);
    assert_eq!(copies(&project, "site").len(), 2);

    project.write("records/a.md", file("a", "", "![Four](d.svg)")).build();
    assert_eq!(copies(&project, "site").len(), 1);
}

#[test]
fn a_remote_image_is_a_link_unless_its_host_is_allowed() {
    let project = Project::new();
    let body = "![a](https://img.example/a.png) ![b](https://img.example.org/b.png) ![c](https://img.example@other.example/c.png)";
    project.write("records/a.md", file("a", "", body)).run(&["--strict"]).exits(0);
    assert_eq!(project.page("acme/lib/a/").texts("main img, #what-it-means + p a"), ["a", "b", "c"]);
    project.write("errbook.toml", "image_hosts = [\"IMG.example\"]").build();
    assert_eq!(project.page("acme/lib/a/").attributes("main img", "src"), ["https://img.example/a.png"]);
}

#[test]
fn only_images_within_the_project_or_its_checkout_are_copied() {
    let folder = Project::new();
    let body = "![a](../../top.png)\n![b](../key.png)\n![c](../errbook.toml)\n![d](../shoot.png)\n![e](data:image/png;base64,AA)";
    folder.write("top.png", PNG).write("docs/key.png", "not an image at all").write("docs/shot.png", PNG);
    folder
        .write("docs/errbook.toml", "records = \"records\"\noutput_dir = \"site\"")
        .write("docs/records/a.md", file("a", "", body));
    let build = || folder.run(&["--config", "docs/errbook.toml"]).exits(0);
    let run = build()
        .reports("`../../top.png` is left out: it lies outside")
        .reports("did you mean `../shot.png`?");
    assert_eq!(run.stderr.matches("warning[EB132]").count(), 5);
    assert!(copies(&folder, "docs/site").is_empty());

    folder.write(".git/HEAD", "");
    assert!(!build().stderr.contains("top.png"));
    assert_eq!(copies(&folder, "docs/site").len(), 1);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_does_not_lead_out_of_the_project() {
    let (project, elsewhere) = (Project::new(), Project::new());
    project.write("records/a.md", file("a", "", "![a](../a.png)"));
    std::os::unix::fs::symlink(elsewhere.write("a.png", PNG).path("a.png"), project.path("a.png")).unwrap();
    project.run(&[]).exits(0).reports("it lies outside");
    assert!(copies(&project, "site").is_empty());
}

#[test]
fn an_svg_that_could_run_a_script_or_load_a_file_is_refused() {
    let active = [
        svg("<script>x()</script>"),
        svg("<g onload='x()'/>"),
        svg("<a href='java&#115;cript:x()'/>"),
        svg("<a><set attributeName='href' to='javascript:x()'/></a>"),
        svg("<image href='https://other.example/a.png'/>"),
        svg("<style>a{fill:u<![CDATA[rl(//other.example)]]>}</style>"),
        svg("<foreignObject><h:iframe xmlns:h='http://www.w3.org/1999/xhtml'/></foreignObject>"),
        format!("<!DOCTYPE svg [<!ATTLIST svg onload CDATA 'x()'>]>{}", svg("")),
    ];
    let project = Project::new();
    for (index, content) in active.iter().enumerate() {
        project.write(&format!("records/{index}.svg"), content);
    }
    project.write(
        "records/a.md",
        file("a", "", &(0..active.len()).map(|index| format!("![]({index}.svg)")).collect::<String>()),
    );
    assert_eq!(findings(&project).iter().filter(|found| found.starts_with("EB132")).count(), active.len());
    assert!(copies(project.build(), "site").is_empty());
}

#[test]
fn a_picture_has_an_image_for_each_theme_and_a_remote_image_names_the_setting() {
    let project = Project::new();
    let body = "<picture>\n<source media=\"(prefers-color-scheme: dark)\" srcset=\"https://a.example/dark.png 2x\">\n\
                <source type=\"image/avif\" srcset=\"x.avif\">\n<img alt=\"Flow\" src=\"https://a.example/light.png\">\n</picture>";
    let run = project.write("records/a.md", super::file("a", "", body)).run(&["--strict"]).exits(0);
    assert_eq!(run.stderr.matches("image_hosts = [\"a.example\"]").count(), 1, "{}", run.stderr);
    let run = project.write("errbook.toml", "image_hosts = [\"a.example\"]").run(&[]).exits(0);
    assert!(!run.stderr.contains("EB138"));
    let page = project.page("acme/lib/a/");
    assert_eq!(page.attributes(".dark-only img", "src"), ["https://a.example/dark.png"]);
    assert_eq!(page.attributes(".light-only img", "src"), ["https://a.example/light.png"]);
    assert_eq!(page.attributes("main img", "alt"), ["Flow", "Flow"]);
}
