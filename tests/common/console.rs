//! Runs the full screen on a pseudo-terminal, types into it, and reads it as a terminal would.

use std::io::{Read, Write};
use std::num::NonZero;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::terminal::{Colour, set_colour};
use super::{DEADLINE, SCREEN_COLUMNS, SCREEN_ROWS};

pub struct Console {
    child: Box<dyn Child + Send + Sync>,
    terminal: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// The terminal's modes before the run, such as whether it echoes.
    first_modes: String,
}

/// How a run ended.
pub struct Exit {
    pub status: ExitStatus,
    /// The text that is left on the terminal.
    pub shown: String,
}

impl Console {
    /// The terminal becomes the run's controlling one. Otherwise the run would take its size from
    /// the terminal of whoever runs the tests.
    pub fn start(mut command: Command) -> Self {
        set_colour(&mut command, Colour::On);
        let size = pty_size(SCREEN_COLUMNS, SCREEN_ROWS);
        let ends = native_pty_system().openpty(size).unwrap();
        let terminal = ends.master;
        let first_modes = modes_of(&*terminal);
        let child = ends.slave.spawn_command(builder_of(&command)).unwrap();

        let (sender, output) = mpsc::channel();
        let mut reader = terminal.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self {
            child,
            keyboard: terminal.take_writer().unwrap(),
            terminal,
            output,
            emulator: vt100::Parser::new(non_zero(size.rows), non_zero(size.cols), 0),
            first_modes,
        }
    }

    pub fn type_keys(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits until the full screen shows `text`.
    pub fn wait_for(&mut self, text: &str) {
        loop {
            let screen = self.emulator.screen();
            if screen.alternate_screen() && screen.contents().contains(text) {
                return;
            }
            match self.output.recv_timeout(DEADLINE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => panic!("no {text:?} on this screen:\n{}", screen.contents()),
            }
        }
    }

    pub fn signal(&self, signal: Signal) {
        let id = Pid::from_raw(self.child.process_id().unwrap() as i32);
        kill_process(id.unwrap(), signal).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.terminal.resize(pty_size(columns, rows)).unwrap();
        let screen = self.emulator.screen_mut();
        screen.set_size(non_zero(rows), non_zero(columns));
    }

    /// Waits for the run to end, and checks that it has left the terminal as it found it.
    pub fn finish(mut self) -> Exit {
        while let Ok(bytes) = self.output.recv_timeout(DEADLINE) {
            self.emulator.process(&bytes);
        }
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes_of(&*self.terminal), self.first_modes);
        Exit {
            shown: screen.contents(),
            status: self.child.wait().unwrap(),
        }
    }
}

/// A test that fails must not leave its run behind.
impl Drop for Console {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn builder_of(command: &Command) -> CommandBuilder {
    let mut builder = CommandBuilder::new(command.get_program());
    builder.args(command.get_args());
    builder.cwd(command.get_current_dir().unwrap());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => builder.env(name, value),
            None => builder.env_remove(name),
        }
    }
    builder
}

fn modes_of(terminal: &dyn MasterPty) -> String {
    format!("{:?}", terminal.get_termios().unwrap().local_flags)
}

fn pty_size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn non_zero(count: u16) -> NonZero<u16> {
    count.try_into().unwrap()
}
