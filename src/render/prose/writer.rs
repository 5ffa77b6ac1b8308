//! Writes a Markdown tree as HTML.

use std::collections::HashSet;

use super::links::{self, Picture};
use super::{Opening, Prose, autolink, code, footnotes};
use crate::markdown::{self, Callout, CalloutStyle, Formula, Image, Kind, Link, MathMl, Node};
use crate::render::html::Html;

const HEADINGS: [&str; 5] = ["h2", "h3", "h4", "h5", "h6"];

pub struct Writer<'a> {
    prose: &'a Prose<'a>,
    html: Html,
    /// What the highest heading becomes.
    heading_level: usize,
    /// The levels, as typed, of the headings above this place.
    headings: Vec<usize>,
    /// Links cannot nest, and an address in `<code>` is not one.
    is_in_link: bool,
    /// In `<code>` and its like, where an emoji code or a formula stays as it was typed.
    is_in_code: bool,
    has_ids: bool,
    is_example: bool,
    /// Whether a numbered list here is one of solutions.
    has_steps: bool,
    /// The box that starts the first paragraph, and whether it is ticked.
    pub task: Option<bool>,
}

impl<'a> Writer<'a> {
    pub fn new(prose: &'a Prose<'a>, heading_level: usize) -> Self {
        Self {
            prose,
            html: Html::default(),
            heading_level,
            headings: Vec::new(),
            is_in_link: false,
            is_in_code: false,
            has_ids: true,
            is_example: false,
            has_steps: false,
            task: None,
        }
    }

    /// Marks the `before` and `after` halves of its code.
    pub fn for_example(self) -> Self {
        Self { is_example: true, ..self }
    }

    pub fn with_steps(self, has_steps: bool) -> Self {
        Self { has_steps, ..self }
    }

    pub fn write(mut self, nodes: &[Node], opening: Opening) -> Html {
        let paragraph = nodes.first().and_then(|node| node.children_of("p"));
        let paragraph = paragraph.filter(|content| !content.iter().any(Node::is_block));
        let is_bare = matches!(opening, Opening::Bare) && nodes.len() == 1;
        let has_paragraph = !is_bare && (paragraph.is_some() || matches!(opening, Opening::Labelled(_)));
        self.html.push_markup(if has_paragraph { "<p>" } else { "" });
        if let Opening::Labelled(label) = opening {
            self.element("strong", &[], &[Node::Text(label.to_owned())]);
            self.html.push_markup(" ");
        }
        if let Some(is_done) = self.task {
            self.checkbox(is_done);
        }
        self.nodes(paragraph.unwrap_or_default());
        self.html.push_markup(if has_paragraph { "</p>\n" } else { "" });
        self.nodes(&nodes[usize::from(paragraph.is_some())..]);
        self.html
    }

    /// For a title, which the page prints inside links and more than once.
    pub fn write_label(mut self, nodes: &[Node]) -> Html {
        if nodes.iter().any(Node::is_block) {
            return Html::text(&markdown::plain(nodes));
        }
        (self.is_in_link, self.has_ids) = (true, false);
        self.nodes(nodes);
        self.html
    }

    fn nodes(&mut self, mut nodes: &[Node]) {
        while let Some(first) = nodes.first() {
            let tabs = nodes.iter().map_while(|node| match node {
                Node::Parent(Kind::Tab(name), content) => Some((name.as_str(), &content[..])),
                _ => None,
            });
            let tabs: Vec<_> = tabs.collect();
            if tabs.is_empty() {
                self.node(first)
            } else {
                self.tabs(&tabs)
            }
            nodes = &nodes[tabs.len().max(1)..];
        }
    }

    /// Each is a figure under its name, which is how they show without scripts.
    fn tabs(&mut self, tabs: &[(&str, &[Node])]) {
        let (start, end) = if tabs.len() > 1 { ("<div class=\"tabs\">\n", "</div>\n") } else { ("", "") };
        self.html.push_markup(start);
        let mut names = HashSet::new();
        for (number, &(stated, content)) in (1..).zip(tabs) {
            let fence = match content {
                [Node::Fence(fence)] if !fence.is_in("mermaid") => Some(fence),
                _ => None,
            };
            let name = Some(stated).filter(|name| !name.is_empty()).or(fence.and_then(code::language_name));
            // The script knows a tab by its name.
            let name = match name {
                Some(name) if names.insert(name) => markdown::with_emoji(name).into_owned(),
                Some(name) => format!("{name} ({number})"),
                None => number.to_string(),
            };
            if let Some(fence) = fence {
                code::push_fence(&mut self.html, self.prose, fence, Some(&name), self.is_example);
            } else {
                self.enclose("<figure class=\"tab\"><figcaption><b>", &name, "</b></figcaption>\n");
                self.element("div", &[], content);
                self.html.push_markup("</figure>\n");
            }
        }
        self.html.push_markup(end);
    }

    fn formula(&mut self, formula: &Formula) {
        match MathMl::of(formula).filter(|_| !self.is_in_code) {
            Some(math) if formula.is_display => {
                self.html.push_markup("<span class=\"formula\" tabindex=\"0\">");
                self.html.push_math(&math);
                self.html.push_markup("</span>\n");
            }
            Some(math) => self.html.push_math(&math),
            None if self.is_in_code => self.html.push_text(&formula.typed()),
            None => self.enclose("<code>", &formula.typed(), "</code>"),
        }
    }

    fn node(&mut self, node: &Node) {
        match node {
            Node::Text(text) if self.is_in_code => self.html.push_text(text),
            Node::Text(text) if self.is_in_link => self.html.push_text(&markdown::with_emoji(text)),
            Node::Text(text) => autolink::push_markdown_words(&mut self.html, &markdown::with_emoji(text)),
            Node::Formula(formula) => self.formula(formula),
            Node::Code(code) => self.enclose("<code>", code, "</code>"),
            Node::Typed(typed) => self.enclose("<p class=\"typed\">", typed, "</p>\n"),
            Node::Fence(fence) => code::push_fence(&mut self.html, self.prose, fence, None, self.is_example),
            Node::Image(image) => self.image(image),
            Node::Task(is_done) => self.checkbox(*is_done),
            Node::FootnoteReference(label) if self.is_in_link => self.html.push_text(&format!("[^{label}]")),
            Node::FootnoteReference(label) => self.html.push(&footnotes::reference(self.prose, label)),
            Node::Parent(Kind::Element { name, attributes }, children) => {
                self.element(name, attributes, children);
                self.html.push_markup(if node.is_block() { "\n" } else { "" });
            }
            Node::Parent(Kind::Heading { level, id }, content) => {
                self.heading(*level, id.as_deref(), content)
            }
            Node::Parent(Kind::Link(link), label) => self.link(link, label),
            Node::Parent(Kind::Callout(callout), children) => self.callout(callout, children),
            Node::Parent(Kind::Footnote(_) | Kind::Tab(_), children) => self.nodes(children),
        }
    }

    fn enclose(&mut self, start: &'static str, text: &str, end: &'static str) {
        self.html.push_markup(start);
        self.html.push_text(text);
        self.html.push_markup(end);
    }

    fn element(&mut self, name: &'static str, attributes: &[(&'static str, String)], children: &[Node]) {
        // A browser would end the paragraph at a block in it, such as `<details>`.
        let name = if name == "p" && children.iter().any(Node::is_block) { "div" } else { name };
        self.html.push_markup(if name == "table" { "<div class=\"table\" tabindex=\"0\"><" } else { "<" });
        self.html.push_markup(name);
        for (key, value) in attributes {
            match *key {
                "id" => self.id(value),
                "open" => self.html.push_markup(" open"),
                _ => self.html.push_named_attribute(key, value),
            }
        }
        self.html.push_markup(match name {
            "th" => " scope=\"col\">",
            "pre" => " tabindex=\"0\" class=\"bare\">",
            "ol" if self.has_steps && !attributes.iter().any(|(key, _)| *key == "class") => {
                " class=\"steps\">"
            }
            _ => ">",
        });
        if ["br", "hr", "wbr"].contains(&name) {
            return;
        }
        if name == "details" && !children.iter().any(|child| child.children_of("summary").is_some()) {
            self.enclose("<summary>", self.prose.site.strings.details.text(), "</summary>");
        }
        let outer = (self.has_steps, self.is_in_link, self.is_in_code);
        self.is_in_code |= ["code", "pre", "kbd"].contains(&name);
        (self.has_steps, self.is_in_link) = (false, self.is_in_link || self.is_in_code);
        self.nodes(children);
        (self.has_steps, self.is_in_link, self.is_in_code) = outer;
        self.end_tag(name);
        self.html.push_markup(if name == "table" { "</div>" } else { "" });
    }

    fn end_tag(&mut self, name: &'static str) {
        ["</", name, ">"].into_iter().for_each(|part| self.html.push_markup(part));
    }

    fn id(&mut self, wanted: &str) {
        if self.has_ids {
            self.html.push_named_attribute("id", &self.prose.ids.borrow_mut().claim(wanted));
        }
    }

    /// Headings keep their nesting, but fit under the page's own and skip no level.
    fn heading(&mut self, typed_level: usize, stated_id: Option<&str>, content: &[Node]) {
        self.headings.retain(|&above| above < typed_level);
        let name = HEADINGS[(self.heading_level + self.headings.len()).clamp(2, 6) - 2];
        self.headings.push(typed_level);
        let wanted = stated_id.map_or_else(|| markdown::heading_id(&markdown::plain(content)), str::to_owned);
        let id = self.prose.ids.borrow_mut().claim(&wanted);
        self.html.push_markup("<");
        self.html.push_markup(name);
        self.html.push_named_attribute("id", &id);
        self.html.push_markup(">");
        let mut has_link = self.is_in_link;
        markdown::walk(content, &mut |node| {
            has_link |= matches!(node, Node::Parent(Kind::Link(_), _) | Node::FootnoteReference(_));
        });
        if has_link {
            self.nodes(content)
        } else {
            self.anchor(&format!("#{id}"), "", content)
        }
        self.end_tag(name);
        self.html.push_markup("\n");
    }

    fn link(&mut self, link: &Link, label: &[Node]) {
        if let Some(id) = link.id.as_ref().filter(|_| self.has_ids) {
            self.html.push(&self.prose.empty_elements([id]));
        }
        let Prose { site, origin, links, .. } = self.prose;
        // What is left of `[fs](fs.md)` reads well. `handlers[name](args)` was never meant as a link.
        let is_path = link.address.contains(['.', '/', '#']) && !link.address.contains([':', '\\']);
        match (links::href(site, origin, links, &link.address), &link.typed) {
            (Some(_), _) if self.is_in_link => self.nodes(label),
            (Some(href), _) if label.is_empty() => {
                self.anchor(&href, &link.title, &[Node::Text(link.address.clone())])
            }
            (Some(href), _) => self.anchor(&href, &link.title, label),
            (None, Some(typed)) if !is_path || link.address.starts_with("//") => self.html.push_text(typed),
            (None, _) => self.nodes(label),
        }
    }

    fn anchor(&mut self, href: &str, title: &str, label: &[Node]) {
        self.html.push_markup("<a");
        self.html.push_named_attribute("href", href);
        if !title.is_empty() {
            self.html.push_named_attribute("title", title);
        }
        self.html.push_markup(">");
        self.is_in_link = true;
        self.nodes(label);
        self.is_in_link = false;
        self.html.push_markup("</a>");
    }

    fn image(&mut self, image: &Image) {
        let words = [Node::Text(if image.alt.is_empty() { &image.address } else { &image.alt }.clone())];
        let (src, size) = match links::picture(self.prose.site, &self.prose.origin, &image.address) {
            Picture::Copied(file) => (self.prose.links.to(&file.route), file.size),
            Picture::Remote(url) => (url, None),
            Picture::Link(url) if !self.is_in_link => return self.anchor(&url, &image.title, &words),
            Picture::Link(_) | Picture::Refused(_) => return self.nodes(&words),
        };
        let scaled =
            |length: u32, to: u32, from: u32| (u64::from(length) * u64::from(to) / u64::from(from)).max(1);
        let (width, height) = match (image.width, image.height, size) {
            (None, None, Some((width, height))) => (Some(width.into()), Some(height.into())),
            (Some(stated), None, Some((width, height))) => {
                (Some(stated.into()), Some(scaled(height, stated, width)))
            }
            (None, Some(stated), Some((width, height))) => {
                (Some(scaled(width, stated, height)), Some(stated.into()))
            }
            (width, height, _) => (width.map(u64::from), height.map(u64::from)),
        };
        self.html.push_markup("<img");
        self.html.push_named_attribute("src", &src);
        self.html.push_named_attribute("alt", &image.alt);
        let number = |length: Option<u64>| length.map(|length| length.to_string()).unwrap_or_default();
        for (key, value) in [("width", &number(width)), ("height", &number(height)), ("title", &image.title)]
        {
            if !value.is_empty() {
                self.html.push_named_attribute(key, value);
            }
        }
        // GitHub's and MkDocs's way to give each theme its own image.
        self.html.push_markup(match image.address.rsplit('#').next() {
            Some("gh-dark-mode-only" | "only-dark") => " class=\"dark-only\"",
            Some("gh-light-mode-only" | "only-light") => " class=\"light-only\"",
            _ => "",
        });
        self.html.push_markup(" loading=\"lazy\">");
    }

    fn checkbox(&mut self, is_done: bool) {
        let strings = &self.prose.site.strings;
        self.html.push_markup("<input type=\"checkbox\" class=\"task\" disabled");
        self.html.push_markup(if is_done { " checked" } else { "" });
        self.html.push_named_attribute(
            "aria-label",
            if is_done { &strings.task_done } else { &strings.task_open }.text(),
        );
        self.html.push_markup("> ");
    }

    fn callout(&mut self, callout: &Callout, children: &[Node]) {
        let strings = &self.prose.site.strings;
        let (class, name) = match callout.style {
            CalloutStyle::Note => (" class=\"callout note\"", &strings.callout_note),
            CalloutStyle::Tip => (" class=\"callout tip\"", &strings.callout_tip),
            CalloutStyle::Important => (" class=\"callout important\"", &strings.callout_important),
            CalloutStyle::Warning => (" class=\"callout warning\"", &strings.callout_warning),
            CalloutStyle::Caution => (" class=\"callout caution\"", &strings.callout_caution),
        };
        let (start, title_start, title_end, end) = match callout.open {
            None => ("<div role=\"note\"", "><p class=\"callout-title\">", "</p>\n", "</div>\n"),
            Some(false) => ("<details", "><summary>", "</summary>\n", "</details>\n"),
            Some(true) => ("<details open", "><summary>", "</summary>\n", "</details>\n"),
        };
        [start, class, title_start].into_iter().for_each(|part| self.html.push_markup(part));
        if callout.title.is_empty() {
            self.html.push_text(name.text())
        } else {
            self.nodes(&callout.title)
        }
        self.html.push_markup(title_end);
        let has_steps = std::mem::take(&mut self.has_steps);
        self.nodes(children);
        self.has_steps = has_steps;
        self.html.push_markup(end);
    }
}
