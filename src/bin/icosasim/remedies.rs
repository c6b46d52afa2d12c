//! The options that say how to read a file: their values, and which to try when it cannot be read.

pub(crate) fn text(error: &icosasim::Diagnostic) -> String {
    error.text(icosasim::report::Locale::default().with_fields(icosasim::report::FieldStyle::Flag))
}

pub(crate) fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        b"space" => Ok(b' '),
        &[byte] if byte != b'"' && (byte.is_ascii_punctuation() || b" \t".contains(&byte)) => Ok(byte),
        _ => Err("give one ASCII mark such as ; or |, or the word tab or space"),
    }
}

pub(crate) fn column(text: &str) -> Result<String, &'static str> {
    if text.trim_start_matches('0').trim().is_empty() {
        return Err("give a column's name, or its number from 1");
    }
    Ok(text.to_owned())
}
