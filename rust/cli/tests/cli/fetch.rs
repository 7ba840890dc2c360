//! Finding and fetching Godot. A shell script stands in for the engine, and a loopback server for
//! the host of the official releases.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use sha2::{Digest, Sha512};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::{assert_mentions, read, refusal, squad_ai, write};

const EXECUTABLE: &str = if cfg!(target_arch = "aarch64") {
    "Godot_v4.6.3-stable_linux.arm64"
} else {
    "Godot_v4.6.3-stable_linux.x86_64"
};

const TEMPLATES: &str = "Godot_v4.6.3-stable_export_templates.tpz";
const TEMPLATE: &str = if cfg!(target_arch = "aarch64") {
    "linux_release.arm64"
} else {
    "linux_release.x86_64"
};

fn engine(version: &str) -> String {
    format!("#!/bin/sh\necho {version}\n")
}

/// One archive stands in for both the engine's and the templates'.
fn release() -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let executable = SimpleFileOptions::default().unix_permissions(0o755);
    zip.start_file(EXECUTABLE, executable).unwrap();
    zip.write_all(engine("4.6.3.stable").as_bytes()).unwrap();
    let template = format!("templates/{TEMPLATE}");
    zip.start_file(template, executable).unwrap();
    zip.write_all(b"template").unwrap();
    zip.finish().unwrap().into_inner()
}

/// What the server does when asked for the archive.
#[derive(Clone, Copy, Default)]
enum Mood {
    #[default]
    Honest,
    Corrupt,
    Missing,
    CutsOff,
    Stalls,
}

#[derive(Default)]
struct Server {
    mood: Mood,
    downloads: usize,
    stalled: Option<TcpStream>,
}

impl Server {
    fn answer(&mut self, mut client: TcpStream, archive: &[u8]) {
        let request: Vec<String> = BufReader::new(&client)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let mut send = |status: &str, length: usize, body: &[u8]| {
            let head = format!("HTTP/1.0 {status}\r\nContent-Length: {length}\r\n\r\n");
            client.write_all(&[head.as_bytes(), body].concat()).unwrap();
        };
        if request[0].starts_with("GET /4.6.3-stable/SHA512-SUMS.txt ") {
            let digest = Sha512::digest(archive);
            let sum: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
            let sums =
                format!("00  mono_{EXECUTABLE}.zip\n{sum}  {EXECUTABLE}.zip\n{sum}  {TEMPLATES}\n");
            return send("200 OK", sums.len(), sums.as_bytes());
        }
        if !request[0].starts_with("GET /4.6.3-stable/") {
            return send("404 Not Found", 0, b"");
        }
        let asks_for = |name: &str| request[0].starts_with(&format!("GET /4.6.3-stable/{name} "));
        assert!(asks_for(&format!("{EXECUTABLE}.zip")) || asks_for(TEMPLATES));
        self.downloads += 1;
        match self.mood {
            Mood::Honest => send("200 OK", archive.len(), archive),
            Mood::Corrupt => send("200 OK", archive.len() + 1, &[archive, b"!"].concat()),
            Mood::Missing => send("404 Not Found", 0, b""),
            Mood::CutsOff => send("200 OK", archive.len(), &archive[..20]),
            Mood::Stalls => {
                send("200 OK", archive.len(), &archive[..20]);
                self.stalled = Some(client);
            }
        }
    }
}

/// A user's machine with an empty cache and nothing but curl on its PATH.
struct Machine {
    home: TempDir,
    mirror: String,
    server: Arc<Mutex<Server>>,
}

impl Machine {
    fn new(mood: Mood) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let machine = Self {
            home: tempfile::tempdir().unwrap(),
            mirror: format!("http://{}", listener.local_addr().unwrap()),
            server: Arc::default(),
        };
        machine.set_mood(mood);
        let (server, archive) = (Arc::clone(&machine.server), release());
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                server.lock().unwrap().answer(client, &archive);
            }
        });

        let curl = env::split_paths(&env::var_os("PATH").unwrap())
            .map(|dir| dir.join("curl"))
            .find(|path| path.is_file());
        fs::create_dir(machine.path("bin")).unwrap();
        symlink(curl.expect("curl is installed"), machine.path("bin/curl")).unwrap();
        machine
    }

    fn path(&self, path: &str) -> PathBuf {
        self.home.path().join(path)
    }

    fn set_mood(&self, mood: Mood) {
        self.server.lock().unwrap().mood = mood;
    }

    fn downloads(&self) -> usize {
        self.server.lock().unwrap().downloads
    }

    /// Written by another process: a file that this one had open for writing could be inherited
    /// by a parallel test's child, and would then refuse to run.
    fn put_engine(&self, path: &str, version: &str) -> PathBuf {
        let (draft, path) = (self.path("draft"), self.path(path));
        write(&draft, &engine(version));
        fs::set_permissions(&draft, fs::Permissions::from_mode(0o755)).unwrap();
        let copied = Command::new("cp").arg(draft).arg(&path).status().unwrap();
        assert!(copied.success());
        path
    }

    fn command(&self) -> Command {
        let mut command = squad_ai();
        command.arg("godot").env_clear();
        command.env("HOME", self.home.path());
        command.env("PATH", self.path("bin"));
        command.env("SQUAD_AI_GODOT_MIRROR", &self.mirror);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn ask(&self) -> Output {
        self.command().output().unwrap()
    }

    fn cached(&self) -> PathBuf {
        self.path(".cache/squad-ai/godot-4.6.3-stable")
            .join(EXECUTABLE)
    }
}

#[track_caller]
fn answer(output: Output) -> PathBuf {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

#[test]
fn the_release_is_fetched_once_and_then_comes_from_the_cache() {
    let machine = Machine::new(Mood::Honest);
    let first = machine.ask();
    assert_mentions(&String::from_utf8_lossy(&first.stderr), "100.0%");
    assert_eq!(answer(first), machine.cached());
    assert_eq!(answer(machine.ask()), machine.cached());
    assert_eq!(machine.downloads(), 1);
}

#[test]
fn a_corrupt_archive_is_never_unpacked() {
    let machine = Machine::new(Mood::Corrupt);
    assert_mentions(&refusal(machine.ask()), "does not match its checksum");
    assert!(!machine.cached().exists());
}

#[test]
fn a_failed_download_says_what_to_do_and_the_next_one_works() {
    for mood in [Mood::Missing, Mood::CutsOff] {
        let machine = Machine::new(mood);
        assert_mentions(&refusal(machine.ask()), "set GODOT4_BIN");
        machine.set_mood(Mood::Honest);
        assert_eq!(answer(machine.ask()), machine.cached());
    }
}

#[test]
fn a_fetch_killed_halfway_recovers() {
    let machine = Machine::new(Mood::Stalls);
    let mut doomed = machine.command().spawn().unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    while machine.downloads() == 0 && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(10));
    }
    doomed.kill().unwrap();
    doomed.wait().unwrap();

    machine.set_mood(Mood::Honest);
    assert_eq!(answer(machine.ask()), machine.cached());
    assert_eq!(machine.downloads(), 2);
    machine.server.lock().unwrap().stalled = None;
}

#[test]
fn simultaneous_fetches_share_one_download() {
    let machine = Machine::new(Mood::Honest);
    let rivals: Vec<_> = (0..4).map(|_| machine.command().spawn().unwrap()).collect();
    for rival in rivals {
        assert_eq!(answer(rival.wait_with_output().unwrap()), machine.cached());
    }
    assert_eq!(machine.downloads(), 1);
}

#[test]
fn a_damaged_cache_is_fetched_again() {
    let machine = Machine::new(Mood::Honest);
    fs::remove_file(answer(machine.ask())).unwrap();
    assert!(answer(machine.ask()).exists());
}

#[test]
fn the_variable_beats_the_path_which_beats_the_cache() {
    let machine = Machine::new(Mood::Honest);
    let on_path = machine.put_engine("bin/godot", "4.5.stable.official");
    assert_eq!(answer(machine.ask()), on_path);
    let chosen = machine.put_engine("my godot", "4.10.1.stable.mono");
    let output = machine.command().env("GODOT4_BIN", &chosen).output();
    assert_eq!(answer(output.unwrap()), chosen);
    assert_eq!(machine.downloads(), 0);
}

#[test]
fn an_old_godot_on_the_path_is_passed_over() {
    let machine = Machine::new(Mood::Honest);
    machine.put_engine("bin/godot", "3.6.stable");
    machine.put_engine("bin/godot4", "4.4.1.stable");
    assert_eq!(answer(machine.ask()), machine.cached());
}

#[test]
fn a_wrong_variable_is_an_error_rather_than_a_reason_to_fetch() {
    let machine = Machine::new(Mood::Honest);
    let old = machine.put_engine("old", "4.4.1.stable");
    for (path, cause) in [(old, "4.4.1"), (machine.path("typo"), "typo")] {
        let message = refusal(machine.command().env("GODOT4_BIN", path).output().unwrap());
        assert_mentions(&message, "GODOT4_BIN");
        assert_mentions(&message, cause);
    }
    assert_eq!(machine.downloads(), 0);
}

#[test]
fn an_export_template_is_fetched_only_when_the_machine_has_none() {
    let machine = Machine::new(Mood::Corrupt);
    machine.put_engine("bin/godot", "4.6.3.stable.official.1a2b3c");
    let ask = || machine.command().arg("--template").output().unwrap();
    assert_mentions(&refusal(ask()), "set GODOT4_TEMPLATE");

    machine.set_mood(Mood::Honest);
    for _ in 0..2 {
        assert_eq!(read(answer(ask())).unwrap(), "template");
    }
    assert_eq!(machine.downloads(), 2);

    let installed = format!(".local/share/godot/export_templates/4.6.3.stable/{TEMPLATE}");
    for better in [&installed, "bin/godot-template-release"] {
        write(machine.path(better), "");
        assert_eq!(answer(ask()), machine.path(better));
    }
    let mut chosen = machine.command();
    chosen.arg("--template").env("GODOT4_TEMPLATE", "typo");
    assert_mentions(&refusal(chosen.output().unwrap()), "typo");
}

#[test]
fn a_chosen_release_has_its_own_place_in_the_cache_and_is_never_a_path() {
    let machine = Machine::new(Mood::Honest);
    answer(machine.ask());
    let ask_for = |release| {
        let mut command = machine.command();
        command
            .env("SQUAD_AI_GODOT_RELEASE", release)
            .output()
            .unwrap()
    };
    assert_mentions(&refusal(ask_for("../4.5-stable")), "give a release's tag");
    // The server has only the usual one.
    assert_mentions(
        &refusal(ask_for("4.5-stable")),
        "/4.5-stable/SHA512-SUMS.txt",
    );
    assert_eq!(answer(ask_for("4.6.3-stable")), machine.cached());
}
