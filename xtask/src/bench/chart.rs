//! Draws the README's chart: for each feature, our time on a large input as a share of the fastest peer's.

use super::features::FEATURES;
use super::inputs::Size;
use super::report::{Race, Row, figure};

const WIDTH: f64 = 800.0;
const TOP: f64 = 56.0;
const ROW_HEIGHT: f64 = 26.0;
const BAR_LEFT: f64 = 170.0;
const BAR_WIDTH: f64 = 400.0;

/// The chart has no background, so both colours must show on white and on black.
const GREY: &str = "#78828e";
const ACCENT: &str = "#1f9d6b";

pub fn draw(rows: &[Row]) -> String {
    let bars: Vec<_> =
        FEATURES.iter().filter_map(|feature| Some((feature.title, worst(rows, feature.name)?))).collect();
    let height = TOP + ROW_HEIGHT * bars.len() as f64;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="{GREY}">
<title>Spirant's time beside the fastest other tool</title>
<text y="18" font-size="16" font-weight="bold"><tspan fill="{ACCENT}">Spirant's time</tspan> as a share of the fastest other tool's</text>
<text y="38" font-size="13">Whole processes, or for SkSL warm libraries, each on its least favourable large input. Shorter is better.</text>
"#
    );
    for (index, (title, (ratio, race))) in bars.into_iter().enumerate() {
        let Some((peer, cost)) = race.peer else { continue };
        let top = TOP + ROW_HEIGHT * index as f64;
        let (baseline, ours) = (top + 14.0, (BAR_WIDTH / ratio).min(BAR_WIDTH));
        let (title_end, ours_end, peer_end) = (BAR_LEFT - 10.0, BAR_LEFT + ours + 8.0, BAR_LEFT + BAR_WIDTH + 10.0);
        let [ratio, our_time, peer_time] = [ratio, race.ours.seconds * 1e3, cost.seconds * 1e3].map(figure);
        svg += &format!(
            r#"<text x="{title_end}" y="{baseline}" text-anchor="end">{title}</text>
<rect x="{BAR_LEFT}" y="{top}" width="{BAR_WIDTH}" height="18" fill-opacity="0.18"/>
<rect x="{BAR_LEFT}" y="{top}" width="{ours:.1}" height="18" fill="{ACCENT}"/>
<text x="{ours_end:.1}" y="{baseline}" fill="{ACCENT}">{our_time} ms, <tspan font-weight="bold">{ratio}× as fast</tspan></text>
<text x="{peer_end}" y="{baseline}">{peer_time} ms, {peer}</text>
"#
        );
    }
    svg + "</svg>\n"
}

/// The large race with the lowest ratio, through the first interface that has a peer.
fn worst(rows: &[Row], feature: &str) -> Option<(f64, Race)> {
    let races = rows.iter().filter(|row| row.feature.name == feature).filter_map(|row| {
        let race = row.race(Size::Large)?;
        Some((row.interface as usize, race.ratio()?, race))
    });
    races.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, ratio, race)| (ratio, race))
}
