//! `chipwright render`.

use std::{
    collections::BTreeSet,
    fmt::Display,
    path::{Path, PathBuf},
};

use chipwright_check::{Problem, Severity, check_in_pack};
use chipwright_level::{Pack, Pos, Replay};
use chipwright_library::{read_file, write_atomically};
use chipwright_render::{Framing, Look, Moment, Painter, Region, Scene, Sprite, Tileset, film};
use chipwright_rules::Playback;
use clap::{Args, ValueEnum};

use crate::{
    args::Selection,
    opened::Run,
    output::{Answer, Done, Failure},
};

/// The most pixels in a picture, which then takes 256 MiB to draw.
const MOST_PIXELS: f32 = 8192.0 * 8192.0;

/// Draw a level or a moment of its solution as a PNG, or the whole solution as a GIF
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright render lessons --level 3 --output map.png
  chipwright render lessons --level 1-4,8 --output map.png
  chipwright render lessons --level 3 --output solution.gif
  chipwright render CCLP1.dat CCLP1-ms.tws --level 9 --tick 400 --output moment.png
  chipwright render CCLP1.dat --level 9 --tileset tiles.bmp --output map.png")]
pub(crate) struct Render {
    #[command(flatten)]
    chosen: Selection,
    /// The picture to write, ending in .png or .gif. For a list of levels, each name has the level added: map-3.png
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Draw the game as it is after this tick of the solution, or at its end if that comes first
    #[arg(long, short, value_name = "T")]
    tick: Option<u32>,
    /// Mark each cell that has an invalid tile, an error or a warning with a red corner
    #[arg(long)]
    problems: bool,
    /// A tile sheet of your own, as a BMP or PNG
    #[arg(long, value_name = "FILE")]
    tileset: Option<PathBuf>,
    /// Pixels to a cell
    #[arg(long, value_name = "PIXELS", default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..=512))]
    tile_size: u32,
    /// How much of the map to draw [default: map for a PNG, player for a GIF]
    #[arg(long, value_enum)]
    view: Option<View>,
    /// Show invisible walls and fake walls, as the editor does
    #[arg(long)]
    secrets: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum View {
    /// The whole map
    Map,
    /// The map without its border of plain floor or wall
    Used,
    /// What the player sees
    Player,
}

impl Render {
    pub(crate) fn run(self) -> Done {
        let extension = self
            .output
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let animated = match extension.to_str() {
            Some("png") => false,
            Some("gif") if self.tick.is_none() && !self.secrets && !self.problems => true,
            Some("gif") => return Err("a GIF shows the whole solution as a player sees it; write a PNG for one moment or its marks".to_owned().into()),
            _ => return Err(format!("{}: the name must end in .png or .gif", self.output.display()).into()),
        };
        let mut painter = Painter::new(
            self.tileset
                .as_deref()
                .map_or(Ok(Tileset::default()), open_tileset)?,
        );
        if !self.chosen.levels.is_given() {
            return Err("choose the levels to draw with --level, such as 3, or 1- for all".into());
        }
        let (opened, indexes) = self.chosen.open()?;
        for index in indexes {
            let run = opened.run(index, self.chosen.rules);
            let bytes = self.draw(&mut painter, &opened.pack, &run, animated)?;
            write_atomically(&self.path_for(index), &bytes)?;
        }
        Ok(Answer::Yes)
    }

    fn path_for(&self, index: usize) -> PathBuf {
        if self.chosen.levels.only().is_some() {
            return self.output.clone();
        }
        let mut name = self.output.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{}.", index + 1));
        name.push(self.output.extension().unwrap_or_default());
        self.output.with_file_name(name)
    }

    fn failure(&self, run: &Run, cause: impl Display) -> Failure {
        format!(
            "{}: level {}: {cause}",
            self.chosen.set.display(),
            run.index + 1
        )
        .into()
    }

    fn draw(
        &self,
        painter: &mut Painter,
        pack: &Pack,
        run: &Run,
        animated: bool,
    ) -> Result<Vec<u8>, Failure> {
        let framing = match self
            .view
            .unwrap_or(if animated { View::Player } else { View::Map })
        {
            View::Map => Framing::Fixed(Region::whole(run.level.size())),
            View::Used => Framing::Fixed(Region::used(run.level)),
            View::Player => Framing::Viewport,
        };
        if let Framing::Fixed(region) = framing
            && region.width * region.height * self.tile_size.pow(2) as f32 > MOST_PIXELS
        {
            return Err(format!(
                "a map of {} by {} cells is too large at --tile-size {}",
                region.width, region.height, self.tile_size
            )
            .into());
        }
        let bytes = if animated {
            let replay = run.replay.as_deref().ok_or_else(|| {
                self.failure(
                    run,
                    "there is no solution to film; name a TWS or route file",
                )
            })?;
            film(
                painter,
                run.level,
                run.ruleset,
                replay,
                framing,
                self.tile_size,
            )
            .map_err(|error| self.failure(run, error))?
        } else {
            let mut scene = self.scene(run, framing)?;
            for pos in self.marked_cells(pack, run) {
                scene.add(Sprite::INVALID, pos);
            }
            painter.paint(&scene, self.tile_size).to_png()
        };
        Ok(bytes)
    }

    fn marked_cells(&self, pack: &Pack, run: &Run) -> BTreeSet<Pos> {
        let problems = self
            .problems
            .then(|| check_in_pack(pack, run.index, &[run.ruleset]));
        let is_marked =
            |problem: &Problem| problem.code.is_invalid_tile() || problem.severity > Severity::Note;
        problems
            .into_iter()
            .flatten()
            .filter(is_marked)
            .filter_map(|problem| problem.at)
            .collect()
    }

    fn scene(&self, run: &Run, framing: Framing) -> Result<Scene, Failure> {
        let look = if self.secrets {
            Look::designer(0.0)
        } else {
            Look::player(0.0)
        };
        if let (None, Framing::Fixed(region)) = (self.tick, framing) {
            return Ok(Scene::of_level(run.level, region, look));
        }
        // With no solution, the player stands still.
        let mut idle = Replay::new(run.ruleset);
        idle.ticks = self
            .tick
            .unwrap_or(0)
            .min(24 * 3600 * run.ruleset.ticks_per_second());
        let mut playback = Playback::new(
            run.level,
            run.ruleset,
            run.replay.as_deref().unwrap_or(&idle),
        )
        .map_err(|error| self.failure(run, error))?;
        while self.tick.is_some_and(|tick| playback.game().now() <= tick) && playback.step() {}
        let moment = Moment::new(run.level, playback.game());
        let region = match framing {
            Framing::Fixed(region) => region,
            Framing::Viewport => moment.viewport(),
        };
        Ok(moment.scene(region, look))
    }
}

fn open_tileset(path: &Path) -> Result<Tileset, Failure> {
    Tileset::from_sheet(&read_file(path)?)
        .map_err(|error| format!("{}: {error}", path.display()).into())
}
