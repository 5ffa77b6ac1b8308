//! The text of a new `errbook.toml`.

use askama::Template;

use super::library::Library;

#[derive(Template)]
#[template(path = "init/errbook.toml", syntax = "workflow", escape = "none")]
struct ConfigFile<'a> {
    library: &'a Library,
    title: String,
}

impl ConfigFile<'_> {
    /// On one line, so that it can also stand in a comment.
    fn quoted(&self, text: &str) -> String {
        // Every escape of JSON is one of TOML.
        serde_json::Value::from(text).to_string()
    }
}

pub fn text(library: &Library) -> String {
    let name = library.remote.as_ref().map(|remote| remote.repo.owner_and_name().1);
    let title = name.map_or_else(|| "Error reference".to_owned(), |name| format!("{name} errors"));
    format!("{}\n", ConfigFile { library, title })
}
