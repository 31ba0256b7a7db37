//! What is on its way from the community's service. It goes on whichever screen shows.

use std::collections::{HashMap, VecDeque};
use std::fmt::Display;

use chipwright_app_core::community::{Catalog, Download, Job, Listing, Progress, Records, Service};
use chipwright_app_core::{KeptSet, OpenSet};
use chipwright_level::Pack;
use chipwright_ui::Host;
use egui::Context;

struct RecordsJob {
    job: Job<Option<Records>>,
    set: String,
    /// Whether the user asked for these, and not only for their pack.
    is_asked: bool,
}

pub(crate) struct Fetching {
    pub(crate) service: Service,
    pub(crate) catalog: Catalog,
    pub(crate) kept: Vec<KeptSet>,
    /// Whether the lists have come in this run.
    pub(crate) is_fresh: bool,
    /// What went wrong with the lists.
    pub(crate) list_troubles: Vec<String>,
    /// Why a set did not come, by its key.
    pub(crate) failures: HashMap<String, String>,
    lists: Option<Job<Catalog>>,
    /// One at a time, which spares the service.
    download: Option<(String, Job<Download>)>,
    records: VecDeque<RecordsJob>,
}

/// A message of the command line's kind, as a sentence.
pub(crate) fn sentence(message: impl Display) -> String {
    let mut text = message.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text.extend((!text.ends_with(['.', '?'])).then_some('.'));
    text
}

impl Fetching {
    pub(crate) fn new(service: Service) -> Self {
        Self {
            service,
            catalog: Catalog::default(),
            kept: Vec::new(),
            is_fresh: false,
            list_troubles: Vec::new(),
            failures: HashMap::new(),
            lists: None,
            download: None,
            records: VecDeque::new(),
        }
    }

    /// Reads what the store knows.
    pub(crate) fn reload(&mut self, host: &mut Host) {
        self.catalog = Catalog::load(host.profile.store());
        self.kept = KeptSet::all(host.profile.store());
    }

    pub(crate) fn ask_for_lists(&mut self, host: &mut Host) {
        self.list_troubles.clear();
        self.lists
            .get_or_insert_with(|| self.service.catalog(host.profile.store()));
    }

    pub(crate) fn is_listing(&self) -> bool {
        self.lists.is_some()
    }

    pub(crate) fn cancel_lists(&mut self) {
        self.lists = None;
    }

    pub(crate) fn ask_for_set(&mut self, host: &mut Host, set: &Listing) {
        if self.download.is_some() {
            return host.say("Another pack is downloading. Wait for it, or cancel it.");
        }
        self.failures.remove(&set.key());
        self.download = Some((
            set.key(),
            self.service.download(host.profile.store(), &set.key()),
        ));
    }

    /// How far the download of this set has got, if it is under way.
    pub(crate) fn progress(&self, set: &Listing) -> Option<Progress> {
        let (_, job) = self
            .download
            .as_ref()
            .filter(|(key, _)| *key == set.key())?;
        Some(job.progress().unwrap_or_default())
    }

    pub(crate) fn cancel_download(&mut self) {
        self.download = None;
    }

    pub(crate) fn ask_for_records(&mut self, pack: &Pack, is_asked: bool) {
        self.records.retain(|waiting| waiting.set != pack.name);
        self.records.push_back(RecordsJob {
            job: self.service.records(pack),
            set: pack.name.clone(),
            is_asked,
        });
    }

    pub(crate) fn awaits_records(&self, pack: &Pack) -> bool {
        self.records.iter().any(|waiting| waiting.set == pack.name)
    }

    /// Takes in whatever has come, and returns a set that has. `is_watched` is whether its failure
    /// would show on the screen by itself.
    pub(crate) fn poll(
        &mut self,
        ctx: &Context,
        host: &mut Host,
        set: &mut OpenSet,
        is_watched: bool,
    ) -> Option<Download> {
        if self.lists.is_some() || self.download.is_some() || !self.records.is_empty() {
            ctx.request_repaint_after_secs(0.05);
        }
        self.poll_lists(host);
        self.poll_records(host, set);
        let outcome = self.download.as_mut()?.1.poll(host.profile.store())?;
        let (key, _) = self.download.take()?;
        self.reload(host);
        match outcome {
            Ok(download) => {
                self.ask_for_records(&download.pack.value, false);
                return Some(download);
            }
            Err(error) if is_watched => drop(self.failures.insert(key, sentence(error.cause))),
            Err(error) => host.warn(sentence(error)),
        }
        None
    }

    fn poll_lists(&mut self, host: &mut Host) {
        let Some(outcome) = self
            .lists
            .as_mut()
            .and_then(|job| job.poll(host.profile.store()))
        else {
            return;
        };
        self.lists = None;
        match outcome {
            Ok(catalog) => {
                self.list_troubles = catalog.warnings().into_iter().map(sentence).collect();
                (self.is_fresh, self.catalog) = (true, catalog);
            }
            Err(error) => self.list_troubles = vec![sentence(error)],
        }
    }

    fn poll_records(&mut self, host: &mut Host, set: &mut OpenSet) {
        let outcome = self
            .records
            .front_mut()
            .and_then(|first| first.job.poll(host.profile.store()));
        let Some((outcome, asked)) =
            outcome.and_then(|outcome| Some((outcome, self.records.pop_front()?)))
        else {
            return;
        };
        match outcome {
            Ok(Some(records)) => {
                set.offer_records(records);
                if asked.is_asked {
                    host.say(format!("The records of {} are up to date.", asked.set));
                }
            }
            Ok(None) if asked.is_asked => host.say(format!(
                "The scoreboard has no pack with the levels of {}.",
                asked.set
            )),
            Ok(None) => {}
            Err(error) if asked.is_asked => host.warn(sentence(error)),
            Err(error) => host.say(format!("{} The level list can ask again.", sentence(error))),
        }
    }
}
