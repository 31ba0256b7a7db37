//! Playing in a terminal. It cannot tell when a key comes up, so play is always in step mode.

mod draw;
mod glyphs;

use std::{io, sync::Arc};

use chipwright_app_core::{Credit, OpenSet, Profile, Run, Store, Win};
use chipwright_level::{Dir, Keys, Ruleset};
use chipwright_library::Error;
use chipwright_rules::{Outcome, Unplayable};
use crossterm::{
    cursor,
    event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers},
    execute, terminal,
};

use crate::{
    commands::Session,
    output::{Answer, Done},
};

/// Puts the terminal back as it was, however play ends.
struct RawScreen;

impl RawScreen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }
}

impl Drop for RawScreen {
    fn drop(&mut self) {
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

struct Player {
    profile: Profile,
    set: OpenSet,
    run: Result<Run, Unplayable>,
    /// Shown until the next key.
    news: Option<String>,
}

/// Plays until the user quits, beginning with `news` on the screen. With no session, it goes on with the last set.
pub(crate) fn play(session: Option<Session>, news: Option<String>) -> Done {
    let mut player = Player::new(session, Store::home())?;
    player.news = player.news.or(news);
    let _screen = RawScreen::enter()?;
    loop {
        draw::frame(&mut player, terminal::size()?, &mut io::stdout().lock())?;
        if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
            && !player.press(key)
        {
            player.keep_attempt();
            return Ok(Answer::Yes);
        }
    }
}

impl Player {
    fn new(session: Option<Session>, store: Store) -> Result<Self, Error> {
        let mut profile = Profile::new(store);
        let (set, warning) = match session {
            Some(session) => (open(session, &mut profile)?, None),
            None => OpenSet::last(&mut profile),
        };
        let run = begin(&set, &mut profile);
        Ok(Self {
            news: profile.store().take_reports().pop().or(warning),
            profile,
            set,
            run,
        })
    }

    /// Returns false to quit.
    fn press(&mut self, key: KeyEvent) -> bool {
        self.news = None;
        let outcome = self.run.as_ref().ok().and_then(|run| run.game().outcome());
        let index = self.set.index();
        match key.code {
            KeyCode::Esc => return false,
            KeyCode::Char('c' | 'd' | 'q') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return false;
            }
            KeyCode::Char(' ') | KeyCode::Enter if outcome == Some(Outcome::Won) => {
                match self.set.next() {
                    Some(next) => self.change(|set| set.go_to(next)),
                    None => self.news = Some("That was the last level.".into()),
                }
            }
            KeyCode::Char('n') => self.change(|set| set.go_to(index + 1)),
            KeyCode::Char('p') => self.change(|set| set.go_to(index.saturating_sub(1))),
            KeyCode::PageDown => self.change(|set| set.go_to(index + 10)),
            KeyCode::PageUp => self.change(|set| set.go_to(index.saturating_sub(10))),
            KeyCode::Tab => self.change(|set| set.set_ruleset(set.next_ruleset())),
            code => self.steer(code, outcome.is_some()),
        }
        self.news = self
            .profile
            .store()
            .take_reports()
            .pop()
            .or(self.news.take());
        true
    }

    fn steer(&mut self, code: KeyCode, over: bool) {
        let Ok(run) = &mut self.run else { return };
        let diagonals = run.timeline().ruleset() != Ruleset::Ms;
        match code {
            KeyCode::Up | KeyCode::Char('w' | '8') => run.step(Dir::North.into()),
            KeyCode::Left | KeyCode::Char('a' | '4') => run.step(Dir::West.into()),
            KeyCode::Down | KeyCode::Char('s' | '2') => run.step(Dir::South.into()),
            KeyCode::Right | KeyCode::Char('d' | '6') => run.step(Dir::East.into()),
            KeyCode::Char('7') if diagonals => run.step(Keys::of(Dir::North) | Dir::West.into()),
            KeyCode::Char('9') if diagonals => run.step(Keys::of(Dir::North) | Dir::East.into()),
            KeyCode::Char('1') if diagonals => run.step(Keys::of(Dir::South) | Dir::West.into()),
            KeyCode::Char('3') if diagonals => run.step(Keys::of(Dir::South) | Dir::East.into()),
            KeyCode::Char('q') => run.act(Keys::DROP),
            KeyCode::Char('e') => run.act(Keys::CYCLE),
            KeyCode::Char('c') => run.act(Keys::SWITCH),
            KeyCode::Char(' ' | '5') | KeyCode::Enter if !over => run.stand(),
            KeyCode::Char(' ' | 'r') | KeyCode::Enter => run.restart(self.set.start()),
            KeyCode::Char('u' | 'z') | KeyCode::Backspace => run.undo(),
            _ => return,
        }
        run.finish_steps();
        run.take_events();
        let solution = run.timeline().solution().filter(|_| !over);
        if let Some(win) =
            solution.and_then(|solution| Win::verified(self.set.level(), &solution, Credit::Aided))
        {
            self.profile.record(self.set.level(), &win);
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut OpenSet)) {
        self.keep_attempt();
        change(&mut self.set);
        self.run = begin(&self.set, &mut self.profile);
    }

    fn keep_attempt(&mut self) {
        if let Ok(run) = &self.run {
            self.profile
                .keep_attempt(self.set.key(self.set.index()), run);
        }
    }
}

fn open(session: Session, profile: &mut Profile) -> Result<OpenSet, Error> {
    let mut set = OpenSet::adopt(session.opened.pack, &session.source, profile)?;
    set.choose(session.level, session.ruleset, session.mouse_timing);
    Ok(set)
}

fn begin(set: &OpenSet, profile: &mut Profile) -> Result<Run, Unplayable> {
    set.remember(profile);
    let mut run = Run::new(Arc::new(set.level().clone()), set.ruleset(), set.start())?;
    run.set_stepping(true);
    if let Some(attempt) = profile.attempt(set.key(set.index()), set.ruleset()) {
        run.remember(attempt);
    }
    Ok(run)
}

#[cfg(test)]
mod tests {
    use chipwright_app_core::MemoryStorage;
    use chipwright_level::Pack;
    use chipwright_library::{Solutions, built_in, read_set};

    use super::*;
    use crate::opened::Opened;

    fn player(storage: &MemoryStorage, ruleset: Ruleset) -> Player {
        let text = "chipwright pack 1\nlevel: \"Wet\\u001b[31m\"\nmap:\n  ~@cSE";
        let pack = read_set("wet.cwpack", text.as_bytes()).unwrap().value;
        player_of(pack, "wet.cwpack", storage, ruleset)
    }

    fn player_of(pack: Pack, source: &str, storage: &MemoryStorage, ruleset: Ruleset) -> Player {
        let opened = Opened {
            pack,
            solutions: Solutions::new(),
            named: false,
            objective: Default::default(),
        };
        let session = Session {
            opened,
            source: source.into(),
            level: None,
            ruleset: Some(ruleset),
            mouse_timing: None,
        };
        Player::new(Some(session), Store::new(storage.clone())).unwrap()
    }

    fn screen_after(player: &mut Player, keys: &str) -> String {
        keys.chars()
            .for_each(|key| assert!(player.press(KeyCode::Char(key).into())));
        let mut screen = Vec::new();
        draw::frame(player, (80, 24), &mut screen).unwrap();
        String::from_utf8(screen).unwrap()
    }

    #[test]
    fn a_death_is_undone_and_the_win_is_there_next_time() {
        for ruleset in [Ruleset::Ms, Ruleset::Lynx, Ruleset::Steam] {
            let storage = MemoryStorage::default();
            let mut first = player(&storage, ruleset);
            assert!(screen_after(&mut first, "a").contains("drowned"));
            assert!(screen_after(&mut first, "uddd").contains("Level complete"));
            assert!(screen_after(&mut player(&storage, ruleset), "").contains("Best"));
        }
    }

    #[test]
    fn with_no_set_it_goes_on_where_it_was_left() {
        let storage = MemoryStorage::default();
        let place = || {
            let set = Player::new(None, Store::new(storage.clone())).unwrap().set;
            (set.source().to_owned(), set.index(), set.ruleset())
        };
        assert_eq!(place(), ("@lessons".into(), 0, Ruleset::Lynx));
        let pack = built_in("@mechanics").unwrap();
        let mut first = player_of(pack, "@mechanics", &storage, Ruleset::Steam);
        screen_after(&mut first, "nn");
        assert_eq!(place(), ("@mechanics".into(), 2, Ruleset::Steam));
    }

    #[test]
    fn a_title_cannot_command_the_terminal_and_no_size_is_too_small() {
        let mut player = player(&MemoryStorage::default(), Ruleset::Ms);
        assert!(screen_after(&mut player, "").contains("Wet\u{fffd}[31m"));
        for size in [(0, 0), (1, 1), (20, 5), (300, 100)] {
            draw::frame(&mut player, size, &mut Vec::new()).unwrap();
        }
    }
}
