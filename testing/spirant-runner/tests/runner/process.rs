//! What a caller sees of a child that misbehaves. Shell scripts stand in for the driver.

use std::process::Command;
use std::time::Duration;

use spirant_runner::{Failure, Runner, Shader};

/// Runs two jobs on a child that names its device and then runs `script`.
fn check(script: &str, time_limit: Duration) -> [Option<Failure>; 2] {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!(r"printf '\3\0\0\0\0\1D'; {script}"));
    let mut runner = Runner::new(command).unwrap();
    assert_eq!(runner.device_name(), "D");
    runner.time_limit = time_limit;
    [(); 2].map(|()| runner.run(&Shader::default(), &[]).err())
}

#[test]
fn a_crash_costs_one_call() {
    let crash = Some(Failure::Crash("exit status: 7".into()));
    assert_eq!(check("head -c 1 >/dev/null; exit 7", Duration::from_secs(60)), [crash.clone(), crash]);
}

#[test]
fn a_hang_costs_one_call() {
    assert_eq!(check("exec sleep 60", Duration::from_millis(50)), [Some(Failure::Timeout), Some(Failure::Timeout)]);
}

#[test]
fn a_missing_driver_is_an_error() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_execute"));
    command.arg("serve").env("VK_DRIVER_FILES", "missing.json").env("VK_ICD_FILENAMES", "missing.json");
    assert!(matches!(Runner::new(command), Err(Failure::Driver(_))));
}
