import collections
import datetime
import decimal
import sqlite3

import flowvet
import pandas
import polars
import pytest

ROWS = [{"region": "North", "sales": 120}, {"region": "South", "sales": 340}, {"region": "West", "sales": None}]
CSV = "region,sales\nNorth,120\nSouth,340\nWest,\n"
Row = collections.namedtuple("Row", ["region", "sales"])


def from_sqlite():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    return database.execute("select 'North' region, 120 sales union all select 'South', 340")


@pytest.mark.parametrize(
    "table",
    [
        lambda: ROWS,
        lambda: CSV,
        lambda: [Row(**row) for row in ROWS],
        lambda: [{**row, "sales": decimal.Decimal(row["sales"] or "nan")} for row in ROWS],
        from_sqlite,
        lambda: pandas.DataFrame(ROWS),
        lambda: pandas.DataFrame(ROWS).convert_dtypes().iloc[[1, 0, 2]],
        lambda: pandas.DataFrame(ROWS).groupby("region")["sales"].sum(),
        lambda: pandas.DataFrame(ROWS).groupby("region").agg({"sales": ["sum"]}),
        lambda: polars.DataFrame(ROWS),
        lambda: {"tables": [{"rows": polars.DataFrame(ROWS)}]},
    ],
)
def test_every_form_of_a_table_gives_the_same_verdict(table):
    claims = ["🎉 Sales in the South were 430.", "Sales in the North were 120."]
    check = flowvet.check_claims(claims, table())
    assert [claim.status for claim in check.claims] == ["contradicted", "supported"]
    [issue] = check.issues
    assert (claims[0][issue.span.start : issue.span.end], issue.replacement) == ("430", "340")
    assert issue.cells[0].value == 340


@pytest.mark.parametrize(
    "months",
    [
        [datetime.date(2024, month, 1) for month in (1, 2, 3)],
        pandas.date_range("2024-01-01", periods=3, freq="MS"),
        pandas.date_range("2024-01-01 09:30", periods=3, freq="MS", tz="Europe/Oslo"),
        pandas.period_range("2024-01", periods=3, freq="M"),
    ],
)
def test_times_in_an_index_order_the_rows(months):
    frame = pandas.DataFrame({"sales": [100, 150, 220]}, index=months).iloc[::-1]
    assert flowvet.check_claims("Sales rose.", frame).claims[0].status == "supported"
    assert flowvet.check_claims("Sales fell.", frame).issues[0].rule == "temporal-accuracy"


def test_a_file_is_read_and_what_is_no_table_is_refused(tmp_path):
    (tmp_path / "sales.csv").write_text(CSV)
    assert not flowvet.check_claims("Sales in the South were 430.", tmp_path / "sales.csv").valid
    for findings, kind in [(None, TypeError), ({"serie": []}, flowvet.InputError), ("sales.csv", flowvet.InputError)]:
        with pytest.raises(kind):
            flowvet.check_claims("Sales rose.", findings)


@pytest.mark.parametrize("column", [pandas.Series, polars.Series, lambda values: pandas.Series(values).to_numpy()])
def test_a_column_in_a_dict_is_a_list(column):
    findings = {"series": [{"name": "sales", "values": column([10, 20, 30, 40])}]}
    assert not flowvet.check_claims("Sales fell.", findings).valid


def test_an_infinite_cell_is_an_empty_one():
    rows = [*ROWS, {"region": "East", "sales": float("inf")}]
    assert flowvet.check_claims("Sales in the South were 430.", rows).issues[0].replacement == "340"


def test_a_missing_time_is_an_empty_cell():
    days = pandas.to_datetime(["2025-01-01", "2025-02-01", "2025-03-01", "2025-04-01", "2025-05-01", None])
    rows = pandas.DataFrame({"day": days, "sales": [1, 2, 3, 4, 5, 6]}).to_dict("records")
    assert not flowvet.check_claims("Sales were 4 in February.", rows).valid
