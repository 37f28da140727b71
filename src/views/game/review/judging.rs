//! Works out the reviews of the open game and of several files, and shows how far each has come.

use crate::views::game::connection::GameConnection;
use crate::views::game::context::{GameContext, use_game_context};
use crate::views::game::opening::{Refusal, open_aside};
use crate::work::{Later, Reporter, Work, use_work};
use skirmish_session::{Moment, Reply, Review, ReviewOf, ReviewedGame, TimelineOf, TurnReviewOf};
use skirmish_text::{Locale, Message, message};
use std::rc::Rc;
use web_sys::File;
use yew::prelude::*;

/// Judges the turns that a review still lacks, and calls `on_turn` after each.
async fn judge(connection: &GameConnection, review: &mut Review, mut on_turn: impl FnMut(&Review)) -> Reply<()> {
    while !review.is_complete() {
        review.turns.push(connection.ask(&TurnReviewOf(review.turns.len()), None, &[]).await?);
        on_turn(review);
    }
    Ok(())
}

#[derive(Clone, PartialEq)]
struct Reviewing;

impl Work for Reviewing {
    type Context = GameContext;
    type Output = Rc<Review>;
    type Error = Message;

    fn run(self, context: GameContext, reporter: Reporter<Self>) -> Later<Reply<Rc<Review>>> {
        Box::pin(async move {
            // A worker of its own leaves the viewer and the board free. It ends with this work.
            let own = context.connection.another();
            let mut review = context.connection.ask(&ReviewOf, None, &[]).await?;
            let show = |review: &Review| reporter.found(Rc::new(review.clone()));
            show(&review);
            judge(own.as_ref().unwrap_or(&context.connection), &mut review, show).await?;
            Ok(Rc::new(review))
        })
    }
}

/// The review of the open game as far as it has come, and the reason if it has broken off.
#[hook]
pub fn use_review() -> (Option<Rc<Review>>, Option<Message>) {
    // A change of language must not start the work again.
    let context = use_game_context();
    let status = use_work(Some(Reviewing), context.speaking(Locale::ENGLISH), true);
    (status.last.map(|last| last.output.clone()), status.error)
}

/// The reviews of several files, as far as they have come.
#[derive(Clone, Default, PartialEq)]
pub struct Batch {
    pub games: Vec<ReviewedGame>,
    /// The file of each game.
    files: Vec<File>,
    /// The name of each file that could not be counted or judged, with the reason.
    left_out: Vec<(String, Message)>,
    pub is_done: bool,
}

impl Batch {
    /// Adds a file's game. Of two records of one game, only the longer counts.
    fn add(&mut self, file: &File, game: ReviewedGame) {
        let Some(index) = self.games.iter().position(|other| other.is_same_as(&game)) else {
            self.games.push(game);
            return self.files.push(file.clone());
        };
        let mut shorter = file.clone();
        if game.review.luck.turns.len() > self.games[index].review.luck.turns.len() {
            self.games[index] = game;
            std::mem::swap(&mut self.files[index], &mut shorter);
        }
        self.left_out.push((shorter.name(), message!("It is the same game as another file.")));
    }

    /// The name of each file that does not count in full, with the reason.
    pub fn caveats(&self) -> impl Iterator<Item = (String, Message)> {
        let stops = self.files.iter().zip(&self.games).filter_map(|(file, game)| {
            let turn = game.timeline.stopped.as_ref()?.turn;
            Some((file.name(), message!("It counts only as far as turn {turn}.", turn)))
        });
        stops.chain(self.left_out.iter().cloned())
    }
}

async fn open_replay(file: &File) -> Reply<Rc<GameConnection>> {
    match open_aside(file).await.map(|game| game.context) {
        Ok(game) if game.overview.is_replay && game.overview.has_history => Ok(game.connection),
        // The last note says why the record stops before its first turn.
        Ok(game) if game.overview.is_replay => {
            Err(game.overview.notes.last().cloned().unwrap_or(message!("It is not a replay that can be followed.")))
        }
        Ok(_) | Err(Refusal::WhoseView(..)) => Err(message!("It is a save, and only replays count here.")),
        Err(Refusal::Faulty(_, why)) => Err(why),
        Err(Refusal::NoReader) => Err(crate::views::game::connection::NOT_LOADED.into()),
    }
}

async fn luck_of(file: &File) -> Reply<ReviewedGame> {
    let connection = open_replay(file).await?;
    let timeline = connection.ask(&TimelineOf, Some(Moment::default()), &[]).await?.into();
    Ok(ReviewedGame { timeline, review: connection.ask(&ReviewOf, None, &[]).await?.into() })
}

#[derive(Clone, PartialEq)]
struct ReviewingAll(Vec<File>);

impl Work for ReviewingAll {
    type Context = ();
    type Output = Batch;
    type Error = ();

    /// The luck of all the files comes first. Only one is open at a time, so each is opened again to be judged.
    fn run(self, (): (), reporter: Reporter<Self>) -> Later<Result<Batch, ()>> {
        Box::pin(async move {
            let mut batch = Batch::default();
            for file in &self.0 {
                match luck_of(file).await {
                    Ok(game) => batch.add(file, game),
                    Err(why) => batch.left_out.push((file.name(), why)),
                }
                reporter.found(batch.clone());
            }
            // One game has no totals, and so nothing is judged for it.
            let counted = if batch.files.len() > 1 { batch.files.clone() } else { Vec::new() };
            for (index, file) in counted.iter().enumerate() {
                let mut review = Review::clone(&batch.games[index].review);
                let show = |review: &Review| {
                    batch.games[index].review = Rc::new(review.clone());
                    reporter.found(batch.clone());
                };
                let judged = match open_replay(file).await {
                    Ok(connection) => judge(&connection, &mut review, show).await,
                    Err(why) => Err(why),
                };
                batch.left_out.extend(judged.err().map(|why| (file.name(), why)));
            }
            Ok(Batch { is_done: true, ..batch })
        })
    }
}

#[hook]
pub fn use_batch(files: Option<Vec<File>>) -> Batch {
    let task = files.map(ReviewingAll);
    let last = use_work(task.clone(), (), true).last.filter(|last| Some(&last.task) == task.as_ref());
    last.map(|last| last.output.clone()).unwrap_or_default()
}
