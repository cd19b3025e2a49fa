//! Findings as users have them: each gives the verdict of clean ones, or an error that names the cause.

use flowvet::Thresholds;
use flowvet::claims::ClaimStatus::{Contradicted, Supported, Unchecked};
use flowvet::claims::{ClaimStatus, Findings, check_claims, explain_claims};
use serde_json::{Value, json};

/// By both ways in, which must agree.
#[track_caller]
fn read(findings: &Value) -> Result<Findings, String> {
    let (parsed, given) = (Findings::parse(&findings.to_string()), Findings::from_value(findings));
    assert_eq!(format!("{parsed:?}"), format!("{given:?}"));
    parsed.map_err(|error| error.to_string())
}

#[track_caller]
fn status(claim: &str, findings: &Value) -> ClaimStatus {
    check_claims(&[claim], &read(findings).unwrap(), &Thresholds::default()).claims[0].status
}

#[track_caller]
fn values_of(findings: &Value) -> Vec<f64> {
    let told = explain_claims(&["Sales rose."], &read(findings).unwrap(), &Thresholds::default());
    told.series[0].points.iter().map(|&(_, value)| value).collect()
}

#[track_caller]
fn assert_refused(findings: &Value, cause: &str) {
    let error = read(findings).err().unwrap_or_else(|| panic!("{findings} is taken"));
    assert!(error.contains(cause), "{findings}: {error}");
}

fn sales(values: Value) -> Value {
    json!({ "series": [{ "name": "sales", "values": values }] })
}

/// Worth 1, 2, 3 and so on.
fn points(timestamps: &Value) -> Vec<Value> {
    timestamps
        .as_array()
        .unwrap()
        .iter()
        .zip(1..)
        .map(|(time, value)| json!({ "timestamp": time, "value": value }))
        .collect()
}

#[test]
fn findings_whose_figures_would_go_unread_are_refused() {
    let entry = json!({ "name": "sales", "values": [1, 2] });
    for (findings, cause) in [
        (json!({ "serie": [entry] }), "did you mean \"series\"?"),
        (json!({ "objective": "Sell", "Series": [entry] }), "did you mean \"series\"?"),
        (json!({ "series": [entry], "correlations": {} }), "did you mean \"correlation\"?"),
        (json!({ "data": [entry] }), "has \"data\", but none of \"series\""),
        (json!({ "temporal": { "stat": {} } }), "did you mean \"stats\"?"),
        (json!({ "pattern": { "detected_patterns": [] } }), "did you mean \"detectedPatterns\"?"),
        (json!({ "explanation": { "key_points": [] } }), "did you mean \"keyPoints\"?"),
        (json!({ "correlation": [{ "a": "x", "b": "y", "r": 1 }] }), "under \"pairs\""),
        (json!({ "temporal": { "sales": { "mean": 1 } } }), "under \"stats\""),
        (json!([entry]), "give such entries under \"series\""),
        (json!("sales,1,2"), "must be an object"),
        (json!({ "series": { "sales": [1, 2] } }), "series must be a list"),
        (json!({ "series": [{ "values": [1, 2] }] }), "series[0] has no name"),
        (json!({ "series": [{ "name": "sales", "data": [1, 2] }] }), "under \"data\""),
        (sales(json!("1,2,3")), "under \"values\""),
        (sales(json!([1, ["2026-03-01", 2]])), "values[1] must be a number"),
        (sales(json!([{ "x": 1, "y": 2 }])), "values[0] must be a number"),
        (sales(json!([100, 102, "sixty"])), "values[2] is text that is not a number"),
        (sales(json!([1, "2k"])), "values[1] is text that is not a number"),
        (sales(json!(["1.5", "2,5"])), "values[1] has another decimal mark"),
    ] {
        assert_refused(&findings, cause);
    }
    for text in ["", " \n", "{ broken", r#"{"series": [], "series": []}"#] {
        assert!(Findings::parse(text).is_err(), "{text}");
    }
}

#[test]
fn no_findings_and_a_hosts_own_keys_are_no_fault() {
    for findings in
        [json!(null), json!({}), json!({ "series": [], "queries": [1] }), json!({ "objective": "x", "id": 1 })]
    {
        assert_eq!(status("Sales rose.", &findings), Unchecked);
    }
}

#[test]
fn figures_may_be_text() {
    assert_eq!(status("Sales were stable.", &sales(json!([100, 102, "60", "30"]))), Contradicted);
    for (given, wanted) in [
        (json!([" 60 ", "+1e2", "-.5"]), [60.0, 100.0, -0.5]),
        (json!(["$30,875", "-$1,200.50", "(250)"]), [30875.0, -1200.5, -250.0]),
        (json!(["1.200", "12.400,50 €", "−0,5"]), [1200.0, 12400.5, -0.5]),
        (json!(["1 200", "1'300", "12,34,567"]), [1200.0, 1300.0, 1_234_567.0]),
        (json!(["", 1, "N/A", "2", "-", "#DIV/0!", null, "NaN", 3]), [1.0, 2.0, 3.0]),
    ] {
        assert_eq!(values_of(&sales(given)), wanted);
    }
    assert_eq!(status("Sales rose by 5%.", &sales(json!(["10%", "12.5%", "15%"]))), Supported);

    let given = json!({
        "temporal": { "period": { "length": "30", "unit": "day" }, "stats": { "sales": { "first": "1", "last": "9" } } },
        "correlation": { "pairs": [{ "a": "sales", "b": "costs", "r": "0.9" }] },
    });
    for claim in ["Sales fell.", "Sales rose over the past 90 days.", "Sales and costs are unrelated."] {
        assert_eq!(status(claim, &given), Contradicted, "{claim}");
    }
}

#[test]
fn points_are_sorted_however_their_times_are_spelled() {
    let sortable = json!([
        ["2021", "2022", "2023"],
        [2021, "2022", 2023],
        ["FY2021", "FY2022", "FY2023"],
        ["2017/18", "2018/19", "2019/20"],
        ["9", "10", "11"],
        [1.7e18, 1.8e18, 1.9e18],
        ["2024", "2024-06", "2024-06-02"],
        ["2024-Q4", "Q1 2025", "Q2 '25"],
        ["2024-W52", "2025-W01", "2025-W10"],
        ["Dec 2024", "February 2025", "Sept. 2025"],
        ["12/2024", "2/2025", "2025/10"],
        ["March 3rd, 2025", "4 Apr 2025", "05-May-25"],
        ["12/31/2024", "1/2/2025", "2/1/2025"],
        ["31/12/2024", "2/1/2025", "1/2/2025"],
        ["02.01.2025", "01.02.2025", "01.03.2025"],
        ["2025-03-01T10:00:00+02:00", "2025-03-01 09:00", "2025-03-01T09:00:00.5Z"],
        ["3/14/2025 12:30 AM", "3/14/2025 9:00 am", "3/14/2025 1:00:00 PM"],
        ["Mon, 03 Mar 2025 10:00:00 +0200", "Mon Mar 03 2025 09:00:00 GMT+0000 (UTC)", "2025-03-03 09:30:00 UTC"],
    ]);
    for timestamps in sortable.as_array().unwrap() {
        let all = points(timestamps);
        for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
            assert_eq!(values_of(&sales(json!(order.map(|at| &all[at])))), [1.0, 2.0, 3.0], "{timestamps}");
        }
    }
    let labels = json!([
        ["Nov", "Dec", "Jan"],
        ["Week 9", "Week 10", "Week 11"],
        ["Mar 20", "Mar 27", "Apr 3"],
        ["Spring 2024", "Autumn 2024", "Spring 2025"],
        ["2024", "2024", "2025"],
    ]);
    for timestamps in labels.as_array().unwrap() {
        let all = points(timestamps);
        for order in [[0, 1, 2], [2, 1, 0]] {
            assert_eq!(values_of(&sales(json!(order.map(|at| &all[at])))), [1.0, 2.0, 3.0], "{timestamps}");
        }
    }
    for timestamps in [json!(["Week 52", "Week 1", "Week 2"]), json!(["before", "during", "after"])] {
        assert_eq!(values_of(&sales(points(&timestamps).into())), [1.0, 2.0, 3.0], "{timestamps}");
    }
    let by_year = json!([{ "Year": 2024, "value": 2 }, { "Year": 2023, "value": 1 }, { "Year": null, "value": null }]);
    assert_eq!(values_of(&sales(by_year)), [1.0, 2.0]);
}

#[test]
fn times_that_give_no_order_are_refused() {
    for (timestamps, cause) in [
        (json!(["2025-02-28", "2025-02-31"]), "values[1] has a date or time that does not exist"),
        (json!(["2025-02-29T10:00:00Z"]), "does not exist"),
        (json!(["2025-13"]), "does not exist"),
        (json!(["31 April 2025"]), "does not exist"),
        (json!(["2025-03-01 25:00"]), "does not exist"),
        (json!(["2025-03-01", "Total"]), "values[1] has a timestamp that is not a date"),
        (json!(["2025-03-01", null]), "values[1] has no timestamp"),
        (json!(["01/02/2025", "02/01/2025"]), "day and month cannot be told apart"),
        (json!(["Apr", "Aug", "Dec", "Feb", "Jan"]), "is out of order"),
    ] {
        assert_refused(&sales(points(&timestamps).into()), cause);
    }
    assert_refused(&sales(json!([{ "year": 2025, "month": 3, "value": 1 }])), "several times");
    let period = json!({ "start": "2025-02-01", "end": "2025-02-31" });
    assert_refused(&json!({ "temporal": { "period": period } }), "its end a date that does not exist");
}

#[test]
fn a_period_comes_only_from_times_that_tell_it() {
    let claim = "Sales rose over the past 10 years.";
    assert_eq!(status(claim, &sales(points(&json!(["2021", "2022", "2023"])).into())), Contradicted);
    // Three days, or three months.
    let either = sales(points(&json!(["01/01/2025", "01/02/2025", "01/03/2025"])).into());
    assert_eq!(status("Sales rose.", &either), Supported);
    assert_ne!(status("Sales rose over the past 3 months.", &either), Contradicted);
}

#[test]
fn of_two_series_of_one_name_neither_speaks_for_it() {
    let twice = |second: [u8; 2]| json!({ "series": [{ "name": "sales", "values": [1, 2] }, { "name": "Sales", "values": second }] });
    assert_eq!(status("Sales rose.", &twice([9, 1])), Unchecked);
    assert_eq!(status("Sales rose.", &twice([1, 2])), Supported);
}
