//! The characters that `\N{NAME}` usually names. Unicode's whole list would add more to the build than a grammar.

use unicode_normalization::UnicodeNormalization;

const SIGNS: &str = "•BULLET;°DEGREE SIGN;–EN DASH;—EM DASH;…HORIZONTAL ELLIPSIS;×MULTIPLICATION SIGN;\
    ÷DIVISION SIGN;±PLUS-MINUS SIGN;−MINUS SIGN;µMICRO SIGN;·MIDDLE DOT;§SECTION SIGN;¶PILCROW SIGN;\
    ©COPYRIGHT SIGN;®REGISTERED SIGN;™TRADE MARK SIGN;€EURO SIGN;£POUND SIGN;¥YEN SIGN;‰PER MILLE SIGN;∞INFINITY;\
    ≤LESS-THAN OR EQUAL TO;≥GREATER-THAN OR EQUAL TO;≠NOT EQUAL TO;≈ALMOST EQUAL TO;√SQUARE ROOT;\
    ²SUPERSCRIPT TWO;³SUPERSCRIPT THREE;←LEFTWARDS ARROW;↑UPWARDS ARROW;→RIGHTWARDS ARROW;↓DOWNWARDS ARROW;\
    ‘LEFT SINGLE QUOTATION MARK;’RIGHT SINGLE QUOTATION MARK;“LEFT DOUBLE QUOTATION MARK;\
    ”RIGHT DOUBLE QUOTATION MARK;«LEFT-POINTING DOUBLE ANGLE QUOTATION MARK;\
    »RIGHT-POINTING DOUBLE ANGLE QUOTATION MARK;✓CHECK MARK;✔HEAVY CHECK MARK;✗BALLOT X;❌CROSS MARK;\
    ⚠WARNING SIGN;⛔NO ENTRY;☃SNOWMAN;★BLACK STAR;†DAGGER;\u{a0}NO-BREAK SPACE;\u{2009}THIN SPACE; SPACE;\
    ßLATIN SMALL LETTER SHARP S";

const GREEK: &str = "ALPHA BETA GAMMA DELTA EPSILON ZETA ETA THETA IOTA KAPPA LAMDA MU NU XI OMICRON PI RHO - SIGMA \
    TAU UPSILON PHI CHI PSI OMEGA";

const ACCENTS: &str = "\u{300}GRAVE;\u{301}ACUTE;\u{302}CIRCUMFLEX;\u{303}TILDE;\u{308}DIAERESIS;\u{30a}RING ABOVE;\
    \u{30c}CARON;\u{327}CEDILLA";

pub fn by_name(name: &str) -> Option<char> {
    let name = name.to_uppercase();
    let letter = || {
        let (script, letter) = name.split_once(" LETTER ")?;
        let small = if script.starts_with("GREEK") {
            greek(letter)
        } else {
            script.starts_with("LATIN").then(|| latin(letter))?
        }?;
        if script.ends_with("CAPITAL") { small.to_uppercase().next() } else { Some(small) }
    };
    among(SIGNS, &name).or_else(letter)
}

/// Each entry of `list` is a character and then its name.
fn among(list: &str, name: &str) -> Option<char> {
    list.split(';').map(str::chars).find_map(|mut entry| entry.next().filter(|_| entry.as_str() == name))
}

fn greek(letter: &str) -> Option<char> {
    ('α'..).zip(GREEK.split(' ')).find(|(_, name)| *name == letter).map(|(character, _)| character)
}

/// `letter` is such as `E WITH ACUTE`.
fn latin(letter: &str) -> Option<char> {
    let (base, accent) = letter
        .split_once(" WITH ")
        .map_or((letter, None), |(base, accent)| (base, Some(among(ACCENTS, accent))));
    let mut decomposed = base.to_lowercase();
    decomposed.extend(accent.map_or(Some(None), |accent| accent.map(Some))?);
    decomposed.nfc().collect::<String>().parse().ok()
}
