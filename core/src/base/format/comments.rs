//! Finds the comments in a RON text, which its parser drops.

/// Every comment, in order, each ending its own line.
pub fn gather(text: &str) -> String {
    let mut comments = String::new();
    let mut offset = 0;
    while let Some(found) = text[offset..].find(['/', '"']) {
        let (before, rest) = text.split_at(offset + found);
        let length = if rest.starts_with('"') {
            string_length(before, rest)
        } else {
            let length = comment_length(rest);
            comments.push_str(rest[..length].trim_end());
            comments.push('\n');
            length
        };
        offset = before.len() + length;
    }
    comments
}

fn string_length(before: &str, string: &str) -> usize {
    let unfenced = before.trim_end_matches('#');
    if unfenced.ends_with('r') {
        let close = format!("\"{}", &before[unfenced.len()..]);
        return string[1..].find(&close).map_or(string.len(), |end| 1 + end + close.len());
    }
    let mut index = 1;
    while let Some(found) =
        string.as_bytes().get(index..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest))
    {
        if string.as_bytes()[index + found] == b'"' {
            return index + found + 1;
        }
        index += found + 2;
    }
    string.len()
}

fn comment_length(comment: &str) -> usize {
    if !comment.starts_with("/*") {
        return comment.find('\n').unwrap_or(comment.len());
    }
    let (mut depth, mut index) = (1, 2);
    while depth > 0 {
        match comment.as_bytes().get(index..index + 2) {
            Some(b"/*") => (depth, index) = (depth + 1, index + 2),
            Some(b"*/") => (depth, index) = (depth - 1, index + 2),
            Some(_) => index += 1,
            None => return comment.len(),
        }
    }
    index
}

#[cfg(test)]
mod tests {
    use super::gather;

    #[test]
    fn slashes_in_strings_are_not_comments() {
        let text = r##"(a: "x // \" y\\", /* one /* two */ */ b: r#"" // no"#) // é"##;
        assert_eq!(gather(text), "/* one /* two */ */\n// é\n");
    }
}
