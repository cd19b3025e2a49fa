//! The parameters of one Python function, and the keys that it returns. It reads tokens and indentation alone, and
//! takes any text: a parser for all of Python would be larger than the rest of the engine.

use crate::base::text::word_length;
use crate::document::Span;

pub enum Definition {
    Plain(Function),
    /// The name is not there at all.
    Absent,
    /// It is made, or may be made, in another way than by one `def` at the top level.
    Unclear,
}

#[derive(Default)]
pub struct Function {
    pub parameters: Vec<Parameter>,
    /// It has `**kwargs`.
    pub takes_any_name: bool,
    pub returns: Vec<Return>,
}

pub struct Parameter {
    pub name: Span,
    pub has_default: bool,
}

pub struct Return {
    pub keyword: Span,
    /// Without their quotes, if it returns a mapping whose keys are all written out.
    pub keys: Option<Vec<Span>>,
}

#[derive(Clone, Copy)]
struct Token<'t> {
    text: &'t str,
    span: Span,
    /// The brackets around it.
    depth: usize,
    /// Its indentation, if it starts a logical line.
    column: Option<usize>,
}

pub fn find_function(code: &str, name: &str) -> Definition {
    let Some(tokens) = tokens(code) else { return Definition::Unclear };
    let lines: Vec<_> = tokens.chunk_by(|_, next| next.column.is_none()).collect();
    let is_it = |line: &&[Token]| line[0].column == Some(0) && starts_with(line, &["def", name, "("]);
    let is_rebound = |line: &&[Token]| starts_with(line, &[name, "="]);
    match lines.iter().rposition(is_it) {
        Some(at) if at > 0 && lines[at - 1][0].text == "@" || lines.iter().any(is_rebound) => Definition::Unclear,
        Some(at) => {
            let body = lines[at + 1..].iter().take_while(|line| line[0].column != Some(0));
            Definition::Plain(Function {
                returns: returns([lines[at]].iter().chain(body).copied()),
                ..signature(&lines[at][3..])
            })
        }
        None if tokens.iter().any(|token| token.text == name)
            || tokens.windows(2).any(|pair| starts_with(pair, &["import", "*"])) =>
        {
            Definition::Unclear
        }
        None => Definition::Absent,
    }
}

fn starts_with(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().map(|token| token.text).take(words.len()).eq(words.iter().copied())
}

/// The members between a bracket, which comes before these tokens, and its partner.
fn members<'a, 't>(inside: &'a [Token<'t>]) -> impl Iterator<Item = &'a [Token<'t>]> {
    let inside = &inside[..inside.iter().take_while(|token| token.depth > 0).count()];
    inside.split(|token| token.depth == 1 && token.text == ",").filter(|member| !member.is_empty())
}

fn signature(inside: &[Token]) -> Function {
    let mut function = Function::default();
    for member in members(inside) {
        function.takes_any_name |= starts_with(member, &["*", "*"]);
        if word_length(member[0].text) > 0 {
            let has_default = member.iter().any(|token| token.depth == 1 && token.text == "=");
            function.parameters.push(Parameter { name: member[0].span, has_default });
        }
    }
    function
}

/// Those of the first line's function, and not of the functions inside it.
fn returns<'a, 't: 'a>(lines: impl Iterator<Item = &'a [Token<'t>]>) -> Vec<Return> {
    let (mut found, mut inner_column) = (Vec::new(), None);
    for line in lines {
        let column = line[0].column.filter(|&column| column > 0);
        if inner_column.is_some() && column > inner_column {
            continue;
        }
        inner_column =
            column.filter(|_| matches!(line[0].text, "def" | "class") || starts_with(line, &["async", "def"]));
        if let Some(at) = line.iter().position(|token| token.text == "return").filter(|_| inner_column.is_none()) {
            found.push(Return { keyword: line[at].span, keys: keys(&line[at + 1..]) });
        }
    }
    found
}

fn keys(value: &[Token]) -> Option<Vec<Span>> {
    let [opener, inside @ .., closer] = value else { return None };
    let is_mapping = (opener.text, closer.text) == ("{", "}") && inside.iter().all(|token| token.depth > 0);
    let key = |member: &[Token]| {
        let [key, colon, ..] = member else { return None };
        let is_plain =
            key.text.starts_with(['"', '\'']) && !key.text[1..key.text.len() - 1].contains(['\\', '"', '\'']);
        let is_fixed = is_plain
            && colon.text == ":"
            && !member.iter().any(|token| token.depth == 1 && matches!(token.text, "for" | "lambda"));
        is_fixed.then_some(Span { start: key.span.start + 1, end: key.span.end - 1 })
    };
    is_mapping.then(|| members(inside).map(key).collect())?
}

/// `None` if a text or a bracket is left open.
fn tokens(code: &str) -> Option<Vec<Token<'_>>> {
    let (mut tokens, mut at, mut depth, mut line_start) = (Vec::new(), 0, 0_usize, Some(0));
    while let Some(first) = code[at..].chars().next() {
        let rest = &code[at..];
        let length = match first {
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '\\' => rest.find('\n').map_or(1, |end| end + 1),
            '"' | '\'' => text_length(rest)?,
            _ => word_length(rest).max(first.len_utf8()),
        };
        if first == '\n' && depth == 0 {
            line_start = Some(at + 1);
        } else if !first.is_whitespace() && !matches!(first, '#' | '\\' | '\u{feff}') {
            depth = depth.checked_sub(usize::from(matches!(first, ')' | ']' | '}')))?;
            let column = line_start.take().map(|start| at - start);
            tokens.push(Token { text: &rest[..length], span: Span::new(at, at + length), depth, column });
            depth += usize::from(matches!(first, '(' | '[' | '{'));
        }
        at += length;
    }
    (depth == 0).then_some(tokens)
}

fn text_length(rest: &str) -> Option<usize> {
    let (bytes, is_long) = (rest.as_bytes(), rest.starts_with("\"\"\"") || rest.starts_with("'''"));
    let quote = &bytes[..if is_long { 3 } else { 1 }];
    let mut at = quote.len();
    while !bytes.get(at..)?.starts_with(quote) {
        at += match bytes.get(at)? {
            b'\\' => 2 + usize::from(bytes[at + 1..].starts_with(b"\r\n")),
            b'\n' if !is_long => return None,
            _ => 1,
        };
    }
    Some(at + quote.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As `a b? ** -> x,y | ?`, with `?` for a default or a value that is not known.
    fn outline(code: &str) -> String {
        let function = match find_function(code, "main") {
            Definition::Plain(function) => function,
            Definition::Absent => return "absent".to_owned(),
            Definition::Unclear => return "unclear".to_owned(),
        };
        let parameters = function
            .parameters
            .iter()
            .map(|one| format!("{}{} ", &code[one.name.range()], if one.has_default { "?" } else { "" }));
        let keys = |keys: &Vec<Span>| keys.iter().map(|key| &code[key.range()]).collect::<Vec<_>>().join(",");
        let returns: Vec<_> =
            function.returns.iter().map(|one| one.keys.as_ref().map_or("?".to_owned(), keys)).collect();
        format!(
            "{}{}-> {}",
            parameters.collect::<String>(),
            if function.takes_any_name { "** " } else { "" },
            returns.join(" | ")
        )
    }

    #[test]
    fn a_function_is_read_by_its_tokens() {
        for (code, expected) in [
            ("def main(a: dict[str, int], b=(1, 2), *rest, c, **more) -> dict: return {'x': 1}", "a b? c ** -> x"),
            (
                "def main(\n  a,  # b,\n):\n  '''return {\"no\": 1}'''\n  return {\n    \"é\": {'z': 1},\n    'y': [1, 2],\n  }\n",
                "a -> é,y",
            ),
            (
                "def main():\r\n  def inner():\r\n    return {'no': 1}\r\n  if a: return {}\r\n  return inner()\r\ndef other(): return 1",
                "->  | ?",
            ),
            (
                "def main():\n  return {**a, 'x': 1}\n  return {k: 1 for k in a}\n  return {'a': 1} or {'b': 2}\n  return {f'a': 1}",
                "-> ? | ? | ? | ?",
            ),
            ("def main():\n  x = '''\ndef f():\n'''\n  return \\\n{'x': x}", "-> x"),
            ("def run(): pass  # main", "absent"),
            ("", "absent"),
            ("@wrap\ndef main(a): pass", "unclear"),
            ("from lib import *", "unclear"),
            ("def main(a): pass\nmain = wrap(main)", "unclear"),
            ("def main(a:\n  return '", "unclear"),
        ] {
            assert_eq!(outline(code), expected, "{code}");
        }
    }
}
