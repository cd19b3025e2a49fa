//! ISO dates and times.

use crate::claims::english::units::{DAY, HOUR, MINUTE};

/// Seconds from a fixed day, for `2026-03`, `2026-03-01` or `2026-03-01T09:30:00+01:00`.
pub fn moment(text: &str) -> Option<f64> {
    let (date, time) = text.split_once(['T', ' ']).unwrap_or((text, ""));
    let mut parts = date.split('-').map(|part| part.parse::<u16>().ok().map(i64::from));
    let (year, month, day) = (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(1))?);
    if year < 1000 || !(1..=12).contains(&month) || !(1..=31).contains(&day) {
        return None;
    }
    // Counted from March, so that a leap day ends its year.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day;
    let (clock, zone) = time.split_at(time.find(['Z', '+', '-']).unwrap_or(time.len()));
    let offset = seconds_of(zone.get(1..).unwrap_or_default())? * if zone.starts_with('-') { -1.0 } else { 1.0 };
    Some(days as f64 * DAY + seconds_of(clock)? - offset)
}

fn seconds_of(clock: &str) -> Option<f64> {
    let parts = clock.split(':').filter(|part| !part.is_empty()).zip([HOUR, MINUTE, 1.0]);
    parts
        .map(|(part, unit)| {
            part.parse::<f64>().ok().filter(|count| (0.0..=60.0).contains(count)).map(|count| count * unit)
        })
        .sum()
}
