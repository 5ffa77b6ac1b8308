//! The addresses of the project's own pages.

use super::Route;
use super::spelling::Segment;

impl Route {
    /// `names` are the folders and the name of the page's file, without its extension. `index` stands for its folder.
    pub fn own_page(names: &[&str]) -> Self {
        let names = names.strip_suffix(&["index"]).unwrap_or(names);
        Self::new(names.iter().map(|name| format!("{}/", Segment::Name.spell(name))).collect())
    }

    /// The first name in the address: of an error page, its owner as it is spelled there.
    pub fn first_name(&self) -> &str {
        self.0.split('/').next().unwrap_or_default()
    }

    /// Whether this is the home page, or lies under a name that the site itself uses or may use.
    pub fn is_built_in(&self) -> bool {
        let name = self.first_name().to_ascii_lowercase();
        let files =
            [Self::not_found(), Self::sitemap(), Self::feed(), Self::llms(), Self::robots(), Self::schema()];
        // A host answers `/404` with `404.html`.
        let is_file =
            |file: &Self| [file.as_str(), file.as_str().trim_end_matches(".html")].contains(&&*name);
        ["", "index.html"].contains(&&*name)
            || super::spelling::TOP_LEVEL_NAMES.contains(&&*name)
            || files.iter().any(is_file)
            || name.starts_with("sitemap-") && name.ends_with(".xml")
    }
}
