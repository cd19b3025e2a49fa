use super::free_paths;
use super::tokenizer::{text_value, tokens};
use crate::base::dice::{Dice, seeds};
use crate::document::Span;
use crate::expr::cursor::TokenKind;
use crate::expr::free_path::spelled;

fn paths(code: &str) -> Option<String> {
    let text = format!("é {{{{{code}}}}} `'");
    free_paths(&text, Span::new(5, 5 + code.len())).map(|paths| spelled(&text, &paths))
}

fn assert_paths(cases: &[(&str, &str)]) {
    for (code, expected) in cases {
        assert_eq!(paths(code).as_deref(), Some(*expected), "{code}");
    }
}

#[test]
fn a_path_goes_as_far_as_it_is_literal() {
    assert_paths(&[
        ("a.b[0]['c d'][`e`] . f", "a.b[0].c d.e.f"),
        ("a.b[i].c + a[-1] + a[0 + 1]", "a.b i a a"),
        ("k.text.trim() == 'no.such' && Math.max(1, 2) > 1", "k.text @Math"),
        ("a['b']().c + f(x).y + a.tag`t${u}`", "a f x a u"),
        (r"$json['it\'s \u00e9'].default.客户", "$json.it's é.default.客户"),
        ("new Date(a.at).getTime() / 1e-3 / b / 2", "@Date a.at b"),
        ("a.b.c = 1", "a.b"),
    ]);
}

#[test]
fn keys_literals_comments_and_texts_are_no_paths() {
    assert_paths(&[
        (
            "{ key: a, 'b': 1, [c]: null, d, ...e, m(x) { return x }, get g() { return this }, if: undefined }",
            "a c d e",
        ),
        ("'a.b' + \"c\" /* d */ + `e ${f.g + `h ${i}`} {j} \\${k}` // l", "f.g i"),
        ("a.replace(/b[/]\\/c'/g, '') + /d/.test(e)", "a e"),
        ("[1.5.toFixed(), .5, 0xe+a, 1_0n, , true, NaN]", "a"),
        ("a.in / b / c", "a.in b c"),
    ]);
}

#[test]
fn what_the_code_binds_is_not_free_inside_its_scope() {
    assert_paths(&[
        ("rows.map((row, at) => row.x + at + y).join(row)", "rows y row"),
        ("f(x => x.a, x.b, async y => await y)", "f x.b"),
        ("({ a, b: [c, , d = e], [k]: l, ...m }, ...n) => a + b + c + d + l + m + n", "e k b"),
        ("function f(a) { g(v, arguments, f); function g() {} { var v; let w } return w }", "w"),
        (
            "() => { for (const [k, v] of o) s(k, v); for (let i = 0; i < n; i++) {} for (p in o) p; return i }",
            "o s n o i",
        ),
        ("() => { try {} catch ({ message }) { message } finally { message } }", "message"),
        ("() => { total = 0; [l, r] = pair; return total + l + r }", "pair"),
        (
            "() => { out: while (a) { switch (b) { case c: break out; default: continue } } do d(); while (e) }",
            "a b c d e",
        ),
        ("() => { const a = b\n a\n ++c\n if (1) /d/.test(e)\n return\n f }", "b c e f"),
    ]);
}

#[test]
fn a_read_that_copes_with_a_missing_value_is_guarded() {
    assert_paths(&[
        ("a?.b + c?.[0] + d.e?.() + a.f", "a.b? c[0]? d? a.f"),
        ("(a.b ?? c.d) + (e || f)", "a.b? c.d e? f"),
        ("typeof a === 'string' ? a.b : c", "a? a.b? c"),
        ("[a && a.b, c !== undefined, d == 1, e?.5:1]", "a? a.b? c? d e?"),
        ("() => { if (a.b > 1) return a.c + d; try { e.f } catch { g } }", "a.b? a.c? d e.f? g"),
    ]);
}

#[test]
fn what_does_not_parse_gives_nothing() {
    let half_typed =
        ["", "a.", "a +", "a.map(x => x", "a.map((x, y) ", "'a + b", "`a ${b", "a /* b", "/a", "a ? b", "a)"];
    let other = ["your name here", "#each items", "Step 1.text", "a: b", "class { a() { b } }", "a; b"];
    for code in half_typed.into_iter().chain(other) {
        assert_eq!(paths(code), None, "{code}");
    }
    assert_eq!(
        [Span::new(1, 2), Span::new(0, 9), Span::new(2, 0)]
            .map(|code| free_paths("éa", code).unwrap_or_default().len()),
        [0; 3]
    );
}

#[test]
fn long_code_is_read_and_deep_code_is_not() {
    for link in ["a + ", "a ? 1 : ", "!", "a.b().c[0], "] {
        assert!(paths(&format!("{}z", link.repeat(5_000))).unwrap().contains('z'), "{link}");
    }
    assert!(paths(&format!("() => {{ {} z }}", "if (a) b; else ".repeat(5_000))).unwrap().ends_with('z'));
    for (open, close) in
        [("(", ")"), ("[", "]"), ("{a:", "}"), ("`${", "}`"), ("x => ", ""), ("a ? ", " : 1"), ("{m(){return ", "}}")]
    {
        assert!(paths(&format!("{}z{}", open.repeat(20), close.repeat(20))).unwrap().contains('z'), "{open}");
        assert_eq!(paths(&format!("{}z{}", open.repeat(20_000), close.repeat(20_000))), None, "{open}");
    }
    for deep in ["{", "if (a) ", "let [", "function f(){", "for (;;) "] {
        assert_eq!(paths(&format!("() => {{ {}", deep.repeat(20_000))), None, "{deep}");
    }
}

#[test]
fn tokens_know_their_values_and_their_closing_brackets() {
    let text = "$('\\x41\\u{1F600}\\uD83D\\uDE00\\\n\\n') [ 'open\n(";
    let all = tokens(text, Span::new(0, text.len()));
    assert_eq!(text_value(text, all[2]).unwrap(), "A😀😀\n");
    assert_eq!(
        (all[1].closer, all[4].closer, all[5].kind, all[6].starts_line),
        (Some(3), None, TokenKind::Broken, true)
    );
}

#[test]
fn any_text_gives_paths_that_are_where_they_say() {
    let pieces: Vec<_> =
        "a b.c é [0] ['k'] ['\\ ?. . ( ) [ ] { } ` ${ ' \\ / /* */ // \n => , : ? = + 1 1e ... let function"
            .split(' ')
            .collect();
    let mut understood = 0;
    for seed in seeds(5_000) {
        let mut dice = Dice(seed);
        let code: String = (0..dice.below(9)).map(|_| dice.pick(&pieces)).collect();
        understood += usize::from(paths(&code).is_some_and(|paths| !paths.is_empty()));
    }
    assert!(understood > 100);
}
