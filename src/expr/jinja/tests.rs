use super::{scan, unclosed};
use crate::base::dice::{Dice, seeds};
use crate::expr::free_path::spelled;

fn paths(text: &str) -> String {
    spelled(text, &scan(text, "{{", "}}").paths)
}

fn assert_paths(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!((paths(text).as_str(), scan(text, "{{", "}}").unread), (*expected, Vec::new()), "{text}");
    }
}

#[test]
fn a_path_goes_as_far_as_it_is_literal() {
    assert_paths(&[
        ("é {{ a.b[0]['c d'].1.2.e[-1] }} {{- 客户.名 -}}", "a.b[0].c d[1][2].e[-1] 客户.名"),
        ("{{ a.b[i].c ~ a[1:n] ~ a['\\n'] }}", "a.b i a n a"),
        ("{{ a.b.items() }}{{ range(n)[0].x }}{{ a.get('k', d).e }}", "a.b @range n a d"),
    ]);
}

#[test]
fn filters_tests_keywords_texts_and_comments_are_no_paths() {
    assert_paths(&[
        ("{{ a | map(attribute='b') | join(sep) | ns.upper }}", "a sep"),
        ("{{ a is divisibleby n }}{{ b is not in c }}{{ d not in [true, None, 1e-3] }}", "a n b c d"),
        ("{{ {'a': {'b': c}} }}{{ 'd }} {{ e' \"f\\\"\" }}{{ g(*h, **i) }}", "c g h i"),
        ("{# {{ a }} #}{% raw %}{{ b }}{% if c %}{%- endraw -%}{{ d }} e", "d"),
        (
            "{% filter upper | replace(a, b) %}{% block body scoped %}{{ super() }}{% endblock body %}{% endfilter %}",
            "a b",
        ),
    ]);
}

#[test]
fn what_the_template_binds_is_not_free_inside_its_scope() {
    assert_paths(&[
        ("{% for x in o.orders %}{{ x.id }} {{ loop.index }} {{ gone.text }}{% endfor %}", "o.orders gone.text"),
        ("{% for k, (a, b) in k if a recursive %}{{ b }}{% else %}{{ a }}{% endfor %}{{ loop }}", "k a loop"),
        ("{% set a = a | trim %}{{ a }}{% set b, c = d %}{{ b }}{% set e | upper %}{{ c }}{% endset %}{{ e }}", "a d"),
        ("{% if 1 %}{% set a = 1 %}{% endif %}{% for _ in [] %}{% set b = 1 %}{% endfor %}{{ a }}{{ b }}", "b"),
        ("{% set ns = namespace(n=0) %}{% set ns.n = 1 %}{% set other.n = 1 %}", "@namespace other"),
        ("{% with a = b, b = a %}{{ a }}{{ b }}{% endwith %}{{ b }}", "b a b"),
        ("{% macro m(a, b=c) %}{{ a ~ b ~ late ~ caller() ~ m() }}{% endmacro %}{% set late = 1 %}{{ a }}", "c a"),
        ("{% call(row) m(row) %}{{ row }}{% endcall %}", "m row"),
        (
            "{% import t as a %}{% from 't' import b as c, d with context %}{% include 'u' ignore missing %}{{ a, b, c, d }}",
            "t b",
        ),
    ]);
}

#[test]
fn a_read_that_copes_with_a_missing_value_is_guarded() {
    assert_paths(&[
        (
            "{{ a.b | default(c) }}{{ d[i] | trim | d }}{{ (e ~ f) | default('') }}{{ g or h }}{{ a }}",
            "a.b? c d? i e? f? g? h a",
        ),
        ("{{ a.b ~ c if a is defined else d }}{{ e and e.f }}{{ g is number }}", "a.b? c a? d e? e.f? g"),
        (
            "{% if a.b > 1 %}{{ a.c }}{{ b }}{% elif b %}{{ b }}{% else %}{{ a }}{% endif %}{{ a }}",
            "a.b? a.c? b b? b? a? a",
        ),
        ("{% if a %}{% if a %}{% endif %}{% for x in a.b %}{{ a.c }}{% endfor %}{% endif %}", "a? a? a.b? a.c?"),
    ]);
}

#[test]
fn a_tag_that_does_not_parse_gives_nothing_and_hides_no_other() {
    for broken in [
        "{{ a. }}",
        "{{ a + }}",
        "{{ your name }}",
        "{{ user's }}",
        "{{#a.b#}}",
        "{{ a(b }}",
        "{{ }}",
        "{{ a }",
        "{{ a",
    ] {
        let text = format!("{broken} {{{{ z }}}} it's");
        assert_eq!((paths(&text).as_str(), scan(&text, "{{", "}}").unread.len()), ("z", 1), "{text}");
    }
    for binding in ["{% for x in %}", "{% for x in a", "{% set x = ! %}", "{% assign x = a %}", "{% macro m(x %}"] {
        assert_eq!(
            paths(&format!("{binding}{{{{ x }}}}{{{{ loop.index }}}}{{% endfor %}}{{{{ z }}}}")),
            "z",
            "{binding}"
        );
    }
    assert_eq!([paths("{{ z }}{# {{ a }}"), paths("{{ z }}{% raw %}{{ a }}")], ["z", "z"]);
}

#[test]
fn placeholders_may_have_other_delimiters() {
    for (opener, closer) in [("${", "}"), ("{", "}"), ("[[", "]]"), ("<", ">"), ("%", "%"), ("{{#", "#}}"), ("«", "»")]
    {
        let text = format!("{{% for x in a %}}{opener}x.b ~ c[d[0]] {closer}{{# e #}}{{% endfor %}}{opener}f{closer}");
        assert_eq!(spelled(&text, &scan(&text, opener, closer).paths), "a c d[0] f", "{text}");
        assert_eq!(unclosed(&text, opener, closer), None);
    }
    assert_eq!(scan("{{ a }}", "", "").paths, []);
}

#[test]
fn a_placeholder_without_a_closer_is_found() {
    let start = |text| unclosed(text, "{{", "}}").map(|opener| (opener.start, opener.end));
    for text in ["Hi {{ name", "Hi {{ name }, it's {{ b }}", "Hi {{ a {{ b }}", "Hi {{ a {% if b %}}}", "Hi {{"] {
        assert_eq!(start(text), Some((3, 5)), "{text}");
    }
    for text in [
        "{{ '{{' }}",
        "{# {{ #}",
        "{% raw %}{{{% endraw %}",
        "{{ it's }}",
        "{{ a( }}",
        "}} {% if",
        "{\"a\": {\"b\": 1}}",
    ] {
        assert_eq!(start(text), None, "{text}");
    }
}

#[test]
fn long_templates_are_read_and_deep_ones_are_not() {
    for link in ["a + ", "a if b else ", "not ", "a | f(b) ~ "] {
        assert!(paths(&format!("{{{{ {}z }}}}", link.repeat(5_000))).contains('z'), "{link}");
    }
    for (open, close) in [("(", ")"), ("[", "]"), ("{'a': ", "} "), ("a | f(", ")"), ("a is b [", "]")] {
        assert!(paths(&format!("{{{{ {}z{} }}}}", open.repeat(20), close.repeat(20))).contains('z'), "{open}");
        assert_eq!(paths(&format!("{{{{ {}z{} }}}}", open.repeat(20_000), close.repeat(20_000))), "", "{open}");
    }
    assert_eq!(paths(&"{% for a in b %}".repeat(20_000)), "");
    assert_eq!(paths(&format!("{{{{ z }}}}{}", "{{ (\\' }}{{ a \"}}".repeat(20_000))), "z");
}

#[test]
fn any_text_gives_paths_that_are_where_they_say() {
    let pieces = "{{ a,{{ b.c }},}},{% ,%},{#,#},for a in ,endfor,if ,else,endif,set ,raw,é,.,[0],['k'],(,),{,},',\\,|,-,=, is ,1";
    let (pieces, mut understood) = (pieces.split(',').collect::<Vec<_>>(), 0);
    for seed in seeds(5_000) {
        let mut dice = Dice(seed);
        let text: String = (0..dice.below(12)).map(|_| dice.pick(&pieces)).collect();
        let (opener, closer) = dice.pick(&[("{{", "}}"), ("{{", "}}"), ("{", "}"), ("é", "é"), ("{{", "")]);
        understood += usize::from(!spelled(&text, &scan(&text, opener, closer).paths).is_empty());
        assert!(unclosed(&text, opener, closer).is_none_or(|span| &text[span.range()] == opener));
    }
    assert!(understood > 100);
}
