//! Claims against tables. The sentences in `query-results.json` were written and labelled by a model.

use flowvet::Thresholds;
use flowvet::claims::{ClaimCheck, ClaimStatus, Findings, check_claims};
use serde_json::{Value, json};

const SALES: &str = "month,region,revenue\n2025-01,East,1200.5\n2025-02,East,1500\n2025-01,West,900\n2025-02,West,700";
const NARRATIVE: &str = "East had 1,500 in February. West had 800 in February. West grew.";

fn check(claim: &str, findings: &str) -> ClaimCheck {
    check_claims(&[claim], &Findings::parse(findings).unwrap(), &Thresholds::default())
}

fn faults(claim: &str, findings: &str) -> Vec<String> {
    check(claim, findings).issues.iter().map(|issue| claim[issue.span.start..issue.span.end].to_owned()).collect()
}

#[test]
fn true_sentences_pass_and_false_ones_are_caught() {
    let (sets, mut wrong): (Vec<Value>, _) =
        (serde_json::from_str(include_str!("../../tables/query-results.json")).unwrap(), Vec::new());
    for set in &sets {
        let findings = json!({ "tables": [set["table"]] }).to_string();
        for (label, is_valid) in [("true", true), ("false", false)] {
            let texts = set[label].as_array().unwrap().iter().filter_map(Value::as_str);
            wrong.extend(texts.filter(|text| check(text, &findings).valid != is_valid));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_table_gives_the_same_verdicts_however_it_is_saved() {
    let rows = json!([
        { "month": "2025-01-31T23:00:00.000Z", "region": "East", "revenue": "1500.00" },
        { "month": "2024-12-31T23:00:00.000Z", "region": "East", "revenue": 1200.5 },
        { "month": "2024-12-31T23:00:00.000Z", "region": "West", "revenue": "$900" },
        { "month": "2025-01-31T23:00:00.000Z", "region": "West", "revenue": 700, "note": null },
    ]);
    for findings in [
        SALES.to_owned(),
        format!("\u{feff}Revenue by region, 2025 draft\r\n\r\n{}\r\n,,\r\nSource: accounts", SALES.replace('\n', "\r\n")),
        format!("sep=;\n{}", SALES.replace(',', ";").replace("1200.5", "1.200,50")),
        SALES.replace(',', "\t").to_uppercase(),
        SALES.replacen("West", "WEST.", 1).replacen("East", "Ｅａｓｔ", 1).replace("700", "７００"),
        SALES.replace("month", "date").replace("2025-01", "45658").replace("2025-02", "45689"),
        SALES.replace("2025-01", "45658").replace("2025-02", "45689"),
        SALES.replace("2025-01", "Jan 25").replace("2025-02", "Feb 25"),
        SALES.replace("month", "year,month").replace("2025-0", "2025,"),
        "| region | Feb '25 | Jan '25 |\n|---|--:|--:|\n| **East** | 1,500 | 1,200.5 |\n| West* | 700 | 900 |".to_owned(),
        "| region | Feb '25 | Jan '25 |\n|-|-|-|\n| East | 1,500 | 1,200.5 |\n| West | 700 | 900 |\n| A \\| B | 1 | 1 |".to_owned(),
        "month,East,West\nJanuary,1.2005K,900\nFebruary,1.5K,700\nMarch,n/a,".to_owned(),
        rows.to_string(),
        json!({ "rows": rows }).to_string(),
        json!({ "tables": [{ "csv": SALES }, { "rows": [{ "team": "Ops", "people": 4 }] }] }).to_string(),
        json!({ "tables": [{ "columns": ["region", "2025-01", "2025-02"], "rows": [["East", 1200.5, 1500], ["West", 900, 700]] }] }).to_string(),
    ] {
        assert_eq!(faults(NARRATIVE, &findings), ["800", "West grew"], "{findings}");
    }
}

#[test]
fn an_ambiguous_table_is_refused_with_its_cause() {
    for (csv, cause) in [
        ("day,sales\n01/02/2025,1\n02/03/2025,2", "day and month cannot be told apart"),
        ("day,sales\n2025-02-31,1\n2025-03-01,2", "\"2025-02-31\", which does not exist"),
        ("region,sales\nEast,1,200\nWest,900\nNorth,800", "more cells in row 1"),
        ("region,sales\nA,1\nB,2\nC,3\nD,4\nE,many", "\"many\" under \"sales\", in row 5"),
        ("East,1200\nWest,900", "no header"),
    ] {
        let error = Findings::from_value(&json!({ "tables": [{ "csv": csv }] })).unwrap_err().to_string();
        assert!(error.starts_with("tables[0] has") && error.contains(cause), "{error}");
    }
    assert!(
        Findings::from_value(&json!({ "tables": [{ "data": [] }] }))
            .unwrap_err()
            .to_string()
            .contains("needs \"rows\"")
    );
}

#[test]
fn an_issue_names_its_cells_and_offers_the_right_figure() {
    let issue = check("East made $1.9K in February.", SALES).issues.remove(0);
    assert_eq!((issue.rule.id(), issue.replacement.as_deref()), ("figure-accuracy", Some("$1.5K")));
    let cells: Vec<_> =
        issue.cells.iter().map(|cell| (cell.row, cell.column.as_str(), cell.label.as_str(), cell.value)).collect();
    assert_eq!(cells, [(1, "revenue", "East, 2025-02", 1500.0)]);
    let rule = |claim| check(claim, SALES).issues.remove(0).rule.id();
    assert_eq!(
        [rule("East rose 50%."), rule("West is the largest region.")],
        ["temporal-accuracy", "comparison-accuracy"]
    );
}

#[test]
fn supported_means_that_every_figure_was_confirmed() {
    let claim = "East grew, and its 14 shops had 1,500 in February.";
    let answer = check(claim, SALES);
    assert_eq!((answer.valid, answer.claims[0].status), (true, ClaimStatus::Unchecked));
    assert_eq!(answer.ungrounded.iter().map(|figure| figure.text.as_str()).collect::<Vec<_>>(), ["14"]);
    assert_eq!(check("East grew, reaching 1,500 in February.", SALES).claims[0].status, ClaimStatus::Supported);
    let series = r#"{ "series": [{ "name": "revenue", "values": [100, 120, 150] }] }"#;
    assert_ne!(check("Revenue grew, reaching $900K.", series).claims[0].status, ClaimStatus::Supported);
    assert_eq!(faults("## Q3 report\n\nRevenue fell.", series), ["Revenue fell"]);
}

#[test]
fn a_dated_series_is_one_more_table() {
    let points: Vec<_> = (1..)
        .zip([5, 9, 7, 4])
        .map(|(month, value)| json!({ "timestamp": format!("2025-0{month}"), "value": value }))
        .collect();
    let findings = json!({ "series": [{ "name": "stress", "points": points }] }).to_string();
    assert_eq!(
        faults("Stress was 9 in February. Stress fell from February to April. Sleep was 3 in March.", &findings),
        [""; 0]
    );
    assert_eq!(faults("Stress was 3 in March. Stress peaked in March.", &findings), ["3", "Stress peaked in March"]);
}

#[test]
fn no_order_of_words_panics() {
    let words: Vec<&str> = "East West revenue from to and , than the top 3 0 50% in February 2025 Q1 peaked rose twice of by since \
        between highest second followed overtook all regions respectively | ( 1e9 past 99999 years stayed above 0th every month data covers"
        .split(' ').collect();
    let mut seed = 1_usize;
    for table in
        [SALES, "region,a,b\nEast,0,\nWest,-1,0", "region,status\nEast,won\nWest,won", "month,revenue\n2025-02,0"]
    {
        let findings = Findings::parse(table).unwrap();
        for _ in 0..1_500 {
            let mut next = || {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                seed >> 40
            };
            let claim = (0..1 + next() % 9).map(|_| words[next() % words.len()]).collect::<Vec<_>>().join(" ");
            let answer = check_claims(&[&claim], &findings, &Thresholds::default());
            assert!(answer.issues.iter().all(|issue| claim.get(issue.span.start..issue.span.end).is_some()), "{claim}");
        }
    }
}

fn status(claim: &str, findings: &str) -> ClaimStatus {
    check(claim, findings).claims[0].status
}

#[test]
fn a_denied_figure_is_not_supported() {
    assert_eq!(status("East had 1,500 in February.", SALES), ClaimStatus::Supported);
    assert_eq!(status("East did not have 1,500 in February.", SALES), ClaimStatus::Unchecked);
}

#[test]
fn a_bare_figure_takes_the_next_one_s_scale_only_where_that_makes_sense() {
    let (small, large) = ("month,signups\n2025-01,900\n2025-02,1200", "month,signups\n2025-01,3000\n2025-02,5000");
    assert_eq!(status("Signups rose from 900 to 1.2K.", small), ClaimStatus::Supported);
    assert_eq!(status("Signups rose from 3 to 5 thousand.", large), ClaimStatus::Supported);
    let sold = "month,sold\n2025-05,40\n2025-06,50";
    assert_eq!(faults("In June we sold 50, 25% more than in May.", sold), [""; 0]);
}

#[test]
fn a_name_that_ends_like_an_adverb_is_no_grammar() {
    for country in ["Spain", "Italy"] {
        assert_eq!(faults(&format!("{country} had 1,700 in February."), SALES), [""; 0]);
    }
}

#[test]
fn a_capital_that_opens_a_sentence_names_no_label() {
    let teams = "month,team,tickets\n2025-01,IT,10\n2025-01,IN,70\n2025-02,IT,30\n2025-02,IN,50";
    assert_eq!(faults("IT had 10 tickets in January. In January, tickets totalled 80.", teams), [""; 0]);
    assert_eq!(faults("IT had 70 tickets in January.", teams), ["70"]);
}

#[test]
fn a_sentence_s_date_is_read_in_the_order_of_the_table_s() {
    let days = "day,sales\n04/03/2025,10\n03/04/2025,20\n13/04/2025,30";
    assert_eq!(status("Sales were 20 on 03/04/2025.", days), ClaimStatus::Supported);
    assert_eq!(faults("Sales were 20 on 13/04/2025.", days), ["20"]);
}

#[test]
fn each_markdown_table_has_its_own_header() {
    let text = "| region | Jan 2025 |\n|-|-|\n| East | 1,200.5 |\n\n| region | Feb 2025 |\n|-|-|\n| East | 1,500 |";
    assert_eq!(faults(text, SALES), [""; 0]);
    assert_eq!(faults(&text.replace("1,500", "1,400"), SALES), ["1,400"]);
}

#[test]
fn a_scale_or_a_sign_means_the_same_wherever_it_stands() {
    let billions = "region,revenue\nEast,2000000000\nWest,3000000000";
    assert_eq!(status("| region | revenue ($B) |\n|-|-|\n| East | 2 |", billions), ClaimStatus::Supported);
    for sign in ["$", "¥", "₹", "₩"] {
        let losses = format!("region,profit\nEast,-{sign}500\nWest,{sign}900");
        assert_eq!(status(&format!("East had a profit of -{sign}500."), &losses), ClaimStatus::Supported, "{sign}");
    }
}

#[test]
fn an_all_time_low_is_the_lowest_of_all() {
    let dips = "month,sales\n2025-01,9\n2025-02,5\n2025-03,9\n2025-04,2\n2025-05,9";
    assert!(!check("Sales hit an all-time low of 5.", dips).valid);
    assert!(check("Sales hit an all-time low of 2.", dips).valid);
}
