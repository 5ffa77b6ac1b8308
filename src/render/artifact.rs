//! One file of the site: its route, its group and its way of rendering.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use askama::Template;

use super::html;
use crate::config::OptionalOutput;
use crate::model::Date;
use crate::route::{Area, Route};

/// Making one is cheap. Its content is only rendered by [`Artifact::render`].
pub struct Artifact<'a> {
    pub route: Route,
    pub group: Group,
    pub role: Role,
    render: Box<Renderer<'a>>,
}

type Renderer<'a> = dyn Fn(&Route) -> io::Result<Content<'a>> + 'a;

/// The part of the site to which a file belongs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Core,
    /// The search page and its index.
    Search,
    /// The config can turn it off.
    Optional(OptionalOutput),
    /// Copied from the config's `static_dir`.
    Static,
}

/// What a file is to readers and crawlers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A page that is in the sitemap.
    ListedPage {
        changed_at: Option<Date>,
    },
    UnlistedPage,
    /// The page that says that a pinned error has no record.
    MissingErrorPage,
    /// Data, an asset or a redirect.
    Other,
}

impl<'a> Artifact<'a> {
    pub fn file(route: Route, render: impl Fn(&Route) -> io::Result<Content<'a>> + 'a) -> Self {
        Self { route, group: Group::Core, role: Role::Other, render: Box::new(render) }
    }

    pub fn bytes(route: Route, bytes: &'a [u8]) -> Self {
        Self::file(route, move |_| Ok(Content::Bytes(bytes.into())))
    }

    /// A page that is in the sitemap, printed from the view that `view` makes.
    pub fn page<T: Template>(route: Route, view: impl Fn() -> T + 'a) -> Self {
        Self::file(route, move |_| Content::document(&view()))
            .with_role(Role::ListedPage { changed_at: None })
    }

    pub fn in_group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    pub fn in_output(self, output: OptionalOutput) -> Self {
        self.in_group(Group::Optional(output))
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Fails only where the collection's temporary file cannot be read.
    pub fn render(&self) -> io::Result<Content<'a>> {
        (self.render)(&self.route)
    }
}

impl Group {
    /// The group of a file that an earlier build wrote, of which only the path is known.
    pub fn of_old_file(path: &str) -> Self {
        match Area::of(path) {
            Area::Api => Self::Optional(OptionalOutput::Json),
            Area::Data => Self::Optional(OptionalOutput::Dataset),
            Area::Permalinks => Self::Optional(OptionalOutput::Permalinks),
            Area::Tags => Self::Optional(OptionalOutput::Tags),
            Area::Search => Self::Search,
            Area::Other => Self::Core,
        }
    }
}

/// The content of one file. Large ones are streamed, and may be asked for twice.
pub enum Content<'a> {
    Bytes(Cow<'a, [u8]>),
    Stream(Box<Streamer<'a>>),
}

type Streamer<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + 'a;

impl From<String> for Content<'_> {
    fn from(text: String) -> Self {
        Self::Bytes(text.into_bytes().into())
    }
}

impl<'a> Content<'a> {
    pub fn stream(write: impl Fn(&mut dyn Write) -> io::Result<()> + 'a) -> Self {
        Self::Stream(Box::new(write))
    }

    /// An HTML or XML document, printed by its template.
    pub fn document(view: &impl Template) -> io::Result<Self> {
        let mut text = String::with_capacity(1 << 15);
        view.render_into(&mut text).map_err(io::Error::other)?;
        text.push('\n');
        // Many documents wait to be written together.
        text.shrink_to_fit();
        Ok(html::show_controls(text).into())
    }

    pub fn bytes_in_memory(&self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Stream(_) => 0,
        }
    }

    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Bytes(bytes) => out.write_all(bytes),
            Self::Stream(stream) => {
                let mut buffered = BufWriter::with_capacity(1 << 16, out);
                stream(&mut buffered)?;
                buffered.flush()
            }
        }
    }
}
