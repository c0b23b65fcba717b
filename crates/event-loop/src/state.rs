//! The tasks that the host holds, and the moves between table and queues.

use crate::races::{LOOKAHEAD, PhaseMark, Slack};
use crate::task::{JobId, Note, Task};
use crate::{Choice, Event, Host, Phase, Queue, node};
use callback_queue::{CallbackQueue, Ticket, WaitingTable};
use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

/// Even an empty task takes a moment, so a program that polls with tasks sees time pass.
const TASK_COST: Duration = Duration::from_micros(10);

const QUEUES: [Queue; 3] = [Queue::Callback, Queue::Io, Queue::Immediate];

pub(crate) struct State<Job> {
    pub host: Host,
    pub now: Duration,
    pub stopped: bool,

    pub table: WaitingTable<Task<Job>>,
    pub callbacks: CallbackQueue<Task<Job>>,
    io: CallbackQueue<Task<Job>>,
    immediates: CallbackQueue<Task<Job>>,
    /// Every task that is still to run, with its ticket if it was ever in the table.
    pending: HashMap<JobId, Option<Ticket>>,
    /// Pending tasks that Node does not stay alive for.
    background: BTreeSet<JobId>,
    /// A cancelled task stays in its queue until it reaches the front, which spares
    /// `clearTimeout` a search.
    cancelled: BTreeSet<JobId>,
    pub last_id: JobId,

    /// The latest task to have begun, and when. Its microtasks count as part of it.
    pub running: Note,
    pub began: Duration,
    /// How many tasks have fallen due since then.
    latecomers: usize,
    /// When the latest frame was due.
    pub last_frame: Option<Duration>,

    pub phase: Option<Phase>,
    pub mark: PhaseMark,
    pub polls: u64,
    /// Whether the clock got here by waiting for one task, so that others may lag behind.
    pub woke: bool,

    pub slack: Slack,
    pub plan: Vec<usize>,
    pub choices: Vec<Choice>,
    pub events: Option<Vec<(Duration, Event)>>,
}

impl<Job> State<Job> {
    pub fn new(host: Host) -> Self {
        Self {
            host,
            now: Duration::ZERO,
            stopped: false,
            table: WaitingTable::new(),
            callbacks: CallbackQueue::new(),
            io: CallbackQueue::new(),
            immediates: CallbackQueue::new(),
            pending: HashMap::new(),
            background: BTreeSet::new(),
            cancelled: BTreeSet::new(),
            last_id: JobId::SCRIPT,
            running: Note::default(),
            began: Duration::ZERO,
            latecomers: 0,
            last_frame: None,
            phase: None,
            mark: PhaseMark::default(),
            polls: 0,
            woke: false,
            slack: Slack::default(),
            plan: Vec::new(),
            choices: Vec::new(),
            events: None,
        }
    }

    pub fn record(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.push((self.now, event));
        }
    }

    pub fn new_id(&mut self) -> JobId {
        self.last_id.0 += 1;
        self.last_id
    }

    /// Takes on a task: into the table, or straight into a queue if it is due already.
    pub fn add(&mut self, task: Task<Job>) -> JobId {
        let Note { id, due, .. } = task.note;
        if self.stopped {
            return id;
        }
        self.record(Event::Started { job: id, due });
        if due > self.now {
            let ticket = self.table.start(due, task);
            self.pending.insert(id, Some(ticket));
        } else {
            // Chromium looks at its timers only between tasks. So a task that needs no
            // wait gets in ahead of those that fell due while this one was running.
            let ahead_of = if self.host == Host::Browser {
                self.latecomers
            } else {
                0
            };
            self.pending.insert(id, None);
            self.enqueue(task, ahead_of);
        }
        id
    }

    /// Queues a task that has left the table.
    pub fn fall_due(&mut self, task: Task<Job>) {
        self.latecomers += 1;
        self.enqueue(task, 0);
    }

    /// Hands over a task in order to run it, first waiting for it if need be.
    pub fn take(&mut self, note: Note) -> Option<Task<Job>> {
        let ticket = self.forget(note.id)?;
        // It is still in the table only if it has won a race by coming early.
        if let Some(task) = ticket.and_then(|ticket| self.table.cancel(ticket)) {
            self.enqueue(task, 0);
        }
        let queue = self.queue_for(note);
        self.record(Event::Taken {
            job: note.id,
            queue,
        });
        let task = self.queue(queue).take(|task| task.note.id == note.id);
        self.drop_cancelled(queue);
        task
    }

    pub fn begin(&mut self, task: Note) {
        if self.host != Host::Whiteboard {
            self.advance_to(self.now + TASK_COST);
        }
        self.running = task;
        self.began = self.now;
        self.latecomers = 0;
    }

    pub fn cancel(&mut self, id: JobId) {
        let Some(ticket) = self.forget(id) else {
            return;
        };
        self.record(Event::Cancelled { job: id });
        if ticket
            .and_then(|ticket| self.table.cancel(ticket))
            .is_none()
        {
            self.cancelled.insert(id);
        }
        for queue in QUEUES {
            self.drop_cancelled(queue);
        }
    }

    pub fn stop(&mut self) {
        self.stopped = true;
        self.pending.clear();
        self.background.clear();
        self.table = WaitingTable::new();
        for queue in QUEUES {
            *self.queue(queue) = CallbackQueue::new();
        }
    }

    /// Strikes a task off the list of those still to run. `None` if it was not on it.
    pub fn forget(&mut self, id: JobId) -> Option<Option<Ticket>> {
        self.background.remove(&id);
        self.pending.remove(&id)
    }

    pub fn set_keeps_alive(&mut self, id: JobId, keeps_alive: bool) {
        if keeps_alive {
            self.background.remove(&id);
        } else if self.pending.contains_key(&id) {
            self.background.insert(id);
        }
    }

    pub fn keeps_alive(&self, task: Note) -> bool {
        !self.background.contains(&task.id)
    }

    pub fn is_alive(&self) -> bool {
        self.pending.len() > self.background.len()
    }

    /// The front of the callback queue.
    pub fn ready(&self) -> impl Iterator<Item = Note> {
        self.front_of(self.callbacks.iter())
    }

    /// The front of Node's I/O queue.
    pub fn io(&self) -> impl Iterator<Item = Note> {
        self.front_of(self.io.iter())
    }

    /// The front of Node's queue of immediates.
    pub fn immediates(&self) -> impl Iterator<Item = Note> {
        self.front_of(self.immediates.iter())
    }

    /// The tasks in the table that will fall due soonest.
    pub fn waiting(&self) -> impl Iterator<Item = Note> {
        self.table.iter().take(LOOKAHEAD).map(|task| task.note)
    }

    fn front_of<'a>(
        &'a self,
        tasks: impl Iterator<Item = &'a Task<Job>>,
    ) -> impl Iterator<Item = Note> {
        let notes = tasks.take(LOOKAHEAD).map(|task| task.note);
        notes.filter(|note| !self.cancelled.contains(&note.id))
    }

    fn drop_cancelled(&mut self, queue: Queue) {
        loop {
            let front = self.queue(queue).iter().next().map(|task| task.note.id);
            if front.is_none_or(|id| !self.cancelled.remove(&id)) {
                return;
            }
            self.queue(queue).pop();
        }
    }

    fn enqueue(&mut self, task: Task<Job>, ahead_of: usize) {
        let (job, queue) = (task.note.id, self.queue_for(task.note));
        self.record(Event::Queued {
            job,
            queue,
            ahead_of,
        });
        self.queue(queue).push_ahead_of(ahead_of, task);
    }

    fn queue_for(&self, task: Note) -> Queue {
        match self.host {
            Host::Node => node::queue_for(task.source),
            Host::Browser | Host::Whiteboard => Queue::Callback,
        }
    }

    fn queue(&mut self, queue: Queue) -> &mut CallbackQueue<Task<Job>> {
        match queue {
            Queue::Io => &mut self.io,
            Queue::Immediate => &mut self.immediates,
            _ => &mut self.callbacks,
        }
    }
}
