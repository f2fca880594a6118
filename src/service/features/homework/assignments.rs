//! Setting homework and following it, and the messages that its reminder and its due date call for.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::{on_conflict, open};
use crate::archive::Name;
use crate::coach::{Motif, Puzzle};
use crate::engine::Limits;
use crate::homework::{Homework, HomeworkRefusal, MOST_TASKS, Stage, Task, Timetable, as_pdn};
use crate::model::{GameId, Input, Place, Stale, Time, fresh_seed};
use crate::notation::{PdnError, read_pdn};
use crate::rules::{Game, Variant};
use crate::service::runtime::{
    Allowance, Answer, Channels, Claim, Runtime, Scheduler, ServiceResult, Size, Voice, WallClock, letter,
};
use crate::store::{OutboxRow, Shards, Store, StoreError};
use crate::table::Purpose;
use crate::view::homework as view;

/// Far more than the most positions need, with their comments.
pub(crate) const HOMEWORK_BYTES: usize = 1 << 20;
const USUAL_COUNT: usize = 5;
const USUAL_RATING: i64 = 1200;
/// Puzzles are drawn from this many times as many, those nearest to the rating.
const CHOICE: usize = 4;
/// How long the engine looks for a solution that the organiser left out.
const SOLVING_TIME: Duration = Duration::from_secs(1);

/// The options of `/homework set`, as they were typed.
#[derive(Clone, Debug, Default)]
pub(crate) struct HomeworkOptions {
    pub title: Option<String>,
    pub due: Option<String>,
    pub reminder: Option<String>,
    /// FENs, each followed by its solution.
    pub positions: Option<String>,
    pub theme: Option<Motif>,
    pub rating: Option<i64>,
    pub count: Option<usize>,
}

impl HomeworkOptions {
    fn puzzle_count(&self) -> usize {
        self.count.unwrap_or(USUAL_COUNT).clamp(1, MOST_TASKS)
    }
}

pub(crate) struct Assignments {
    store: Store,
    shards: Shards,
    clock: WallClock,
    voice: Voice,
    channels: Channels,
    scheduler: Scheduler,
    pings: Allowance,
}

impl Assignments {
    pub fn new(runtime: &Runtime) -> Self {
        Self {
            store: runtime.store.clone(),
            shards: runtime.shards,
            clock: runtime.clock.clone(),
            voice: runtime.voice.clone(),
            channels: runtime.channels.clone(),
            scheduler: runtime.scheduler.clone(),
            pings: runtime.pings.clone(),
        }
    }

    /// `file` downloads a PDN of positions. It is awaited only once the work is admitted, and is none if it fails.
    pub async fn set(
        &self,
        place: Place,
        input: &Input,
        options: HomeworkOptions,
        file: Option<impl Future<Output = Option<Vec<u8>>>>,
    ) -> ServiceResult {
        place.require_server()?;
        input.require_organiser()?;
        input.settings.check_allowed(place)?;
        let timetable = Timetable::read(options.due.as_deref(), options.reminder.as_deref(), input.at)?;
        let last = self.store.latest_homework(place.channel, 0).await?;
        let overdue = last.filter(|last| last.stage != Stage::Closed);
        match &overdue {
            Some(last) if last.stage_at(input.at) != Stage::Overdue => return Err(HomeworkRefusal::AlreadySet.into()),
            Some(last) if !last.is_overseen_by(input) => return Err(HomeworkRefusal::OverdueNotOwn.into()),
            _ => {}
        }
        let claim = Claim::new(place, input.who.id);
        let _admitted = self.scheduler.admit(claim)?;
        let chooses_puzzles = options.theme.is_some() || options.rating.is_some() || options.count.is_some();
        let wanted = (options.positions.is_none() && file.is_none()).then(|| options.puzzle_count());
        let tasks = match (&options.positions, file) {
            (None, None) => puzzles(input.variant(), &options)?,
            (Some(text), None) if !chooses_puzzles => self.own_tasks(claim, input, as_pdn(text).into_bytes()).await?,
            (None, Some(file)) if !chooses_puzzles => match file.await {
                Some(bytes) => self.own_tasks(claim, input, bytes).await?,
                None => return Ok(self.voice.tell(input, "import-download")),
            },
            _ => return Err(HomeworkRefusal::TwoSources.into()),
        };
        let homework = Homework {
            id: GameId::fresh(),
            place,
            organiser: Some(input.who.id),
            title: options.title.as_deref().map(Name::tidy).filter(|title| !title.is_empty()),
            tasks,
            language: input.language,
            theme: input.settings.theme,
            timetable,
            stage: Stage::Set,
        };
        self.pings.spend(input.who.id)?;
        let closing = match overdue {
            Some(last) => Some((last.id, self.notice(&Homework { stage: Stage::Closed, ..last }, input.at).await?)),
            None => None,
        };
        let saved = self.store.set_homework(&homework, self.notice(&homework, input.at).await?, closing).await;
        saved.map_err(on_conflict(HomeworkRefusal::AlreadySet))?;
        self.channels.deliver(place).await;
        Ok(Answer::Private(view::confirmation(self.voice.words_for(input), &homework, wanted)))
    }

    /// The organiser's positions, from PDN. The engine solves those that come without a solution.
    async fn own_tasks(&self, claim: Claim, input: &Input, pdn: Vec<u8>) -> ServiceResult<Vec<Task>> {
        let variant = input.variant();
        let read = move || -> Result<Vec<Game>, PdnError> {
            read_pdn(&pdn[..]).assuming(Some(variant)).take(MOST_TASKS + 1).map(|read| Ok(read?.game)).collect()
        };
        let games = self.scheduler.run(claim, Size::Tenth, read).await?.map_err(HomeworkRefusal::Unreadable)?;
        match games.len() {
            0 => return Err(HomeworkRefusal::NoPositions.into()),
            1..=MOST_TASKS => {}
            _ => return Err(HomeworkRefusal::TooManyPositions.into()),
        }
        let given: Vec<_> =
            games.iter().zip(1..).map(|(game, number)| Task::given(game, number)).collect::<Result<_, _>>()?;
        let mut tasks = Vec::new();
        for ((given, game), number) in given.into_iter().zip(&games).zip(1..) {
            tasks.push(match given {
                Some(task) => task,
                None => self.solve(claim, game).await?.ok_or(HomeworkRefusal::NoSingleSolution { number })?,
            });
        }
        Ok(tasks)
    }

    async fn solve(&self, claim: Claim, game: &Game) -> ServiceResult<Option<Task>> {
        let position = game.start().within_draw_limit();
        let lines = self.scheduler.search(claim, Size::Second, Purpose::Advice, position, |searcher, position| {
            searcher.analyse(position, Limits { time: Some(SOLVING_TIME), ..Limits::default() }, 2)
        });
        let mut lines = lines.await?;
        // The organiser is shown the solution, so it ends where it runs into a game between people.
        let fair_play = self.scheduler.fair_play(claim).await?;
        fair_play.check(Purpose::Advice, &position)?;
        lines.iter_mut().for_each(|line| line.moves.truncate(fair_play.moves_to_show(&position, &line.moves)));
        Ok(Task::found(position, &lines))
    }

    /// The letter that tells the channel of the stage which this homework has reached.
    async fn notice(&self, homework: &Homework, now: Time) -> Result<OutboxRow, StoreError> {
        let reply = view::notice(self.voice.words(homework.language), homework, &self.store.pupils(homework).await?);
        let key = format!("h{:x}-{}", homework.id.0, homework.stage as u8);
        Ok(letter(key, homework.place, reply.pings.clone(), reply, now).await)
    }

    async fn advance(&self, homework: Homework, stage: Stage, now: Time) -> Result<(), StoreError> {
        let (before, next) = (homework.stage, Homework { stage, ..homework });
        self.store.advance_homework(before, &next, self.notice(&next, now).await?).await?;
        self.channels.deliver(next.place).await;
        Ok(())
    }

    /// Sends one reminder, or notes one due date, if any has come.
    pub async fn wake_due(&self) -> Result<(), StoreError> {
        let now = self.clock.now();
        let Some(homework) = self.store.waking_homework(self.shards, now).await? else { return Ok(()) };
        let stage = homework.stage_at(now);
        match self.advance(homework, stage, now).await {
            // It was closed meanwhile.
            Err(StoreError::Conflict) => Ok(()),
            done => done,
        }
    }

    /// The channel's latest homework or one before it, if this member set it or oversees the server.
    async fn overseen(&self, place: Place, input: &Input, back: u32) -> ServiceResult<Homework> {
        place.require_server()?;
        let homework = self.store.latest_homework(place.channel, back).await?.ok_or(HomeworkRefusal::NoHomework)?;
        if homework.is_overseen_by(input) { Ok(homework) } else { Err(HomeworkRefusal::NotOwn.into()) }
    }

    pub async fn results(&self, place: Place, input: &Input, back: u32) -> ServiceResult {
        let homework = self.overseen(place, input, back).await?;
        Ok(Answer::Private(view::results(self.voice.words_for(input), &homework, self.store.pupils(&homework).await?)))
    }

    /// Tells the channel the solutions, and the organiser the final results.
    pub async fn close(&self, place: Place, input: &Input) -> ServiceResult {
        let homework = open(self.overseen(place, input, 0).await?)?;
        self.advance(homework, Stage::Closed, input.at).await.map_err(on_conflict(Stale))?;
        self.results(place, input, 0).await
    }
}

/// Puzzles of a theme near a rating, the easiest first.
fn puzzles(variant: Variant, options: &HomeworkOptions) -> Result<Vec<Task>, HomeworkRefusal> {
    let count = options.puzzle_count();
    let mut nearest = Puzzle::nearest(variant, options.theme, options.rating.unwrap_or(USUAL_RATING));
    nearest.truncate(count * CHOICE);
    let mut chosen: Vec<_> = nearest.sample(&mut StdRng::seed_from_u64(fresh_seed()), count).collect();
    chosen.sort_by_key(|puzzle| puzzle.rating);
    let tasks: Vec<_> = chosen.into_iter().map(|puzzle| Task::of_puzzle(puzzle)).collect();
    if tasks.is_empty() { Err(HomeworkRefusal::NoPuzzles) } else { Ok(tasks) }
}
