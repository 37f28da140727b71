//! Background work: the calculators' jobs, and the questions about an open game.
//!
//! One hook runs both kinds, and one protocol, `web/work.js`, carries both to a worker.

mod connection;
mod hook;
mod running;
mod task;
mod turns;
mod worker;

pub use connection::Connection;
pub use hook::{Reporter, Solved, Status, Work, use_work};
pub use running::Running;
pub use task::{Task, use_job};
pub use worker::{TaskCodec, WorkerJob, allow_worker};

/// A result that is still to come.
pub type Later<T> = std::pin::Pin<Box<dyn Future<Output = T>>>;
