//! Dijkstra's algorithm over rules of the form "this fact holds a while after those two".

use super::Fact;

/// More than any rule's cost.
const HORIZON: usize = 128;
const HOLDS: u32 = 1;
/// In a rule's cost: the rule waits for its `from`, and names its other condition in that place.
const SWAPPED: u32 = 1 << 31;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// 0 if it has not been offered, [`HOLDS`], or else two more than when it is due.
    state: u32,
    /// The last rule that waits for it, from 1.
    waiting: u32,
}

#[derive(Clone, Copy)]
struct Rule {
    fact: u32,
    from: u32,
    cost: u32,
    next: u32,
}

pub(crate) struct Wavefront {
    marks: Vec<Mark>,
    /// The two facts that gave each one that holds.
    supports: Vec<[u32; 2]>,
    rules: Vec<Rule>,
    due: Vec<Vec<u32>>,
    due_count: usize,
    now: u32,
    /// How many facts have come to hold.
    pub(crate) count: u32,
}

impl Wavefront {
    pub(super) fn new(facts: usize) -> Self {
        Self {
            marks: vec![Mark::default(); facts],
            supports: vec![[0; 2]; facts],
            rules: Vec::new(),
            due: vec![Vec::new(); HORIZON],
            due_count: 0,
            now: 0,
            count: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.marks.len()
    }

    pub(super) fn clear(&mut self) {
        self.marks.fill(Mark::default());
        self.rules.clear();
        if self.due_count > 0 {
            self.due.iter_mut().for_each(Vec::clear);
        }
        (self.now, self.count, self.due_count) = (0, 0, 0);
    }

    /// When the last fact came to hold.
    pub(super) fn now(&self) -> u32 {
        self.now
    }

    #[inline]
    pub(crate) fn holds(&self, fact: Fact) -> bool {
        self.marks[fact].state == HOLDS
    }

    /// The fact that it follows from, and the one that it needed besides.
    #[inline]
    pub(crate) fn support(&self, fact: Fact) -> [Fact; 2] {
        self.supports[fact].map(|fact| fact as Fact)
    }

    /// Makes a fact hold now, for no reason.
    pub(super) fn grant(&mut self, fact: Fact) {
        self.supports[fact] = [0; 2];
        self.establish(fact);
    }

    /// `fact` holds `cost` after both `from`, which holds now, and `needs`.
    #[inline]
    pub(super) fn offer(&mut self, fact: Fact, from: Fact, needs: Fact, cost: u32) {
        if self.holds(needs) {
            self.schedule(fact, from, needs, cost);
        } else if !self.holds(fact) {
            self.wait(fact, from, needs, cost);
        }
    }

    /// As [`offer`](Self::offer), where `from` need not hold yet.
    pub(super) fn offer_after(&mut self, fact: Fact, from: Fact, needs: Fact, cost: u32) {
        self.wait(fact, from, needs, cost);
        self.wait(fact, needs, from, cost | SWAPPED);
        if self.holds(from) && self.holds(needs) {
            self.schedule(fact, from, needs, cost);
        }
    }

    #[inline]
    fn wait(&mut self, fact: Fact, from: Fact, needs: Fact, cost: u32) {
        let next = std::mem::replace(&mut self.marks[needs].waiting, self.rules.len() as u32 + 1);
        self.rules.push(Rule {
            fact: fact as u32,
            from: from as u32,
            cost,
            next,
        });
    }

    /// As [`offer`](Self::offer), where `needs` is known to hold.
    #[inline]
    pub(super) fn schedule(&mut self, fact: Fact, from: Fact, needs: Fact, cost: u32) {
        let time = self.now + cost.min(HORIZON as u32 - 1);
        let state = &mut self.marks[fact].state;
        // Wrapping makes "not offered" the latest of all.
        if time + 1 < state.wrapping_sub(1) {
            *state = time + 2;
            self.supports[fact] = [from as u32, needs as u32];
            self.due[time as usize % HORIZON].push(fact as u32);
            self.due_count += 1;
        }
    }

    #[inline]
    fn establish(&mut self, fact: Fact) {
        self.marks[fact].state = HOLDS;
        let mut place = self.marks[fact].waiting as usize;
        while let Some(&rule) = self.rules.get(place.wrapping_sub(1)) {
            let (given, other) = (rule.fact as Fact, rule.from as Fact);
            match self.holds(other) {
                true if rule.cost & SWAPPED == 0 => self.schedule(given, other, fact, rule.cost),
                true => self.schedule(given, fact, other, rule.cost & !SWAPPED),
                false => {}
            }
            place = rule.next as usize;
        }
    }

    /// Makes the next fact that is due hold, and gives it.
    #[inline]
    pub(super) fn next(&mut self) -> Option<Fact> {
        while self.due_count > 0 {
            let Some(fact) = self.due[self.now as usize % HORIZON].pop() else {
                self.now += 1;
                continue;
            };
            self.due_count -= 1;
            if !self.holds(fact as Fact) {
                self.count += 1;
                self.establish(fact as Fact);
                return Some(fact as Fact);
            }
        }
        None
    }
}
