//! Keeps the driver in a child process, which takes jobs on its standard input and answers on its standard output.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::job::{Failure, Inputs, Outputs, Result, Shader};
use crate::vulkan::Device;

const START_LIMIT: Duration = Duration::from_secs(60);

/// Runs shaders in a child process, and starts another when that one crashes or hangs.
pub struct Runner {
    /// How long one call of [`run`](Self::run) may take.
    pub time_limit: Duration,
    command: Command,
    device_name: String,
    worker: Option<Worker>,
}

impl Runner {
    /// `command` starts a program that calls [`serve`]. It fails if there is no device.
    pub fn new(command: Command) -> Result<Self> {
        let mut runner =
            Self { time_limit: Duration::from_secs(60), command, device_name: String::new(), worker: None };
        runner.worker = Some(runner.start()?);
        Ok(runner)
    }

    pub fn device_name(&self) -> &str {
        &self.device_name
    }

    /// Builds one pipeline, and runs it on each of `inputs` with fresh resources.
    pub fn run(&mut self, shader: &Shader, inputs: &[Inputs]) -> Result<Vec<Outputs>> {
        let is_fresh = self.worker.is_none();
        let mut worker = self.worker.take().map_or_else(|| self.start(), Ok)?;
        let outputs = worker.ask(&encoded(&(shader, inputs)), self.time_limit).and_then(|frame| decoded(&frame));
        match outputs {
            // A stray write by an earlier shader may be to blame.
            Err(Failure::Crash(_)) if !is_fresh => return self.run(shader, inputs),
            Ok(_) | Err(Failure::Unsupported(_)) => self.worker = Some(worker),
            Err(_) => {}
        }
        outputs
    }

    fn start(&mut self) -> Result<Worker> {
        let mut worker = Worker::start(&mut self.command)?;
        self.device_name = decoded(&worker.answer(START_LIMIT)?)?;
        Ok(worker)
    }
}

fn encoded(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("jobs and answers have no sequence of unknown length")
}

fn decoded<T: DeserializeOwned>(frame: &[u8]) -> Result<T> {
    postcard::from_bytes(frame).unwrap_or_else(|error| Err(Failure::Crash(error.to_string())))
}

/// A child process that answers each frame with one. A frame is a little-endian 32-bit length, and so many bytes.
pub struct Worker {
    child: Child,
    answers: Receiver<Vec<u8>>,
}

impl Worker {
    pub fn start(command: &mut Command) -> Result<Self> {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.map_err(|error| Failure::Driver(format!("no child process: {error}")))?;
        let (sender, answers) = mpsc::channel();
        if let Some(mut stdout) = child.stdout.take() {
            std::thread::spawn(move || while read_frame(&mut stdout).is_ok_and(|frame| sender.send(frame).is_ok()) {});
        }
        Ok(Self { child, answers })
    }

    pub fn ask(&mut self, question: &[u8], limit: Duration) -> Result<Vec<u8>> {
        match self.child.stdin.as_mut().map(|stdin| write_frame(stdin, question)) {
            Some(Ok(())) => self.answer(limit),
            _ => Err(self.crash()),
        }
    }

    /// The next frame that the child sends.
    pub fn answer(&mut self, limit: Duration) -> Result<Vec<u8>> {
        self.answers.recv_timeout(limit).map_err(|error| match error {
            RecvTimeoutError::Timeout => Failure::Timeout,
            RecvTimeoutError::Disconnected => self.crash(),
        })
    }

    fn crash(&mut self) -> Failure {
        Failure::Crash(self.stop().map_or_else(|error| error.to_string(), |status| status.to_string()))
    }

    fn stop(&mut self) -> io::Result<std::process::ExitStatus> {
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.stop();
    }
}

/// The child's side: opens the device, and runs jobs until standard input ends.
pub fn serve() -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let device = Device::open();
    write_frame(&mut output, &encoded(&device.as_ref().map(Device::name)))?;
    let Ok(device) = device else { return Ok(()) };
    while let Ok(frame) = read_frame(&mut input) {
        let (shader, inputs): (Shader, Vec<Inputs>) = postcard::from_bytes(&frame).map_err(io::Error::other)?;
        write_frame(&mut output, &encoded(&device.run(&shader, &inputs)))?;
    }
    Ok(())
}

fn write_frame(output: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    output.write_all(&(bytes.len() as u32).to_le_bytes())?;
    output.write_all(bytes)?;
    output.flush()
}

fn read_frame(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    input.read_exact(&mut length)?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}
