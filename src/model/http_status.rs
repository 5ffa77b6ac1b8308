//! The names of HTTP's statuses.

/// Each status with its reason phrase, or with several where it was renamed.
const PHRASES: &str = "100 continue,101 switching protocols,102 processing,103 early hints,200 ok,201 created,\
    202 accepted,203 non authoritative information,204 no content,205 reset content,206 partial content,\
    207 multi status,208 already reported,226 im used,300 multiple choices,301 moved permanently,302 found,\
    302 moved temporarily,303 see other,304 not modified,305 use proxy,306 switch proxy,307 temporary redirect,\
    308 permanent redirect,400 bad request,401 unauthorized,402 payment required,403 forbidden,404 not found,\
    405 method not allowed,406 not acceptable,407 proxy authentication required,408 request timeout,\
    409 conflict,410 gone,411 length required,412 precondition failed,413 content too large,\
    413 payload too large,413 request entity too large,414 uri too long,414 request uri too long,\
    415 unsupported media type,416 range not satisfiable,416 requested range not satisfiable,\
    417 expectation failed,418 im a teapot,420 enhance your calm,421 misdirected request,\
    422 unprocessable content,422 unprocessable entity,423 locked,424 failed dependency,425 too early,\
    426 upgrade required,428 precondition required,429 too many requests,431 request header fields too large,\
    451 unavailable for legal reasons,499 client closed request,500 internal server error,501 not implemented,\
    502 bad gateway,503 service unavailable,504 gateway timeout,505 http version not supported,\
    506 variant also negotiates,507 insufficient storage,508 loop detected,510 not extended,\
    511 network authentication required";
const MAX_PHRASE: usize = 40;

/// 404 for `Not Found` and for `not_found`.
pub fn of_phrase(text: &str) -> Option<u16> {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    if text.len() > MAX_PHRASE {
        return None;
    }
    PHRASES.split(',').find(|entry| letters(&entry[4..]).eq(letters(text)))?[..3].parse().ok()
}
