//! Tells the translations of a library's messages from their English source, by the path.

use super::names;

/// The languages into which software is most often translated.
const TRANSLATIONS: &str = "af am ar az be bg bn br bs ca cs cy da de el eo es et eu fa fi fr ga gl gu he hi hr hu \
    hy id in is it iw ja ka kk km kn ko lt lv mk ml mn mr ms my nb ne nl nn no pa pl pt ro ru sk sl sq sr sv sw ta \
    te th tr uk ur uz vi zh";

const LOCALE_FOLDERS: [&str; 10] =
    ["language", "locale", "locales", "i18n", "l10n", "lang", "langs", "nls", "translations", "strings"];

/// Those of them that are also usual names of packages.
const PACKAGE_NAMES: [&str; 3] = ["language", "lang", "langs"];

pub fn is_among_locales(path: &str) -> bool {
    names::words(path).any(|word| names::is_one_of(word, &LOCALE_FOLDERS))
}

/// Whether a bundle is a translation, as `messages_de.properties`, `Strings.pt-BR.resx` and `fr.json` are.
pub fn is_translation(path: &str) -> bool {
    is_translation_name(path.rsplit('/').next().unwrap_or(path)) || is_in_other_locale(path)
}

fn is_translation_name(name: &str) -> bool {
    let mut parts: Vec<_> = name.split(['_', '.', '-']).collect();
    parts.pop();
    // A region or a script may follow the language.
    while parts.len() > 1 && parts.pop_if(|last| last.len() <= 4 && names::is_capitalized(last)).is_some() {}
    parts.last().is_some_and(|last| is_language(last))
}

/// Whether a source file is a translation. A package may well be called `language/ml`, so under a folder of that
/// name it takes an English twin to tell.
pub fn is_translated_code(path: &str, has_sibling: &dyn Fn(&str) -> bool) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let may_be_package =
        path.split('/').any(|folder| PACKAGE_NAMES.contains(&folder)) && !name.contains("lang");
    is_in_other_locale(path) && !may_be_package
        || is_beside_english(path, has_sibling)
        || is_translated_class(path)
}

/// Whether the file or folder at `path` is such as `lang/de.js` beside `en.js`, or `lang/de` beside `en`.
pub fn is_beside_english(path: &str, has_sibling: &dyn Fn(&str) -> bool) -> bool {
    let mut parts = path.rsplit('/');
    let (Some(name), Some(folder)) = (parts.next(), parts.next()) else { return false };
    let extension = name.find('.').map_or("", |at| &name[at..]);
    // With such a twin, any two letters are a language.
    let code = name.split(['_', '-', '.']).next().unwrap_or(name);
    LOCALE_FOLDERS.contains(&folder)
        && (code.len() == 2 && code != "en" || is_in_other_locale(path))
        && ["en", "en_US", "en-US", "en_GB", "en-GB"]
            .iter()
            .any(|english| has_sibling(&format!("{english}{extension}")))
}

/// Whether `path` is named for a language other than English in a folder of locales: `locales/fr-CA.ts`.
pub fn is_in_other_locale(path: &str) -> bool {
    let below =
        path.split('/').skip_while(|folder| !LOCALE_FOLDERS.contains(&folder.trim_start_matches('_'))).nth(1);
    let language = below.and_then(|name| name.split(['_', '-', '.']).next()).unwrap_or("");
    let is_evident = path.contains("locales/") && language.len() == 2 && language != "en";
    // The language may also end the file's name, as in `language/mail.lang-de.php`.
    let is_suffixed = below.is_some_and(|name| {
        let mut after_lang = name.split(['_', '-', '.']).skip_while(|part| *part != "lang").skip(1);
        let code = after_lang.next().filter(|_| after_lang.next().is_some());
        code.is_some_and(|code| code.len() == 2 && code != "en")
            || name.contains("lang") && is_translation_name(name)
    });
    is_evident || is_suffixed || is_language(language) && !path.contains("strings/")
}

/// Whether `path` is a Java class that translates a resource bundle: `Messages_de.java`, `resources/Names_kab_DZ.java`.
fn is_translated_class(path: &str) -> bool {
    let stem = path.strip_suffix(".java").and_then(|path| path.rsplit('/').next());
    let locale = stem.filter(|stem| names::is_capitalized(stem)).and_then(|stem| stem.split('_').nth(1));
    let may_be_language =
        |code: &str| (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_lowercase());
    locale.is_some_and(|code| {
        is_language(code) || code != "en" && may_be_language(code) && path.contains("resources/")
    })
}

fn is_language(code: &str) -> bool {
    TRANSLATIONS.split(' ').any(|language| language == code)
}
