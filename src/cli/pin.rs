//! `errbook pin`.

use super::context::{Context, InputArgs};
use crate::collection::{Collection, Entry};
use crate::config::Settings;
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::records::links::{LinksProblem, Pin, PinFile};
use crate::render::Site;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Write nothing, and fail if any link is not pinned
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    pin(Settings::resolve(&args.input.flags(context))?, args.check, context.console)
}

/// With `is_check` it writes nothing, and fails if a link is not pinned.
pub fn pin(settings: Settings, is_check: bool, console: Console) -> Result<(), Failure> {
    let on_wait = || console.note("waiting for another run that pins links");
    let _lock = (!is_check).then(|| PinFile::lock(&settings.links_file, on_wait)).transpose()?;
    let (site, diagnostics) = Site::load(settings)?;
    // A broken record may compete for a slug, so the addresses are not yet certain.
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Err(Failure::Input(diagnostics));
    }
    console.report(&diagnostics);
    super::notes::on_links(&site, console);
    let Site { settings, collection, mut pins, .. } = site;

    let file = &settings.links_file;
    // A pin would keep the example on the site after its file is deleted.
    let entries = collection.entries.iter().filter(|entry| !entry.repo.is_example());
    let today: Vec<Pin> = entries.map(line).collect();
    let mut unpinned = today.iter().filter(|pin| !pins.has(pin));
    let (count, example) = (unpinned.clone().count(), unpinned.next().map(|pin| pin.route.clone()));
    if !is_check {
        let carried_over = carried_over(&pins, &collection);
        let before = pins.pins.clone();
        pins.update([today, carried_over].concat());
        if pins.pins != before {
            pins.write(file)?;
        }
    } else if let Some(example) = example {
        let problem = Diagnostic::error(LinksProblem::Unpinned { count, example }).at(Location::whole(file));
        return Err(Failure::Input(vec![problem.help("run `errbook pin`, and commit the file")]));
    }
    let (new, all) = (counted(count, "new link", "new links"), counted(pins.pins.len(), "link", "links"));
    console.summary(match count {
        0 => format!("Every link is pinned; {} holds {all}", file.display()),
        _ => format!("Pinned {new}; {} holds {all}", file.display()),
    })
}

/// The lines that keep an error's former links with it after its id has changed.
///
/// - Its former addresses go under the new id. Once that is pinned, nothing else would tell it from another
///   error with the same code or message.
/// - The lines of its former ids take today's message and file, which shows that they share more than an address.
fn carried_over(file: &PinFile, collection: &Collection) -> Vec<Pin> {
    let mut lines = Vec::new();
    for (former, target) in file.pins.iter().zip(&collection.pin_targets) {
        let Some(target) = target.map(|index| &collection.entries[index]).filter(|it| it.id != former.id)
        else {
            continue;
        };
        let is_new = file.with_id(target.id).next().is_none();
        if is_new {
            lines.push(Pin { route: former.route.clone(), ..line(target) });
        }
        if is_new || file.with_id(target.id).any(|pin| pin.route == former.route) {
            let Pin { message, file_path, .. } = line(target);
            lines.push(Pin { message, file_path, former_messages: Vec::new(), ..former.clone() });
        }
    }
    lines
}

fn line(entry: &Entry) -> Pin {
    let (code, message) = (entry.code.as_deref().map(str::to_owned), entry.message.to_string());
    let file_path = entry.file_path.as_deref().map(str::to_owned);
    Pin {
        id: entry.id,
        route: entry.route.clone(),
        repo: entry.repo.clone(),
        code,
        message,
        file_path,
        former_messages: Vec::new(),
    }
}
