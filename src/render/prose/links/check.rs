//! Checks every link and image of a site, as it loads.
//!
//! 1. The addresses come from each entry's `references`, so no record is read or parsed again.
//! 2. Anchors are checked last. A page whose record does not tell them is rendered once, and searched for its ids.
//! 3. Only for what is wrong is the author's file read again, to show the place.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use percent_encoding::percent_decode_str;
use rayon::prelude::*;
use url::Url;

use super::documents::documents;
use super::images::Refusal;
use super::problem::ProseProblem;
use super::resolve::{self, Target};
use super::{Origin, Picture, picture, suggest, targets};
use crate::config::LinkTarget;
use crate::diagnostic::{Collector, Diagnostic, Location};
use crate::fs::encoding;
use crate::markdown::References;
use crate::render::Site;
use crate::render::pages::error;
use crate::render::prose::ids;
use crate::route::Route;

/// Further faults get no suggestion and only their record's place, as both cost a search.
const MAX_EXPLAINED: usize = 500;
const MAX_FILE_BYTES: u64 = 16 << 20;

/// A text with its references.
struct Passage<'a> {
    origin: Origin<'a>,
    /// Where it starts in its file.
    location: Location,
    references: &'a References,
    related: &'a [String],
    /// The paths of the links in the header, for the config.
    header_links: &'a [String],
}

struct Finding<'a> {
    source: &'a Passage<'a>,
    /// As it was typed.
    subject: &'a str,
    fault: Fault,
}

enum Fault {
    DeadLink,
    /// Not a fault until the page is seen to lack the anchor.
    Anchor {
        route: Route,
        fragment: String,
    },
    Image(Refusal),
    UnknownRelated,
    Eaten,
    UnclosedComment,
    Diagram,
    Formula,
    ImageHost(String),
}

pub fn check(site: &Site) -> Vec<Diagnostic> {
    let documents = documents(site);
    let references: Vec<References> =
        documents.par_iter().map(|page| References::of(page.texts.iter().copied())).collect();
    let header_links = header_links(site);
    let of_documents = documents.iter().zip(&references).map(|(page, references)| Passage {
        origin: Origin { file: page.file, route: &page.route, error: None },
        location: page.location(),
        references,
        related: &[],
        header_links: if page.file == site.settings.config_file { &header_links } else { &[] },
    });
    let none = References::default();
    let entries = site.collection.entries.iter().enumerate();
    let entries = entries.filter(|(_, entry)| entry.references.is_some() || !entry.chosen_related.is_empty());
    let of_errors = entries.map(|(index, entry)| Passage {
        origin: Origin::of_error(site, index),
        location: entry.location.clone(),
        references: entry.references.as_deref().unwrap_or(&none),
        related: &entry.chosen_related,
        header_links: &[],
    });
    let mut sources: Vec<Passage> = of_documents.chain(of_errors).collect();
    sources.sort_by(|a, b| a.location.cmp(&b.location));

    let mut findings: Vec<Finding> =
        sources.par_iter().flat_map_iter(|source| findings(site, source)).collect();
    let ids = ids_of_linked_pages(site, &findings);
    // One change to the config answers all the diagrams, or all the images on a host, so only the first is shown.
    let (mut hosts, mut is_first_diagram) = (BTreeSet::new(), true);
    findings.retain(|finding| match &finding.fault {
        Fault::ImageHost(host) => hosts.insert(host.clone()),
        Fault::Diagram => std::mem::take(&mut is_first_diagram) && !loads_mermaid(site),
        Fault::Anchor { route, fragment } => ids[route].as_ref().is_some_and(|ids| !ids.contains(fragment)),
        _ => true,
    });

    let (diagnostics, mut file) = (Collector::default(), (Path::new(""), String::new()));
    for (count, finding) in findings.iter().enumerate() {
        let (diagnostic, location) = (finding.diagnostic(), &finding.source.location);
        if count >= MAX_EXPLAINED {
            diagnostics.push(diagnostic);
            continue;
        }
        if file.0 != &*location.file {
            file = (&location.file, read(&location.file).unwrap_or_default());
        }
        let diagnostic = diagnostic.help(finding.help(site, &ids));
        diagnostics.push(match finding.place(&file.1) {
            Some(span) => diagnostic.in_text(file.0, &file.1, span),
            None => diagnostic,
        });
    }
    // The entries of a catalogue share its link definitions, so one fault may be found in many of them.
    let mut diagnostics = diagnostics.into_vec();
    diagnostics.dedup();
    diagnostics
}

fn header_links(site: &Site) -> Vec<String> {
    let paths = site.settings.config.custom.header_links.iter().filter_map(|link| match &link.target {
        LinkTarget::Path(path) if !path.starts_with("../") => Some(format!("/{path}")),
        _ => None,
    });
    paths.collect()
}

/// Whether any of the owner's HTML or scripts speaks of it.
fn loads_mermaid(site: &Site) -> bool {
    let custom = &site.settings.config.custom;
    let mut files = [&custom.head_html, &custom.header_html, &custom.footer_html]
        .into_iter()
        .flatten()
        .chain(&custom.extra_js);
    files.any(|file| read(file).is_some_and(|text| text.contains("mermaid")))
}

fn findings<'a>(site: &Site, source: &'a Passage) -> Vec<Finding<'a>> {
    let Passage { origin, references, related, header_links, .. } = source;
    let of_target = |target| match target {
        Target::Nowhere => Some(Fault::DeadLink),
        // `#q=…` and `#:~:text=…` are not anchors.
        Target::Page { route, fragment, .. }
            if !["", "top"].contains(&&*fragment) && !fragment.contains('=') =>
        {
            let fragment = percent_decode_str(&fragment).decode_utf8_lossy();
            // Of the source lines `#L3-L5`, the first is the anchor.
            let first_line = fragment.split_once("-L").filter(|_| fragment.starts_with('L'));
            Some(Fault::Anchor {
                route,
                fragment: first_line.map_or(&*fragment, |(first, _)| first).to_owned(),
            })
        }
        _ => None,
    };
    let of_link = |address: &String| of_target(resolve::resolve(site, origin, address));
    let of_header_link = |address: &String| of_target(resolve::resolve_route(site, origin, address));
    let of_image = |address: &String| match picture(site, origin, address) {
        Picture::Refused(reason) => Some(Fault::Image(reason)),
        Picture::Link(url) => Some(Fault::ImageHost(Url::parse(&url).ok()?.host_str()?.to_owned())),
        _ => None,
    };
    let of_related =
        |name: &String| resolve::errors(site, origin, name).is_empty().then_some(Fault::UnknownRelated);
    let faults = (references.links.iter().map(|address| (address, of_link(address))))
        .chain(header_links.iter().map(|address| (address, of_header_link(address))))
        .chain(references.bad_formulas.iter().map(|formula| (formula, Some(Fault::Formula))))
        .chain(
            references
                .images
                .iter()
                .chain(&references.images_on_web)
                .map(|address| (address, of_image(address))),
        )
        .chain(related.iter().map(|name| (name, of_related(name))))
        .chain(references.eaten.iter().map(|word| (word, Some(Fault::Eaten))));
    let found = faults.filter_map(|(subject, fault)| Some(Finding { source, subject, fault: fault? }));
    let comment = Finding { source, subject: "<!--", fault: Fault::UnclosedComment };
    let diagram = Finding { source, subject: "mermaid", fault: Fault::Diagram };
    found
        .chain(references.has_unclosed_comment.then_some(comment))
        .chain(references.has_diagram.then_some(diagram))
        .collect()
}

/// `None` for what is not a page that can be rendered here, such as a PDF or the search.
type IdsByPage = BTreeMap<Route, Option<Vec<String>>>;

fn ids_of_linked_pages(site: &Site, findings: &[Finding]) -> IdsByPage {
    let mut wanted: BTreeMap<&Route, Vec<&String>> = BTreeMap::new();
    for finding in findings {
        if let Fault::Anchor { route, fragment } = &finding.fault {
            wanted.entry(route).or_default().push(fragment);
        }
    }
    let ids = |(route, wanted): (&Route, Vec<&String>)| {
        let written = written_ids(site, route).filter(|ids| wanted.iter().all(|id| ids.contains(id)));
        (route.clone(), written.or_else(|| ids_of(site, route)))
    };
    wanted.into_par_iter().map(ids).collect()
}

/// The ids that an error's page has from its record. Most links name one of these, which saves rendering the page.
fn written_ids(site: &Site, route: &Route) -> Option<Vec<String>> {
    let entry = &site.collection.entries[targets::error_at(site, route)?];
    let sections = ids::of_written_sections(&site.collection.record(entry).ok()?).map(str::to_owned);
    let own = entry.references.iter().flat_map(|found| &found.anchors).map(|id| ids::first_in_record(id));
    Some(sections.chain(own).collect())
}

fn ids_of(site: &Site, route: &Route) -> Option<Vec<String>> {
    let artifacts = match targets::error_at(site, route) {
        Some(error) => error::artifacts(site, error),
        // An address that forwards passes the anchor on.
        None if !route.is_folder() || site.collection.redirects.iter().any(|other| other.route == *route) => {
            return None;
        }
        None => targets::routes(site).get(route)?.artifacts(site),
    };
    let mut html = Vec::new();
    artifacts.iter().find(|artifact| artifact.route == *route)?.render().ok()?.write_to(&mut html).ok()?;
    let html = String::from_utf8_lossy(&html);
    let tags = html.split('<').filter_map(|rest| Some(rest.split_once('>')?.0));
    Some(tags.filter_map(|tag| Some(tag.split_once(" id=\"")?.1.split_once('"')?.0.to_owned())).collect())
}

fn read(file: &Path) -> Option<String> {
    file.metadata().ok().filter(|found| found.is_file() && found.len() <= MAX_FILE_BYTES)?;
    encoding::decode_unicode(file, &std::fs::read(file).ok()?).ok()
}

impl Finding<'_> {
    fn diagnostic(&self) -> Diagnostic {
        let subject = crate::text::shorten(self.subject, 200);
        let diagnostic = match self.fault {
            Fault::DeadLink => Diagnostic::warning(ProseProblem::DeadLink { address: subject }),
            Fault::Anchor { .. } => Diagnostic::warning(ProseProblem::DeadAnchor { address: subject }),
            Fault::Image(reason) => {
                Diagnostic::warning(ProseProblem::ImageLeftOut { address: subject, reason })
            }
            Fault::UnknownRelated => Diagnostic::warning(ProseProblem::UnknownRelated { name: subject }),
            Fault::Eaten => Diagnostic::note(ProseProblem::Eaten { word: subject }),
            Fault::UnclosedComment => Diagnostic::warning(ProseProblem::UnclosedComment),
            Fault::Diagram => Diagnostic::note(ProseProblem::DiagramWithoutScript),
            Fault::Formula => Diagnostic::note(ProseProblem::BadFormula { formula: subject }),
            Fault::ImageHost(ref host) => {
                Diagnostic::note(ProseProblem::ImageHostNotAllowed { host: host.clone() })
            }
        };
        diagnostic.at(self.source.location.clone())
    }

    fn help(&self, site: &Site, ids: &IdsByPage) -> String {
        let origin = &self.source.origin;
        match &self.fault {
            Fault::DeadLink if self.source.header_links.iter().any(|path| path == self.subject) => {
                "a header link starts at this site's root: for a page outside it, write the whole address or start with `../`".to_owned()
            }
            Fault::Diagram => "to draw them, put Mermaid's `mermaid.min.js` in the project and add it to `extra_js`".to_owned(),
            Fault::Formula => "write LaTeX without macros of your own, or `\\$` if it is no formula".to_owned(),
            Fault::ImageHost(host) => format!("to show them, add to the config: image_hosts = [\"{host}\"]"),
            Fault::DeadLink | Fault::UnknownRelated => suggest::page(site, origin, self.subject),
            Fault::Anchor { route, fragment } => {
                suggest::anchor(fragment, ids[route].as_deref().unwrap_or_default())
            }
            Fault::Image(reason) => suggest::image(origin, self.subject, *reason),
            Fault::Eaten => format!("put it in backticks: `{}`", self.subject),
            Fault::UnclosedComment => {
                "end it with `-->`, or put `<!--` in backticks if it is to show".to_owned()
            }
        }
    }

    /// Where the subject stands in `text`, its whole file: in its own record if it can, as that may be one of many.
    fn place(&self, text: &str) -> Option<Range<usize>> {
        let skipped = self.source.location.line.saturating_sub(1) as usize;
        let start: usize = text.split_inclusive('\n').take(skipped).map(str::len).sum();
        let marks: &[&str] = match self.fault {
            Fault::UnclosedComment => {
                // In a file of many records, the place of the record has to do.
                let last_end = text.rfind("-->").unwrap_or(0);
                return text[last_end..]
                    .rfind(self.subject)
                    .filter(|_| start == 0)
                    .map(|at| last_end + at..last_end + at + self.subject.len());
            }
            Fault::Diagram => &["``", "~~", "` "],
            Fault::Formula => &["$", "`", "\n", " "],
            Fault::Eaten => &[" ", "\n", "(", "\"", "'", "|"],
            Fault::UnknownRelated => &["\"", "'", "- ", "[", ", "],
            _ => &["](", "](<", "]: ", "]: <", "=\"", "='", "=\\\"", "= \""],
        };
        let is_whole = |range: &Range<usize>| {
            marks.iter().any(|mark| text[..range.start].ends_with(mark))
                && !text[range.end..].starts_with(|c: char| c.is_alphanumeric() || "#/-_".contains(c))
        };
        let in_json = self.subject.replace('\\', "\\\\");
        [start, 0].into_iter().flat_map(|from| [(from, self.subject), (from, &in_json)]).find_map(
            |(from, typed)| {
                text[from..]
                    .match_indices(typed)
                    .map(|(at, _)| from + at..from + at + typed.len())
                    .find(is_whole)
            },
        )
    }
}
