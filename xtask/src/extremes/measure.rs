//! Runs one job, and takes its processor time and its peak memory.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use spirant_editor::{Editor, at, full_capabilities, position, uri_of};

use super::jobs::{Job, SERVER};
use super::shapes::Files;
use crate::Result;

/// Past 20 s of processor time or 8 GiB, a job has hung.
const PRELUDE: &str = r#"ulimit -t 20 -v 8388608; spirant() { "$SPIRANT" "$@"; }; TIMEFORMAT='%3U %3S'"#;
/// The server is asked about the last place at which a shape has this name.
const NAME: &str = "sum";
const QUESTIONS: [&str; 8] =
    ["hover", "definition", "references", "rename", "completion", "signatureHelp", "documentSymbol", "formatting"];

pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
    /// The first error, if there was one.
    pub refusal: Option<String>,
}

/// The error tells of a crash or a hang.
pub type Outcome = std::result::Result<Cost, String>;

pub fn run(program: &Path, job: &Job, files: &Files) -> Result<Outcome> {
    let bash = |line: &str| {
        let mut bash = Command::new("bash");
        bash.arg("-c").arg(format!("{PRELUDE}; {line}")).current_dir(&files.folder);
        bash.env("SPIRANT", program).env("SOURCES", files.sources.join(" ")).env("LC_ALL", "C");
        bash
    };
    let prepared = bash(job.preparation).output()?;
    if !prepared.status.success() {
        return Ok(Err(format!("no input: {}", first_error(&prepared.stderr).unwrap_or_default())));
    }
    // GNU `time` tells the memory, and Bash has the finer clock.
    let line = format!(r#"command time --quiet --format=%M --output=peak "$SPIRANT" {} 2>log"#, job.arguments);
    let mut timed = bash(&format!("{{ time {line}; }} 2>seconds"));
    let status = if job.arguments == SERVER {
        match converse(&mut timed, files) {
            Ok(status) => status,
            Err(error) => return Ok(Err(error.to_string())),
        }
    } else {
        timed.stdout(std::process::Stdio::null()).status()?
    };
    if !matches!(status.code(), Some(0 | 1)) {
        return Ok(Err(format!("it ended with {status}")));
    }
    let sum_in = |name: &str| -> Result<f64> {
        fs::read_to_string(files.folder.join(name))?.split_whitespace().map(|word| Ok(word.parse::<f64>()?)).sum()
    };
    let refusal = first_error(&fs::read(files.folder.join("log"))?);
    Ok(Ok(Cost { seconds: sum_in("seconds")?, mebibytes: sum_in("peak")? / 1024.0, refusal }))
}

fn first_error(log: &[u8]) -> Option<String> {
    let log = String::from_utf8_lossy(log);
    let line = log.lines().find(|line| line.to_lowercase().starts_with("error"))?;
    Some(line[..line.floor_char_boundary(120)].into())
}

/// Opens the first source, waits for its diagnostics, and asks each question once.
fn converse(server: &mut Command, files: &Files) -> Result<std::process::ExitStatus> {
    let path = files.folder.join(&files.sources[0]);
    let text = fs::read_to_string(&path)?;
    let uri = uri_of(&path);
    let mut editor = Editor::start(server, Some(&files.folder), full_capabilities())?;
    editor.open(&uri, "", &text)?;
    editor.diagnostics(&uri)?;
    let mut parameters = at(&uri, position(&text, text.rfind(NAME).ok_or("the shape has no `sum`")?));
    parameters["newName"] = json!("total");
    parameters["options"] = json!({ "tabSize": 4, "insertSpaces": true });
    for question in QUESTIONS {
        const INTERNAL_ERROR: i32 = -32603;
        let answer = editor.request(&format!("textDocument/{question}"), parameters.clone())?;
        if answer.is_err_and(|error| error.code == INTERNAL_ERROR) {
            return Err(format!("the server has failed at `{question}`").into());
        }
    }
    editor.quit()
}
